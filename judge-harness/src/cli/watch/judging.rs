//! Builds and judges problems for `judge watch`, and stops as soon as a watched file changes.

use super::polling::{FileState, SHORTEST_PAUSE, Watched};
use super::schedule::{ProblemVerdict, TestRun, Verdicts};
use crate::cli::{console, toolbox};
use crate::judge::batch::{Batch, Step};
use crate::judge::{JudgedCase, library_copy};
use crate::library::copy::Refresher;
use crate::report::table;
use crate::workspace::Selection;
use crate::workspace::state::State;
use anyhow::Result;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};

pub enum TestRunEnd {
    /// `files` is the state of the judged files, after any updates to their copies of the library.
    Finished {
        batch: Batch,
        verdicts: Verdicts,
        files: FileState,
    },
    /// A file changed during the judging, so the results were discarded. `notes` say which
    /// solutions have got a new copy of the library.
    Interrupted { notes: Vec<String> },
}

/// Judges the selected problems on other threads. Meanwhile, this thread checks the files, and
/// interrupts the judging if one changes.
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
                files: test_run.files.clone(),
            });
        }
    };

    // Checking the files for changes uses rayon's global thread pool. The solutions run in a
    // separate pool, so that a slow solution never delays that check.
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(rayon::current_num_threads())
        .build()?;
    let (sender, receiver) = mpsc::channel();
    let refresher = Arc::new(Refresher::new(&toolbox));
    let pool_refresher = Arc::clone(&refresher);
    pool.spawn(move || {
        let batch = Batch::run(&pool_refresher, selection, step, console::progress);
        let _ = sender.send(batch);
    });

    let batch = poll_until_batch_arrives(&receiver, watched, test_run, &refresher)?;
    if toolbox.runner.is_cancelled() {
        return Ok(TestRunEnd::Interrupted { notes: batch.notes });
    }

    Ok(TestRunEnd::Finished {
        verdicts: verdicts_by_problem(test_run, &batch, &refresher),
        files: test_run.expected_files(&refresher),
        batch,
    })
}

/// Waits until the judging threads send their results. If a watched file changes meanwhile, the
/// running programs are killed, so that the wait ends early.
fn poll_until_batch_arrives(
    receiver: &Receiver<Batch>,
    watched: &Watched,
    test_run: &TestRun,
    refresher: &Refresher,
) -> Result<Batch> {
    let toolbox = &refresher.toolbox;
    let mut pause = SHORTEST_PAUSE;
    loop {
        match receiver.recv_timeout(pause) {
            Ok(batch) => return Ok(batch),
            Err(RecvTimeoutError::Timeout) => {}
            Err(error) => return Err(error.into()),
        }

        // `judge` may update a solution's copy of the library during the poll, and that write would
        // look like a save by the user. So ignore the poll if the expected state changed meanwhile.
        let expected = test_run.expected_files(refresher);
        let poll = watched.poll();
        let is_saved = poll.files != expected && expected == test_run.expected_files(refresher);

        // The poll does not cover other files that the compiler read, such as C++ headers.
        let included_files = toolbox.files_read(&watched.root);
        if is_saved || !included_files.are_current() {
            toolbox.runner.cancel();
        }
        pause = poll.pause;
    }
}

fn verdicts_by_problem(test_run: &TestRun, batch: &Batch, refresher: &Refresher) -> Verdicts {
    let mut verdicts = Verdicts::new();
    for problem in &test_run.problems {
        let cases = batch.cases_of(problem);

        // A problem without results could not be judged, and gets no verdict. So `judge watch`
        // tries the problem again after every change, and shows its error again.
        if cases.is_empty() {
            continue;
        }

        let mut included_files = refresher.toolbox.files_read(&problem.folder);
        if library_copy::depends_on_library(cases) {
            included_files
                .0
                .extend(refresher.library_files(&problem.shared).0);
        }

        let verdict = ProblemVerdict {
            state: problem_state(cases),
            included_files,
        };
        verdicts.insert(problem.command_line_name(), verdict);
    }
    verdicts
}

fn problem_state(cases: &[JudgedCase]) -> State {
    if table::is_not_started(cases) {
        State::NotStarted
    } else if cases.iter().all(|case| case.outcome.passed()) {
        State::Passing
    } else {
        State::Failing
    }
}
