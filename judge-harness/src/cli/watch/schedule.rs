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
use crate::workspace::Selection;
use crate::workspace::state::State;
use std::collections::BTreeMap;

/// The last verdict of each problem. The key is the problem's `command_line_name()`.
pub type Verdicts = BTreeMap<String, ProblemVerdict>;

/// The overall result of one problem, for the cases that the user is watching.
pub struct ProblemVerdict {
    pub state: State,
    /// The sizes and modification times of extra files that make this verdict outdated if they
    /// change. [`FileState`] does not cover these files, because they are known only after a build.
    ///
    /// They are the files that the compiler read, such as C++ headers. For a failing solution that
    /// may use the library, they also include the library's files.
    pub included_files: Stamps,
}

/// The plan for one test run, in which `judge watch` builds and judges some problems.
pub struct TestRun {
    pub kind: TestRunKind,
    /// The state of the files when the test run started.
    pub files: FileState,
    /// The problems that the test run judges.
    pub problems: Vec<Problem>,
    /// The problems that the test run only compiles.
    pub compile_only: Vec<Problem>,
    /// Whether other problems will still be waiting to be judged after this test run has finished.
    remaining_backlog: Backlog,
}

/// Which problems a test run judges. That depends on whether an earlier test run was interrupted,
/// and left problems without a verdict.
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

/// Whether some problems are still waiting for a verdict, because their test run was interrupted or
/// an edited problem was judged first.
#[derive(Clone, Copy, Default, PartialEq)]
enum Backlog {
    #[default]
    Empty,
    Waiting,
}

/// The verdicts and file states that `judge watch` remembers, to decide what it must judge next.
#[derive(Default)]
pub struct Schedule {
    /// The state of the files when the last test run started, or `None` before the first test run.
    files_at_last_start: Option<FileState>,
    /// The known verdicts. Outdated verdicts are removed at the start of each test run.
    verdicts: Verdicts,
    backlog: Backlog,
}

impl Schedule {
    /// Returns whether `judge watch` must judge again: a file has changed, or some problems are
    /// still waiting to be judged.
    pub fn needs_test_run(&self, files: &FileState) -> bool {
        let files_changed = self.files_at_last_start.as_ref() != Some(files);
        let included_files_changed = self
            .verdicts
            .values()
            .any(|verdict| !verdict.included_files.are_current());

        files_changed || included_files_changed || self.backlog == Backlog::Waiting
    }

    /// Decides which problems to judge next, and removes all other problems from `selection`.
    /// `files` is the current state of the files. The verdicts of changed problems are forgotten.
    pub fn start_test_run(&mut self, files: FileState, selection: &mut Selection) -> TestRun {
        let earlier = self
            .files_at_last_start
            .replace(files.clone())
            .unwrap_or_default();
        self.forget_outdated_verdicts(&files, &earlier);

        let kind = match self.backlog {
            Backlog::Empty => TestRunKind::Regular,
            Backlog::Waiting if files.any_problem_changed_since(&earlier) => {
                TestRunKind::ChangedOnly
            }
            Backlog::Waiting => TestRunKind::CatchUp,
        };

        let to_judge = &mut selection.problems;
        to_judge.retain(|selected| !self.has_verdict(&selected.problem.command_line_name()));
        let count_without_verdict = to_judge.len();
        if kind == TestRunKind::ChangedOnly {
            to_judge.retain(|selected| {
                files.problem_changed_since(&earlier, &selected.problem.command_line_name())
            });
        }

        // If the filter above has postponed any problem, another test run must follow this one.
        let remaining_backlog = if to_judge.len() < count_without_verdict {
            Backlog::Waiting
        } else {
            Backlog::Empty
        };
        let problems = to_judge
            .iter()
            .map(|selected| selected.problem.clone())
            .collect();
        let compile_only = selection.compile_only.iter();
        TestRun {
            kind,
            files,
            problems,
            compile_only: compile_only
                .map(|selected| selected.problem.clone())
                .collect(),
            remaining_backlog,
        }
    }

    /// Removes the verdict of each problem that has changed between the states `earlier` and
    /// `files`. A change to an included file, such as a C++ header, counts too.
    fn forget_outdated_verdicts(&mut self, files: &FileState, earlier: &FileState) {
        self.verdicts.retain(|name, verdict| {
            !files.problem_changed_since(earlier, name) && verdict.included_files.are_current()
        });
    }

    /// Stores the verdicts from a test run that finished without interruption. `files` includes
    /// the test run's own writes, so that they do not start another test run.
    pub fn finish_test_run(&mut self, test_run: &TestRun, verdicts: Verdicts, files: FileState) {
        self.files_at_last_start = Some(files);
        self.verdicts.extend(verdicts);
        self.backlog = test_run.remaining_backlog;
    }

    /// Records that the judging was interrupted, so its problems must be judged again later.
    pub fn abandon_test_run(&mut self) {
        self.backlog = Backlog::Waiting;
    }

    pub fn has_verdict(&self, name: &str) -> bool {
        self.verdicts.contains_key(name)
    }

    /// Returns the state of the problem `name`. That is `Changed` if it has no up-to-date verdict.
    pub fn state_of(&self, name: &str) -> State {
        match self.verdicts.get(name) {
            Some(verdict) => verdict.state,
            None => State::Changed,
        }
    }

    /// Returns the sorted names of the problems whose up-to-date verdict is a failure.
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

    /// Returns whether this test run judges the problem `name`.
    pub fn includes(&self, name: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.command_line_name() == name)
    }
}
