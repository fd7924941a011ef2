//! `judge stress` tries generated inputs until the solution fails on one. It then shrinks that
//! input, and saves it as a case.
//!
//! The search and the shrinking are implemented in `crate::stress`. This module prepares them from
//! the command line, and prints their results.

mod brute;
mod failure;
mod init;

use super::status::Status;
use super::use_library::automatic;
use super::{console, names, toolbox};
use crate::hint;
use crate::judge::{self, Judge};
use crate::language::Toolbox;
use crate::model::{Problem, Role};
use crate::report;
use crate::report::outcome::{self, About};
use crate::roles::{Build, Generator, Helper};
use crate::stress::{Search, Stress};
use crate::workspace::{Workspace, helpers};
use anyhow::{Result, bail};
use failure::FailingInput;
use std::sync::Arc;
use std::time::Duration;

/// How long `judge stress` tries inputs if the user gives neither `--seconds` nor `--rounds`.
const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);
/// The time limit for making a failing input smaller. Usually only very slow programs reach it.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// The time limit for making a failing input smaller, if the user gave `--rounds` without
/// `--seconds`. Such a command should find the same input on slow and fast machines, so the limit
/// is long.
const SHRINK_TIME_AFTER_UNTIMED_SEARCH: Duration = Duration::from_secs(600);
/// A randomly chosen seed is below this number, so that the user can easily type it after `--seed`.
const RANDOM_SEED_LIMIT: u64 = 1_000_000;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the problem whose folder you are in, or the one that you edited last]
    problem: Option<String>,
    /// The seed for the random inputs. The same seed gives the same inputs [default: a random seed,
    /// which is printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop after this many seconds [default: 10, or no limit if you give --rounds]
    #[arg(long, value_name = "N", value_parser = parse_seconds)]
    seconds: Option<Duration>,
    /// Test the time and memory limits on the largest inputs. The brute force is not run
    #[arg(long)]
    max: bool,
    /// Get the right answers from this problem's solution, or from this source file [default:
    /// judge/brute.*]
    #[arg(long, value_name = "PROBLEM|FILE", conflicts_with = "max")]
    brute: Option<String>,
    /// Create judge/generate.rs and judge/brute.rs for you to fill in. Existing files are kept
    #[arg(long, conflicts_with_all = ["seed", "rounds", "seconds", "max", "brute"])]
    init: bool,
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    if let Ok(seconds) = text.parse()
        && let Ok(time) = Duration::try_from_secs_f64(seconds)
        && !time.is_zero()
    {
        return Ok(time);
    }
    Err("give a number above 0")
}

impl Arguments {
    /// Returns how long to try inputs, or `None` if only `--rounds` limits the search.
    fn search_time(&self) -> Option<Duration> {
        if self.seconds.is_none() && self.rounds.is_none() {
            return Some(DEFAULT_SEARCH_TIME);
        }
        self.seconds
    }

    /// Returns the time limit for making a failing input smaller.
    fn shrink_time(&self) -> Duration {
        match self.search_time() {
            Some(_) => SHRINK_TIME,
            None => SHRINK_TIME_AFTER_UNTIMED_SEARCH,
        }
    }
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = names::problem(&workspace, arguments.problem.as_deref())?;
    if arguments.init {
        init::write_starting_files(&workspace.root, &problem)?;
        return Ok(Status::Passed);
    }

    helpers::require_interactor(&problem)?;
    let toolbox = toolbox::open(&workspace.root)?;
    let judge = set_up_judge(&workspace, &toolbox, &problem, arguments)?;
    let stress = set_up_stress(&toolbox, &judge, arguments)?;
    if let Some(error) = stress.compile_all()? {
        console::print(outcome::in_full(About::problem(&problem), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }

    if let Some(brute) = stress.brute {
        judge.require_working_brute(brute)?;
    }

    let seed = arguments.seed.unwrap_or_else(random_seed);
    let mut search = search_with_progress(&stress, seed, arguments)?;
    console::warnings(&report::stress::warnings(&stress, &search));

    let Some(mut failing) = FailingInput::take_from(&mut search, &stress, seed) else {
        console::print(&report::stress::passed(&stress, &search, seed))?;
        return Ok(Status::Passed);
    };
    if let Some(message) = failing.helper_error() {
        failing.report_helper_error(message);
        return Ok(Status::Broken);
    }

    failing.announce()?;
    failing.shrink(arguments.shrink_time())?;
    failing.explain();
    failing.save_and_show(&workspace.root)?;
    Ok(Status::Failed)
}

/// Creates the problem's [`Judge`]. If `--brute` is given, that program replaces the problem's own
/// brute force.
fn set_up_judge(
    workspace: &Workspace,
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    arguments: &Arguments,
) -> Result<Judge> {
    let judge = automatic::judge(toolbox, problem, &[Build::Checked, Build::Site])?;
    let Some(name) = &arguments.brute else {
        return Ok(judge);
    };

    let brute = brute::named(workspace, toolbox, problem, name)?;
    Ok(judge.with_brute(brute))
}

/// Finds the problem's generator and brute force, and combines them with `judge` into a [`Stress`].
fn set_up_stress<'a>(
    toolbox: &Arc<Toolbox>,
    judge: &'a Judge,
    arguments: &Arguments,
) -> Result<Stress<'a>> {
    let problem = &judge.problem;
    let generator = require_generator(toolbox, problem)?;

    let mut brute = judge.brute()?;
    if arguments.max {
        // `--max` generates the largest inputs, and a brute force would be too slow on those.
        brute = None;
    }

    Ok(Stress {
        judge,
        generator: Generator::new(generator, problem, arguments.max, arguments.search_time()),
        brute,
    })
}

/// Returns the problem's generator. If there is none, the error tells the user how to create one.
fn require_generator(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Helper> {
    let Some(generator) = judge::find_helper(toolbox, problem, Role::Generate)? else {
        let path = problem.path(&Role::Generate.rust_file());
        let init = hint::quoted(&["stress", &problem.name, "--init"]);
        bail!("stress needs a generator in {path}; {init} creates one for you to fill in");
    };
    Ok(generator)
}

fn random_seed() -> u64 {
    fastrand::u64(..RANDOM_SEED_LIMIT)
}

/// Tries generated inputs until the solution fails, or until the limit from `--rounds` or
/// `--seconds` is reached. Shows the progress on stderr meanwhile.
fn search_with_progress(stress: &Stress, seed: u64, arguments: &Arguments) -> Result<Search> {
    let max_inputs = arguments.rounds.unwrap_or(u64::MAX);
    let time = arguments.search_time();

    let progress = console::progress(arguments.rounds, "input");
    stress.search(seed, max_inputs, time, || progress.inc(1))
}
