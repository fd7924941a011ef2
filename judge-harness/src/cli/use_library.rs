//! `judge use`.

use super::{Status, console, one_problem, toolbox};
use crate::library::copy::{self, Update};
use crate::library::{self, Library};
use crate::model::Problem;
use crate::model::problem::SOLUTION;
use crate::text;
use crate::workspace::{self, LockedWorkspace, Workspace};
use anyhow::Result;
use rayon::prelude::*;
use std::fs::{self, File};
use std::time::SystemTime;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// More to copy than the solution names: a module such as dsu or graph::dijkstra, or any path
    #[arg(value_name = "MODULE")]
    modules: Vec<String>,
    /// Refresh the copy in every solution that has one
    #[arg(long, conflicts_with = "problem")]
    all: bool,
    /// Replace a copy even if it has been edited
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let locked = LockedWorkspace::open(&workspace::find_root()?)?;
    let workspace = &locked.workspace;
    workspace
        .library_warning()
        .iter()
        .for_each(console::warning);
    if arguments.all {
        return refresh_all(workspace, arguments.force);
    }
    let problem = &one_problem(workspace, arguments.problem.as_ref())?;
    let (toolbox, library) = (toolbox(&workspace.root)?, Library::load(&problem.shared)?);
    match copy::update(
        &toolbox,
        &library,
        problem,
        &arguments.modules,
        arguments.force,
    )? {
        Some(update) => print(problem, &update)?,
        None => {
            let (path, name) = (problem.solution_path(), library.name);
            console::print(&format!(
                "{path} names nothing of the library yet; write `use {name}::…;`, or name a module\n"
            ))?
        }
    }
    Ok(Status::Passed)
}

fn refresh_all(workspace: &Workspace, force: bool) -> Result<Status> {
    let (toolbox, library) = (
        toolbox(&workspace.root)?,
        Library::load(&workspace.top.shared)?,
    );
    let mut problems: Vec<&Problem> = workspace
        .problems()
        .map(|member| member.problem())
        .collect::<Result<_>>()?;
    let code = |it: &Problem| fs::read(it.solution_file()).unwrap_or_default();
    problems.retain(|it| library::has_copy(&String::from_utf8_lossy(&code(it))));
    let edited_last = workspace.edited_last();
    let progress = console::progress(Some(problems.len() as u64), "solution");
    let refresh = |problem: &&Problem| {
        let update = copy::update(&toolbox, &library, problem, &[], force);
        progress.inc(1);
        update
    };
    let updates: Vec<Result<Option<Update>>> = problems.par_iter().map(refresh).collect();
    drop(progress);
    let (mut changed, mut left) = (0, 0);
    for (problem, update) in problems.iter().zip(updates) {
        match update {
            Ok(Some(update)) if update.has_changed => {
                changed += 1;
                print(problem, &update)?;
            }
            Ok(_) => {}
            Err(error) if error.is::<copy::Edited>() => console::warning(error),
            Err(error) => {
                left += 1;
                console::error(format!("{error:#}"));
            }
        }
    }
    if changed > 0 {
        // A refresh is no edit, so names must go on meaning what they did.
        for member in edited_last {
            let file = File::options()
                .write(true)
                .open(member.folder.join(SOLUTION));
            let _ = file.and_then(|file| file.set_modified(SystemTime::now()));
        }
    }
    let (all, test) = (
        text::count(problems.len(), "solution"),
        crate::hint::quoted(&["test"]),
    );
    console::print(&format!(
        "changed {changed} of {all} with a copy; {test} judges them\n"
    ))?;
    Ok(if left == 0 {
        Status::Passed
    } else {
        Status::Broken
    })
}

fn print(problem: &Problem, update: &Update) -> Result<()> {
    let state = if update.has_changed {
        "now has"
    } else {
        "is unchanged, and has"
    };
    let held = if update.modules.is_empty() {
        "nothing".to_owned()
    } else {
        update.modules.join(", ")
    };
    let path = problem.solution_path();
    console::print(&format!(
        "{path} {state} {held} ({} bytes in all)\n",
        update.source_bytes
    ))?;
    update.notes.iter().for_each(console::note);
    update.warning.iter().for_each(console::warning);
    Ok(())
}
