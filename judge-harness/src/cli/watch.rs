//! `judge watch`.
//!
//! It polls the files' metadata. That follows links, takes any editor's way of saving, and works
//! on network and WSL drives, where file events may never arrive.

use super::test::TestOptions;
use super::{Status, console, toolbox, whole_names};
use crate::files::{self, Stamps};
use crate::judge::{Batch, batch};
use crate::model::Problem;
use crate::report::{screen, table};
use crate::roles::Build;
use crate::workspace::state::State;
use crate::workspace::{self, Selection, Workspace};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::Path;
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// A save is a burst of changes; this much quiet ends it.
const QUIET: Duration = Duration::from_millis(40);

/// The digest of each selected problem's files, and what is wrong with the workspace.
type Files = (BTreeMap<String, u64>, Vec<String>);

struct Watch<'a> {
    root: &'a Path,
    options: &'a TestOptions,
    filters: Vec<String>,
    /// As they were when the last round began.
    files: Option<Files>,
    /// Of the problems whose last verdicts still stand: how they did, and what their builds read.
    verdicts: BTreeMap<String, (State, Stamps)>,
    /// Some problems wait for a round, as a save went ahead of them.
    is_behind: bool,
    /// The problem that a terminal shows, and its report.
    focus: (String, String),
}

pub fn run(options: &TestOptions) -> Result<Status> {
    let (root, mut filters) = (&workspace::find_root()?, options.filters.clone());
    // A wrong call ends here. Later errors are things that the user is about to mend.
    if let Ok(workspace) = Workspace::load(root) {
        filters = whole_names(&workspace, &filters)?;
        Selection::new(&workspace, &filters)?;
    }
    let (files, verdicts, focus) = Default::default();
    let mut watch = Watch {
        root,
        options,
        filters,
        files,
        verdicts,
        is_behind: false,
        focus,
    };
    let mut status = Status::Passed;
    while !console::stdout_is_closed() {
        let (files, pause) = watch.look();
        let headers_are_current = watch.verdicts.values().all(|(_, read)| read.are_current());
        if watch.files.as_ref() == Some(&files) && headers_are_current && !watch.is_behind {
            thread::sleep(pause);
            continue;
        }
        thread::sleep(QUIET);
        if watch.look().0 == files {
            status = watch.round(files)?.unwrap_or(status);
        }
    }
    Ok(status)
}

