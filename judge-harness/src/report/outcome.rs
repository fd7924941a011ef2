//! The full report of one outcome.

pub use super::about::About;

use super::style::{code, dim, paint};
use super::{advice, reason};
use crate::model::{Excerpt, ExcerptKind, Outcome};
use crate::process::Speaker;
use crate::text::excerpt::escape;

/// Reports the verdict with its reason, the excerpts and the advice. `rerun` is a command that
/// repeats the run.
pub fn in_full(about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let mut text = format!("\n{}\n", heading(about, outcome));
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

/// Shows each excerpt of an outcome under a title.
pub fn excerpts(outcome: &Outcome) -> String {
    let mut text = String::new();

    for excerpt in &outcome.excerpts {
        text += &format!("  {}\n", dim(&title(&excerpt.kind)));
        text += &printed_rows(excerpt).join("\n");
        text.push('\n');
    }
    text
}

/// The margin before a line of an interaction, which tells who wrote the line.
pub fn speaker_margin(speaker: Option<Speaker>) -> &'static str {
    match speaker {
        Some(Speaker::Solution) => "    solution | ",
        Some(Speaker::Interactor) => "  interactor | ",
        None => "             | ",
    }
}

fn heading(about: About, outcome: &Outcome) -> String {
    let verdict = outcome.verdict();
    let subject = paint(verdict, &format!("{} {}", code(verdict), about.title()));
    let heading = format!("{subject}: {}", reason::message(outcome));

    // The message may be empty, and a heading should not end with a colon.
    heading.trim_end_matches([':', ' ']).to_owned()
}

fn title(kind: &ExcerptKind) -> String {
    match kind {
        ExcerptKind::Input(origin) => format!("input ({origin})"),
        ExcerptKind::Expected(origin) => format!("expected ({origin})"),
        ExcerptKind::OneRightAnswer(origin) => format!("a right answer ({origin})"),
        ExcerptKind::Actual => "actual".to_owned(),
        ExcerptKind::Output => "output".to_owned(),
        ExcerptKind::Stderr => "stderr".to_owned(),
        ExcerptKind::StderrOfPart => "stderr for those lines".to_owned(),
        ExcerptKind::Interaction(_) => "the interaction".to_owned(),
    }
}

/// The rows of an interaction get their margin here. All other rows have a margin already.
fn printed_rows(excerpt: &Excerpt) -> Vec<String> {
    let mut rows: Vec<String> = excerpt.rows.iter().map(|row| row.text.clone()).collect();

    if let ExcerptKind::Interaction(speakers) = &excerpt.kind {
        for (row, &speaker) in rows.iter_mut().zip(speakers) {
            row.insert_str(0, speaker_margin(speaker));
        }
    }
    rows
}
