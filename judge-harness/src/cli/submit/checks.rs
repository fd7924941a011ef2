//! The checks that a source must pass before `judge submit` calls it ready.
//!
//! The checks run in this order, and stop at the first one that fails:
//!
//! 1. The source fits the site's size limit.
//! 2. Every case passes on the checked build, which has overflow checks.
//! 3. Every case passes on the site's build, which has the site's own compiler flags.
//! 4. No code is found that would fail to compile on the site.
//!
//! A C++ or Python source has only one build, so only checks 1 and 3 apply to it.

use crate::cases::Case;
use crate::cli::status::Status;
use crate::cli::{console, toolbox};
use crate::hint;
use crate::judge::rehearsal::{self, Portability};
use crate::judge::{Judge, JudgedCase, batch};
use crate::language::rust::Rustc;
use crate::language::{Language, Source, Toolbox};
use crate::model::Problem;
use crate::report::outcome::{self, About};
use crate::report::{advice, table};
use crate::roles::Build;
use crate::workspace::Selection;
use anyhow::Result;
use std::collections::HashSet;
use std::mem;
use std::path::Path;
use std::sync::Arc;

const MAX_OBSTACLES_SHOWN: usize = 5;

/// Runs all checks on `source`, and prints the results to stderr. `chosen_rustc` is the compiler
/// that the user gave with `--rustc`.
pub fn run(
    selection: &Selection,
    problem: &Problem,
    source: &Source,
    chosen_rustc: Option<&Path>,
) -> Result<Status> {
    console::warnings(&selection.warnings);
    console::errors(&selection.errors);

    // A problem that lacks cases or an interactor is never ready. It still gets the checks that need
    // no run, because the user may submit it with `--force`.
    let (selected, cases) = match (&selection.problems[..], &selection.compile_only[..]) {
        ([selected], _) if selection.errors.is_empty() => (selected, &selected.cases[..]),
        (_, [selected]) => (selected, &[][..]),
        _ => return Ok(Status::Broken),
    };

    let toolbox = toolbox::open(&problem.shared.root)?;
    let checks = Checks {
        judge: Arc::new(set_up_judge(&toolbox, problem, source, chosen_rustc)?),
        cases,
        chosen_rustc,
    };
    let status = if source.language == Language::Rust {
        checks.run_for_rust()?
    } else {
        checks.run_for_other_language()?
    };

    if cases.is_empty() {
        return Ok(Status::Broken);
    }

    // Save the verdict only if the source is the problem's `main.rs`, because `judge list` shows
    // the saved verdict as the state of that file.
    if problem.has_own_solution() {
        let passed = status == Status::Passed;
        selected.remember(passed, toolbox.files_read(&problem.folder));
    }
    Ok(status)
}

/// Creates a [`Judge`] that tests the text in `source`, even if the file changes later.
///
/// To imitate the site, the first available of these compilers is used:
///
/// 1. `chosen_rustc`, which the user gave with `--rustc`.
/// 2. The site's version of Rust, if rustup has installed it.
/// 3. The default compiler.
fn set_up_judge(
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    source: &Source,
    chosen_rustc: Option<&Path>,
) -> Result<Judge> {
    let mut judge = Judge::new(toolbox, problem)?;
    judge.solution.source = source.clone();

    let site_rustc = match chosen_rustc {
        Some(path) => Some(path.to_owned()),
        None => problem.rustc_version().and_then(Rustc::path_of_installed),
    };
    if let Some(path) = site_rustc {
        judge.solution.site_rustc = Rustc::at(&path, &problem.shared.root)?;
    }
    Ok(judge)
}

struct Checks<'a> {
    judge: Arc<Judge>,
    cases: &'a [Case],
    chosen_rustc: Option<&'a Path>,
}

