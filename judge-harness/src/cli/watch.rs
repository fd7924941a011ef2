//! `judge watch`.
//!
//! It polls the files' metadata. That follows links, takes any editor's way of saving, and works
//! on network and WSL drives, where file events may never arrive.

use super::output::TestOptions;
use super::{Status, console, toolbox, whole_names};
use crate::judge::Batch;
use crate::workspace::{self, Selection, Stamps, Workspace};
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;
use std::thread;
use std::time::{Duration, Instant};

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
/// A large workspace is looked at less often, so that watching takes little of a core.
const PAUSE_PER_LOOK: u32 = 10;
/// A save is a burst of changes; this much quiet ends it.
const QUIET: Duration = Duration::from_millis(40);

pub fn run(shown: &TestOptions) -> Result<Status> {
    let (root, mut filters) = (&workspace::find_root()?, shown.filters.clone());
    // A wrong call ends here. Later errors are things that the user is about to mend.
    if let Ok(workspace) = Workspace::load(root) {
        filters = whole_names(&workspace, &filters)?;
        Selection::new(&workspace, &filters)?;
    }
    let filters = &filters;
    let select = || Selection::new(&Workspace::load(root)?, filters);
    let look =
        || select().map(|selection| Stamps::of(&selection)).map_err(|error| error.to_string());
    let mut watch =
        Watch { root, filters, shown, judged: Stamps::default(), failing: BTreeSet::new() };
    let (mut last, mut status): (Option<Result<Stamps, String>>, _) = (None, Status::Passed);
    while !console::stdout_is_closed() {
        let start = Instant::now();
        let seen = look();
        if last.as_ref() == Some(&seen) {
            thread::sleep(SHORTEST_PAUSE.max(PAUSE_PER_LOOK * start.elapsed()));
            continue;
        }
        thread::sleep(QUIET);
        if look() == seen {
            status = watch.round()?;
            last = Some(seen);
        }
    }
    Ok(status)
}

struct Watch<'a> {
    root: &'a Path,
    shown: &'a TestOptions,
    filters: &'a [String],
    /// Of the problems whose last verdicts still stand.
    judged: Stamps,
    failing: BTreeSet<String>,
}

impl Watch<'_> {
    fn round(&mut self) -> Result<Status> {
        let batch = self.judge_changed().unwrap_or_else(|error| {
            (self.judged, self.failing) = Default::default();
            Batch::of_error(error)
        });
        let failures = batch.cases.iter().filter(|case| !case.outcome.passed());
        let failures: Vec<String> = failures.map(|case| case.judge.problem.name.clone()).collect();
        let status = self.shown.print(batch)?;
        // A green summary for one problem must not hide another's red.
        match &Vec::from_iter(self.failing.iter().map(|name| format!("`{name}`")))[..] {
            [] => {}
            [name] => console::warning(format!("{name} has not changed, and still fails")),
            names => {
                console::warning(format!("{} have not changed, and still fail", names.join(", ")))
            }
        }
        self.failing.extend(failures);
        console::aside("watching for changes; Ctrl-C ends\n\n");
        Ok(status)
    }

    fn judge_changed(&mut self) -> Result<Batch> {
        let workspace = Workspace::load(self.root)?;
        let mut selection = Selection::new(&workspace, self.filters)?;
        let mut stamps = Stamps::of(&selection);
        let unchanged = |name: &String| self.judged.problems.get(name) == stamps.problems.get(name);
        selection.problems.retain(|(problem, _)| !unchanged(&problem.name));
        self.failing.retain(|name| stamps.problems.contains_key(name) && unchanged(name));
        let changed: Vec<String> =
            selection.problems.iter().map(|(problem, _)| problem.name.clone()).collect();

        let batch =
            Batch::run(&toolbox(self.root)?, selection, self.shown.step(), console::progress);
        // A problem that could not be judged is tried, and so reported, in every round.
        let is_judged =
            |name: &String| batch.cases.iter().any(|case| case.judge.problem.name == *name);
        stamps.problems.retain(|name, _| !changed.contains(name) || is_judged(name));
        self.judged = stamps;
        Ok(batch)
    }
}
