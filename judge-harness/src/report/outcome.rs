//! Formats the detailed report on one run of a solution: its verdict, input, output and notes.

pub use super::about::About;

use super::style::{code, dim, paint};
use super::{advice, reason};
use crate::model::{ExcerptKind, Outcome};
use crate::process::Speaker;
use crate::text::excerpt::escape;

/// `rerun` is a shell command that the user can type to repeat the run.
pub fn in_full(about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let verdict = outcome.verdict();
    let label = paint(verdict, &format!("{} {}", code(verdict), about.title()));
    in_full_with_label(&label, about, outcome, rerun)
}

/// Formats the report under a heading that starts with `label`, such as `WA a_sum.1`.
pub(super) fn in_full_with_label(
    label: &str,
    about: About,
    outcome: &Outcome,
    rerun: Option<&str>,
) -> String {
    // The message may be empty, and a heading should not end with a colon.
    let heading = format!("{label}: {}", reason::message(outcome));
    let mut text = format!("\n{}\n", heading.trim_end_matches([':', ' ']));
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

pub fn excerpts(outcome: &Outcome) -> String {
    let mut text = String::new();

    for excerpt in &outcome.excerpts {
        text += &format!("  {}\n", dim(&excerpt_title(&excerpt.kind)));

        for (index, row) in excerpt.rows.iter().enumerate() {
            // The rows of any other excerpt already start with a line number.
            if let ExcerptKind::Interaction(speakers) = &excerpt.kind {
                text += speaker_margin(speakers.get(index).copied().flatten());
            }
            text += &row.text;
            text.push('\n');
        }
    }
    text
}

pub fn speaker_margin(speaker: Option<Speaker>) -> &'static str {
    match speaker {
        Some(Speaker::Solution) => "    solution | ",
        Some(Speaker::Interactor) => "  interactor | ",
        None => "             | ",
    }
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
