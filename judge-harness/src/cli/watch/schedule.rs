//! Remembers which verdicts are still valid, and decides what each cycle of `watch` judges.
//!
//! A cycle normally judges every problem that has no valid verdict. But the user should not have to
//! wait for other problems after a save. So when there is a backlog, the saved problem goes first.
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

/// The last verdict of each problem, by the problem's `argument()`.
pub type Verdicts = BTreeMap<String, ProblemVerdict>;

/// How a problem did on all its watched cases.
pub struct ProblemVerdict {
    pub state: State,
    /// The other files that the problem's builds read, such as headers. A [`FileState`] does not
    /// cover these files, because only a build can tell which they are. The library's files are
    /// among them if a solution with a copy fails.
    pub included_files: Stamps,
}

/// The plan for one cycle.
pub struct Cycle {
    pub kind: CycleKind,
    /// The state of the files when the cycle started.
    pub files: FileState,
    /// The problems that the cycle judges.
    pub problems: Vec<Problem>,
    /// The backlog that remains if the cycle runs to its end.
    backlog_afterwards: Backlog,
}

#[derive(Clone, Copy, PartialEq)]
pub enum CycleKind {
    /// There is no backlog. The cycle judges every problem without a valid verdict.
    Regular,
    /// There is a backlog, and the user has saved. The cycle judges only the saved problems.
    SavedFirst,
    /// There is a backlog, and nothing was saved. The cycle judges the backlog.
    CatchUp,
}

/// Whether problems are waiting for a cycle because a save went ahead of them.
#[derive(Clone, Copy, Default, PartialEq)]
enum Backlog {
    #[default]
    Empty,
    Waiting,
}

/// What `watch` knows from its earlier cycles.
#[derive(Default)]
pub struct Schedule {
    /// The state of the files when the last cycle started, or `None` before the first cycle.
    last_files: Option<FileState>,
    /// The verdicts that were still valid when the last cycle started, and that cycle's own.
    verdicts: Verdicts,
    backlog: Backlog,
}

impl Schedule {
    /// Whether there is anything to judge or to show, now that the files are in this state.
    pub fn needs_cycle(&self, files: &FileState) -> bool {
        let files_changed = self.last_files.as_ref() != Some(files);
        let included_files_changed = self
            .verdicts
            .values()
            .any(|verdict| !verdict.included_files.are_current());

        files_changed || included_files_changed || self.backlog == Backlog::Waiting
    }

    /// Plans a cycle, and narrows `selection` to the problems that the cycle judges. The verdicts
    /// of problems whose files have changed are forgotten.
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

    /// Keeps the verdicts of a cycle that ran to its end.
    pub fn finish_cycle(&mut self, cycle: &Cycle, verdicts: Verdicts) {
        self.verdicts.extend(verdicts);
        self.backlog = cycle.backlog_afterwards;
    }

    /// Notes that the running cycle was interrupted, so its problems still need their verdicts.
    pub fn abandon_cycle(&mut self) {
        self.backlog = Backlog::Waiting;
    }

    pub fn has_verdict(&self, name: &str) -> bool {
        self.verdicts.contains_key(name)
    }

    /// The state of the named problem, which is `Changed` if the problem has no valid verdict.
    pub fn state_of(&self, name: &str) -> State {
        match self.verdicts.get(name) {
            Some(verdict) => verdict.state,
            None => State::Changed,
        }
    }

    /// The names of the problems whose valid verdict is a failure, in sorted order.
    pub fn failing_problems(&self) -> impl Iterator<Item = &String> {
        self.verdicts
            .iter()
            .filter(|(_, verdict)| verdict.state == State::Failing)
            .map(|(name, _)| name)
    }
}

impl Cycle {
    /// Whether the named problem is one of those that this cycle judges.
    pub fn includes(&self, name: &str) -> bool {
        self.problems
            .iter()
            .any(|problem| problem.command_line_name() == name)
    }
}
