//! Prints the results each time `judge watch` has judged some problems.
//!
//! On a terminal, the new results replace the screen. The screen shows one problem in detail, which
//! is called the *focus*, and one line for all other problems. In a pipe, or with `--json` or
//! `--verbose`, the report of `judge test` is appended to the output instead.

use super::schedule::{Schedule, TestRun, TestRunKind};
use crate::cli::batch_report::{self, Format};
use crate::cli::console::{self, ScreenSize};
use crate::cli::status::Status;
use crate::files;
use crate::judge::{Batch, batch};
use crate::model::Problem;
use crate::report::outcome::{self, About};
use crate::report::screen;
use crate::roles::Build;
use crate::workspace::state::State;
use anyhow::Result;

pub struct View {
    format: Format,
    focus: Option<Focus>,
}

struct Focus {
    /// The problem's name, as [`Problem::command_line_name`] returns it.
    name: String,
    /// The report is stored so that it can be shown again after other problems have been judged.
    report: String,
}

impl View {
    pub fn new(format: Format) -> View {
        View {
            format,
            focus: None,
        }
    }

    pub fn show(
        &mut self,
        test_run: &TestRun,
        batch: Batch,
        schedule: &Schedule,
    ) -> Result<Status> {
        match console::screen_size() {
            Some(size) if self.format == Format::Table => {
                self.replace_screen(test_run, batch, schedule, size)
            }
            _ => self.append_report(test_run, batch, schedule),
        }
    }

    fn append_report(
        &self,
        test_run: &TestRun,
        batch: Batch,
        schedule: &Schedule,
    ) -> Result<Status> {
        let status = batch_report::print(batch, self.format)?;
        warn_of_earlier_failures(test_run, schedule);
        console::eprint("watching for changes; press Ctrl-C to stop\n\n");
        Ok(status)
    }

    fn replace_screen(
        &mut self,
        test_run: &TestRun,
        mut batch: Batch,
        schedule: &Schedule,
        size: ScreenSize,
    ) -> Result<Status> {
        // The exit status must cover all problems. So compute it now, before `move_focus` removes
        // the other problems' cases from the batch.
        let status = Status::of_batch(&batch);

        if let Some(problem) = choose_new_focus(test_run, schedule) {
            self.move_focus(problem, &mut batch, size);
        }

        // If no problem needed judging, the user has edited a problem that is only compiled.
        let mut compile_error = String::new();
        let errors = batch.compile_errors.iter();
        let last_edited =
            errors.max_by_key(|(problem, _)| files::modified(&problem.solution_file()));
        if test_run.problems.is_empty()
            && let Some((problem, error)) = last_edited
        {
            compile_error = outcome::in_full(About::problem(problem), error, None);
            self.focus = None;
        }

        let focus = self.up_to_date_focus(schedule);
        let report = focus.map_or(compile_error.trim_start(), |focus| &focus.report);
        let others: Vec<(&String, State)> = test_run
            .files
            .problem_names()
            .filter(|name| !self.is_focus(name))
            .map(|name| (name, schedule.state_of(name)))
            .collect();
        let text = screen::compose(report, &others, &batch, (size.rows, size.columns));
        console::replace_screen(&text)?;
        Ok(status)
    }

    /// Makes `problem` the focus, and removes the cases of all other problems from `batch`.
    fn move_focus(&mut self, problem: &Problem, batch: &mut Batch, size: ScreenSize) {
        let name = problem.command_line_name();
        let cases = &mut batch.cases;
        cases.retain(|case| case.judge.problem.command_line_name() == name);

        // Finding the input lines that cause a failure takes extra runs. The screen shows only the
        // first failure, so the search is done only for that case.
        let first_failure = cases.iter().position(|case| !case.outcome.passed());
        batch::locate_failures(cases, Build::Checked, |index| Some(index) == first_failure);

        let report = screen::problem(cases, size.rows);
        self.focus = Some(Focus { name, report });
    }

    fn is_focus(&self, name: &str) -> bool {
        self.focus.as_ref().is_some_and(|focus| focus.name == name)
    }

    /// Returns `None` if the focus is outdated, because the screen must never show an old result.
    fn up_to_date_focus(&self, schedule: &Schedule) -> Option<&Focus> {
        let focus = self.focus.as_ref()?;
        schedule.has_verdict(&focus.name).then_some(focus)
    }
}

/// Chooses the problem to show in detail. Returns `None` to keep showing the current problem.
///
/// Among the problems that were just judged, this picks the one whose solution was edited last. A
/// solution that is still the unchanged template is picked only if there is no other.
fn choose_new_focus<'a>(test_run: &'a TestRun, schedule: &Schedule) -> Option<&'a Problem> {
    // A `CatchUp` run judges only problems that were postponed. The user is reading the report of
    // the problem that they just edited, so keep that report on the screen.
    if test_run.kind == TestRunKind::CatchUp {
        return None;
    }

    test_run.problems.iter().max_by_key(|problem| {
        let is_started = schedule.state_of(&problem.command_line_name()) != State::NotStarted;
        let edit_time = files::modified(&problem.solution_file());
        (is_started, edit_time)
    })
}

/// Warns about problems that failed earlier and were not judged again. Without the warning, the
/// summary could show only passes although another problem still fails.
fn warn_of_earlier_failures(test_run: &TestRun, schedule: &Schedule) {
    let names: Vec<String> = schedule
        .failing_problems()
        .filter(|name| !test_run.includes(name))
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
