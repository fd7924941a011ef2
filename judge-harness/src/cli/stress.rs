//! `judge stress`.

use super::{Status, chosen, console, helper, toolbox};
use crate::judge::Judge;
use crate::model::{Cause, Problem, Role};
use crate::report::outcome::{self, About};
use crate::report::{self, hint, stress as words};
use crate::roles::Generator;
use crate::roles::generator::Order;
use crate::stress::{Attempt, Stress};
use crate::text;
use crate::workspace::cases::store::{CaseStore, Name};
use crate::workspace::{Editor, Workspace, helpers};
use anyhow::{Context, Result, bail};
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
    let problem = chosen(&workspace, arguments.problem.as_deref())?;
    if arguments.init {
        return write_starting_files(&workspace.root, problem);
    }
    helpers::lacks_interactor(problem).map_or(Ok(()), Err)?;
    let toolbox = toolbox(&workspace.root)?;
    let judge = Judge::new(&toolbox, problem)?;
    let Some(generator) = Generator::find(&toolbox, problem, arguments.max)? else {
        let init = hint::quoted(&["stress", &problem.name, "--init"]);
        bail!("stress needs {}; {init} writes a start", problem.path(&Role::Generate.rust_file()));
    };
    let stress = Stress { judge, generator };
    if let Some(error) = stress.compile_error()? {
        console::print(outcome::in_full(About::problem(&problem.name), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let time = arguments.seconds.or(arguments.rounds.is_none().then_some(DEFAULT_TIME));
    let progress = console::progress(arguments.rounds, "round");
    let mut search =
        stress.search(seed, arguments.rounds.unwrap_or(u64::MAX), time, || progress.inc(1));
    drop(progress);

    let Some((order, found)) = search.found.take() else {
        console::print(&words::passed(&stress, &search, seed))?;
        return Ok(Status::Passed);
    };
    let round = format!("round {} of seed {seed}", search.rounds);
    let found = found.context(round.clone())?;
    if let Cause::Fault(fault) = &found.outcome.cause {
        console::error(format!("{round}: {}", words::fault(&stress, fault)));
        console::aside(&outcome::exhibits(&found.outcome));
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
    let mut found = shrink(
        &stress,
        found,
        order,
        if time.is_some() { SHRINK_TIME } else { SHRINK_TIME_UNDER_ROUNDS },
    )?;
    found.outcome = stress.judge.traced(found.outcome, stress.subject(&found.generated));
    save_and_show(&workspace.root, &stress, &found)?;
    Ok(Status::Failed)
}

fn shrink(stress: &Stress, found: Attempt, order: Order, time: Duration) -> Result<Attempt> {
    if !stress.generator.is_rust() {
        let seed = order.plain_seed();
        console::print(&format!(
            "the generator's argument was {seed}; only Rust generators shrink\n"
        ))?;
    }
    if !stress.can_shrink(&found) {
        return Ok(found);
    }
    let progress = console::progress(None, "shrinking attempt");
    let shrunk = stress.shrink(found, order, time, &|| progress.inc(1));
    drop(progress);
    let attempts = report::count(shrunk.attempts, "attempt");
    console::print(&format!("shrunk to {} in {attempts}\n", words::size(&shrunk.attempt)))?;
    Ok(shrunk.attempt)
}

/// The failure is shown even if it cannot be saved.
fn save_and_show(root: &Path, stress: &Stress, found: &Attempt) -> Result<()> {
    let (problem, input) = (&stress.judge.problem.name, &found.generated.input);
    let name = format!("stress-{:08x}", text::fingerprint(input) as u32);
    let saved = Editor::open(root).and_then(|mut editor| {
        CaseStore::open(&mut editor, problem)?.save_input_once(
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
    let editor = Editor::open(root)?;
    helper::write_if_missing(&editor, problem, Role::Generate)?;
    let is_interactive = problem.settings.interactive == Some(true)
        || helpers::find(problem, Role::Interact)?.is_some();
    helper::write_if_missing(
        &editor,
        problem,
        if is_interactive { Role::Interact } else { Role::Brute },
    )?;
    console::print(&format!(
        "fit both to the statement, then run {}\n",
        hint::quoted(&["stress", &problem.name])
    ))?;
    Ok(Status::Passed)
}
