//! `judge stress`.

use super::{Status, chosen, console, helper, toolbox};

use crate::judge::Judge;
use crate::model::{Cause, Fault, Problem, Role, Verdict};
use crate::report::outcome::{self, About};
use crate::report::{self, hint};
use crate::roles::{Build, Generator};
use crate::stress::{Attempt, Stress};
use crate::text;
use crate::workspace::cases::store::{CaseStore, Name, Saved};
use crate::workspace::{Editor, Workspace, helpers};
use anyhow::{Context, Result, bail};
use std::path::Path;
use std::time::Duration;

/// A last resort, for programs that are slow on every attempt.
const SHRINK_TIME: Duration = Duration::from_secs(30);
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
    let (generator, _) =
        rayon::join(|| Generator::find(&toolbox, problem), || judge.compile_error(Build::Checked));
    let Some(generator) = generator?.filter(|_| arguments.max || judge.brute.is_some()) else {
        let init = hint::quoted(&["stress", &problem.name, "--init"]);
        bail!(
            "stress needs a generator and a brute force in {}; {init} writes a start",
            problem.path("judge")
        );
    };
    let stress = Stress { judge, generator, largest: arguments.max };
    if let Some(error) = stress.compile_error()? {
        console::print(outcome::in_full(About::problem(&problem.name), &error, None).trim_start())?;
        return Ok(Status::Failed);
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let time = arguments.seconds.or(arguments.rounds.is_none().then_some(DEFAULT_TIME));
    let progress = console::progress(arguments.rounds, "round");
    let search =
        stress.search(seed, arguments.rounds.unwrap_or(u64::MAX), time, || progress.inc(1));
    drop(progress);

    let Some(found) = search.found else {
        let rounds = report::count(search.rounds as usize, "round");
        let passed = report::paint(Verdict::Accepted, &format!("no failure in {rounds}"));
        let scope = match arguments.max {
            true => format!(
                "at the largest sizes; answers were not checked\nworst, as {} builds it: {}",
                problem.site.name,
                report::usage(search.worst, &problem.limits()).trim_start()
            ),
            false => "against the brute force".to_owned(),
        };
        console::print(&format!("{passed} of seed {seed} {scope}\n"))?;
        return Ok(Status::Passed);
    };
    let round = format!("round {} of seed {seed}", search.rounds);
    let mut found = found.context(round.clone())?;
    if let Cause::Fault(fault) = &found.outcome.cause {
        let generator = &stress.generator.0.source.path;
        console::error(match fault {
            Fault::InvalidInput { .. } => {
                format!("{round}: the generator {generator} made an invalid input\n{fault}")
            }
            _ => format!("{round}: {fault}"),
        });
        console::aside(&outcome::exhibits(&found.outcome));
        return Ok(Status::Broken);
    }
    console::print(&format!("{round} fails, on {}\n", size(&found)))?;
    // What `--max` finds needs its size to fail.
    if arguments.max {
        let worst = search.worst.max(found.outcome.usage.unwrap_or_default());
        console::print(&format!(
            "worst: {}\n",
            report::usage(worst, &problem.limits()).trim_start()
        ))?;
    } else {
        let progress = console::progress(None, "shrinking attempt");
        // `--rounds` asks for a result that no clock decides.
        let shrunk =
            stress.shrink(found, time.map(|time| time.max(SHRINK_TIME)), &|| progress.inc(1));
        drop(progress);
        found = shrunk.attempt;
        console::print(&format!(
            "shrunk to {} in {}\n",
            size(&found),
            report::count(shrunk.attempts, "attempt")
        ))?;
    }
    found.outcome = stress.judge.traced(found.outcome, stress.subject(&found.generated));
    save_and_show(&workspace.root, problem, seed, &found)?;
    Ok(Status::Failed)
}

fn size(found: &Attempt) -> String {
    report::count(text::tokens(&found.generated.input).count(), "token")
}

/// The failure is shown even if it cannot be saved.
fn save_and_show(root: &Path, problem: &Problem, seed: u64, found: &Attempt) -> Result<()> {
    let input = &found.generated.input;
    let name = format!("stress-{:08x}", text::fingerprint(input) as u32);
    let saved = Editor::open(root).and_then(|mut editor| {
        let mut store = CaseStore::open(&mut editor, &problem.name)?;
        store.save_input_once(Name::Like(&name), input, found.answer.as_deref())
    });
    let rerun = saved.as_ref().ok().map(|(_, case)| match found.build {
        // `test` runs the optimised build, which would not show it.
        Build::Site if found.answer.is_some() => hint::command(&["submit", &problem.name]),
        Build::Site => {
            hint::command(&["stress", &problem.name, "--max", "--seed", &seed.to_string()])
        }
        _ => hint::command(&["test", &case.id]),
    });
    console::print(&outcome::in_full(
        About::problem(&problem.name),
        &found.outcome,
        rerun.as_deref(),
    ))?;
    let (how, case) = saved?;
    let (file, accept) = (&case.input, hint::quoted(&["accept", &case.id]));
    console::print(&match how {
        Saved::New if case.answers.is_empty() => {
            format!("\nsaved as {file}, without an answer; after the fix, {accept} records one\n")
        }
        Saved::New => format!("\nsaved as {file}, with the brute force's answer\n"),
        Saved::Answered => format!("\nalready saved as {file}; added the brute force's answer\n"),
        Saved::Present => format!("\nalready saved as {file}\n"),
    })
}

fn write_starting_files(root: &Path, problem: &Problem) -> Result<Status> {
    let editor = Editor::open(root)?;
    for role in [Role::Generate, Role::Brute] {
        helper::write_if_missing(&editor, problem, role)?;
    }
    console::print(&format!(
        "fit both to the statement, then run {}\n",
        hint::quoted(&["stress", &problem.name])
    ))?;
    Ok(Status::Passed)
}
