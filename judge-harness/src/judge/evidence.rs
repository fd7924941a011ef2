//! What the user needs to see of a run: input, answer, output and stderr.

use super::{Evaluation, Judge, Subject};
use crate::model::{Cause, Exhibit, Note, Outcome, Shown, Verdict};
use crate::text::excerpt;
use crate::workspace::cases::snapshot;

/// The rows of a text that is too large to show whole.
pub const FEW_ROWS: usize = 4;

impl Judge {
    /// The outcome, with each text that it does not show yet.
    pub(super) fn with_evidence(
        &self,
        subject: Subject,
        evaluation: &Evaluation,
        mut outcome: Outcome,
    ) -> Outcome {
        let verdict = outcome.verdict();
        let has_run = evaluation.outcome.usage.is_some();
        if has_run && outcome.exhibits.is_empty() {
            outcome.exhibits.extend(self.answer_exhibit(subject, evaluation));
            let rows = if outcome.cause == Cause::NoAnswer { 10 } else { FEW_ROWS };
            outcome = outcome.showing(Shown::Output, excerpt::view(&evaluation.output, rows));
        }
        if outcome.cause == Cause::NoAnswer && excerpt::whole(&evaluation.output).is_none() {
            outcome.notes.push(Note::OutputIsCut);
        }
        let stderr = self.solution.source.language.without_boilerplate(&evaluation.stderr);
        if !stderr.trim().is_empty() {
            // A crash's own words take the last few lines.
            let rows = if verdict == Verdict::RuntimeError { 5 } else { 2 };
            outcome = outcome.showing(Shown::Stderr, excerpt::tail(&stderr, rows));
        }
        let origin = match subject {
            Subject::Case(case) => case.input.to_string(),
            Subject::Generated { origin, .. } => origin.to_owned(),
        };
        let input = subject.input().map(|input| Exhibit {
            what: Shown::Input(origin),
            rows: excerpt::view(&input, FEW_ROWS),
        });
        outcome.exhibits.splice(..0, input);
        outcome
    }

    fn answer_exhibit(&self, subject: Subject, evaluation: &Evaluation) -> Option<Exhibit> {
        let (origin, answer) = match subject {
            Subject::Case(case) => match (case.answers.first(), &case.snapshot) {
                (Some(file), _) => (file.to_string(), file.read().ok()?),
                (None, file) => {
                    let recorded = snapshot::parse(file.as_ref()?.read_raw().ok()?)?;
                    recorded.is_current(case).ok().filter(|&is_current| is_current)?;
                    (file.as_ref()?.to_string(), recorded.output)
                }
            },
            Subject::Generated { .. } => {
                (self.brute.as_ref()?.0.source.path.clone(), evaluation.answer.clone()?)
            }
        };
        Some(Exhibit { what: Shown::Expected(origin), rows: excerpt::view(&answer, FEW_ROWS) })
    }
}
