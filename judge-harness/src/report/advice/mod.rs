//! Produces the `note:` lines under a verdict, which say what happened and what to do next.
//!
//! This file selects a function for each [`Note`], and the submodules contain the texts. The
//! documentation of each variant of [`Note`] explains when that note is given.

mod building;
mod limits;
mod running;
mod snapshots;
mod submitting;

use super::about::About;
use crate::model::{Cause, Failure, Note, Outcome};

/// Returns all `note:` texts for an outcome: first the advice on its cause, and then the text of
/// each of its notes.
pub fn all(about: About, outcome: &Outcome) -> Vec<String> {
    let mut advice = Vec::new();

    advice.extend(advice_for_cause(about, &outcome.cause));
    for outcome_note in &outcome.notes {
        advice.extend(note(about, outcome_note));
    }
    advice
}

/// Returns the text of one note, or `None` if the note is not printed on a separate line.
pub fn note(about: About, note: &Note) -> Option<String> {
    let About { id, problem } = about;

    let advice = match note {
        // `reason.rs` puts these notes into the verdict's own line, so they need no separate line.
        Note::BruteDisagrees
        | Note::InputLines { .. }
        | Note::EndedInPass(_)
        | Note::Score(_)
        | Note::OnSiteBuild(_) => return None,

        Note::CompilesInEdition(edition) => building::edition(problem, edition),
        Note::IoBlockChanged {
            first_line,
            is_in_template: true,
        } => building::restore_io_block_from_template(*first_line),
        Note::IoBlockChanged { first_line, .. } => {
            building::restore_io_block_from_new_workspace(*first_line)
        }
        Note::IoCannotWrite(type_name) => building::io_cannot_write(type_name),
        Note::CompilerWarning { line, message } => building::warning(*line, message),
        Note::NoCrates(name) => building::no_crates(name),
        Note::ModuleFile => building::module_file(),
        Note::InLibrary => building::in_library(problem),

        Note::CostlyChecks { limit, usage } => limits::costly_checks(*limit, *usage),
        Note::ChecksDidNotFinish(limit) => limits::checks_did_not_finish(*limit),
        Note::RanWithMoreRoom(limit) => limits::ran_with_more_room(*limit),
        Note::LimitsNotJudged => limits::run_may_exceed_limits(problem),
        Note::RunsDiffer => running::runs_differ(),
        Note::InputLinesNotFound(reason) => running::input_lines_not_found(*reason),
        Note::MuchStderr { kib } => limits::much_stderr(*kib),
        Note::MuchStderrInCheckedBuild { kib } => limits::much_stderr_in_checked_build(*kib),
        Note::LocalCodeDidNotRun {
            flag,
            case_id,
            input,
        } => running::local_code(problem, flag, case_id, input),
        Note::StackCountsAsMemory => limits::stack_counts_as_memory(),
        Note::NearMiss(miss) => running::near_miss(problem, *miss),
        Note::UnreadInput { line, text } => running::unread_input(id, *line, text),
        Note::InputIsInFile(name) => running::input_is_in_file(name),
        Note::RanInTemporaryFolder(files_left) => running::ran_in_temporary_folder(files_left),
        Note::CheckerRejectsAnswer(file) => running::checker_rejects_answer(file),
        Note::SolutionAlso(failure) => running::solution_failed_before_interactor(failure),

        // These two notes advise the user to record a snapshot. Only the output of `src/main.rs`
        // can be recorded, so they are omitted for any other solution file.
        Note::OutputIsCut | Note::SnapshotDiffers { .. } if !problem.has_own_solution() => {
            return None;
        }
        Note::OutputIsCut => snapshots::output_is_cut(id),
        Note::SnapshotDiffers {
            matches_answer: true,
        } => snapshots::only_snapshot_differs(id),
        Note::SnapshotDiffers { .. } => snapshots::differs(id),
        Note::OnlyCheckerAccepts => snapshots::only_checker_accepts(),
        Note::SnapshotOutdated => snapshots::outdated(id),
        Note::SnapshotWasTheAnswer => snapshots::checker_rejects_output(id),
        Note::TooLargeToRecord => snapshots::too_large(),
        Note::NotRecorded => snapshots::not_recorded(),
        Note::Recorded {
            replaced: true,
            verified_by,
        } => snapshots::updated(*verified_by),
        Note::Recorded { verified_by, .. } => snapshots::recorded(*verified_by),
        Note::AnswerReplaced(file) => snapshots::answer_replaced(file),
        Note::AnswerMayBeStale(file) => snapshots::answer_may_be_stale(file),
        Note::Vouched(verified_by) => snapshots::passed_without_answer(id, *verified_by),

        Note::TooNew { line, name, since } => submitting::too_new(problem, *line, name, since),
        Note::UnixOnly { line } => submitting::unix_only(problem, *line),
        Note::UnixPath { line, path } => submitting::unix_path(problem, *line, path),
        Note::StartsThread { line } => submitting::starts_thread(problem, *line),
        Note::ClippyMissing => submitting::clippy_missing(problem),
        Note::OtherLineBreaks => submitting::other_line_breaks(id),
        Note::WritesToStderr => submitting::writes_to_stderr(id),
    };
    Some(advice)
}

/// Returns advice for the few causes that need some even if the outcome has no [`Note`].
fn advice_for_cause(about: About, cause: &Cause) -> Option<String> {
    match cause {
        Cause::NoAnswer => Some(snapshots::no_answer(about)),
        Cause::Failed(Failure::Crashed { crash, .. }) => {
            crash.wrapping_method().map(running::integer_overflow)
        }
        Cause::Deadlock => Some(running::deadlock()),
        Cause::NoOutputFile(name) => Some(running::no_output_file(name)),
        _ => None,
    }
}
