//! `judge stress`.

use super::case_store::{self, CaseStore, Name, Saved};
use super::{Status, atomic, console};
use crate::engine::Engine;
use crate::problem::{BRUTE, GENERATOR, Problem};
use crate::stress::{Counterexample, Stress};
use crate::verdict::{Exhibit, Verdict};
use crate::workspace::Workspace;
use crate::{hint, report};
use anyhow::{Result, ensure};
use std::path::Path;
use std::time::Duration;

const STARTING_FILES: [(&str, &str); 2] = [
    (GENERATOR, include_str!("../../assets/generate.rs")),
    (BRUTE, include_str!("../../assets/brute.rs")),
];
const DEFAULT_TIME: Duration = Duration::from_secs(10);

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem, by name or folder
    problem: String,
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
    let (problem, _) = workspace.problem(&arguments.problem)?;
    if arguments.init {
        return write_starting_files(problem);
    }
    let needed: &[&str] = if arguments.max { &[GENERATOR] } else { &[GENERATOR, BRUTE] };
    let missing: Vec<String> =
        needed.iter().filter(|file| !problem.has(file)).map(|file| problem.path(file)).collect();
    ensure!(
        missing.is_empty(),
        "stress needs {}; {} writes a start",
        missing.join(" and "),
        hint::quoted(&["stress", &problem.name, "--init"])
    );

    let stress = Stress::new(&Engine::start(&workspace.root)?, problem, arguments.max)?;
    if let Some(finding) = stress.compile_error() {
        console::print(report::failure(&problem.name, &finding, None).trim_start())?;
        return Ok(Status::Failed);
    }
    let seed = arguments.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    let time = arguments.seconds.or(arguments.rounds.is_none().then_some(DEFAULT_TIME));
    let progress = console::progress(arguments.rounds, "round");
    let search =
        stress.search(seed, arguments.rounds.unwrap_or(u64::MAX), time, || progress.inc(1))?;
    drop(progress);

    let Some(found) = search.counterexample else {
        let rounds = hint::count(search.rounds as usize, "round");
        let passed = report::paint(Verdict::Accepted, &format!("no failure in {rounds}"));
        let scope = match arguments.max {
            true => format!(
                "at the largest sizes; answers were not checked\nworst, as {} builds it: {}",
                problem.site.name,
                report::usage(search.worst, &problem.limits).trim_start()
            ),
            false => "against the brute force".to_owned(),
        };
        console::print(&format!("{passed} of seed {seed} {scope}\n"))?;
        return Ok(Status::Passed);
    };
    console::print(&format!(
        "round {} of seed {seed} fails, on {}\n",
        search.rounds,
        size(&found)
    ))?;
    // What `--max` finds needs its size to fail.
    let mut found = if arguments.max {
        console::print(&format!(
            "worst: {}\n",
            report::usage(search.worst.max(found.usage), &problem.limits).trim_start()
        ))?;
        found
    } else {
        let progress = console::progress(None, "shrinking attempt");
        let shrunk = stress.shrink(found, &|| progress.inc(1));
        drop(progress);
        console::print(&format!("shrunk to {}\n", size(&shrunk)))?;
        shrunk
    };
    found.finding = stress.judge.trace(found.finding.clone(), found.input());
    save_and_show(&workspace.root, problem, seed, &found)?;
    Ok(Status::Failed)
}

fn size(found: &Counterexample) -> String {
    let tokens = found.input().split(u8::is_ascii_whitespace).filter(|token| !token.is_empty());
    hint::count(tokens.count(), "token")
}

/// The failure is shown even if it cannot be saved.
fn save_and_show(root: &Path, problem: &Problem, seed: u64, found: &Counterexample) -> Result<()> {
    let name = format!("stress-{:08x}", case_store::fingerprint(found.input()) as u32);
    let saved = CaseStore::open(root, &problem.name).and_then(|mut store| {
        store.save_input_once(Name::Like(&name), found.input(), found.answer.as_deref())
    });
    let case = saved.as_ref().ok().map(Saved::case);
    let rerun = case.map(|case| match found.only_on_site {
        // `test` runs the optimised build, which would not show it.
        true => hint::command(&["stress", &problem.name, "--max", "--seed", &seed.to_string()]),
        false => hint::command(&["test", &case.id]),
    });
    let finding =
        found.finding.clone().after(Exhibit::input(problem.path(GENERATOR), found.input()));
    console::print(&report::failure(&problem.name, &finding, rerun.as_deref()))?;
    console::print(&match saved? {
        Saved::New(case) if case.answers.is_empty() => {
            let accept = hint::quoted(&["accept", &case.id]);
            format!(
                "\nsaved as {}, without an answer; after the fix, {accept} records one\n",
                case.input
            )
        }
        Saved::New(case) => format!("\nsaved as {}, with the brute force's answer\n", case.input),
        Saved::Answered(case) => {
            format!("\nalready saved as {}; added the brute force's answer\n", case.input)
        }
        Saved::Present(case) => format!("\nalready saved as {}\n", case.input),
    })
}

fn write_starting_files(problem: &Problem) -> Result<Status> {
    for (file, content) in STARTING_FILES {
        let done = if problem.has(file) {
            "kept"
        } else {
            atomic::create(&problem.folder.join(file), content.as_bytes())?;
            "created"
        };
        console::print(&format!("{done} {}\n", problem.path(file)))?;
    }
    console::print(&format!(
        "fit both to the statement, then run {}\n",
        hint::quoted(&["stress", &problem.name])
    ))?;
    Ok(Status::Passed)
}
