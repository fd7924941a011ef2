//! `judge stress`.

use super::{Status, console, helper, one_problem, toolbox};
use crate::cases::store::Name;
use crate::judge::{self, Judge};
use crate::model::{Cause, Problem, Role};
use crate::report::outcome::{self, About};
use crate::report::{self, stress as words};
use crate::roles::Generator;
use crate::stress::{self, Stress, Tested};
use crate::workspace::helpers::{self, Helpers};
use crate::workspace::{LockedWorkspace, Workspace};
use crate::{hint, text};
use anyhow::{Result, bail};
use std::path::Path;
use std::time::Duration;

/// A last resort, for programs that are slow on every attempt.
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// `--rounds` asks for a result that does not depend on the machine.
const SHRINK_TIME_UNDER_ROUNDS: Duration = Duration::from_secs(600);
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// The same seed gives the same inputs [default: a random one, printed]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,
    /// Stop after this many inputs
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u64).range(1..))]
    rounds: Option<u64>,
    /// Stop after this long [default: 10, unless --rounds is given]
    #[arg(long, value_name = "N", value_parser = seconds)]
    seconds: Option<Duration>,
    /// Try the largest inputs against the limits, without the brute force
    #[arg(long)]
    max: bool,
    /// Write a starting judge/generate.rs and judge/brute.rs where they are missing
    #[arg(long, conflicts_with_all = ["seed", "rounds", "seconds", "max"])]
    init: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or("give a number above 0")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = &one_problem(&workspace, arguments.problem.as_ref())?;
    if arguments.init {
        return write_starting_files(&workspace.root, problem);
    }
    helpers::require_interactor(problem)?;
    let toolbox = toolbox(&workspace.root)?;
    let judge = &Judge::new(&toolbox, problem)?;
    let Some(generator) = judge::find_helper(&toolbox, problem, Role::Generate)? else {
        let (path, init) = (
            problem.path(&Role::Generate.rust_file()),
            hint::quoted(&["stress", &problem.name, "--init"]),
        );
        bail!("stress needs {path}; {init} writes a starting file");
    };
    let brute = judge.brute()?.filter(|_| !arguments.max);
    let stress =
        Stress { judge, generator: Generator { helper: generator, is_max: arguments.max }, brute };
    if let Some(error) = stress.compile_error()? {
        console::print(outcome::in_full(About::problem(problem), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let time = arguments.seconds.or(arguments.rounds.is_none().then_some(DEFAULT_TIME));
    let progress = console::progress(arguments.rounds, "round");
    let mut search =
        stress.search(seed, arguments.rounds.unwrap_or(u64::MAX), time, || progress.inc(1))?;
    drop(progress);

    let Some((request, mut found)) = search.failure.take() else {
        console::print(&words::passed(&stress, &search, seed))?;
        return Ok(Status::Passed);
    };
    let round = format!("round {} of seed {seed}", search.rounds);
    if let Cause::Error(message) = &found.outcome.cause {
        console::error(format!("{round}: {message}"));
        console::aside(&outcome::excerpts(&found.outcome));
        return Ok(Status::Broken);
    }
    console::print(&format!("{round} fails, on {}\n", words::size(&found)))?;
    if arguments.max {
        let worst = search.worst.max(found.outcome.usage.unwrap_or_default());
        console::print(&format!(
            "worst: {}\n",
            report::usage(worst, &problem.limits()).trim_start()
        ))?;
    }
    if !stress.generator.is_rust() {
        let seed = request.plain_seed();
        console::print(&format!(
            "the generator's argument was {seed}; only Rust generators shrink\n"
        ))?;
    }
    let time = if time.is_some() { SHRINK_TIME } else { SHRINK_TIME_UNDER_ROUNDS };
    let progress = console::progress(None, "shrinking attempt");
    let attempts = stress::minimize(&stress, &mut found, request, time, &|| progress.inc(1));
    drop(progress);
    if let Some(attempts) = attempts {
        console::print(&format!(
            "shrunk to {} in {}\n",
            words::size(&found),
            text::count(attempts, "attempt")
        ))?;
    }
    let mut outcome = found.outcome.clone();
    stress.trial(&found).trace(&mut outcome);
    judge::locate::locate(stress.trial(&found), &mut outcome);
    save_and_show(&workspace.root, &stress, &Tested { outcome, ..found })?;
    Ok(Status::Failed)
}

/// The failure is shown even if it cannot be saved.
fn save_and_show(root: &Path, stress: &Stress, found: &Tested) -> Result<()> {
    let (problem, input) = (&stress.judge.problem, &found.generated.input);
    let name = format!("stress-{:08x}", text::fingerprint(input) as u32);
    let saved = LockedWorkspace::open(root).and_then(|mut locked| {
        locked.case_store(problem)?.save_input_once(
            Name::Like(&name),
            input,
            found.answer.as_deref(),
        )
    });
    let rerun = saved.as_ref().ok().map(|(_, case)| words::rerun(stress, found, case));
    console::print(&outcome::in_full(About::problem(problem), &found.outcome, rerun.as_deref()))?;
    let (how, case) = saved?;
    console::print(&words::saved(stress, how, &case))
}

fn write_starting_files(root: &Path, problem: &Problem) -> Result<Status> {
    let locked = LockedWorkspace::open(root)?;
    helper::write_if_missing(&locked, problem, Role::Generate)?;
    let is_interactive = problem.settings.interactive == Some(true)
        || Helpers::of(problem).find(Role::Interact)?.is_some();
    helper::write_if_missing(
        &locked,
        problem,
        if is_interactive { Role::Interact } else { Role::Brute },
    )?;
    console::print(&format!(
        "fit both to the statement, then run {}\n",
        hint::quoted(&["stress", &problem.name])
    ))?;
    Ok(Status::Passed)
}
