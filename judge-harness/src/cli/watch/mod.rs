//! `judge watch` judges a problem again whenever its files change.
//!
//! The work is done in *cycles*. A cycle judges the problems that have no valid verdict, and then
//! shows the result. The command is always in one of four phases:
//!
//! | [`Phase`]  | what happens                           | next phase                             |
//! |------------|----------------------------------------|----------------------------------------|
//! | `Waiting`  | The files are polled.                  | `Settling`, once a cycle is needed     |
//! | `Settling` | The editor gets time to finish a save. | `Judging`, or `Waiting` after a change |
//! | `Judging`  | The problems are built and judged.     | `Showing`, or `Waiting` after a change |
//! | `Showing`  | The verdicts are printed.              | `Waiting`                              |
//!
//! A save during `Judging` stops the cycle, which leaves a *backlog* of problems without a verdict.
//! `schedule.rs` explains how later cycles deal with the backlog.
//!
//! Each file has one job:
//!
//! - `polling.rs` looks at the files.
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

/// An editor saves with a burst of changes. The save is over after this long without a change.
const SETTLING_TIME: Duration = Duration::from_millis(40);

/// What `watch` does next. The table at the top of this file gives the order of the phases.
enum Phase {
    Waiting,
    /// A cycle is needed, and starts if the files stay in this state for a moment.
    Settling(FileState),
    /// The files have settled in this state.
    Judging(FileState),
    /// The cycle ran to its end, and gave this batch of verdicts.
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

/// Expands the prefixes among the filters, and fails if a filter matches nothing.
///
/// A wrong filter is a mistake in the command line, so it ends the command. A workspace that does
/// not load, or any later error, is only shown, because the user is probably about to mend it.
fn check_filters(root: &Path, filters: &[String]) -> Result<Vec<String>> {
    let Ok(workspace) = Workspace::load(root) else {
        return Ok(filters.to_vec());
    };

    let filters = names::expand_all(&workspace, filters)?;
    Selection::new(&workspace, &filters)?;
    Ok(filters)
}

/// What lasts from one phase to the next. Each method performs a phase, and returns the next phase.
struct Watch<'a> {
    options: &'a TestOptions,
    watched: Watched,
    schedule: Schedule,
    view: View,
    /// The status of the last cycle that was shown.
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
