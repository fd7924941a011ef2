//! The command line: parses the arguments, and runs the command that they name.
//!
//! Each command has a file or a folder of its own, with its `Arguments` and its `run`. No code
//! outside `cli/` prints. The doc comments on the arguments are the text of `--help`.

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

// What the commands share.
mod batch_report;
mod console;
mod names;
mod status;
mod toolbox;

// The entry for `cargo test`.
pub mod suite;

use crate::os;
use crate::process::supervisor;
use crate::workspace::{self, UnfinishedMove};
use anyhow::Result;
use clap::{Parser, Subcommand};
use status::Status;
use std::process::ExitCode;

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

/// Runs the `judge` executable, and returns its exit code.
pub fn main() -> ExitCode {
    // `judge` also starts its own executable as the supervisor of the programs that it runs.
    if let Some(link) = os::supervisor_link() {
        return match supervisor::serve(link) {
            Ok(()) => ExitCode::SUCCESS,
            Err(_) => ExitCode::FAILURE,
        };
    }

    let status = match run(Arguments::parse()) {
        Ok(status) => status,
        Err(error) => {
            console::error_with_causes(&error);
            Status::Broken
        }
    };
    status.exit_code()
}

fn run(arguments: Arguments) -> Result<Status> {
    start_thread_pool(arguments.jobs)?;

    // `move` and `remove` deal with an unfinished move themselves.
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

/// Starts the threads that all parallel work shares. Without `--jobs`, there is one per core.
fn start_thread_pool(jobs: Option<u16>) -> Result<()> {
    let mut pool = rayon::ThreadPoolBuilder::new();
    if let Some(jobs) = jobs {
        pool = pool.num_threads(jobs.into());
    }
    pool.build_global()?;
    Ok(())
}