impl Watch<'_> {
    fn select(&self) -> Selection {
        let selection =
            Workspace::load(self.root).and_then(|it| Selection::new(&it, &self.filters));
        selection.unwrap_or_else(|error| Selection {
            errors: vec![format!("{error:#}")],
            ..Selection::default()
        })
    }

    /// Also tells when to look again: a large workspace less often, so that it takes little of a core.
    fn look(&self) -> (Files, Duration) {
        let (start, selection) = (Instant::now(), self.select());
        let digests = selection
            .problems
            .iter()
            .map(|it| (it.problem.argument(), it.digest));
        let pause = (10 * start.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);
        ((digests.collect(), selection.errors), pause)
    }

    /// Judges what has changed, or else what is behind. `None` if a save ended it.
    fn round(&mut self, files: Files) -> Result<Option<Status>> {
        let before = self.files.replace(files.clone()).unwrap_or_default().0;
        let is_saved = |name: &String| before.get(name) != files.0.get(name);
        self.verdicts
            .retain(|name, (_, read)| !is_saved(name) && read.are_current());
        let mut selection = self.select();
        selection
            .problems
            .retain(|it| !self.verdicts.contains_key(&it.problem.argument()));
        let (waiting, has_save) = (selection.problems.len(), files.0.keys().any(is_saved));
        if self.is_behind && has_save {
            selection
                .problems
                .retain(|it| is_saved(&it.problem.argument()));
        }
        let problems: Vec<Problem> = selection
            .problems
            .iter()
            .map(|it| it.problem.clone())
            .collect();
        let takes_focus = has_save || !self.is_behind;
        let Some(batch) = self.judge(selection, &problems)? else {
            self.is_behind = true;
            return Ok(None);
        };
        self.is_behind = problems.len() < waiting;
        self.report(batch, &problems, takes_focus).map(Some)
    }

    fn judge(&mut self, selection: Selection, problems: &[Problem]) -> Result<Option<Batch>> {
        let toolbox = match toolbox(self.root) {
            Ok(toolbox) => toolbox,
            Err(error) => return Ok(Some(Batch::of_error(error))),
        };
        // Threads of its own, so that looking at the files never waits for a solution.
        let threads = rayon::ThreadPoolBuilder::new()
            .num_threads(rayon::current_num_threads())
            .build()?;
        let (sender, finished) = mpsc::channel();
        let (step, shared) = (self.options.step(), toolbox.clone());
        threads.spawn(move || {
            drop(sender.send(Batch::run(&shared, selection, step, console::progress)))
        });
        let mut pause = SHORTEST_PAUSE;
        let batch = loop {
            match finished.recv_timeout(pause) {
                Err(RecvTimeoutError::Timeout) => {}
                ended => break ended?,
            }
            let files;
            (files, pause) = self.look();
            if self.files != Some(files) || !toolbox.files_read(self.root).are_current() {
                toolbox.runner.cancel();
            }
        };
        if toolbox.runner.is_cancelled() {
            return Ok(None);
        }
        for problem in problems {
            let state = match batch.cases_of(problem) {
                // One that could not be judged is tried, and so reported, in every round.
                [] => continue,
                cases if table::is_not_started(cases) => State::NotStarted,
                cases if cases.iter().all(|case| case.outcome.passed()) => State::Passing,
                _ => State::Failing,
            };
            self.verdicts.insert(
                problem.argument(),
                (state, toolbox.files_read(&problem.folder)),
            );
        }
        Ok(Some(batch))
    }

    fn report(
        &mut self,
        mut batch: Batch,
        judged: &[Problem],
        takes_focus: bool,
    ) -> Result<Status> {
        let Some(size) =
            console::screen_size().filter(|_| !self.options.json && !self.options.verbose)
        else {
            let status = self.options.print(batch)?;
            // A green summary for one problem must not hide another's red.
            let failing = self
                .verdicts
                .iter()
                .filter(|(_, (state, _))| *state == State::Failing);
            let others =
                failing.filter(|(name, _)| judged.iter().all(|it| it.argument() != **name));
            match &Vec::from_iter(others.map(|(name, _)| format!("`{name}`")))[..] {
                [] => {}
                [name] => console::warning(format!("{name} has not changed, and still fails")),
                names => console::warning(format!(
                    "{} have not changed, and still fail",
                    names.join(", ")
                )),
            }
            console::aside("watching for changes; Ctrl-C ends\n\n");
            return Ok(status);
        };
        let status = Status::of_batch(&batch);
        let state = |name: &String| {
            self.verdicts
                .get(name)
                .map_or(State::Changed, |(state, _)| *state)
        };
        let recency = |it: &&Problem| {
            (
                state(&it.argument()) != State::NotStarted,
                files::modified(&it.solution_file()),
            )
        };
        if let Some(problem) = judged.iter().max_by_key(recency).filter(|_| takes_focus) {
            batch
                .cases
                .retain(|case| case.judge.problem.argument() == problem.argument());
            let first = batch.cases.iter().position(|case| !case.outcome.passed());
            batch::locate_failures(&mut batch.cases, Build::Checked, |at| Some(at) == first);
            self.focus = (problem.argument(), screen::problem(&batch.cases, size.0));
        }
        let names = self.files.iter().flat_map(|(digests, _)| digests.keys());
        let others: Vec<(&String, State)> = names
            .filter(|name| **name != self.focus.0)
            .map(|name| (name, state(name)))
            .collect();
        let report = if self.verdicts.contains_key(&self.focus.0) {
            &self.focus.1[..]
        } else {
            ""
        };
        console::replace_screen(&screen::compose(report, &others, &batch, size))?;
        Ok(status)
    }
}
