//! The facts that an outcome tells the user beside its verdict. `report/` puts them into words.

use super::failure::{Failure, Limit};
use super::site::Site;
use crate::process::Usage;
use crate::text::NearMiss;

/// One thing that the user should know about an outcome. Line numbers are counted from 1.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    // These notes become part of the line that gives the reason for the verdict.
    /// The answer that the output failed against came from the brute force.
    BruteDisagrees,
    /// The solution read these lines of the input for its wrong line of output, or for its crash.
    InputLines { first: usize, last: usize },
    /// A multi-pass problem ended in the pass with this number. The first pass gets no such note.
    EndedInPass(usize),
    /// The checker or the interactor gave this score.
    Score(String),
    /// The outcome comes from this site's build, and not from the checked build.
    OnSiteBuild(&'static Site),

    // These notes are about building the solution.
    /// The solution does not compile in the problem's Rust edition, but it compiles in this one.
    CompilesInEdition(&'static str),
    /// The solution does not compile because its I/O block, the module `contest_io`, was edited.
    IoBlockChanged {
        /// The line of the solution on which the module starts.
        first_line: usize,
        /// Whether the workspace's template has an I/O block, so that `judge new` writes one.
        is_in_template: bool,
    },
    /// The solution asks the template's `Io` to write a value of this type, which `Io` cannot do.
    IoCannotWrite(String),
    /// The compiler warns about this line of the solution, which may explain the failure.
    CompilerWarning { line: usize, message: String },
    /// The solution uses the crate with this name, but a solution can have no dependencies.
    NoCrates(String),
    /// The user's library has a name that the compiler could not find, and `use` would copy it in.
    InLibrary,

    // These notes are about running the solution.
    /// Only the checked build broke `limit`, so the outcome is that of the site's build. `usage` is
    /// what the checked build needed when it got higher limits.
    CostlyChecks { limit: Limit, usage: Usage },
    /// The outcome is that of the site's build, because the checked build broke this limit even
    /// when it got higher limits. An overflow may have been missed.
    ChecksDidNotFinish(Limit),
    /// The checked build broke this limit, and then failed in another way under higher limits.
    RanWithMoreRoom(Limit),
    /// Under `run`, the checked build may have gone over a limit that the site's build might keep.
    LimitsNotJudged,
    /// Another run on the same input did not fail, so the solution does not always do the same.
    RunsDiffer,
    /// The search for the lines of input behind the failure gave up, for this reason.
    InputLinesNotFound(GaveUp),
    /// The solution broke the time limit, and wrote at least this much to stderr.
    MuchStderr { kib: u64 },
    /// Only the checked build broke the time limit, and it wrote at least this much to stderr.
    MuchStderrInCheckedBuild { kib: u64 },
    /// The solution broke the memory limit, and deep recursion is a possible cause.
    StackCountsAsMemory,
    /// The output is wrong, but would pass under a looser rule of comparison.
    NearMiss(NearMiss),
    /// The solution did not read the input from this line on. `text` is the start of what is left.
    UnreadInput { line: usize, text: String },
    /// The solution mixes a print macro with the buffered `Io`, so its output is out of order.
    PrintsBesideIo {
        line: usize,
        /// The macro that the line calls: `print!` or `println!`.
        name: &'static str,
    },
    /// This line calls `process::exit`, which loses the output that `Io` has not written yet.
    ExitsBeforeFlush { line: usize },
    /// The problem's input is in the file with this name, so stdin is empty.
    InputIsInFile(String),
    /// The solution ran in a temporary folder, and the files listed here were deleted with that
    /// folder. An empty list means that the solution may have looked there for a file of the user.
    RanInTemporaryFolder(Vec<String>),
    /// The checker rejected the output, and also rejects this answer file when given it as output.
    CheckerRejectsAnswer(String),
    /// The interactor failed, and the solution had this failure too, which may be the real cause.
    SolutionAlso(Failure),

    // These notes are about snapshots.
    /// The case has no answer. The checker accepts the output, but cannot know that it is the best.
    OnlyCheckerAccepts,
    /// The output is too long to show whole, and the user must see all of it before accepting it.
    OutputIsCut,
    /// The output differs from the snapshot, and `accept --update` would record the new output.
    SnapshotDiffers {
        /// Whether the case also has an answer file, which the output matches.
        matches_answer: bool,
    },
    /// The snapshot was ignored, because the case has changed since the snapshot was recorded.
    SnapshotOutdated,
    /// The checker rejected the output, but its only answer was the snapshot, which may be wrong.
    SnapshotWasTheAnswer,
    /// No snapshot was recorded, because the output is large and the case has an answer file.
    TooLargeToRecord,
    /// No snapshot was recorded, because the brute force or the checker objected or failed.
    NotRecorded,
    /// The output was recorded as the snapshot of the case.
    Recorded {
        /// Whether the case had a snapshot before.
        replaced: bool,
        verified_by: VerifiedBy,
    },
    /// The case has no answer file, and passes because a helper accepts the output.
    Vouched(VerifiedBy),

    // These notes come from the checks that `submit` makes.
    /// A line of the solution uses an item of std that the site's version of Rust does not have.
    TooNew {
        line: usize,
        /// The item as the solution spells it, such as `is_none_or`.
        name: String,
        /// The version of Rust that added the item.
        since: String,
    },
    /// This line uses a part of `std::os` that Windows lacks, and the site judges on Windows.
    UnixOnly { line: usize },
    /// The solution was not built with the site's version of Rust, so it may not compile there.
    VersionUnchecked {
        /// The version of Rust that was used here.
        local: String,
        /// Whether clippy has at least looked for calls that are too new for the site.
        has_clippy: bool,
    },
    /// The solution reserves more memory than the limit without touching it. A site that limits
    /// address space would refuse that.
    ReservesTooMuch,
    /// The output has the right tokens, but other line breaks than the answer, which may matter.
    OtherLineBreaks,
    /// The site's build writes to stderr, and a forgotten debug print can break the time limit.
    WritesToStderr,
}

/// Why the search for the lines of input behind a failure gave up.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GaveUp {
    /// The runs that the search needs would take too long.
    TooSlow,
    /// The searches in other failed cases have used up the time.
    TooManyFailures,
    /// The runs on parts of the input do not point to one place.
    Unclear,
}

/// What has confirmed that an output is right.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerifiedBy {
    /// The output matches the answer file of the case.
    Answer,
    /// The output matches what the brute force printed.
    Brute,
    /// The checker accepts the output. There was no answer, so the output stood in for one.
    Checker,
    /// Nothing has confirmed the output.
    Nothing {
        /// The limit that the brute force broke on this input, or `None` if there is no brute force.
        brute_broke: Option<Limit>,
    },
}
