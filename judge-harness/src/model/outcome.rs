//! The result of judging a solution on one input.

use super::excerpt::{Excerpt, ExcerptKind};
use super::failure::{Failure, Limit};
use super::note::Note;
use super::problem::Role;
use super::verdict::Verdict;
use crate::language::Diagnostic;
use crate::process::Usage;
use crate::text::Row;

/// An outcome contains only short excerpts of the input and output, so that thousands of outcomes
/// need little memory.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub cause: Cause,
    /// The usage is `None` if the solution did not run.
    pub usage: Option<Usage>,
    /// A report prints the excerpts in this order.
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<Note>,
}

/// The reason for a verdict.
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// The output is right. The string is the message of the checker or interactor, and may be
    /// empty.
    Passed(String),
    Differs {
        /// One line that describes the first difference, such as "line 2: expected `4`, got `5`".
        summary: String,
        /// The byte position in the output where the mistake probably starts, if that is known. It
        /// can be before the difference. For example, if line 1 lacks its last token, a comparison
        /// by tokens finds the first difference in line 2, but the mistake is in line 1.
        blamed_offset: Option<usize>,
    },
    Rejected {
        by: Role,
        /// The message of the checker or interactor, which may be empty.
        said: String,
        is_partial: bool,
    },
    /// The solution and the interactor each waited for the other to write.
    Deadlock,
    /// The solution did not create the output file with this name.
    NoOutputFile(String),
    Failed(Failure),
    DoesNotCompile(Vec<Diagnostic>),
    /// The solution ran without an error, but the case has no answer file and no current snapshot.
    NoAnswer,
    /// The case could not be judged, for example because the checker is broken.
    Error(String),
}

impl Outcome {
    pub fn new(cause: Cause) -> Outcome {
        Outcome {
            cause,
            usage: None,
            excerpts: Vec::new(),
            notes: Vec::new(),
        }
    }

    pub fn accepted() -> Outcome {
        Outcome::new(Cause::Passed(String::new()))
    }

    pub fn error(error: anyhow::Error) -> Outcome {
        Outcome::new(Cause::Error(format!("{error:#}")))
    }

    pub fn passed(&self) -> bool {
        matches!(self.cause, Cause::Passed(_))
    }

    /// Returns the limit that the solution exceeded. The limit is returned even if the interactor
    /// failed too, because stopping the solution may have made the interactor fail.
    pub fn broken_limit(&self) -> Option<Limit> {
        if let Cause::Failed(failure) = &self.cause {
            return failure.broken_limit();
        }
        self.notes.iter().find_map(|note| match note {
            Note::SolutionAlso(failure) => failure.broken_limit(),
            _ => None,
        })
    }

    pub fn verdict(&self) -> Verdict {
        match &self.cause {
            Cause::Passed(_) => Verdict::Accepted,
            Cause::Differs { .. } | Cause::Rejected { .. } | Cause::NoOutputFile(_) => {
                Verdict::WrongAnswer
            }
            Cause::Deadlock => Verdict::TimeLimit,
            Cause::Failed(failure) => failure.verdict(),
            Cause::DoesNotCompile(_) => Verdict::CompileError,
            Cause::NoAnswer => Verdict::New,
            Cause::Error(_) => Verdict::Fail,
        }
    }

    pub fn add_excerpt(&mut self, kind: ExcerptKind, rows: Vec<Row>) {
        self.excerpts.push(Excerpt { kind, rows });
    }

    pub fn with_note(mut self, note: Note) -> Outcome {
        self.notes.push(note);
        self
    }
}
