//! Formats the detailed report on one run of a solution: its verdict, input, output and notes.

pub use super::about::About;

use super::style::{code, dim, paint};
use super::{advice, reason};
use crate::model::{Excerpt, ExcerptKind, Outcome, Verdict};
use crate::process::Speaker;
use crate::text::excerpt::escape;

/// Formats the verdict with its reason, the excerpts of the input and output, and the notes.
/// `rerun` is a shell command that the user can type to repeat the run.
pub fn in_full(about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let verdict = outcome.verdict();
    let label = paint(verdict, &format!("{} {}", code(verdict), about.title()));
    in_full_with_label(&label, about, outcome, rerun)
}

/// Formats a case like [`in_full`], but with "not started" in place of the verdict. It is for a
/// case that fails only because the solution is still the unedited template.
pub(super) fn in_full_as_not_started(about: About, outcome: &Outcome, rerun: &str) -> String {
    let label = paint(Verdict::New, &format!("not started {}", about.title()));
    in_full_with_label(&label, about, outcome, Some(rerun))
}

/// Formats the detailed report. Its heading starts with `label`, such as `WA a_sum.1`.
fn in_full_with_label(label: &str, about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let mut text = format!("\n{}\n", heading(label, outcome));
    text += &reason::later_lines(outcome);
    text += &excerpts(outcome);

    for note in advice::all(about, outcome) {
        text += &format!("  {} {}\n", dim("note:"), escape(note));
    }
    if let Some(command) = rerun {
        text += &format!("  {} {}\n", dim("rerun:"), escape(command));
    }
    text
}

/// Formats each excerpt of an outcome, such as the input or the output, with a title above it.
pub fn excerpts(outcome: &Outcome) -> String {
    let mut text = String::new();

    for excerpt in &outcome.excerpts {
        text += &format!("  {}\n", dim(&excerpt_title(&excerpt.kind)));
        text += &printed_rows(excerpt).join("\n");
        text.push('\n');
    }
    text
}

/// Returns the label to print before a line of an interaction. It shows whether the solution or the
/// interactor wrote that line.
pub fn speaker_margin(speaker: Option<Speaker>) -> &'static str {
    match speaker {
        Some(Speaker::Solution) => "    solution | ",
        Some(Speaker::Interactor) => "  interactor | ",
        None => "             | ",
    }
}

/// Returns the first line of a detailed report: `label`, and then the reason for the verdict.
fn heading(label: &str, outcome: &Outcome) -> String {
    let heading = format!("{label}: {}", reason::message(outcome));

    // The message may be empty, and a heading should not end with a colon.
    heading.trim_end_matches([':', ' ']).to_owned()
}

fn excerpt_title(kind: &ExcerptKind) -> String {
    match kind {
        ExcerptKind::Input(origin) => format!("input ({origin})"),
        ExcerptKind::Expected(origin) => format!("expected ({origin})"),
        ExcerptKind::OneRightAnswer(origin) => format!("a right answer ({origin})"),
        ExcerptKind::Actual => "actual".to_owned(),
        ExcerptKind::Output => "output".to_owned(),
        ExcerptKind::Stderr | ExcerptKind::AllOfStderr => "stderr".to_owned(),
        ExcerptKind::StderrOfPart => "stderr for those lines".to_owned(),
        ExcerptKind::Interaction(_) => "the interaction".to_owned(),
    }
}

/// Returns the text of each row of an excerpt. A row of an interaction gets a label that shows who
/// wrote it. Other rows already start with a line number.
fn printed_rows(excerpt: &Excerpt) -> Vec<String> {
    let mut rows: Vec<String> = excerpt.rows.iter().map(|row| row.text.clone()).collect();

    if let ExcerptKind::Interaction(speakers) = &excerpt.kind {
        for (row, &speaker) in rows.iter_mut().zip(speakers) {
            row.insert_str(0, speaker_margin(speaker));
        }
    }
    rows
}
