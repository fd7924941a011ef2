//! Judges the problems of one cycle of `watch`, and stops as soon as a watched file changes.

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
    /// The cycle ran to its end. `batch` has each case's result, and `verdicts` each problem's.
    Finished { batch: Batch, verdicts: Verdicts },
    /// A file changed while the cycle ran, so the cycle's results were thrown away.
    Interrupted,
}

/// Judges `selection` in the background, while this thread goes on polling the files.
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

    // Polling uses the global thread pool. The judging gets a pool of its own, so that a poll never
    // has to wait for a slow solution.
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

/// Waits for the batch. If a file changes meanwhile, the running programs are cancelled, which
/// makes the batch arrive early.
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

        // A problem that could not be judged gets no verdict. Every later cycle therefore tries the
        // problem again, and shows its error again.
        if cases.is_empty() {
            continue;
        }

        // A save in the library may make the copy out of date, which a failure's report must say.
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

/// The state of a problem whose cases have these results.
fn state_after(cases: &[JudgedCase]) -> State {
    if table::is_not_started(cases) {
        State::NotStarted
    } else if cases.iter().all(|case| case.outcome.passed()) {
        State::Passing
    } else {
        State::Failing
    }
}
