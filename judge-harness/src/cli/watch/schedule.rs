//! Remembers which verdicts are up to date, and decides which problems `judge watch` judges next.
//!
//! A test run normally judges every problem that has no up-to-date verdict. If the user saves a
//! file during a test run, the run stops, and its problems become the *backlog*. The problem that
//! the user just edited is judged before the backlog, so that its result appears quickly.
//!
//! For example, the user watches the problems `a`, `b` and `c`:
//!
//! 1. A `Regular` test run starts on all three problems.
//! 2. The user saves `b`, which interrupts the test run. All three problems are now the backlog.
//! 3. A `ChangedOnly` test run judges only `b`, and shows its report.
//! 4. A `CatchUp` test run judges `a` and `c`. The report of `b` stays on the screen.

use super::polling::FileState;
use crate::files::Stamps;
use crate::library::copy::Refresher;
use crate::model::Problem;
use crate::workspace::state::State;
use crate::workspace::{Selected, Selection};
use std::collections::BTreeMap;

/// The last verdict of each problem. The key is the problem's `command_line_name()`.
pub type Verdicts = BTreeMap<String, ProblemVerdict>;

/// The overall result of one problem, for the cases that the user is watching.
pub struct ProblemVerdict {
    pub state: State,
    /// The sizes and modification times of extra files. If one of them changes, this verdict is
    /// outdated. [`FileState`] does not cover these files, because they are known only after a
    /// build.
    ///
    /// They are the files that the compiler read, such as C++ headers. For a failing solution that
    /// may use the library, they also include the library's files.
    pub included_files: Stamps,
}

pub struct TestRun {
    pub kind: TestRunKind,
    /// The state of the files when the test run started.
    pub files: FileState,
    pub problems: Vec<Problem>,
    pub compile_only: Vec<Problem>,
    /// Whether other problems will still be waiting to be judged after this test run has finished.
    leaves_backlog: bool,
}

#[derive(Clone, Copy, PartialEq)]
pub enum TestRunKind {
    /// No problems are left over. Every problem without an up-to-date verdict is judged.
    Regular,
    /// Problems are left over, but the user has just edited a problem. Only the edited problems are
    /// judged, so that their results appear quickly.
    ChangedOnly,
    /// Problems are left over, and the user has edited no problem since the last test run started.
    /// The leftover problems are judged.
    CatchUp,
}

#[derive(Default)]
pub struct Schedule {
    /// The state of the files when the last test run started, or `None` before the first test run.
    files_at_last_start: Option<FileState>,
    /// The known verdicts. Outdated verdicts are removed at the start of each test run.
    verdicts: Verdicts,
    has_backlog: bool,
}

impl Schedule {
    pub fn needs_test_run(&self, files: &FileState) -> bool {
        let files_changed = self.files_at_last_start.as_ref() != Some(files);
        let included_files_changed = self
            .verdicts
            .values()
            .any(|verdict| !verdict.included_files.are_current());

        files_changed || included_files_changed || self.has_backlog
    }

    /// Decides which problems to judge next, and removes all other problems from `selection`.
    /// `files` is the current state of the files. The verdicts of changed problems are forgotten.
    pub fn start_test_run(&mut self, files: FileState, selection: &mut Selection) -> TestRun {
        let earlier = self
            .files_at_last_start
            .replace(files.clone())
            .unwrap_or_default();
        self.verdicts.retain(|name, verdict| {
            !files.problem_changed_since(&earlier, name) && verdict.included_files.are_current()
        });

        let kind = if !self.has_backlog {
            TestRunKind::Regular
        } else if files.any_problem_changed_since(&earlier) {
            TestRunKind::ChangedOnly
        } else {
            TestRunKind::CatchUp
        };

        let to_judge = &mut selection.problems;
        to_judge.retain(|selected| !self.has_verdict(&selected.problem.command_line_name()));
        let count_without_verdict = to_judge.len();
        if kind == TestRunKind::ChangedOnly {
            to_judge.retain(|selected| {
                files.problem_changed_since(&earlier, &selected.problem.command_line_name())
            });
        }

        let leaves_backlog = to_judge.len() < count_without_verdict;

        let problems_of = |all: &[Selected]| {
            all.iter()
                .map(|selected| selected.problem.clone())
                .collect()
        };
        TestRun {
            kind,
            files,
            problems: problems_of(&selection.problems),
            compile_only: problems_of(&selection.compile_only),
            leaves_backlog,
        }
    }

    /// Stores the verdicts from a test run that finished without interruption. `files` includes
    /// the test run's own writes, so that they do not start another test run.
    pub fn finish_test_run(&mut self, test_run: &TestRun, verdicts: Verdicts, files: FileState) {
        self.files_at_last_start = Some(files);
        self.verdicts.extend(verdicts);
        self.has_backlog = test_run.leaves_backlog;
    }

    pub fn abandon_test_run(&mut self) {
        self.has_backlog = true;
    }

    pub fn has_verdict(&self, name: &str) -> bool {
        self.verdicts.contains_key(name)
    }

    pub fn state_of(&self, name: &str) -> State {
        match self.verdicts.get(name) {
            Some(verdict) => verdict.state,
            None => State::Changed,
        }
    }

    pub fn failing_problems(&self) -> impl Iterator<Item = &String> {
        self.verdicts
            .iter()
            .filter(|(_, verdict)| verdict.state == State::Failing)
            .map(|(name, _)| name)
    }
}

impl TestRun {
    /// Returns the state that the files must have if only `refresher` has written to them.
    pub fn expected_files(&self, refresher: &Refresher) -> FileState {
        self.files
            .after_writes_of(refresher, &self.problems)
            .after_writes_of(refresher, &self.compile_only)
    }

    pub fn includes(&self, name: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.command_line_name() == name)
    }
}
