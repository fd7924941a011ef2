//! `judge submit`.

use super::{Status, batch, clipboard, console};
use crate::case::Case;
use crate::compile::{Build, Rustc};
use crate::engine::Engine;
use crate::judge::Judge;
use crate::selection::Selection;
use crate::site::Site;
use crate::verdict::{Outcome, Verdict};
use crate::workspace::Workspace;
use crate::{excerpt, hint, report};
use anyhow::{Context, Result};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::Command;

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
    let (problem, cases) = workspace.problem(&arguments.problem)?;
    let selection = Selection::new(&workspace, std::slice::from_ref(&problem.name))?;
    selection.warnings.iter().for_each(|warning| console::warning(warning));
    selection.faults.iter().for_each(|fault| console::error(fault));
    if !selection.faults.is_empty() {
        return Ok(Status::Broken);
    }
    let engine = Engine::start(&workspace.root)?;
    let rustc = match arguments.rustc.clone().or_else(|| installed_by_rustup(problem.site)) {
        Some(path) => Rustc::at(&path, &workspace.root)?,
        None => engine.rustc.clone(),
    };
    // Read once: what is judged is what is printed, even if the file changes meanwhile.
    let judge = Judge::new(&engine, problem)?;
    let status = rehearse(&judge, &rustc, cases, arguments)?;
    if status != Status::Passed {
        console::aside(&format!(
            "\n{}\n",
            report::paint(Verdict::WrongAnswer, "not ready to submit")
        ));
        return Ok(status);
    }

    let source = &judge.source;
    let mut stdout = io::stdout().lock();
    let printed = stdout.write_all(&source.code).and_then(|()| stdout.flush());
    printed
        .with_context(|| format!("all passed, but stdout did not take all of {}", source.path))?;
    if let Some(caveat) = version_caveat(problem.site, &rustc) {
        console::note(&caveat);
    }
    let place = problem.url.as_ref().map(|url| format!(" at {}", excerpt::escape(url)));
    let ready = report::paint(Verdict::Accepted, "ready");
    console::aside(&format!("{ready}: paste {}{}\n", source.path, place.unwrap_or_default()));
    match arguments.copy.then(|| clipboard::copy(&source.code)) {
        Some(Ok(())) => console::aside("copied to the clipboard\n"),
        Some(Err(error)) => {
            console::warning(&format!("nothing was copied to the clipboard: {error:#}"))
        }
        None => {}
    }
    Ok(Status::Passed)
}

fn rehearse(judge: &Judge, rustc: &Rustc, cases: &[Case], arguments: &Arguments) -> Result<Status> {
    let (site, size) = (judge.problem.site, judge.source.code.len());
    let limit = site.source_limit_bytes;
    if let Some(limit) = limit.filter(|&limit| size > limit) {
        console::error(&format!(
            "{} is too large: {size} bytes, and {} takes {limit}; shorten it",
            judge.source.path, site.name
        ));
        return Ok(Status::Failed);
    }
    let of_limit = limit.map(|limit| format!(" of {limit}")).unwrap_or_default();
    console::aside(&format!("source size: {size}{of_limit} bytes\n"));

    console::aside("overflow-checked build\n");
    let status = pass(judge, cases, report::rerun_by_test);
    if status != Status::Passed {
        return Ok(status);
    }

    let command =
        [vec!["rustc".to_owned()], Build::Site.flags(site), vec!["main.rs".to_owned()]].concat();
    let unoptimised = if site.optimisation.is_none() { ", not optimised" } else { "" };
    let crlf = if site.crlf_input { ", CRLF input" } else { "" };
    console::aside(&format!(
        "{} build: `{}`, version {}{unoptimised}{crlf}\n",
        site.name,
        command.join(" "),
        rustc.version()
    ));
    let compiler = arguments.rustc.as_deref().map(Path::to_string_lossy);
    let mut again = vec!["submit", &judge.problem.name];
    again.extend(compiler.iter().flat_map(|path| ["--rustc", path]));
    Ok(pass(&judge.as_on_site(rustc)?, cases, |_| hint::command(&again)))
}

/// Judges every case on one build: a line if all pass, else the whole report.
fn pass(judge: &Judge, cases: &[Case], rerun: impl Fn(&Outcome) -> String) -> Status {
    let work: Vec<(&Judge, &Case)> = cases.iter().map(|case| (judge, case)).collect();
    let outcomes = batch::in_parallel(&work, &batch::judge_only);
    let status = batch::status(&outcomes);
    console::aside(&match status {
        Status::Passed => report::folded(&outcomes),
        _ => report::cases(&outcomes, rerun),
    });
    status
}

fn installed_by_rustup(site: &Site) -> Option<PathBuf> {
    let version = site.compiler?;
    let rustup = |arguments: &[&str]| {
        let output =
            Command::new("rustup").args(arguments).env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
        String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
    };
    // Only a listed toolchain is asked for, since an old rustup installs any other.
    let names = [format!("{version}-"), format!("{}-", version.trim_end_matches(".0"))];
    let listed = rustup(&["toolchain", "list"])?;
    let toolchain = names
        .iter()
        .find_map(|name| listed.split_whitespace().find(|word| word.starts_with(name)))?;
    Some(rustup(&["which", "--toolchain", toolchain, "rustc"])?.trim_end().into())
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
