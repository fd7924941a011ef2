//! `judge submit`.

use super::clipboard::Copied;
use super::{Status, clipboard, console, one_problem, toolbox};
use crate::cases::Case;
use crate::hint;
use crate::judge::rehearsal::{self, Portability};
use crate::judge::{Judge, JudgedCase, batch};
use crate::language::rust::Rustc;
use crate::language::{Language, Source};
use crate::model::{Problem, Verdict};
use crate::report::outcome::About;
use crate::report::{self, advice, table};
use crate::roles::Build;
use crate::text::excerpt;
use crate::workspace::{Selection, Target, Workspace};
use anyhow::{Context, Result};
use std::collections::HashSet;
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};
use std::sync::Arc;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// Print the source even if cases fail; the exit code is then 1
    #[arg(long)]
    force: bool,
    /// Also put the source on the clipboard
    #[arg(long)]
    copy: bool,
    /// The compiler for the site's build [default: the site's version if rustup has it]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = &one_problem(&workspace, arguments.problem.as_ref())?;
    let selection = Selection::of(
        &workspace,
        &[Target::Problem(workspace.member(&problem.name)?)],
    );
    // Read once: what is judged is what is printed, even if the file changes meanwhile.
    let source = Source::read(problem.solution_file(), problem.solution_path())?;
    let status = rehearse(&selection, problem, &source, arguments).unwrap_or_else(|error| {
        console::error(format!("{error:#}"));
        Status::Broken
    });
    if status != Status::Passed && !arguments.force {
        let force = hint::quoted(&["submit", &problem.argument(), "--force"]);
        console::aside(&format!(
            "\n{}; {force} prints the source anyway\n",
            report::paint(Verdict::WrongAnswer, "not ready to submit")
        ));
        return Ok(status);
    }

    let mut stdout = io::stdout().lock();
    let printed = stdout.write_all(&source.code).and_then(|()| stdout.flush());
    printed.with_context(|| format!("stdout did not take all of {}", source.path))?;
    let state = match status {
        Status::Passed => report::paint(Verdict::Accepted, "ready"),
        _ => report::paint(Verdict::WrongAnswer, "forced, though it has not passed"),
    };
    let place = problem
        .settings
        .url
        .as_ref()
        .map(|url| format!(" at {}", excerpt::escape(url)));
    console::aside(&format!(
        "{state}: paste {}{}\n",
        source.path,
        place.unwrap_or_default()
    ));
    match arguments.copy.then(|| clipboard::copy(&source.code)) {
        Some(Ok(Copied::ByTool)) => console::aside("copied to the clipboard\n"),
        Some(Ok(Copied::ByTerminal)) => console::aside(
            "sent to the terminal's clipboard (OSC 52), which not every terminal has\n",
        ),
        Some(Err(error)) => {
            console::warning(format!("nothing was copied to the clipboard: {error:#}"))
        }
        None => {}
    }
    Ok(status.min(Status::Failed))
}

fn rehearse(
    selection: &Selection,
    problem: &Problem,
    source: &Source,
    arguments: &Arguments,
) -> Result<Status> {
    selection.warnings.iter().for_each(console::warning);
    selection.errors.iter().for_each(console::error);
    let ([], [selected]) = (&selection.errors[..], &selection.problems[..]) else {
        return Ok(Status::Broken);
    };
    let toolbox = toolbox(&problem.shared.root)?;
    let mut judge = Judge::new(&toolbox, problem)?;
    judge.solution.source = source.clone();
    if let Some(path) = arguments
        .rustc
        .clone()
        .or_else(|| Rustc::installed(problem.compiler()?))
    {
        judge.solution.site_rustc = Rustc::at(&path, &problem.shared.root)?;
    }
    let judge = Arc::new(judge);
    let mut status = on_both_builds(&judge, &selected.cases, arguments)?;
    if source.language != Language::Rust {
        console::note("the site's own build is rehearsed only for Rust");
    } else if status == Status::Passed {
        let Portability { obstacles, caveat } = rehearsal::portability(&judge)?;
        let word = |note| advice::note(About::problem(problem), note);
        if obstacles.is_empty() {
            caveat.iter().filter_map(word).for_each(console::note);
        } else {
            obstacles
                .iter()
                .take(5)
                .filter_map(word)
                .for_each(console::error);
            status = Status::Failed;
        }
    }
    if problem.has_own_solution() {
        selected.remember(
            status == Status::Passed,
            toolbox.files_read(&problem.folder),
        );
    }
    Ok(status)
}

fn on_both_builds(judge: &Arc<Judge>, cases: &[Case], arguments: &Arguments) -> Result<Status> {
    let (site, source) = (judge.problem.site, &judge.solution.source);
    let (size, limit, unit) = site.measure(&source.code);
    if let Some(limit) = limit.filter(|&limit| size > limit) {
        console::error(format!(
            "{} is too large: {size} {unit}, and {} takes {limit}; shorten it",
            source.path, site.name
        ));
        return Ok(Status::Failed);
    }
    let of_limit = limit
        .map(|limit| format!(" of {limit}"))
        .unwrap_or_default();
    console::aside(&format!("source size: {size}{of_limit} {unit}\n"));

    if source.language != Language::Rust {
        return pass(judge, Build::Site, cases, table::rerun_by_test);
    }
    console::aside("overflow-checked build\n");
    let status = pass(judge, Build::Checked, cases, table::rerun_by_test)?;
    if status != Status::Passed {
        return Ok(status);
    }

    let flags = String::from_iter(
        judge
            .solution
            .options(Build::Site)
            .flags()
            .iter()
            .map(|flag| format!(" {flag}")),
    );
    let (name, version) = (site.name, judge.solution.site_rustc.version());
    let unoptimised = if site.optimisation.is_empty() {
        ", not optimised"
    } else {
        ""
    };
    let crlf = if site.crlf_input { ", CRLF input" } else { "" };
    console::aside(&format!(
        "{name} build: `rustc{flags} main.rs`, version {version}{unoptimised}{crlf}\n"
    ));
    let compiler = arguments.rustc.as_deref().map(Path::to_string_lossy);
    let name = judge.problem.argument();
    let mut again = vec!["submit", &name];
    again.extend(compiler.iter().flat_map(|path| ["--rustc", path]));
    pass(judge, Build::Site, cases, |_| hint::command(&again))
}

/// Judges every case on one build: a line if all pass, else the whole report.
fn pass(
    judge: &Arc<Judge>,
    build: Build,
    cases: &[Case],
    rerun: impl Fn(&JudgedCase) -> String,
) -> Result<Status> {
    judge.solution.compile(build)?;
    let work = cases
        .iter()
        .map(|case| (Arc::clone(judge), case.clone()))
        .collect();
    let step = if build == Build::Site {
        rehearsal::rehearse
    } else {
        batch::judge_only
    };
    let mut outcomes = batch::in_parallel(work, &step, console::progress);
    let shown = table::detailed(&outcomes);
    batch::locate_failures(&mut outcomes, build, |at| shown.contains(&at));
    let status = Status::of_cases(&outcomes);
    console::aside(&match status {
        Status::Passed => table::folded(&outcomes),
        _ => table::cases(&outcomes, &rerun),
    });
    if status == Status::Passed {
        warn_once_each(&outcomes);
    }
    Ok(status)
}

fn warn_once_each(cases: &[JudgedCase]) {
    let mut told = HashSet::new();
    for case in cases {
        let notes = case
            .outcome
            .notes
            .iter()
            .filter(|note| told.insert(mem::discriminant(*note)));
        notes
            .filter_map(|note| advice::note(table::about(case), note))
            .for_each(console::warning);
    }
}
