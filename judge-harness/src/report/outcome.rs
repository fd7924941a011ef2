//! One outcome in words.

use super::{advice, code, paint};
use crate::language::Diagnostic;
use crate::model::{Cause, ExcerptKind, Note, Outcome, Problem};
use crate::process::Speaker;
use crate::text::excerpt;
use anstyle::Style;

const DIM: Style = Style::new().dimmed();

/// Whose outcome it is: a problem's, or one of its cases'.
#[derive(Clone, Copy)]
pub struct About<'a> {
    /// The case's id, or else the problem's name.
    pub id: &'a str,
    pub problem: &'a Problem,
}

impl<'a> About<'a> {
    pub fn problem(problem: &'a Problem) -> About<'a> {
        About {
            id: &problem.name,
            problem,
        }
    }

    pub fn title(self) -> String {
        match self.problem.has_own_solution() {
            true => excerpt::escape(self.id),
            false => excerpt::escape(format!("{} ({})", self.id, self.problem.argument())),
        }
    }
}

/// What stands before a line of an interaction.
pub fn label(speaker: Option<Speaker>) -> &'static str {
    match speaker {
        Some(Speaker::Solution) => "    solution | ",
        Some(Speaker::Interactor) => "  interactor | ",
        None => "             | ",
    }
}

/// The reason in one line.
pub fn message(outcome: &Outcome) -> String {
    excerpt::clip(reason(outcome).split('\n').next().unwrap_or(""), 300)
}

fn reason(outcome: &Outcome) -> String {
    let mut text = match &outcome.cause {
        Cause::Passed(said) | Cause::Differs { summary: said, .. } => said.clone(),
        Cause::Rejected {
            by,
            said,
            is_partial: true,
        } => {
            format!("{}: a partial score: {said}", by.noun())
        }
        Cause::Rejected { by, said, .. } if said.is_empty() => {
            format!("{}: rejected, with no message", by.noun())
        }
        Cause::Rejected { by, said, .. } => format!("{}: {said}", by.noun()),
        Cause::Deadlock => {
            "both sides wait for each other; did the solution flush its output?".to_owned()
        }
        Cause::NoOutputFile(name) => format!("the solution wrote no file called {name}"),
        Cause::Failed(failure) => failure.to_string(),
        Cause::DoesNotCompile(errors) => Diagnostic::first_few(errors),
        Cause::NoAnswer => "there is no .out and no current snapshot to compare with".to_owned(),
        Cause::Error(message) => return message.clone(),
    };
    for note in &outcome.notes {
        match note {
            Note::BruteDisagrees => text.insert_str(0, "the brute force disagrees: "),
            Note::Pass(number) if !outcome.passed() => {
                text.insert_str(0, &format!("pass {number}: "))
            }
            Note::InputLines { first, last } if first == last => {
                text += &format!(", for input line {last}")
            }
            Note::InputLines { first, last } => {
                text += &format!(", for input lines {first} to {last}")
            }
            Note::Score(score) => {
                text = format!("score {score}; {text}")
                    .trim_end_matches("; ")
                    .to_owned()
            }
            Note::OnSiteBuild(site) => text += &format!(", built as {} builds it", site.name),
            _ => {}
        }
    }
    text
}

/// The reason, the evidence and the advice.
pub fn in_full(about: About, outcome: &Outcome, rerun: Option<&str>) -> String {
    let verdict = outcome.verdict();
    let heading = paint(verdict, &format!("{} {}", code(verdict), about.title()));
    let mut text = format!(
        "\n{}\n",
        format!("{heading}: {}", message(outcome)).trim_end_matches([':', ' '])
    );
    text.extend(
        reason(outcome)
            .lines()
            .skip(1)
            .map(|line| excerpt::clip(line, 300) + "\n"),
    );
    text += &excerpts(outcome);
    for note in advice::all(about, outcome) {
        text += &format!("  {DIM}note:{DIM:#} {}\n", excerpt::escape(note));
    }
    if let Some(command) = rerun {
        text += &format!("  {DIM}rerun:{DIM:#} {}\n", excerpt::escape(command));
    }
    text
}

pub fn excerpts(outcome: &Outcome) -> String {
    let mut text = String::new();
    for excerpt in &outcome.excerpts {
        let mut rows = excerpt.rows.clone();
        let title = match &excerpt.kind {
            ExcerptKind::Input(origin) => format!("input ({origin})"),
            ExcerptKind::Expected(origin) => format!("expected ({origin})"),
            ExcerptKind::OneRightAnswer(origin) => format!("a right answer ({origin})"),
            ExcerptKind::Actual => "actual".to_owned(),
            ExcerptKind::Output => "output".to_owned(),
            ExcerptKind::Stderr => "stderr".to_owned(),
            ExcerptKind::StderrOfPart => "stderr for those lines".to_owned(),
            ExcerptKind::Interaction(speakers) => {
                rows.iter_mut()
                    .zip(speakers)
                    .for_each(|(row, &by)| row.insert_str(0, label(by)));
                "the interaction".to_owned()
            }
        };
        text += &format!("  {DIM}{title}{DIM:#}\n{}\n", rows.join("\n"));
    }
    text
}
