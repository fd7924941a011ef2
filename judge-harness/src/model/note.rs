//! The extra information that is shown with a verdict, as data. `report/` turns it into text.

use super::failure::{Failure, Limit};
use super::site::Site;
use crate::process::Usage;
use crate::text::NearMiss;

/// One piece of extra information that is shown with a verdict. Line numbers start at 1.
///
/// `report/advice.rs` has the text of each note. A comment here adds only what that text omits.
#[derive(Debug, Clone, PartialEq)]
pub enum Note {
    // These notes are printed inside the verdict's own line.
    /// The wrong output was compared with an answer from the brute force.
    BruteDisagrees,
    /// The solution was processing these input lines when it printed a wrong line or crashed.
    InputLines {
        first: usize,
        last: usize,
    },
    /// The solution ran several times for one case, and this is the number of its last run.
    EndedInPass(usize),
    Score(String),
    OnSiteBuild(&'static Site),

    // These notes are about building the solution.
    /// The solution compiles in this Rust edition, but not in the problem's edition.
    CompilesInEdition(&'static str),
    IoBlockChanged {
        first_line: usize,
        /// Whether the workspace's template has an I/O block, so that `judge new` writes one.
        is_in_template: bool,
    },
    /// The string is the name of a type.
    IoCannotWrite(String),
    CompilerWarning {
        line: usize,
        message: String,
    },
    /// The solution uses the crate with this name.
    NoCrates(String),
    /// The solution needs a new copy of the user's library, which `cargo test` does not make.
    InLibrary,
    /// The solution has a line such as `mod dsu;`, which needs a second file.
    ModuleFile,

    // These notes are about the limits.
    /// Only the checked build exceeded `limit`, so the verdict comes from the site's build. `usage`
    /// is what the checked build used when it ran again with higher limits.
    CostlyChecks {
        limit: Limit,
        usage: Usage,
    },
    /// The checked build exceeded the higher limit too, so the verdict comes from the site's build.
    ChecksDidNotFinish(Limit),
    /// The checked build exceeded this limit. With higher limits, it failed for another reason.
    RanWithMoreRoom(Limit),
    /// The checked build may have exceeded a limit during `judge run`.
    LimitsNotJudged,
    /// The solution exceeded the time limit, and wrote at least `kib` KiB to stderr.
    MuchStderr {
        kib: u64,
    },
    /// Only the checked build exceeded the time limit, and it wrote at least `kib` KiB to stderr.
    MuchStderrInCheckedBuild {
        kib: u64,
    },
    /// The solution exceeded the memory limit, and deep recursion is a possible cause.
    StackCountsAsMemory,

    // These notes are about what the solution did while it ran.
    RunsDiffer,
    InputLinesNotFound(GaveUp),
    /// The solution has code, such as debug prints, that runs only if the site's `flag` is not set.
    LocalCodeDidNotRun {
        flag: &'static str,
        case_id: String,
        /// The path of the case's input file.
        input: String,
    },
    NearMiss(NearMiss),
    /// `text` is the start of the unread input.
    UnreadInput {
        line: usize,
        text: String,
    },
    InputIsInFile(String),
    /// The list names the files that the solution wrote in its temporary folder. If the list is
    /// empty, the solution may have looked for one of the user's files there.
    RanInTemporaryFolder(Vec<String>),
    /// The checker rejects this answer file, as well as the solution's output.
    CheckerRejectsAnswer(String),
    /// The interactor failed, but the solution failed first, in this way.
    SolutionAlso(Failure),

    // These notes are about answers and snapshots.
    /// The report shows only part of the output, but the user should read all of it before
    /// recording it as a snapshot.
    OutputIsCut,
    SnapshotDiffers {
        /// Whether the case also has an answer file, which the output matches.
        matches_answer: bool,
    },
    OnlyCheckerAccepts,
    SnapshotOutdated,
    /// The checker rejected the output. The case has no answer file, so the checker got the
    /// snapshot as the answer, and the snapshot may be wrong.
    SnapshotWasTheAnswer,
    TooLargeToRecord,
    /// The brute force or the checker rejected the output, or failed to run.
    NotRecorded,
    Recorded {
        /// Whether the case had a snapshot before.
        replaced: bool,
        verified_by: VerifiedBy,
    },
    /// The case has no answer file. It passes because a helper confirms the output.
    Vouched(VerifiedBy),
    /// `stress` wrote this answer file earlier. The file now holds the brute force's new answer.
    AnswerReplaced(String),
    /// The output differs from this answer file, but the brute force agrees with the output.
    /// `stress` saved the case, and it is unknown whether `stress` or the user wrote the answer.
    AnswerMayBeStale(String),

    // These notes come from `submit`.
    /// The solution uses syntax or an item of std that the site's Rust does not have.
    TooNew {
        line: usize,
        /// The item as the solution spells it, such as `is_none_or`.
        name: String,
        /// The version of Rust that added the item.
        since: String,
    },
    UnixOnly {
        line: usize,
    },
    /// The solution names a path such as `/dev/stdin`, and the site runs Windows.
    UnixPath {
        line: usize,
        path: String,
    },
    StartsThread {
        line: usize,
    },
    /// The site's Rust is older than the local one, and clippy is not installed.
    ClippyMissing,
    OtherLineBreaks,
    /// Even the site's build writes to stderr.
    WritesToStderr,
}

/// Why the search for the failing input lines was stopped.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum GaveUp {
    /// The search runs the solution many times, and the solution is too slow for that.
    TooSlow,
    /// The searches for other cases have used up the time limit that all searches share.
    TooManyFailures,
    /// The runs on parts of the input did not identify the lines.
    Unclear,
}

/// What has confirmed that an output is right.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum VerifiedBy {
    Answer,
    Brute,
    /// The checker accepts the output. The case has no answer, so the checker was given the output
    /// as the answer too.
    Checker,
    Nothing {
        /// The limit that the brute force exceeded on this input. It is `None` if the problem has
        /// no brute force.
        brute_broke: Option<Limit>,
    },
}
