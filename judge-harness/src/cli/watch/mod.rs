//! `judge watch` judges a problem again whenever its files change.
//!
//! Each change starts a *test run*, which is like one `judge test`. A test run builds and judges
//! the problems that have no verdict for their current files. The command is always in one of four
//! phases:
//!
//! | [`Phase`]  | what happens                           | next phase                             |
//! |------------|----------------------------------------|----------------------------------------|
//! | `Waiting`  | The files are polled.                  | `Settling`, once a test run is needed  |
//! | `Settling` | The editor gets time to finish a save. | `Judging`, or `Waiting` after a change |
//! | `Judging`  | The problems are built and judged.     | `Showing`, or `Waiting` after a change |
//! | `Showing`  | The verdicts are printed.              | `Waiting`                              |
//!
//! If the user saves a file during `Judging`, the test run stops. Its problems are then called the
//! *backlog*. `schedule.rs` explains when they are judged.
//!
//! Each file has one job:
//!
//! - `polling.rs` checks the files for changes.
//! - `schedule.rs` remembers the verdicts, and decides which problems a test run judges.
//! - `judging.rs` performs a test run, and stops it if a file changes.
//! - `showing.rs` prints the results of a test run.

mod judging;
mod polling;
mod schedule;
mod showing;

use super::status::Status;
use super::test::TestOptions;
use super::{console, names};
use crate::judge::Batch;
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;
use judging::TestRunEnd;
use polling::{FileState, Watched};
use schedule::{Schedule, TestRun};
use showing::View;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// An editor may change a file several times during one save. The save counts as finished when no
/// file has changed for this long.
const SETTLING_TIME: Duration = Duration::from_millis(40);

/// The step that `judge watch` performs next. The table at the top of this file gives the order.
enum Phase {
    Waiting,
    /// Something must be judged. The judging starts if the files stay in this state for
    /// [`SETTLING_TIME`].
    Settling(FileState),
    /// The files have stopped changing, and are in this state. The problems can now be judged.
    Judging(FileState),
    /// The judging has finished, and its results must be printed.
    Showing(TestRun, Batch),
}

pub fn run(options: &TestOptions) -> Result<Status> {
    let root = workspace::find_root()?;
    let filters = expand_and_check_filters(&root, &options.filters)?;
    let mut watch = Watch {
        options,
        watched: Watched { root, filters },
        schedule: Schedule::default(),
        view: View::new(options.format()),
        status: Status::Passed,
        unshown_notes: Vec::new(),
    };

    let mut phase = Phase::Waiting;
    loop {
        phase = match phase {
            Phase::Waiting if console::stdout_is_closed() => return Ok(watch.status),
            Phase::Waiting => watch.wait(),
            Phase::Settling(files) => watch.settle(files),
            Phase::Judging(files) => watch.judge(files)?,
            Phase::Showing(test_run, batch) => watch.show(&test_run, batch)?,
        };
    }
}

/// Completes each shortened problem name in `filters`. Fails if a filter matches nothing, because
/// that is a mistake in the command line.
///
/// If the workspace cannot be loaded, the filters are returned unchanged. The user can fix an error
/// such as a broken `Cargo.toml` while `judge watch` keeps running.
fn expand_and_check_filters(root: &Path, filters: &[String]) -> Result<Vec<String>> {
    let Ok(workspace) = Workspace::load(root) else {
        return Ok(filters.to_vec());
    };

    let filters = names::expand_all(&workspace, filters)?;
    Selection::new(&workspace, &filters)?;
    Ok(filters)
}

/// The state of a running `judge watch`. Each method performs one [`Phase`] and returns the next
/// one.
struct Watch<'a> {
    options: &'a TestOptions,
    watched: Watched,
    schedule: Schedule,
    view: View,
    /// The exit status for the results that were shown last.
    status: Status,
    /// The notes about the solutions that an interrupted test run has changed.
    unshown_notes: Vec<String>,
}

impl Watch<'_> {
    /// Checks the files once. If nothing needs to be judged, sleeps until the next check is due.
    fn wait(&self) -> Phase {
        let poll = self.watched.poll();
        if self.schedule.needs_test_run(&poll.files) {
            return Phase::Settling(poll.files);
        }

        thread::sleep(poll.pause);
        Phase::Waiting
    }

    /// Waits briefly, and goes on to judging only if the files are still in the state `files`. A
    /// further change means that the editor has not finished saving.
    fn settle(&self, files: FileState) -> Phase {
        thread::sleep(SETTLING_TIME);

        if self.watched.poll().files == files {
            Phase::Judging(files)
        } else {
            Phase::Waiting
        }
    }

    /// Judges the problems that the schedule chooses, and stores their verdicts. Goes back to
    /// waiting if a file changes meanwhile.
    fn judge(&mut self, files: FileState) -> Result<Phase> {
        let mut selection = self.watched.select();
        let test_run = self.schedule.start_test_run(files, &mut selection);

        match judging::run_tests(&self.watched, &test_run, selection, self.options.step())? {
            TestRunEnd::Finished {
                mut batch,
                verdicts,
                files,
            } => {
                batch.notes.append(&mut self.unshown_notes);
                self.schedule.finish_test_run(&test_run, verdicts, files);
                Ok(Phase::Showing(test_run, batch))
            }
            TestRunEnd::Interrupted { notes } => {
                self.unshown_notes.extend(notes);
                self.schedule.abandon_test_run();
                Ok(Phase::Waiting)
            }
        }
    }

    fn show(&mut self, test_run: &TestRun, batch: Batch) -> Result<Phase> {
        self.status = self.view.show(test_run, batch, &self.schedule)?;
        Ok(Phase::Waiting)
    }
}
