//! What passes here and may still fail on the site, for `submit` to warn of.

use super::{Judge, Subject, Trial};
use crate::model::{Case, Note, Outcome};
use crate::process::Limits;
use crate::roles::Build;
use crate::text::compare::Mode;
use crate::text::tokens;

impl Judge {
    /// Judges a case on the site's build. A pass has a note for each doubt.
    pub fn rehearse(&self, case: &Case) -> Outcome {
        let evaluation = self.case(case, Build::Site);
        let mut outcome = evaluation.outcome;
        if outcome.passed() {
            outcome.notes = Vec::from_iter(self.reserves_too_much(case));
            outcome.notes.extend((!evaluation.stderr.is_empty()).then_some(Note::WritesToStderr));
            outcome.notes.extend(
                self.has_other_line_breaks(case, &evaluation.output)
                    .then_some(Note::OtherLineBreaks),
            );
        }
        outcome
    }

    /// No system tells afterwards what was reserved, so the case runs again with that limited.
    fn reserves_too_much(&self, case: &Case) -> Option<Note> {
        let kib = self.problem.limits().memory_kib;
        let limits = Limits { reserved_kib: Some(kib), ..self.problem.limits() };
        let strict =
            self.evaluate(Trial { subject: Subject::Case(case), build: Build::Site, limits });
        (!strict.outcome.passed() && !strict.ran_out_of_time())
            .then_some(Note::ReservesTooMuch { kib })
    }

    fn has_other_line_breaks(&self, case: &Case, output: &[u8]) -> bool {
        let is_by_default = self.problem.settings.compare.is_none()
            && self.checker.is_none()
            && self.interactor.is_none();
        let mut answers = case.answers.iter().filter_map(|file| file.read().ok());
        is_by_default
            && self.problem.comparison().mode == Mode::Tokens
            && answers.any(|answer| !tokens_per_line(&answer).eq(tokens_per_line(output)))
    }
}

fn tokens_per_line(text: &[u8]) -> impl Iterator<Item = usize> {
    text.trim_ascii_end().split(|&byte| byte == b'\n').map(|line| tokens(line).count())
}
