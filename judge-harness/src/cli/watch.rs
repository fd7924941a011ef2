//! `judge test --watch`.
//!
//! An event only wakes the loop. What changed is then read from the files' metadata, so it
//! does not matter how an editor saves.

use super::{Status, console, toolbox};
use crate::judge::{Batch, batch};
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::model::{Case, Problem, Role, case};
use crate::os;
use crate::workspace::{Selection, Workspace};
use anyhow::{Context, Result};
use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use std::collections::{BTreeMap, BTreeSet};

use std::path::{Path, PathBuf};
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};

/// A save is a burst of events; this much quiet ends it.
const QUIET: Duration = Duration::from_millis(60);

type Print = fn(&Batch) -> Result<Status>;

pub fn run(root: &Path, filters: &[String], print: Print) -> Result<Status> {
    // A wrong call ends here. Later errors are things that the user is about to mend.
    if let Ok(workspace) = Workspace::load(root) {
        Selection::new(&workspace, filters)?;
    }
    let (wake, wakes) = mpsc::channel();
    let (mut folders, mut last) = (Vec::new(), LastRound::default());
    loop {
        // Anew each round, since a folder that was replaced has lost its watch.
        let _watcher = watcher(root, &folders, wake.clone())?;
        let workspace = Workspace::load(root);
        if let Ok(workspace) = &workspace {
            let members: Vec<PathBuf> =
                workspace.members.iter().map(|member| member.folder.clone()).collect();
            if members != folders {
                folders = members;
                continue;
            }
        }
        if let Err(error) = workspace
            .map_err(Into::into)
            .and_then(|workspace| last.rerun_changed(&workspace, filters, print))
        {
            let message = format!("{error:#}");
            if last.faults != [message.as_str()] {
                console::error(&message);
            }
            last = LastRound { faults: vec![message], ..LastRound::default() };
        }
        wakes.recv()?;
        let start = Instant::now();
        while start.elapsed() < 10 * QUIET && wakes.recv_timeout(QUIET).is_ok() {}
    }
}

fn watcher(root: &Path, members: &[PathBuf], wake: Sender<()>) -> Result<RecommendedWatcher> {
    let cannot = "cannot watch the workspace; on Linux, raise the fs.inotify limits";
    let on_event = move |event: notify::Result<Event>| {
        // Our own reads are events too.
        if !event.is_ok_and(|event| event.kind.is_access()) {
            let _ = wake.send(());
        }
    };
    let mut watcher = notify::recommended_watcher(on_event).context(cannot)?;
    let cases = root.join(case::FOLDER);
    // The root is never watched in depth, since it holds `target`.
    let deep: Vec<&Path> = members
        .iter()
        .chain([&cases])
        .map(PathBuf::as_path)
        .filter(|&folder| folder != root)
        .collect();
    let shallow: BTreeSet<&Path> = deep.iter().filter_map(|folder| folder.parent()).collect();
    let shallow = shallow.into_iter().map(|folder| (folder, RecursiveMode::NonRecursive));
    for (folder, mode) in
        shallow.chain(deep.iter().map(|&folder| (folder, RecursiveMode::Recursive)))
    {
        let watched = watcher.watch(folder, mode);
        if folder.exists() {
            watched.context(cannot)?;
        }
    }
    Ok(watcher)
}

#[derive(Default)]
struct LastRound {
    stamps: BTreeMap<String, Vec<Stamp>>,
    faults: Vec<String>,
    failing: BTreeSet<String>,
}

type Stamp = (PathBuf, Option<[u64; 4]>);

impl LastRound {
    fn rerun_changed(
        &mut self,
        workspace: &Workspace,
        filters: &[String],
        print: Print,
    ) -> Result<()> {
        let mut selection = Selection::new(workspace, filters)?;
        let stamps = selection
            .problems
            .iter()
            .map(|(problem, cases)| (problem.name.clone(), stamps(problem, cases)));
        let stamps: BTreeMap<String, Vec<Stamp>> = stamps.collect();
        let unchanged = |name: &String| self.stamps.get(name) == stamps.get(name);
        selection.problems.retain(|(problem, _)| !unchanged(&problem.name));
        self.failing.retain(unchanged);
        self.stamps = stamps;
        let faults: Vec<String> = selection.faults.iter().map(ToString::to_string).collect();
        if selection.problems.is_empty() && faults == self.faults {
            return Ok(());
        }
        self.faults = faults;

        let batch = Batch::run(
            &toolbox(&workspace.root)?,
            selection,
            &batch::judge_only,
            console::batch_progress,
        );
        print(&batch)?;
        // A green summary for one problem must not hide another's red.
        for name in &self.failing {
            console::warning(format!("`{name}` has not changed, and still fails"));
        }
        let failures = batch.cases.into_iter().filter(|case| !case.outcome.passed());
        self.failing.extend(failures.map(|case| case.problem));
        console::aside("watching for changes; Ctrl-C ends\n\n");
        Ok(())
    }
}

fn stamps(problem: &Problem, cases: &[&Case]) -> Vec<Stamp> {
    let own = [MANIFEST, SOLUTION, &Role::Check.rust_file()].map(|file| problem.folder.join(file));
    let of_cases = cases.iter().flat_map(|case| case.files()).map(|file| file.0.clone());
    let stamp = |path: PathBuf| {
        let metadata = path.metadata().ok();
        (path, metadata.map(|file| os::stamp(&file)))
    };
    own.into_iter().chain(of_cases).map(stamp).collect()
}
