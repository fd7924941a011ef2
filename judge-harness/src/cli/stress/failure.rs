//! The steps that `judge stress` takes once an input has failed: announcing the input, shrinking
//! it, explaining the failure, and saving the input as a case.

use crate::cases::origins::Origins;
use crate::cases::store::{Name, Saved};
use crate::cases::{Case, STRESS_PREFIX};
use crate::cli::console;
use crate::judge::locate;
use crate::model::Cause;
use crate::process::Usage;
use crate::report::outcome::{self, About};
use crate::roles::generator::GenerateRequest;
use crate::stress::{self, Search, Stress, Tested};
use crate::workspace::LockedWorkspace;
use crate::{report, text};
use anyhow::Result;
use std::path::Path;
use std::time::Duration;

pub struct FailingInput<'a> {
    stress: &'a Stress<'a>,
    /// The input, and the result of running the solution on it. `shrink` replaces both.
    tested: Tested,
    /// The parameters that the generator was given for this input, before any shrinking.
    request: GenerateRequest,
    seed: u64,
    /// How many inputs were tried, including this one.
    number: u64,
    /// The highest time and memory use of the solution on the earlier inputs, which all passed.
    worst_passing_usage: Usage,
}

impl<'a> FailingInput<'a> {
    /// Moves the failing input out of a finished search. Returns `None` if every input passed.
    pub fn take_from(search: &mut Search, stress: &'a Stress<'a>, seed: u64) -> Option<Self> {
        let (request, tested) = search.failure.take()?;
        Some(FailingInput {
            stress,
            tested,
            request,
            seed,
            number: search.rounds,
            worst_passing_usage: search.worst,
        })
    }

    /// Returns the error message if `judge` or a helper caused the failure, and not the solution.
    pub fn helper_error(&self) -> Option<&str> {
        match &self.tested.outcome.cause {
            Cause::Error(message) => Some(message),
            _ => None,
        }
    }

    pub fn report_helper_error(&self, message: &str) {
        console::error(format!("{}: {message}", self.label()));
        console::eprint(&outcome::excerpts(&self.tested.outcome));
    }

    pub fn announce(&self) -> Result<()> {
        let size = report::stress::size(&self.tested);
        console::print(&format!("{} fails, on {size}\n", self.label()))?;

        if self.stress.generator.is_max {
            self.print_worst_usage()?;
        }
        if !self.stress.generator.is_rust() {
            self.print_generator_arguments()?;
        }
        Ok(())
    }

    /// Returns a text such as "input 7 of seed 42". With that seed, the user can repeat the search.
    fn label(&self) -> String {
        format!("input {} of seed {}", self.number, self.seed)
    }

    fn print_worst_usage(&self) -> Result<()> {
        let failing_usage = self.tested.outcome.usage.unwrap_or_default();
        let worst = self.worst_passing_usage.max(failing_usage);

        let usage = report::usage(worst, &self.stress.judge.problem.limits());
        console::print(&format!(
            "highest time and memory: {}\n",
            usage.trim_start()
        ))
    }

    fn print_generator_arguments(&self) -> Result<()> {
        let arguments = self.stress.generator.arguments(self.request);
        let arguments_were = if arguments.len() == 1 {
            "argument was"
        } else {
            "arguments were"
        };

        console::print(&format!(
            "the generator's {arguments_were} {}; shrinking needs a Rust generator\n",
            arguments.join(" ")
        ))
    }

    /// Replaces the input with a simpler input that has the same verdict, if one is found in time.
    pub fn shrink(&mut self, time: Duration) -> Result<()> {
        let progress = console::progress(None, "shrinking attempt");
        let on_attempt = || progress.inc(1);
        let attempts = stress::shrink_failure(
            self.stress,
            &mut self.tested,
            self.request,
            time,
            &on_attempt,
        );
        drop(progress);

        if let Some(attempts @ 1..) = attempts {
            let size = report::stress::size(&self.tested);
            let attempts = text::count(attempts, "attempt");
            console::print(&format!("shrunk to {size} in {attempts}\n"))?;
        }
        Ok(())
    }

    /// Runs the solution again to find the line that panicked, and the part of the input that
    /// caused the failure. Both are added to the outcome.
    pub fn explain(&mut self) {
        let trial = self.stress.trial(&self.tested);
        let mut outcome = self.tested.outcome.clone();

        trial.find_own_panic_line(&mut outcome);
        locate::locate(trial, &mut outcome);
        self.tested.outcome = outcome;
    }

    /// The failure is shown even if saving fails.
    pub fn save_and_show(&self, root: &Path) -> Result<()> {
        let result_of_saving = self.save(root);

        let judge = &self.stress.judge;
        let mut outcome = self.tested.outcome.clone();
        let mut rerun_command = None;
        if let Ok((_, case)) = &result_of_saving {
            outcome.notes.extend(judge.note_on_local_code(case));
            rerun_command = Some(report::stress::rerun(self.stress, &self.tested, case));
        }
        let about = About::problem(&judge.problem);
        let details = outcome::in_full(about, &outcome, rerun_command.as_deref());
        console::print(&details)?;

        let (saved, case) = result_of_saving?;
        console::print(&report::stress::saved(self.stress, saved, &case))
    }

    fn save(&self, root: &Path) -> Result<(Saved, Case)> {
        let input = &self.tested.generated.input;
        let short_hash = text::fingerprint(input) as u32;
        let name = format!("{STRESS_PREFIX}{short_hash:08x}");

        let judge = self.stress.judge;
        let answer = self.tested.answer.as_deref();

        let mut locked = LockedWorkspace::open(root)?;
        let origins = Origins::read(&judge.problem)?;
        let mut store = locked.case_store(&judge.problem)?;
        let (saved, case) = store.save_input_once(Name::Like(&name), input, answer)?;

        if saved != Saved::Present
            && let Some(answer) = answer
        {
            origins.record(&case, input, answer, judge.other_brute())?;
        }
        Ok((saved, case))
    }
}
