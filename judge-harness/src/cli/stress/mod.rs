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
use crate::model::Role;
use crate::report;
use crate::report::outcome::{self, About};
use crate::roles::{Build, Generator};
use crate::stress::Stress;
use crate::workspace::{Workspace, helpers};
use anyhow::{Result, bail};
use failure::FailingInput;
use std::sync::Arc;
use std::time::Duration;

const DEFAULT_SEARCH_TIME: Duration = Duration::from_secs(10);
/// The time limit for shrinking an input. Usually only very slow programs reach it.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// The time limit for shrinking with `--rounds` and without `--seconds`. Such a command should find
/// the same input on slow and fast machines, so the limit must rarely stop the shrinking.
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
    /// Returns `None` if only `--rounds` limits the search.
    fn search_time(&self) -> Option<Duration> {
        if self.seconds.is_none() && self.rounds.is_none() {
            return Some(DEFAULT_SEARCH_TIME);
        }
        self.seconds
    }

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
    let mut judge = automatic::judge(&toolbox, &problem, &[Build::Checked, Build::Site])?;
    if let Some(name) = &arguments.brute {
        judge = judge.with_brute(brute::named(&workspace, &toolbox, &problem, name)?);
    }

    let stress = set_up_stress(&toolbox, &judge, arguments)?;
    if let Some(error) = stress.compile_all()? {
        console::print(outcome::in_full(About::problem(&problem), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }

    if let Some(brute) = stress.brute {
        judge.require_working_brute(brute)?;
    }

    let seed = arguments
        .seed
        .unwrap_or_else(|| fastrand::u64(..RANDOM_SEED_LIMIT));
    let max_inputs = arguments.rounds.unwrap_or(u64::MAX);
    let progress = console::progress(arguments.rounds, "input");
    let mut search = stress.search(seed, max_inputs, arguments.search_time(), || {
        progress.inc(1)
    })?;
    drop(progress);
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

fn set_up_stress<'a>(
    toolbox: &Arc<Toolbox>,
    judge: &'a Judge,
    arguments: &Arguments,
) -> Result<Stress<'a>> {
    let problem = &judge.problem;
    let Some(generator) = judge::find_helper(toolbox, problem, Role::Generate)? else {
        let path = problem.path(&Role::Generate.rust_file());
        let init = hint::quoted(&["stress", &problem.name, "--init"]);
        bail!("stress needs a generator in {path}; {init} creates one for you to fill in");
    };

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
