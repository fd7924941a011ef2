//! The extra information that is shown with a verdict, as data. `report/` turns it into text.

use super::failure::{Failure, Limit};
use super::site::Site;
use crate::process::Usage;
use crate::text::NearMiss;

/// One piece of extra information that is shown with a verdict. Line numbers start at 1.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    // The notes in this group are printed inside the verdict's own line, and not on separate lines.
    /// The output was judged wrong, and the answer that it was compared with came from the brute
    /// force.
    BruteDisagrees,
    /// The solution was processing these lines of the input when it printed a wrong line or
    /// crashed.
    InputLines { first: usize, last: usize },
    /// In a multi-pass problem, the solution runs several times for one case. This is the number of
    /// its last run. The note is not added if there was only one run.
    EndedInPass(usize),
    /// The checker or the interactor gave this score.
    Score(String),
    /// The result comes from a build with this online judge's compiler flags, and not from the
    /// default build with overflow checks.
    OnSiteBuild(&'static Site),

    // These notes are about building the solution.
    /// The solution does not compile in the problem's Rust edition. The value is an edition in
    /// which it does compile, such as `2024`.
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
    /// The solution needs a new copy of the user's library, which `cargo test` does not make.
    InLibrary,
    /// The solution has a line such as `mod dsu;`, which needs a second file.
    ModuleFile,

    // These notes are about running the solution.
    /// The solution exceeded `limit` only when built with overflow checks, so the verdict comes
    /// from the build with the online judge's flags. The build with overflow checks then ran again
    /// with higher limits, and `usage` is the time and memory of that run.
    CostlyChecks { limit: Limit, usage: Usage },
    /// The build with overflow checks exceeded this limit even after the limits were raised. The
    /// verdict comes from the build with the online judge's flags, so an overflow may have been
    /// missed.
    ChecksDidNotFinish(Limit),
    /// The solution exceeded this limit when it was built with overflow checks. It then ran again
    /// with higher limits, and failed for another reason.
    RanWithMoreRoom(Limit),
    /// Under `judge run`, the solution may have exceeded a limit. That command builds with overflow
    /// checks, so the solution may still stay within the limit on the online judge.
    LimitsNotJudged,
    /// Another run on the same input did not fail, so the solution is not deterministic.
    RunsDiffer,
    /// The search for the input lines that cause the failure was stopped, for this reason.
    InputLinesNotFound(GaveUp),
    /// The solution exceeded the time limit, and wrote at least `kib` KiB to stderr.
    MuchStderr { kib: u64 },
    /// The solution exceeded the time limit only when built with debug assertions and overflow
    /// checks. That build wrote at least `kib` KiB to stderr.
    MuchStderrInCheckedBuild { kib: u64 },
    /// The solution has code, such as debug prints, that runs only if the online judge's `flag` is
    /// not set. `judge run` would run that code.
    LocalCodeDidNotRun {
        flag: &'static str,
        case_id: String,
        /// The path of the case's input file.
        input: String,
    },
    /// The solution broke the memory limit, and deep recursion is a possible cause.
    StackCountsAsMemory,
    /// The output is wrong, but would pass with a less strict comparison, such as one that ignores
    /// upper and lower case.
    NearMiss(NearMiss),
    /// The solution did not read the input from this line on. `text` is the start of the unread
    /// input.
    UnreadInput { line: usize, text: String },
    /// The problem's input is in the file with this name, so stdin is empty.
    InputIsInFile(String),
    /// The solution ran in a temporary folder, which was then deleted. The list names the files
    /// that the solution wrote there. If the list is empty, the solution may have looked for one of
    /// the user's files in that folder.
    RanInTemporaryFolder(Vec<String>),
    /// The checker rejected the solution's output, but it rejects the case's expected answer too.
    /// So the checker or the answer is probably wrong. The string is the path of the answer file.
    CheckerRejectsAnswer(String),
    /// Both programs of an interaction failed. The solution failed first, for example by crashing,
    /// and the value says how. The interactor may have failed only because the solution stopped.
    SolutionAlso(Failure),

    // These notes are about snapshots.
    /// The case has no answer. The checker accepts the output, but without an answer it cannot know
    /// whether a better output exists.
    OnlyCheckerAccepts,
    /// The report shows only a part of the output. The user should read all of it before recording
    /// it as correct.
    OutputIsCut,
    /// The output differs from the snapshot. `judge accept --update` would record the new output.
    SnapshotDiffers {
        /// Whether the case also has an answer file, which the output matches.
        matches_answer: bool,
    },
    /// The snapshot (the recorded output) was ignored, because the case's input or answer has
    /// changed since it was recorded.
    SnapshotOutdated,
    /// The checker rejected the output. The case has no answer file, so the checker was given the
    /// snapshot as the answer, and the snapshot may be wrong.
    SnapshotWasTheAnswer,
    /// No snapshot was recorded, because the output is large and the case has an answer file.
    TooLargeToRecord,
    /// No snapshot was recorded, because the brute force or the checker rejected the output, or
    /// failed to run.
    NotRecorded,
    /// The output was recorded as the snapshot of the case.
    Recorded {
        /// Whether the case had a snapshot before.
        replaced: bool,
        verified_by: VerifiedBy,
    },
    /// The case has no answer file. It passes because the brute force or the checker confirms the
    /// output.
    Vouched(VerifiedBy),
    /// `stress` wrote this answer file, and it now holds the brute force's new answer.
    AnswerReplaced(String),
    /// The output differs from this answer file, but the brute force agrees with the output.
    /// `stress` saved the case, and nothing shows whether the user wrote its answer.
    AnswerMayBeStale(String),

    // The notes in this group come from the checks that `judge submit` makes.
    /// A line of the solution uses syntax or an item of std that the site's Rust does not have.
    TooNew {
        line: usize,
        /// The item as the solution spells it, such as `is_none_or`.
        name: String,
        /// The version of Rust that added the item.
        since: String,
    },
    /// This line of the solution does not compile on Windows, and the online judge runs Windows.
    UnixOnly { line: usize },
    /// This line names a path such as `/dev/stdin`, and the online judge runs Windows.
    UnixPath { line: usize, path: String },
    /// This line can start a thread, and the online judge allows none.
    StartsThread { line: usize },
    /// The site's Rust is older than the local one, and clippy is not installed. So nothing has
    /// looked for functions that are too new.
    ClippyMissing,
    /// The output has the right tokens, but its line breaks differ from those of the answer. The
    /// online judge may reject such an output.
    OtherLineBreaks,
    /// The solution writes to stderr even when built with the online judge's flags. A forgotten
    /// debug print can make it too slow.
    WritesToStderr,
}

/// The reason why the search for the input lines that cause a failure was stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GaveUp {
    /// The search runs the solution many times, and the solution is too slow for that.
    TooSlow,
    /// The searches for other failed cases have used all the time that one report may spend on
    /// searching.
    TooManyFailures,
    /// Running the solution on parts of the input did not identify the lines that cause the
    /// failure.
    Unclear,
}

/// What has confirmed that an output is right.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerifiedBy {
    /// The output matches the answer file of the case.
    Answer,
    /// The output matches what the brute force printed.
    Brute,
    /// The checker accepts the output. The case has no answer, so the checker was given the output
    /// as the answer too.
    Checker,
    /// Nothing has confirmed the output.
    Nothing {
        /// The limit that the brute force exceeded on this input. It is `None` if the problem has
        /// no brute force.
        brute_broke: Option<Limit>,
    },
}
