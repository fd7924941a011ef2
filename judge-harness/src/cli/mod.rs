//! The command line: one thin file per command. Only this folder prints.

mod accept;
mod add;
mod clipboard;
mod console;
mod helper;
mod import;
mod list;
mod move_problems;
mod new;
mod remove;
mod run;
mod stress;
mod submit;
pub mod suite;
mod test;
mod use_library;
mod watch;

use crate::cases::Case;
use crate::judge::{Batch, JudgedCase};
use crate::language::Toolbox;
use crate::model::{Problem, Verdict};
use crate::os;
use crate::process::supervisor;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};
use clap::{Parser, Subcommand};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

/// Judges single-file Rust solutions the way an online judge will
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many programs to run at once [default: one per core]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

const EXIT_CODES: &str = "Exit 0: all passed. Exit 1: a verdict against the solution. \
    Exit 2: the call, the workspace or a helper program is wrong.";

#[derive(Subcommand)]
enum Command {
    /// Create problems and their samples from Competitive Companion's JSON
    Import(import::Arguments),
    /// Create a problem's crate
    New(new::Arguments),
    /// List the problems by round, each with its state
    List(list::Arguments),
    /// Judge the current source on the cases
    Test {
        #[command(flatten)]
        options: test::TestOptions,
        /// Keep running, as `watch` does
        #[arg(long)]
        watch: bool,
    },
    /// Judge a problem again whenever its files change
    Watch(test::TestOptions),
    /// Run a solution on the terminal, a file or a case, and compare nothing
    Run(run::Arguments),
    /// Store a case from files, a pipe or a paste, and judge it
    Add(add::Arguments),
    /// Record the solutions' outputs as snapshots
    Accept(accept::Arguments),
    /// Copy what a solution needs of your library into it
    Use(use_library::Arguments),
    /// Write a starting file for a helper program
    Helper(helper::Arguments),
    /// Search for a failing input, shrink it and save it as a case
    Stress(stress::Arguments),
    /// Rehearse the site's judge, then print the source to paste. Uploads nothing
    Submit(submit::Arguments),
    /// Rename a problem, or move it or a round, with the cases
    Move(move_problems::Arguments),
    /// Delete a case, or a problem with its cases
    Remove(remove::Arguments),
}

/// The exit code. The worst of several is their maximum.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Status {
    Passed = 0,
    Failed = 1,
    Broken = 2,
}

impl From<Verdict> for Status {
    fn from(verdict: Verdict) -> Status {
        match verdict {
            Verdict::Accepted => Status::Passed,
            Verdict::Fail => Status::Broken,
            _ => Status::Failed,
        }
    }
}

impl Status {
    fn of_cases(cases: &[JudgedCase]) -> Status {
        cases
            .iter()
            .map(|case| case.outcome.verdict().into())
            .fold(Status::Passed, Status::max)
    }

    fn of_batch(batch: &Batch) -> Status {
        if batch.errors.is_empty() {
            Status::of_cases(&batch.cases)
        } else {
            Status::Broken
        }
    }
}

pub fn main() -> ExitCode {
    if let Some(link) = os::supervisor_link() {
        return supervisor::serve(link).map_or(ExitCode::FAILURE, |()| ExitCode::SUCCESS);
    }
    let status = run(Arguments::parse()).unwrap_or_else(|error| {
        console::error(format!("{error:#}"));
        Status::Broken
    });
    ExitCode::from(status as u8)
}

fn run(arguments: Arguments) -> Result<Status> {
    let threads = arguments.jobs.map_or(0, usize::from);
    rayon::ThreadPoolBuilder::new()
        .num_threads(threads)
        .build_global()?;
    match arguments.command {
        Command::Test {
            options,
            watch: false,
        } => test::run(&options),
        Command::Test {
            options,
            watch: true,
        }
        | Command::Watch(options) => watch::run(&options),
        Command::List(arguments) => list::run(&arguments),
        Command::Move(arguments) => move_problems::run(&arguments),
        Command::Run(arguments) => run::run(&arguments),
        Command::Use(arguments) => use_library::run(&arguments),
        Command::Helper(arguments) => helper::run(&arguments),
        Command::Remove(arguments) => remove::run(&arguments),
        Command::Accept(arguments) => accept::run(&arguments),
        Command::Submit(arguments) => submit::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::Import(arguments) => import::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
    }
}

fn toolbox(root: &Path) -> Result<Arc<Toolbox>> {
    let judge = os::own_executable().unwrap_or_else(|_| "judge".into());
    Toolbox::open(root, judge, |path| {
        console::aside(&format!("compiling {path}…\n"))
    })
}

/// Writes out the prefixes among these names, and says what each was taken for.
fn whole_names(workspace: &Workspace, names: &[String]) -> Result<Vec<String>> {
    let expand = |name: &String| {
        let whole = workspace.expand(name)?;
        if whole != *name {
            console::note(format!("taking `{whole}` for `{name}`"));
        } else if let Some(other) = workspace.hidden_by(name) {
            console::warning(format!(
                "taking `{name}`, which is a whole name, and not `{}` of this round",
                other.name
            ));
        }
        Ok(whole)
    };
    names.iter().map(expand).collect()
}

/// The named problem, or the one of the named case. Without a name, the one that is likely meant.
fn problem_or_case(
    workspace: &Workspace,
    name: Option<&String>,
) -> Result<(Problem, Option<Case>)> {
    let Some(name) = name else {
        let (member, reason) = workspace.default_problem()?;
        console::note(format!("taking `{}`, {reason}", member.name));
        return Ok((member.problem()?.clone(), None));
    };
    let name = whole_names(workspace, std::slice::from_ref(name))?.remove(0);
    match workspace
        .target(&name)
        .ok_or_else(|| workspace.no_match(&name))?
    {
        Target::Problem(member) => Ok((member.problem()?.clone(), None)),
        Target::Solution(member, file) => Ok((member.problem_with(&file)?, None)),
        Target::Cases(member, cases) if cases.len() == 1 => {
            Ok((member.problem()?.clone(), Some(cases[0].clone())))
        }
        Target::Cases(..) => {
            bail!("several cases are called `{name}`; give the path of one's .in file")
        }
        Target::Everything | Target::Folder(_) => bail!("`{name}` is a folder; name one problem"),
    }
}

fn one_problem(workspace: &Workspace, name: Option<&String>) -> Result<Problem> {
    match problem_or_case(workspace, name)? {
        (problem, None) => Ok(problem),
        (problem, Some(case)) => {
            bail!(
                "`{}` is a case; name its problem, `{}`",
                case.id,
                problem.name
            )
        }
    }
}
