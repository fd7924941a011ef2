//! `judge submit`.

use super::clipboard::Copied;
use super::{Status, clipboard, console, toolbox};
use crate::judge::{Judge, batch};
use crate::language::rust::Rustc;
use crate::model::site::SourceLimit;
use crate::model::{Case, CaseOutcome, Site, Verdict};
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
    /// The problem, by name or folder
    problem: String,
    /// Also put the source on the clipboard
    #[arg(long)]
    copy: bool,
    /// The compiler for the site's build [default: the site's version if rustup has it]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = workspace.problem(&arguments.problem)?;
    let selection = Selection::new(&workspace, std::slice::from_ref(&problem.name))?;
    selection.warnings.iter().for_each(console::warning);
    selection.faults.iter().for_each(console::error);
    if !selection.faults.is_empty() {
        return Ok(Status::Broken);
    }
    let toolbox = toolbox(&workspace.root)?;
    let mut judge = Judge::new(&toolbox, problem)?;
    if let Some(path) = arguments.rustc.clone().or_else(|| Rustc::installed(problem.site.compiler?))
    {
        judge.solution.site_rustc = Rustc::at(&path, &workspace.root)?;
    }
    let status = rehearse(&judge, &selection.problems[0].1, arguments)?;
    if status != Status::Passed {
        console::aside(&format!(
            "\n{}\n",
            report::paint(Verdict::WrongAnswer, "not ready to submit")
        ));
        return Ok(status);
    }

    let source = &judge.solution.source;
    let mut stdout = io::stdout().lock();
    let printed = stdout.write_all(&source.code).and_then(|()| stdout.flush());
    printed
        .with_context(|| format!("all passed, but stdout did not take all of {}", source.path))?;
    if let Some(caveat) = version_caveat(problem.site, &judge.solution.site_rustc) {
        console::note(&caveat);
    }
    let place = problem.settings.url.as_ref().map(|url| format!(" at {}", excerpt::escape(url)));
    let ready = report::paint(Verdict::Accepted, "ready");
    console::aside(&format!("{ready}: paste {}{}\n", source.path, place.unwrap_or_default()));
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
    Ok(Status::Passed)
}

fn rehearse(judge: &Judge, cases: &[&Case], arguments: &Arguments) -> Result<Status> {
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
        _ => table::cases(&outcomes, rerun),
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
