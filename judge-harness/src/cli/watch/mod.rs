//! `judge watch` judges a problem again whenever its files change.
//!
//! Each change starts a *test run*, which is like one `judge test`. A test run builds and judges
//! the problems that have no verdict for their current files. If the user saves a file meanwhile,
//! the test run stops, and `schedule.rs` explains when its problems are judged.

mod judging;
mod polling;
mod schedule;
mod showing;

use super::status::Status;
use super::test::TestOptions;
use super::{console, names};

use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;
use judging::TestRunEnd;
use polling::Watched;
use schedule::Schedule;
use showing::View;
use std::path::Path;
use std::thread;
use std::time::Duration;

/// An editor may change a file several times during one save. The save counts as finished when no
/// file has changed for this long.
const SETTLING_TIME: Duration = Duration::from_millis(40);

pub fn run(options: &TestOptions) -> Result<Status> {
    let root = workspace::find_root()?;
    let filters = expand_and_check_filters(&root, &options.filters)?;
    let watched = Watched { root, filters };

    let mut schedule = Schedule::default();
    let mut view = View::new(options.format());
    let mut last_status = Status::Passed;
    // An interrupted test run may have updated a solution's copy of the library. Its notes about
    // that are kept for the next report.
    let mut unshown_notes = Vec::new();

    while !console::stdout_is_closed() {
        let poll = watched.poll();
        if !schedule.needs_test_run(&poll.files) {
            thread::sleep(poll.pause);
            continue;
        }

        thread::sleep(SETTLING_TIME);
        if watched.poll().files != poll.files {
            continue;
        }

        let mut selection = watched.select();
        let test_run = schedule.start_test_run(poll.files, &mut selection);
        match judging::run_tests(&watched, &test_run, selection, options.step())? {
            TestRunEnd::Finished {
                mut batch,
                verdicts,
                files,
            } => {
                batch.notes.append(&mut unshown_notes);
                schedule.finish_test_run(&test_run, verdicts, files);
                last_status = view.show(&test_run, batch, &schedule)?;
            }
            TestRunEnd::Interrupted { notes } => {
                unshown_notes.extend(notes);
                schedule.abandon_test_run();
            }
        }
    }
    Ok(last_status)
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
