//! What the user needs to see of a run: input, answer, output and stderr.

use super::{Evaluation, Judge, Subject};
use crate::model::{Cause, Exhibit, Note, Outcome, Shown, Verdict};
use crate::process::Transcript;
use crate::text::excerpt;
use crate::workspace::cases::snapshot;

/// The rows of a text that is too large to show whole.
pub const FEW_ROWS: usize = 4;
/// Those of the start and of the end of a talk that is too long to show whole.
const TALK_ROWS: (usize, usize) = (6, 12);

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
        if self.interactor.is_some() {
            outcome.exhibits.extend(evaluation.talk.as_ref().map(talk_exhibit));
        } else if has_run && outcome.exhibits.is_empty() {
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

fn talk_exhibit(Transcript { start, end }: &Transcript) -> Exhibit {
    let lines: Vec<_> = start.iter().chain(end).map(Some).collect();
    let first = &lines[..TALK_ROWS.0.min(start.len())];
    let shown = match end.len() {
        0 if lines.is_empty() => vec![None],
        0 if lines.len() <= excerpt::SAMPLE_ROWS => lines.clone(),
        0 => [first, &[None], &lines[lines.len() - TALK_ROWS.1..]].concat(),
        after_cut => [first, &[None], &lines[lines.len() - TALK_ROWS.1.min(after_cut)..]].concat(),
    };
    let mark = if lines.is_empty() { "(empty)" } else { "… the middle is cut" };
    let row =
        |line: &Option<&(_, String)>| match line.map(|(_, text)| (text, text.strip_suffix('\n'))) {
            Some((_, Some(whole))) => excerpt::clip(whole.trim_end_matches('\r'), 64),
            Some((unfinished, None)) => excerpt::clip(unfinished, 50) + " (no line end)",
            None => mark.to_owned(),
        };
    let speakers = shown.iter().map(|line| line.map(|(speaker, _)| *speaker)).collect();
    Exhibit { what: Shown::Talk(speakers), rows: shown.iter().map(row).collect() }
}
