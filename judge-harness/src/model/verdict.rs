//! The verdicts that a case can get.

/// The result of a case in one word. A summary lists the verdicts in the order given here.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// The case has no answer and no snapshot, so the output cannot be checked.
    New,
    /// The case could not be judged for a reason outside the solution, such as a broken checker.
    Fail,
}
