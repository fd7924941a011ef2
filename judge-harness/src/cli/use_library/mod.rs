//! `judge use` copies the library code that a solution uses into the solution's file.
//!
//! For a folder of problems, it does this for each problem in the folder. With `--all`, it updates
//! every solution that already contains a copy of the library.
//!
//! `first_copy` copies the library for `judge new` and `judge import`. `automatic` creates or
//! updates the copy of the library for `judge run`, `judge stress` and `judge submit`.

pub mod automatic;
pub mod first_copy;

use super::status::Status;
use super::{console, names, toolbox};
use crate::library::copy::{self, CleanSources, Copier, Update};
use crate::library::{self, Library};
use crate::model::Problem;
use crate::model::problem::SOLUTION;
use crate::workspace::{self, LockedWorkspace, Member, Target, Workspace};
use crate::{hint, text};
use anyhow::Result;
use rayon::prelude::*;
use std::fs::{self, File};
use std::time::SystemTime;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, or a folder of problems [default: the problem whose folder you are in, or the one
    /// that you edited last]
    problem: Option<String>,
    /// Also copy these modules or items, even if the solution does not use them yet. For example:
    /// dsu, graph::dijkstra
    #[arg(value_name = "MODULE")]
    modules: Vec<String>,
    /// Update the copied library code in every solution that contains some
    #[arg(long, conflicts_with = "problem")]
    all: bool,
    /// Replace the copied library code even if you have edited it in the solution
    #[arg(long)]
    force: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let locked = LockedWorkspace::open(&workspace::find_root()?)?;
    let workspace = &locked.workspace;
    if let Some(warning) = workspace.library_warning() {
        console::warning(warning);
    }

    if arguments.all {
        let problems = problems_with_a_copy(workspace)?;
        return update_many(
            workspace,
            &problems,
            "with a copy of the library",
            arguments,
        );
    }

    if let Some(name) = &arguments.problem
        && let Some(problems) = problems_in_folder(workspace, name)?
    {
        return update_many(workspace, &problems, &format!("in {name}"), arguments);
    }
    update_one(workspace, arguments)
}

fn update_one(workspace: &Workspace, arguments: &Arguments) -> Result<Status> {
    let problem = names::problem(workspace, arguments.problem.as_deref())?;
    let toolbox = toolbox::open(&workspace.root)?;
    let library = Library::load(&problem.shared)?;
    let copier = Copier {
        toolbox: &toolbox,
        library: &library,
        clean_sources: &CleanSources::default(),
    };

    match copier.update(&problem, &arguments.modules, arguments.force)? {
        Some(update) => print_update(&problem, &update)?,
        None => console::print(&format!(
            "{} does not use the library yet, so nothing was copied; write `use {}::…;` in it, \
             or choose a module with {}\n",
            problem.solution_path(),
            library.name,
            hint::quoted(&["use", &problem.name, "MODULE"])
        ))?,
    }
    Ok(Status::Passed)
}

/// If one solution fails, the others are still updated. `description` is for the summary line: it
/// is "in r1" in "changed 2 of 5 solutions in r1".
fn update_many(
    workspace: &Workspace,
    problems: &[&Problem],
    description: &str,
    arguments: &Arguments,
) -> Result<Status> {
    let toolbox = toolbox::open(&workspace.root)?;
    let library = Library::load(&workspace.top.shared)?;
    let copier = Copier {
        toolbox: &toolbox,
        library: &library,
        clean_sources: &CleanSources::default(),
    };
    let edited_last = workspace.edited_last();

    let progress = console::progress(Some(problems.len() as u64), "solution");
    let updates: Vec<_> = problems
        .par_iter()
        .map(|problem| copier.update(problem, &arguments.modules, arguments.force))
        .inspect(|_| progress.inc(1))
        .collect();
    drop(progress);

    let mut status = Status::Passed;
    let mut changed = 0;
    for (problem, update) in problems.iter().zip(updates) {
        match update {
            Ok(Some(update)) if update.has_changed => {
                changed += 1;
                print_update(problem, &update)?;
            }
            Ok(_) => {}
            // The user has edited the copied code in this solution, so the code was not replaced.
            Err(error) if error.is::<copy::Edited>() => console::warning(error),
            Err(error) => {
                console::error_with_causes(&error);
                status = Status::Broken;
            }
        }
    }

    if changed > 0 {
        restore_edit_order(&edited_last);
    }

    let solutions = text::count(problems.len(), "solution");
    let mut test = vec!["test"];
    test.extend(arguments.problem.as_deref());
    let test = hint::quoted(&test);
    console::print(&format!(
        "changed {changed} of {solutions} {description}; {test} tests them\n"
    ))?;
    Ok(status)
}

/// Returns the problems in the folder `name`, or `None` if `name` is not a folder of problems.
fn problems_in_folder<'a>(
    workspace: &'a Workspace,
    name: &str,
) -> Result<Option<Vec<&'a Problem>>> {
    let members = match workspace.target(&workspace.expand_prefix(name)?) {
        Some(Target::Folder(members)) => members,
        Some(Target::Everything) => workspace.problems().collect(),
        _ => return Ok(None),
    };

    let problems: Result<Vec<&Problem>> = members.into_iter().map(Member::problem).collect();
    problems.map(Some)
}

fn problems_with_a_copy(workspace: &Workspace) -> Result<Vec<&Problem>> {
    let mut problems = Vec::new();
    for member in workspace.problems() {
        let problem = member.problem()?;
        let code = fs::read(problem.solution_file()).unwrap_or_default();
        if library::has_copy(&String::from_utf8_lossy(&code)) {
            problems.push(problem);
        }
    }
    Ok(problems)
}

/// Makes the solutions of `members` the most recently modified ones again, in the given order.
/// `members` is the result of [`Workspace::edited_last`] from before the update.
///
/// If the user gives no problem name, or only its start, `judge` uses the modification times to
/// choose a problem. Updating the library code writes to many solutions, which would otherwise
/// change that choice.
fn restore_edit_order(members: &[&Member]) {
    for member in members {
        let path = member.folder.join(SOLUTION);
        if let Ok(file) = File::options().write(true).open(path) {
            let _ = file.set_modified(SystemTime::now());
        }
    }
}

fn print_update(problem: &Problem, update: &Update) -> Result<()> {
    let path = problem.solution_path();
    let verb = if update.has_changed {
        "now has"
    } else {
        "is unchanged, and has"
    };
    let modules = if update.modules.is_empty() {
        "nothing".to_owned()
    } else {
        update.modules.join(", ")
    };
    let bytes = update.source_bytes;
    console::print(&format!(
        "{path} {verb} {modules} (the file has {bytes} bytes)\n"
    ))?;

    console::notes(&update.notes);
    console::warnings(update.warning.as_slice());
    Ok(())
}
