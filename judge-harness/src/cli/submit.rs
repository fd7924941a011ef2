//! `judge submit`.

use super::clipboard::Copied;
use super::{Status, chosen, clipboard, console, toolbox};
use crate::judge::{Judge, batch};
use crate::language::Source;
use crate::language::rust::Rustc;
use crate::model::problem::SOLUTION;
use crate::model::site::SourceLimit;
use crate::model::{Case, CaseOutcome, Problem, Site, Verdict};
use crate::report::{self, hint, outcome, table};
use crate::roles::Build;
use crate::text::excerpt;
use crate::workspace::{Selection, Workspace};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::mem;
use std::path::{Path, PathBuf};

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
    let problem = chosen(&workspace, arguments.problem.as_deref())?;
    // Read once: what is judged is what is printed, even if the file changes meanwhile.
    let source = problem.source(SOLUTION)?;
    let status = rehearse(&workspace, problem, &source, arguments).unwrap_or_else(|error| {
        console::error(format!("{error:#}"));
        Status::Broken
    });
    if status != Status::Passed && !arguments.force {
        let force = hint::quoted(&["submit", &problem.name, "--force"]);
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
    let place = problem.settings.url.as_ref().map(|url| format!(" at {}", excerpt::escape(url)));
    console::aside(&format!("{state}: paste {}{}\n", source.path, place.unwrap_or_default()));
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
    workspace: &Workspace,
    problem: &Problem,
    source: &Source,
    arguments: &Arguments,
) -> Result<Status> {
    let selection = Selection::of(workspace, false, &[&problem.name], &[]);
    selection.warnings.iter().for_each(console::warning);
    selection.faults.iter().for_each(console::error);
    let ([], [(_, cases)]) = (&selection.faults[..], &selection.problems[..]) else {
        return Ok(Status::Broken);
    };
    let mut judge = Judge::new(&toolbox(&workspace.root)?, problem)?;
    judge.solution.source = source.clone();
    if let Some(path) = arguments.rustc.clone().or_else(|| Rustc::installed(problem.site.compiler?))
    {
        judge.solution.site_rustc = Rustc::at(&path, &workspace.root)?;
    }
    let status = on_both_builds(&judge, cases, arguments)?;
    if status == Status::Passed {
        version_caveat(problem.site, &judge.solution.site_rustc)
            .into_iter()
            .for_each(console::note);
    }
    Ok(status)
}

fn on_both_builds(judge: &Judge, cases: &[&Case], arguments: &Arguments) -> Result<Status> {
    let (site, source) = (judge.problem.site, &judge.solution.source);
    let (size, limit, unit) = match site.source_limit {
        Some(SourceLimit::Characters(most)) => {
            (String::from_utf8_lossy(&source.code).chars().count(), Some(most), "characters")
        }
        Some(SourceLimit::Bytes(most)) => (source.code.len(), Some(most), "bytes"),
        None => (source.code.len(), None, "bytes"),
    };
    if let Some(limit) = limit.filter(|&limit| size > limit) {
        console::error(format!(
            "{} is too large: {size} {unit}, and {} takes {limit}; shorten it",
            source.path, site.name
        ));
        return Ok(Status::Failed);
    }
    let of_limit = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    console::aside(&format!("source size: {size}{of_limit} {unit}\n"));

    console::aside("overflow-checked build\n");
    let status = pass(judge, Build::Checked, cases, table::rerun_by_test)?;
    if status != Status::Passed {
        return Ok(status);
    }

    let command = [
        vec!["rustc".to_owned()],
        judge.solution.options(Build::Site).flags(),
        vec!["main.rs".to_owned()],
    ]
    .concat();
    let unoptimised = if site.optimisation.is_empty() { ", not optimised" } else { "" };
    let crlf = if site.crlf_input { ", CRLF input" } else { "" };
    console::aside(&format!(
        "{} build: `{}`, version {}{unoptimised}{crlf}\n",
        site.name,
        command.join(" "),
        judge.solution.site_rustc.version()
    ));
    let compiler = arguments.rustc.as_deref().map(Path::to_string_lossy);
    let mut again = vec!["submit", &judge.problem.name];
    again.extend(compiler.iter().flat_map(|path| ["--rustc", path]));
    pass(judge, Build::Site, cases, |_| hint::command(&again))
}

/// Judges every case on one build: a line if all pass, else the whole report.
fn pass(
    judge: &Judge,
    build: Build,
    cases: &[&Case],
    rerun: impl Fn(&CaseOutcome) -> String,
) -> Result<Status> {
    judge.compile_error(build)?;
    let work: Vec<(&Judge, &Case)> = cases.iter().map(|&case| (judge, case)).collect();
    let step = |judge: &Judge, case: &Case| match build {
        Build::Site => judge.rehearse(case),
        _ => batch::judge_only(judge, case),
    };
    let outcomes = batch::in_parallel(&work, &step, console::batch_progress);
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

fn warn_once_each(cases: &[CaseOutcome]) {
    let mut told = Vec::new();
    for (case, note) in
        cases.iter().flat_map(|case| case.outcome.notes.iter().map(move |note| (case, note)))
    {
        if !told.contains(&mem::discriminant(note)) {
            told.push(mem::discriminant(note));
            outcome::note(table::about(case), note).into_iter().for_each(console::warning);
        }
    }
}

fn version_caveat(site: &Site, rustc: &Rustc) -> Option<String> {
    let (name, used) = (site.name, rustc.version());
    let reason = match site.compiler {
        Some(version) if version == used => return None,
        Some(version) => {
            format!("{name} has {version}; `rustup toolchain install {version}` gets it")
        }
        None => "the site's is not known; name it with --rustc".to_owned(),
    };
    Some(format!("the compiler version was not checked: this is {used}, and {reason}"))
}
