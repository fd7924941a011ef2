//! Formats the reason for a verdict, such as "line 2: expected `4`, got `5`".

use crate::language::Diagnostic;
use crate::model::{Cause, Note, Outcome, Role};
use crate::text::excerpt;

/// The maximum width, in terminal columns, of each line that explains a verdict.
const LINE_WIDTH: usize = 300;

/// Returns the first line of the reason for a verdict, with control characters escaped. It is
/// usually empty for a case that passed.
pub fn message(outcome: &Outcome) -> String {
    let reason = full_reason(outcome);
    let first_line = reason.split('\n').next().unwrap_or("");
    excerpt::clip(first_line, LINE_WIDTH)
}

/// Returns the reason for a verdict without its first line, with control characters escaped. For a
/// compile error, this is most of the compiler's message.
pub fn later_lines(outcome: &Outcome) -> String {
    let mut text = String::new();

    for line in full_reason(outcome).lines().skip(1) {
        text += &excerpt::clip(line, LINE_WIDTH);
        text.push('\n');
    }
    text
}

/// Returns all lines of the reason for a verdict: the cause, combined with the notes that belong in
/// the verdict's own line.
fn full_reason(outcome: &Outcome) -> String {
    let mut reason = describe_cause(&outcome.cause);

    // Notes describe what the solution did. `Cause::Error` is not the solution's fault, so no note
    // is added to its message.
    if matches!(outcome.cause, Cause::Error(_)) {
        return reason;
    }

    for note in &outcome.notes {
        reason = with_note(reason, note, outcome);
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
            is_partial: true,
        } => describe_partial_score(*by, said.trim()),
        Cause::Rejected { by, said, .. } => describe_rejection(*by, said),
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

fn describe_partial_score(helper: Role, said: &str) -> String {
    if said.is_empty() {
        format!("{}: a partial score", helper.noun())
    } else {
        format!("{}: a partial score: {said}", helper.noun())
    }
}

fn describe_rejection(helper: Role, said: &str) -> String {
    if said.is_empty() {
        format!("{}: rejected, with no message", helper.noun())
    } else {
        format!("{}: {said}", helper.noun())
    }
}

/// Adds a note's information to the reason for a verdict. Most notes are printed on separate lines
/// instead, and for those the reason is returned unchanged.
fn with_note(reason: String, note: &Note, outcome: &Outcome) -> String {
    match note {
        Note::BruteDisagrees => format!("the brute force disagrees: {reason}"),
        Note::EndedInPass(number) if !outcome.passed() => format!("pass {number}: {reason}"),
        Note::InputLines { first, last } if first == last => {
            format!("{reason}, for input line {last}")
        }
        Note::InputLines { first, last } => format!("{reason}, for input lines {first} to {last}"),
        Note::Score(score) if reason.is_empty() => format!("score {score}"),
        Note::Score(score) => format!("score {score}; {reason}"),
        Note::OnSiteBuild(site) => format!("{reason}, on the site's build ({})", site.name),
        _ => reason,
    }
}
