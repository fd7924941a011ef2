//! `judge watch` judges a problem again whenever its files change.
//!
//! The work is done in *cycles*. A cycle judges the problems that have no verdict for their current
//! files, and then shows the result. The command is always in one of four phases:
//!
//! | [`Phase`]  | what happens                           | next phase                             |
//! |------------|----------------------------------------|----------------------------------------|
//! | `Waiting`  | The files are polled.                  | `Settling`, once a cycle is needed     |
//! | `Settling` | The editor gets time to finish a save. | `Judging`, or `Waiting` after a change |
//! | `Judging`  | The problems are built and judged.     | `Showing`, or `Waiting` after a change |
//! | `Showing`  | The verdicts are printed.              | `Waiting`                              |
//!
//! If the user saves a file during `Judging`, the cycle stops. The problems that it did not finish
//! are called the *backlog*. `schedule.rs` explains when they are judged.
//!
//! Each file has one job:
//!
//! - `polling.rs` checks the files for changes.
//! - `schedule.rs` remembers the verdicts, and decides what a cycle judges.
//! - `judging.rs` runs a cycle, and stops it if a file changes.
//! - `showing.rs` prints the result of a cycle.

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
use judging::CycleEnd;
use polling::{FileState, Watched};
use schedule::{Cycle, Schedule};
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
    Showing(Cycle, Batch),
}

pub fn run(options: &TestOptions) -> Result<Status> {
    let root = workspace::find_root()?;
    let filters = check_filters(&root, &options.filters)?;
    let mut watch = Watch {
        options,
        watched: Watched { root, filters },
        schedule: Schedule::default(),
        view: View::new(options.format()),
        status: Status::Passed,
    };

    let mut phase = Phase::Waiting;
    loop {
        phase = match phase {
            Phase::Waiting if console::stdout_is_closed() => return Ok(watch.status),
            Phase::Waiting => watch.wait(),
            Phase::Settling(files) => watch.settle(files),
            Phase::Judging(files) => watch.judge(files)?,
            Phase::Showing(cycle, batch) => watch.show(&cycle, batch)?,
        };
    }
}

/// Completes each shortened problem name in `filters`. Fails if a filter matches nothing.
///
/// A wrong filter is a mistake in the command line, so it ends `watch`. Other errors, such as a
/// broken `Cargo.toml`, do not end it, because the user can fix them while `watch` runs.
fn check_filters(root: &Path, filters: &[String]) -> Result<Vec<String>> {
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
}

impl Watch<'_> {
    fn wait(&self) -> Phase {
        let poll = self.watched.poll();
        if self.schedule.needs_cycle(&poll.files) {
            return Phase::Settling(poll.files);
        }

        thread::sleep(poll.pause);
        Phase::Waiting
    }

    fn settle(&self, files: FileState) -> Phase {
        thread::sleep(SETTLING_TIME);

        if self.watched.poll().files == files {
            Phase::Judging(files)
        } else {
            Phase::Waiting
        }
    }

    fn judge(&mut self, files: FileState) -> Result<Phase> {
        let mut selection = self.watched.select();
        let cycle = self.schedule.start_cycle(files, &mut selection);

        match judging::run_cycle(&self.watched, &cycle, selection, self.options.step())? {
            CycleEnd::Finished { batch, verdicts } => {
                self.schedule.finish_cycle(&cycle, verdicts);
                Ok(Phase::Showing(cycle, batch))
            }
            CycleEnd::Interrupted => {
                self.schedule.abandon_cycle();
                Ok(Phase::Waiting)
            }
        }
    }

    fn show(&mut self, cycle: &Cycle, batch: Batch) -> Result<Phase> {
        self.status = self.view.show(cycle, batch, &self.schedule)?;
        Ok(Phase::Waiting)
    }
}
