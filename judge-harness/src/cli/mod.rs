//! Parses the command line, and runs the chosen subcommand.
//!
//! Each subcommand has its own file or folder, which defines an `Arguments` struct and a `run`
//! function. Only code in `cli/` prints. The doc comments on the arguments are the text of
//! `--help`.

// The commands.
mod accept;
mod add;
mod helper;
mod import;
mod list;
mod move_problems;
mod new;
mod remove;
mod run;
mod stress;
mod submit;
mod test;
mod use_library;
mod watch;

// Code that several commands use.
mod batch_report;
mod console;
mod keyboard;
mod names;
mod status;
mod toolbox;

// The code that judges the cases when the user runs `cargo test`.
pub mod suite;

use crate::os;
use crate::process::supervisor;
use crate::workspace::{self, UnfinishedMove};
use anyhow::Result;
use clap::{Parser, Subcommand};
use status::Status;
use std::process::ExitCode;

/// Tests your solutions in the same way as an online judge
#[derive(Parser)]
#[command(name = "judge", version, after_help = EXIT_CODES)]
struct Arguments {
    #[command(subcommand)]
    command: Command,
    /// How many programs to run at the same time [default: one per CPU core]
    #[arg(short, long, global = true, value_name = "N", display_order = 100)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: Option<u16>,
}

const EXIT_CODES: &str = "Exit codes:
  0  Everything passed
  1  A solution did not pass
  2  The command, the workspace or a helper program (such as a checker) has an error";

#[derive(Subcommand)]
enum Command {
    /// Create problems with their samples, using the browser extension Competitive Companion
    Import(import::Arguments),
    /// Create an empty problem
    New(new::Arguments),
    /// List the problems, and show which ones pass
    List(list::Arguments),
    /// Run solutions on their cases, and show the verdicts
    Test {
        #[command(flatten)]
        options: test::TestOptions,
        /// Test again whenever a file changes, like the `watch` command
        #[arg(long)]
        watch: bool,
    },
    /// Test a problem again whenever you save one of its files
    Watch(test::TestOptions),
    /// Run a solution and show its output, without checking the output
    Run(run::Arguments),
    /// Add a case (an input and its answer), and test the solution on it
    Add(add::Arguments),
    /// Save the solutions' outputs as snapshots, which later outputs must match
    Accept(accept::Arguments),
    /// Copy the library code that a solution uses into the solution's file
    Use(use_library::Arguments),
    /// Create a checker, interactor, validator, brute force or generator for you to fill in
    Helper(helper::Arguments),
    /// Try random inputs until the solution fails, then shrink that input and save it as a case
    Stress(stress::Arguments),
    /// Test a solution as the site will, then print its source for you to paste. Uploads nothing
    Submit(submit::Arguments),
    /// Rename a problem, or move a problem or a round (a contest's folder) with its cases
    Move(move_problems::Arguments),
    /// Delete one case, or a problem with all its cases
    Remove(remove::Arguments),
}

pub fn main() -> ExitCode {
    // `judge` starts a second copy of its own executable as the supervisor.
    if let Some(link) = os::supervisor_link() {
        return match supervisor::serve(link) {
            Ok(()) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        };
    }

    Status::or_report(run(Arguments::parse())).exit_code()
}

fn run(arguments: Arguments) -> Result<Status> {
    let mut pool = rayon::ThreadPoolBuilder::new();
    if let Some(jobs) = arguments.jobs {
        pool = pool.num_threads(jobs.into());
    }
    pool.build_global()?;

    // A `judge move` that was killed can leave files half moved. `judge move` and `judge remove`
    // deal with such files themselves. All other commands print a warning.
    if !matches!(arguments.command, Command::Move(_) | Command::Remove(_)) {
        warn_of_unfinished_move();
    }

    match arguments.command {
        Command::Import(arguments) => import::run(&arguments),
        Command::New(arguments) => new::run(&arguments),
        Command::List(arguments) => list::run(&arguments),
        Command::Test { options, watch } if watch => watch::run(&options),
        Command::Test { options, .. } => test::run(&options),
        Command::Watch(options) => watch::run(&options),
        Command::Run(arguments) => run::run(&arguments),
        Command::Add(arguments) => add::run(&arguments),
        Command::Accept(arguments) => accept::run(&arguments),
        Command::Use(arguments) => use_library::run(&arguments),
        Command::Helper(arguments) => helper::run(&arguments),
        Command::Stress(arguments) => stress::run(&arguments),
        Command::Submit(arguments) => submit::run(&arguments),
        Command::Move(arguments) => move_problems::run(&arguments),
        Command::Remove(arguments) => remove::run(&arguments),
    }
}

fn warn_of_unfinished_move() {
    let Ok(root) = workspace::find_root() else {
        return;
    };

    match UnfinishedMove::concerning(&root) {
        Ok(Some(unfinished)) => console::warning(unfinished.reminder(&root)),
        Ok(None) => {}
        Err(error) => console::warning(format!("{error:#}")),
    }
}
