//! Builds and judges problems for `judge watch`, and stops as soon as a watched file changes. One
//! such run is called a [`Cycle`].

use super::polling::{SHORTEST_PAUSE, Watched};
use super::schedule::{Cycle, ProblemVerdict, Verdicts};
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

pub enum CycleEnd {
    /// All the problems were judged. `batch` contains the result of each case, and `verdicts`
    /// contains the verdict of each problem.
    Finished { batch: Batch, verdicts: Verdicts },
    /// A file changed during the judging, so the results were discarded.
    Interrupted,
}

/// Judges the selected problems on other threads. Meanwhile, this thread checks the files for
/// changes.
pub fn run_cycle(
    watched: &Watched,
    cycle: &Cycle,
    selection: Selection,
    step: Step<'static>,
) -> Result<CycleEnd> {
    let toolbox = match toolbox::open(&watched.root) {
        Ok(toolbox) => toolbox,
        Err(error) => {
            return Ok(CycleEnd::Finished {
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

    let batch = poll_until_batch_arrives(&receiver, watched, cycle, &toolbox)?;
    if toolbox.runner.is_cancelled() {
        return Ok(CycleEnd::Interrupted);
    }

    let verdicts = verdicts_by_problem(cycle, &batch, &toolbox);
    Ok(CycleEnd::Finished { batch, verdicts })
}

/// Waits until the judging threads send their results. If a watched file changes meanwhile, this
/// kills the running programs, so the results arrive early.
fn poll_until_batch_arrives(
    receiver: &Receiver<Batch>,
    watched: &Watched,
    cycle: &Cycle,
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
        let included_files = toolbox.files_read(&watched.root);
        if poll.files != cycle.files || !included_files.are_current() {
            toolbox.runner.cancel();
        }
        pause = poll.pause;
    }
}

fn verdicts_by_problem(cycle: &Cycle, batch: &Batch, toolbox: &Toolbox) -> Verdicts {
    let mut verdicts = Verdicts::new();
    for problem in &cycle.problems {
        let cases = batch.cases_of(problem);

        // A problem without results could not be judged, and gets no verdict. So `watch` tries it
        // again after every change, and shows its error again.
        if cases.is_empty() {
            continue;
        }

        // If a failing solution contains a copy of the user's library, watch the library too. An
        // edit there can make the copy out of date, and the report must then say so.
        let mut included_files = toolbox.files_read(&problem.folder);
        if stale_copy::failure_with_a_copy(cases).is_some() {
            let library_files = Stamps::of(library::source_files(&problem.shared));
            included_files.0.extend(library_files.0);
        }

        let verdict = ProblemVerdict {
            state: state_after(cases),
            included_files,
        };
        verdicts.insert(problem.command_line_name(), verdict);
    }
    verdicts
}

/// Returns whether a problem is passing, failing or not started, given the results of its cases.
fn state_after(cases: &[JudgedCase]) -> State {
    if table::is_not_started(cases) {
        State::NotStarted
    } else if cases.iter().all(|case| case.outcome.passed()) {
        State::Passing
    } else {
        State::Failing
    }
}
