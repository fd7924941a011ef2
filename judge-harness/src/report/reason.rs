//! Formats the reason for a verdict, such as "line 2: expected `4`, got `5`".

use crate::language::Diagnostic;
use crate::model::{Cause, Note, Outcome};
use crate::text::excerpt;

/// Each line of a reason is cut to this many terminal columns.
const LINE_WIDTH: usize = 300;

/// Returns the first line of the reason, with control characters escaped. It is usually empty for a
/// case that passed.
pub fn message(outcome: &Outcome) -> String {
    let reason = full_reason(outcome);
    let first_line = reason.split('\n').next().unwrap_or("");
    excerpt::clip(first_line, LINE_WIDTH)
}

/// Returns the lines after [`message`], such as most of a compile error.
pub fn later_lines(outcome: &Outcome) -> String {
    let mut text = String::new();

    for line in full_reason(outcome).lines().skip(1) {
        text += &excerpt::clip(line, LINE_WIDTH);
        text.push('\n');
    }
    text
}

/// Describes the cause, together with the notes that belong in the verdict's own line.
fn full_reason(outcome: &Outcome) -> String {
    let mut reason = describe_cause(&outcome.cause);

    // These notes describe what the solution did, and an error is not the solution's fault.
    if matches!(outcome.cause, Cause::Error(_)) {
        return reason;
    }

    for note in &outcome.notes {
        reason = match note {
            Note::BruteDisagrees => format!("the brute force disagrees: {reason}"),
            Note::EndedInPass(number) if !outcome.passed() => format!("pass {number}: {reason}"),
            Note::InputLines { first, last } if first == last => {
                format!("{reason}, for input line {last}")
            }
            Note::InputLines { first, last } => {
                format!("{reason}, for input lines {first} to {last}")
            }
            Note::Score(score) if reason.is_empty() => format!("score {score}"),
            Note::Score(score) => format!("score {score}; {reason}"),
            Note::OnSiteBuild(site) => format!("{reason}, on the site's build ({})", site.name),
            _ => reason,
        };
    }
    reason
}

fn describe_cause(cause: &Cause) -> String {
    match cause {
        Cause::Passed(said) => said.clone(),
        Cause::Differs { summary, .. } => summary.clone(),
        Cause::Rejected {
            by,
            said,
            is_partial,
        } => {
            let helper = by.noun();
            match (is_partial, said.trim()) {
                (true, "") => format!("{helper}: a partial score"),
                (true, said) => format!("{helper}: a partial score: {said}"),
                (false, "") => format!("{helper}: rejected, with no message"),
                (false, _) => format!("{helper}: {said}"),
            }
        }
        Cause::Deadlock => "the solution and the interactor wait for each other; \
             did the solution flush its output?"
            .to_owned(),
        Cause::NoOutputFile(name) => format!("the solution wrote no file called {name}"),
        Cause::Failed(failure) => failure.to_string(),
        Cause::DoesNotCompile(errors) => Diagnostic::first_few(errors),
        Cause::NoAnswer => "there is no .out and no current snapshot to compare with".to_owned(),
        Cause::Error(message) => message.clone(),
    }
}
