//! `judge stress`.

use super::{Status, console, helper, one_problem, toolbox};
use crate::cases::STRESS;
use crate::cases::store::Name;
use crate::judge::{self, Judge};
use crate::language::{Language, Source, Toolbox};
use crate::model::{Cause, Problem, Role};
use crate::report::outcome::{self, About};
use crate::report::{self, stress as words};
use crate::roles::{Generator, Helper};
use crate::stress::{self, Stress, Tested};
use crate::workspace::helpers::{self, Helpers};
use crate::workspace::{LockedWorkspace, Workspace};
use crate::{hint, os, text};
use anyhow::{Result, bail, ensure};
use std::path::Path;
use std::sync::Arc;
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
    /// Take the answers from this problem's solution, or from this file [default: judge/brute.*]
    #[arg(long, value_name = "PROBLEM|FILE", conflicts_with = "max")]
    brute: Option<String>,
    /// Write a starting judge/generate.rs and judge/brute.rs where they are missing
    #[arg(long, conflicts_with_all = ["seed", "rounds", "seconds", "max", "brute"])]
    init: bool,
}

fn seconds(text: &str) -> Result<Duration, &'static str> {
    let time = text
        .parse()
        .ok()
        .and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero())
        .ok_or("give a number above 0")
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = &one_problem(&workspace, arguments.problem.as_ref())?;
    if arguments.init {
        return write_starting_files(&workspace.root, problem);
    }
    helpers::require_interactor(problem)?;
    let toolbox = toolbox(&workspace.root)?;
    let mut judge = Judge::new(&toolbox, problem)?;
    if let Some(name) = &arguments.brute {
        judge = judge.with_brute(named_brute(&workspace, &toolbox, problem, name)?);
    }
    let Some(generator) = judge::find_helper(&toolbox, problem, Role::Generate)? else {
        let path = problem.path(&Role::Generate.rust_file());
        let init = hint::quoted(&["stress", &problem.name, "--init"]);
        bail!("stress needs {path}; {init} writes a starting file");
    };
    let brute = judge.brute()?.filter(|_| !arguments.max);
    let time = arguments
        .seconds
        .or(arguments.rounds.is_none().then_some(DEFAULT_TIME));
    let generator = Generator::new(generator, problem, arguments.max, time);
    let stress = Stress {
        judge: &judge,
        generator,
        brute,
    };
    if let Some(error) = stress.compile_error()? {
        console::print(outcome::in_full(About::problem(problem), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let progress = console::progress(arguments.rounds, "round");
    let mut search = stress.search(seed, arguments.rounds.unwrap_or(u64::MAX), time, || {
        progress.inc(1)
    })?;
    drop(progress);

    words::warnings(&stress, &search)
        .iter()
        .for_each(console::warning);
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
        let worst = report::usage(worst, &problem.limits());
        console::print(&format!("worst: {}\n", worst.trim_start()))?;
    }
    if !stress.generator.is_rust() {
        let words = stress.generator.arguments(request);
        let were = if words.len() == 1 {
            "argument was"
        } else {
            "arguments were"
        };
        let words = words.join(" ");
        console::print(&format!(
            "the generator's {were} {words}; only Rust generators shrink\n"
        ))?;
    }
    let time = if time.is_some() {
        SHRINK_TIME
    } else {
        SHRINK_TIME_UNDER_ROUNDS
    };
    let progress = console::progress(None, "shrinking attempt");
    let attempts = stress::minimize(&stress, &mut found, request, time, &|| progress.inc(1));
    drop(progress);
    if let Some(attempts @ 1..) = attempts {
        let (size, attempts) = (words::size(&found), text::count(attempts, "attempt"));
        console::print(&format!("shrunk to {size} in {attempts}\n"))?;
    }
    let mut outcome = found.outcome.clone();
    stress.trial(&found).trace(&mut outcome);
    judge::locate::locate(stress.trial(&found), &mut outcome);
    found.outcome = outcome;
    save_and_show(&workspace.root, &stress, &found)?;
    Ok(Status::Failed)
}

/// One that is a problem's solution is built and fed as that problem's are.
fn named_brute(
    workspace: &Workspace,
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    name: &String,
) -> Result<Helper> {
    let file = workspace.locate(name).filter(|path| path.is_file());
    let is_loose = file.is_some() && workspace.target(name).is_none();
    let owner = if is_loose {
        problem.clone()
    } else {
        one_problem(workspace, Some(name))?
    };
    let file = file.unwrap_or_else(|| owner.solution_file());
    let path = os::relative(&file, &workspace.root);
    ensure!(
        Language::of(&path).is_some(),
        "{path} is no brute force; name a problem, or a .rs, .cpp, .cc or .py file"
    );
    ensure!(
        path != problem.solution_path(),
        "{path} cannot be its own brute force; name another problem or file"
    );
    let mut brute = Helper::new(toolbox, problem, Role::Brute, Source::read(file, path)?);
    brute.solves = Some(owner);
    Ok(brute)
}

/// The failure is shown even if it cannot be saved.
fn save_and_show(root: &Path, stress: &Stress, found: &Tested) -> Result<()> {
    let (problem, input) = (&stress.judge.problem, &found.generated.input);
    let name = format!("{STRESS}{:08x}", text::fingerprint(input) as u32);
    let saved = LockedWorkspace::open(root).and_then(|mut locked| {
        let mut store = locked.case_store(problem)?;
        store.save_input_once(Name::Like(&name), input, found.answer.as_deref())
    });
    let rerun = saved
        .as_ref()
        .ok()
        .map(|(_, case)| words::rerun(stress, found, case));
    console::print(&outcome::in_full(
        About::problem(problem),
        &found.outcome,
        rerun.as_deref(),
    ))?;
    let (how, case) = saved?;
    console::print(&words::saved(stress, how, &case))
}

fn write_starting_files(root: &Path, problem: &Problem) -> Result<Status> {
    let locked = LockedWorkspace::open(root)?;
    helper::write_if_missing(&locked, problem, Role::Generate)?;
    let is_interactive = problem.settings.interactive == Some(true)
        || Helpers::of(problem).find(Role::Interact)?.is_some();
    let other = if is_interactive {
        Role::Interact
    } else {
        Role::Brute
    };
    helper::write_if_missing(&locked, problem, other)?;
    let stress = hint::quoted(&["stress", &problem.name]);
    console::print(&format!("fit both to the statement, then run {stress}\n"))?;
    Ok(Status::Passed)
}
