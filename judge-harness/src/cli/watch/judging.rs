//! Builds and judges problems for `judge watch`, and stops as soon as a watched file changes.

use super::polling::{SHORTEST_PAUSE, Watched};
use super::schedule::{ProblemVerdict, TestRun, Verdicts};
use crate::cli::use_library::stale_copy;
use crate::cli::{console, toolbox};
use crate::files::Stamps;
use crate::judge::JudgedCase;
use crate::judge::batch::{Batch, Step};
use crate::language::Toolbox;
use crate::library;
use crate::report::table;
use crate::workspace::Selection;
use crate::workspace::state::State;
use anyhow::Result;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

/// How a test run of `judge watch` ended.
pub enum TestRunEnd {
    /// All the problems were judged. `batch` contains the result of each case, and `verdicts`
    /// contains the verdict of each problem.
    Finished { batch: Batch, verdicts: Verdicts },
    /// A file changed during the judging, so the results were discarded.
    Interrupted,
}

/// Judges the selected problems on other threads. Meanwhile, this thread checks the files, and
/// interrupts the judging if one changes. `step` is the function that judges one case.
pub fn run_tests(
    watched: &Watched,
    test_run: &TestRun,
    selection: Selection,
    step: Step<'static>,
) -> Result<TestRunEnd> {
    let toolbox = match toolbox::open(&watched.root) {
        Ok(toolbox) => toolbox,
        Err(error) => {
            return Ok(TestRunEnd::Finished {
                batch: Batch::from_error(error),
                verdicts: Verdicts::new(),
            });
        }
    };

    // Checking the files for changes uses rayon's global thread pool. The solutions run in a
    // separate pool, so that a slow solution never delays that check.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .build()?;
    let (sender, receiver) = mpsc::channel();
    let pool_toolbox = Arc::clone(&toolbox);
    pool.spawn(move || {
        let batch = Batch::run(&pool_toolbox, selection, step, console::progress);
        let _ = sender.send(batch);
    });

    let batch = poll_until_batch_arrives(&receiver, watched, test_run, &toolbox)?;
    if toolbox.runner.is_cancelled() {
        return Ok(TestRunEnd::Interrupted);
    }

    let verdicts = verdicts_by_problem(test_run, &batch, &toolbox);
    Ok(TestRunEnd::Finished { batch, verdicts })
}

/// Waits until the judging threads send their results. If a watched file changes meanwhile, the
/// running programs are killed, so that the wait ends early.
fn poll_until_batch_arrives(
    receiver: &Receiver<Batch>,
    watched: &Watched,
    test_run: &TestRun,
    toolbox: &Toolbox,
) -> Result<Batch> {
    let mut pause = SHORTEST_PAUSE;
    loop {
        match receiver.recv_timeout(pause) {
            Ok(batch) => return Ok(batch),
            Err(RecvTimeoutError::Timeout) => {}
            Err(error) => return Err(error.into()),
        }

        let poll = watched.poll();
        // The poll does not cover other files that the compiler read, such as C++ headers.
        let included_files = toolbox.files_read(&watched.root);
        if poll.files != test_run.files || !included_files.are_current() {
            toolbox.runner.cancel();
        }
        pause = poll.pause;
    }
}

/// Combines the results of the cases in `batch` into one verdict for each problem.
fn verdicts_by_problem(test_run: &TestRun, batch: &Batch, toolbox: &Toolbox) -> Verdicts {
    let mut verdicts = Verdicts::new();
    for problem in &test_run.problems {
        let cases = batch.cases_of(problem);

        // A problem without results could not be judged, and gets no verdict. So `judge watch`
        // tries the problem again after every change, and shows its error again.
        if cases.is_empty() {
            continue;
        }

        // If a failing solution contains a copy of the user's library, watch the library too. After
        // an edit of the library, the report must say that the copy is out of date.
        let mut included_files = toolbox.files_read(&problem.folder);
        if stale_copy::failure_with_a_copy(cases).is_some() {
            let library_files = Stamps::of(library::source_files(&problem.shared));
            included_files.0.extend(library_files.0);
        }

        let verdict = ProblemVerdict {
            state: problem_state(cases),
            included_files,
        };
        verdicts.insert(problem.command_line_name(), verdict);
    }
    verdicts
}

/// Returns whether a problem is passing, failing or not started, given the results of its cases.
fn problem_state(cases: &[JudgedCase]) -> State {
    if table::is_not_started(cases) {
        State::NotStarted
    } else if cases.iter().all(|case| case.outcome.passed()) {
        State::Passing
    } else {
        State::Failing
    }
}
