//! Remembers which verdicts are up to date, and decides which problems `judge watch` judges next.
//!
//! A *cycle* is one run of the judging. It normally judges every problem that has no up-to-date
//! verdict. If a save interrupts a cycle, the unfinished problems are the *backlog*. The saved
//! problem is then judged before the backlog, so that the user does not wait for other problems.
//!
//! For example, the user watches the problems `a`, `b` and `c`:
//!
//! 1. A `Regular` cycle starts on all three problems.
//! 2. The user saves `b`, which interrupts the cycle. All three problems are now the backlog.
//! 3. A `SavedFirst` cycle judges only `b`, and shows its report.
//! 4. A `CatchUp` cycle judges `a` and `c`. The report of `b` stays on the screen.

use super::polling::FileState;
use crate::files::Stamps;
use crate::model::Problem;
use crate::workspace::Selection;
use crate::workspace::state::State;
use std::collections::BTreeMap;

/// The last verdict of each problem. The key is the problem's `command_line_name()`.
pub type Verdicts = BTreeMap<String, ProblemVerdict>;

/// The overall result of one problem, for the cases that the user is watching.
pub struct ProblemVerdict {
    pub state: State,
    /// The sizes and modification times of other files that the compiler read, such as C++ headers.
    /// They are not in [`FileState`], because they are known only after a build. If the solution
    /// fails and contains a copy of the user's library, the library's files are included too.
    pub included_files: Stamps,
}

/// The plan for one cycle, which is one run of the judging in `judge watch`.
pub struct Cycle {
    pub kind: CycleKind,
    /// The state of the files when the cycle started.
    pub files: FileState,
    /// The problems that the cycle judges.
    pub problems: Vec<Problem>,
    /// Whether other problems will still be waiting to be judged after this cycle has finished.
    backlog_afterwards: Backlog,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CycleKind {
    /// No problem is left from an interrupted cycle. This cycle judges every problem that has no
    /// up-to-date verdict.
    Regular,
    /// Problems are left from an interrupted cycle, but the user has saved a file. This cycle
    /// judges only the problems that changed, so that their results appear quickly.
    SavedFirst,
    /// Problems are left from an interrupted cycle, and no file has changed since. This cycle
    /// judges those problems.
    CatchUp,
}

/// Whether some problems still need to be judged, because a save interrupted or postponed them.
#[derive(Clone, Copy, Default, PartialEq)]
enum Backlog {
    #[default]
    Empty,
    Waiting,
}

/// The verdicts and file states that `judge watch` remembers, to decide what it must judge next.
#[derive(Default)]
pub struct Schedule {
    /// The state of the files when the last cycle started, or `None` before the first cycle.
    last_files: Option<FileState>,
    /// The verdicts that were up to date when the last cycle started, plus the verdicts from that
    /// cycle.
    verdicts: Verdicts,
    backlog: Backlog,
}

impl Schedule {
    /// Returns whether `watch` must judge again: a file has changed, or some problems are still
    /// waiting to be judged.
    pub fn needs_cycle(&self, files: &FileState) -> bool {
        let files_changed = self.last_files.as_ref() != Some(files);
        let included_files_changed = self
            .verdicts
            .values()
            .any(|verdict| !verdict.included_files.are_current());

        files_changed || included_files_changed || self.backlog == Backlog::Waiting
    }

    /// Decides which problems to judge next, and removes all other problems from `selection`. It
    /// also forgets the verdict of each problem whose files have changed.
    pub fn start_cycle(&mut self, files: FileState, selection: &mut Selection) -> Cycle {
        let earlier = self.last_files.replace(files.clone()).unwrap_or_default();
        self.forget_outdated_verdicts(&files, &earlier);

        let kind = match self.backlog {
            Backlog::Empty => CycleKind::Regular,
            Backlog::Waiting if files.any_problem_changed_since(&earlier) => CycleKind::SavedFirst,
            Backlog::Waiting => CycleKind::CatchUp,
        };

        let to_judge = &mut selection.problems;
        to_judge.retain(|selected| !self.has_verdict(&selected.problem.command_line_name()));
        let count_without_verdict = to_judge.len();
        if kind == CycleKind::SavedFirst {
            to_judge.retain(|selected| {
                files.problem_changed_since(&earlier, &selected.problem.command_line_name())
            });
        }

        let backlog_afterwards = if to_judge.len() < count_without_verdict {
            Backlog::Waiting
        } else {
            Backlog::Empty
        };
        let problems = to_judge
            .iter()
            .map(|selected| selected.problem.clone())
            .collect();
        Cycle {
            kind,
            files,
            problems,
            backlog_afterwards,
        }
    }

    fn forget_outdated_verdicts(&mut self, files: &FileState, earlier: &FileState) {
        self.verdicts.retain(|name, verdict| {
            !files.problem_changed_since(earlier, name) && verdict.included_files.are_current()
        });
    }

    /// Stores the verdicts from a cycle that finished without interruption.
    pub fn finish_cycle(&mut self, cycle: &Cycle, verdicts: Verdicts) {
        self.verdicts.extend(verdicts);
        self.backlog = cycle.backlog_afterwards;
    }

    /// Records that the judging was interrupted, so its problems must be judged again later.
    pub fn abandon_cycle(&mut self) {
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

impl Cycle {
    /// Returns whether this cycle judges the problem `name`.
    pub fn includes(&self, name: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.command_line_name() == name)
    }
}