impl Checks<'_> {
    fn run_for_rust(&self) -> Result<Status> {
        let mut status = self.check_size();
        if status == Status::Passed {
            console::eprint("checked build (with overflow checks)\n");
            self.judge.solution.compile_checked_and_site();
            status = self.check_cases(Build::Checked, table::rerun_by_test)?;
        }
        if status == Status::Passed {
            console::eprint(&self.describe_site_build());
            // `judge test` might not repeat a failure here, because it does not use the site's flags.
            status = self.check_cases(Build::Site, |_| self.submit_command())?;
        }
        if status == Status::Passed {
            status = self.check_portability()?;
        }
        Ok(status)
    }

    fn run_for_other_language(&self) -> Result<Status> {
        let mut status = self.check_size();
        if status == Status::Passed {
            status = self.check_cases(Build::Site, table::rerun_by_test)?;
        }

        console::note("the site's compiler version and flags are checked only for Rust solutions");
        Ok(status)
    }

    fn check_size(&self) -> Status {
        let site = self.judge.problem.site;
        let source = &self.judge.solution.source;
        let (size, limit, unit) = site.measure(&source.code);

        match limit {
            Some(limit) if size > limit => {
                console::error(format!(
                    "{} is too large: {size} {unit}, but {} allows only {limit}; shorten it",
                    source.path, site.name
                ));
                return Status::Failed;
            }
            Some(limit) => console::eprint(&format!("source size: {size} of {limit} {unit}\n")),
            None => console::eprint(&format!("source size: {size} {unit}\n")),
        }
        Status::Passed
    }

    fn describe_site_build(&self) -> String {
        let site = self.judge.problem.site;
        let solution = &self.judge.solution;

        let mut command = vec!["rustc".to_owned()];
        command.extend(solution.options(Build::Site).flags());
        command.push("main.rs".to_owned());
        let command = command.join(" ");

        let version = solution.site_rustc.version();
        let mut line = format!("site's build ({}): Rust {version}, `{command}`", site.name);
        if site.optimisation.is_empty() {
            line += ", not optimised";
        }
        if site.crlf_input {
            line += ", CRLF input";
        }
        match self.judge.problem.rustc_version() {
            Some(site_version) if site_version == version => {}
            Some(site_version) => line += &format!("; the site has Rust {site_version}"),
            None => line += "; the site's version is not known",
        }
        line + "\n"
    }

    fn submit_command(&self) -> String {
        let problem = self.judge.problem.command_line_name();
        let rustc = self.chosen_rustc.map(Path::to_string_lossy);

        let mut arguments = vec!["submit", &problem];
        if let Some(rustc) = &rustc {
            arguments.extend(["--rustc", rustc]);
        }
        hint::command(&arguments)
    }

    /// Reports code that compiles here but would not compile on the site. An example is a function
    /// that the site's older version of Rust does not have.
    fn check_portability(&self) -> Result<Status> {
        let Portability { obstacles, caveat } = rehearsal::portability(&self.judge)?;
        let about = About::problem(&self.judge.problem);

        if obstacles.is_empty() {
            if let Some(caveat) = &caveat
                && let Some(message) = advice::note(about, caveat)
            {
                console::note(message);
            }
            return Ok(Status::Passed);
        }

        for obstacle in obstacles.iter().take(MAX_OBSTACLES_SHOWN) {
            if let Some(message) = advice::note(about, obstacle) {
                console::error(message);
            }
        }
        Ok(Status::Failed)
    }

    /// Prints one line if all cases pass, and the full report otherwise. `rerun` returns the
    /// command that repeats a failed case.
    fn check_cases(&self, build: Build, rerun: impl Fn(&JudgedCase) -> String) -> Result<Status> {
        if self.cases.is_empty() {
            let Some(error) = self.judge.compile_and_report(build)? else {
                console::eprint("it compiles, but no case was run\n");
                return Ok(Status::Passed);
            };
            let about = About::problem(&self.judge.problem);
            console::eprint(&outcome::in_full(about, &error, None));
            return Ok(Status::Failed);
        }

        self.judge.solution.compile(build)?;

        let work = self
            .cases
            .iter()
            .map(|case| (Arc::clone(&self.judge), case.clone()))
            .collect();
        let step = if build == Build::Site {
            rehearsal::rehearse
        } else {
            batch::judge_only
        };
        let mut judged = batch::in_parallel(work, &step, console::progress);

        // Finding the input lines that cause a failure takes extra runs. So search only for the
        // failures that the report shows in detail.
        let shown_in_detail = table::positions_shown_in_full(&judged);
        batch::locate_failures(&mut judged, build, |index| shown_in_detail.contains(&index));

        let status = Status::of_cases(&judged);
        if status == Status::Passed {
            console::eprint(&table::folded(&judged));
            warn_once_per_kind_of_note(&judged);
        } else {
            console::eprint(&table::cases(&judged, &rerun));
        }
        Ok(status)
    }
}

fn warn_once_per_kind_of_note(cases: &[JudgedCase]) {
    let mut kinds_seen = HashSet::new();
    for case in cases {
        for note in &case.outcome.notes {
            let is_first_of_its_kind = kinds_seen.insert(mem::discriminant(note));
            if is_first_of_its_kind && let Some(message) = advice::note(table::about(case), note) {
                console::warning(message);
            }
        }
    }
}
