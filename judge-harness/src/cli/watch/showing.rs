//! Shows the result of a cycle of `watch`.
//!
//! On a terminal, each cycle replaces the screen. The screen has the report of one problem, the
//! *focus*, and one line for all other problems. In a pipe, or with `--json` or `--verbose`, each
//! cycle appends the report that `judge test` would print.

use super::schedule::{Cycle, CycleKind, Schedule};
use crate::cli::batch_report::{self, Format};
use crate::cli::console::{self, ScreenSize};
use crate::cli::status::Status;
use crate::cli::use_library::stale_copy;
use crate::files;
use crate::judge::{Batch, batch};
use crate::model::Problem;
use crate::report::screen;
use crate::roles::Build;
use crate::workspace::state::State;
use anyhow::Result;

/// What the user sees of `watch`.
pub struct View {
    format: Format,
    /// The problem that the screen shows in detail, or `None` before any problem was shown.
    focus: Option<Focus>,
}

struct Focus {
    /// The problem's `argument()`.
    name: String,
    /// The problem's report. It is kept because later cycles may judge only other problems.
    report: String,
    /// The note that the problem's copy of the library is out of date.
    note: Option<String>,
}

impl View {
    pub fn new(format: Format) -> View {
        View {
            format,
            focus: None,
        }
    }

    /// Shows the batch that a cycle gave, and returns the batch's status.
    pub fn show(&mut self, cycle: &Cycle, batch: Batch, schedule: &Schedule) -> Result<Status> {
        match console::screen_size() {
            Some(size) if self.format == Format::Table => {
                self.replace_screen(cycle, batch, schedule, size)
            }
            _ => self.append_report(cycle, batch, schedule),
        }
    }

    fn append_report(&self, cycle: &Cycle, batch: Batch, schedule: &Schedule) -> Result<Status> {
        let status = batch_report::print(batch, self.format)?;
        warn_of_earlier_failures(cycle, schedule);
        console::eprint("watching for changes; Ctrl-C ends\n\n");
        Ok(status)
    }

    fn replace_screen(
        &mut self,
        cycle: &Cycle,
        mut batch: Batch,
        schedule: &Schedule,
        size: ScreenSize,
    ) -> Result<Status> {
        // The status covers every case, so it is taken before the batch is narrowed to the focus.
        let status = Status::of_batch(&batch);

        if let Some(problem) = choose_new_focus(cycle, schedule) {
            self.move_focus(problem, &mut batch, size);
        }

        let focus = self.valid_focus(schedule);
        let report = focus.map_or("", |focus| &focus.report);
        let note = focus.and_then(|focus| focus.note.as_deref());
        let others: Vec<(&String, State)> = cycle
            .files
            .problem_names()
            .filter(|name| !self.is_focus(name))
            .map(|name| (name, schedule.state_of(name)))
            .collect();
        let text = screen::compose(report, note, &others, &batch, (size.rows, size.columns));
        console::replace_screen(&text)?;
        Ok(status)
    }

    /// Makes `problem` the focus, and removes the cases of all other problems from the batch.
    fn move_focus(&mut self, problem: &Problem, batch: &mut Batch, size: ScreenSize) {
        let name = problem.command_line_name();
        let cases = &mut batch.cases;
        cases.retain(|case| case.judge.problem.command_line_name() == name);

        // The screen shows only the first failure, so only its input is searched for the cause.
        let first_failure = cases.iter().position(|case| !case.outcome.passed());
        batch::locate_failures(cases, Build::Checked, |index| Some(index) == first_failure);

        let report = screen::problem(cases, size.rows);
        let note = stale_copy::notes_for_failures(cases).pop();
        self.focus = Some(Focus { name, report, note });
    }

    fn is_focus(&self, name: &str) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.name == name)
    }

    /// The focus if it has a valid verdict, so that the screen never shows an outdated result.
    fn valid_focus(&self, schedule: &Schedule) -> Option<&Focus> {
        let focus = self.focus.as_ref()?;
        schedule.has_verdict(&focus.name).then_some(focus)
    }
}

/// The problem that the screen should turn to, or `None` if the focus should stay where it is.
///
/// The choice is the problem of this cycle whose solution was edited last. A problem that the user
/// has started goes before any problem that is still its template.
fn choose_new_focus<'a>(cycle: &'a Cycle, schedule: &Schedule) -> Option<&'a Problem> {
    // The user is reading the report of the saved problem, so the backlog must not replace it.
    if cycle.kind == CycleKind::CatchUp {
        return None;
    }

    cycle.problems.iter().max_by_key(|problem| {
        let is_started = schedule.state_of(&problem.command_line_name()) != State::NotStarted;
        let edit_time = files::modified(&problem.solution_file());
        (is_started, edit_time)
    })
}

/// Names the failing problems that this cycle did not judge. Otherwise a green summary for one
/// problem would hide that another problem is red.
fn warn_of_earlier_failures(cycle: &Cycle, schedule: &Schedule) {
    let names: Vec<String> = schedule
        .failing_problems()
        .filter(|name| !cycle.includes(name))
        .map(|name| format!("`{name}`"))
        .collect();

    match &names[..] {
        [] => {}
        [name] => console::warning(format!("{name} has not changed, and still fails")),
        _ => console::warning(format!(
            "{} have not changed, and still fail",
            names.join(", ")
        )),
    }
}
