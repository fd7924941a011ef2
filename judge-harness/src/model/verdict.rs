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
    /// There is nothing to compare the output with.
    New,
    /// The case could not be judged, through no fault of the solution.
    Fail,
}
