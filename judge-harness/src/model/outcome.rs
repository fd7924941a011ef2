//! The result of judging a solution on one input.

use super::excerpt::{Excerpt, ExcerptKind};
use super::failure::{Failure, Limit};
use super::note::Note;
use super::problem::Role;
use super::verdict::Verdict;
use crate::language::Diagnostic;
use crate::process::Usage;
use crate::text::Row;

/// Why an input got its verdict, and the evidence to show for that.
///
/// An outcome holds only excerpts of the texts, so that thousands of outcomes need little memory.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub cause: Cause,
    /// The time and memory that the solution used, or `None` if the solution did not run.
    pub usage: Option<Usage>,
    /// The texts to show to the user, in the order in which they are printed.
    pub excerpts: Vec<Excerpt>,
    pub notes: Vec<Note>,
}

/// The reason for a verdict.
#[derive(Debug, Clone, PartialEq)]
pub enum Cause {
    /// The output is right. The string is what a checker or an interactor said, and may be empty.
    Passed(String),
    /// The output differs from the answer.
    Differs {
        /// One line that names the first difference.
        summary: String,
        /// The position of the first difference in the output, in bytes.
        offset: usize,
        /// The position in the output at which the solution went wrong, if that is known. It comes
        /// before `offset` if an earlier row has too few or too many tokens.
        blamed_offset: Option<usize>,
    },
    /// A checker or an interactor did not accept the output.
    Rejected {
        by: Role,
        /// The helper's message, which may be empty.
        said: String,
        /// Whether the helper gave a part of the points.
        is_partial: bool,
    },
    /// The solution and the interactor each waited for the other to write.
    Deadlock,
    /// The problem wants its output in a file of this name, and the solution wrote no such file.
    NoOutputFile(String),
    /// The solution crashed, broke a limit or exited with an error.
    Failed(Failure),
    DoesNotCompile(Vec<Diagnostic>),
    /// The solution ran well, but there is no answer and no current snapshot to compare with.
    NoAnswer,
    /// Judging failed with this message, through no fault of the solution.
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

    /// An accepted outcome with no message.
    pub fn accepted() -> Outcome {
        Outcome::new(Cause::Passed(String::new()))
    }

    /// The outcome of an input that could not be judged.
    pub fn error(error: anyhow::Error) -> Outcome {
        Outcome::new(Cause::Error(format!("{error:#}")))
    }

    pub fn passed(&self) -> bool {
        matches!(self.cause, Cause::Passed(_))
    }

    /// The limit on time, memory or stack that the solution broke. The limit counts even if an
    /// interactor then failed too, because the solution's sudden end may be the cause of that.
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

    /// Adds an excerpt, which a report will print after the excerpts that were added before.
    pub fn add_excerpt(&mut self, kind: ExcerptKind, rows: Vec<Row>) {
        self.excerpts.push(Excerpt { kind, rows });
    }

    pub fn with_note(mut self, note: Note) -> Outcome {
        self.notes.push(note);
        self
    }
}
