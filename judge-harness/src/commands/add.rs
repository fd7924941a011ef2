//! `judge add`.

use super::accept::{self, Consent};
use super::batch::{self, Batch};
use super::case_store::{self, CaseStore, Name, Saved};
use super::{Status, console, pairs};
use crate::case::{self, Case};
use crate::engine::Engine;
use crate::judge::Judge;
use crate::selection::Selection;
use crate::workspace::Workspace;
use crate::{hint, text};
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem, by name or folder
    problem: String,
    /// The case's name [default: a free one]
    name: Option<String>,
    /// The input [default: stdin; on a terminal, a prompt]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right answer, if it is known; - is stdin
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Add every case in a folder: X.in with X.out or X.ans, or 01 with 01.a
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "input", "answer"])]
    from: Option<PathBuf>,
}

/// A terminal silently drops what a line has beyond this.
const TERMINAL_LINE_BYTES: usize = if cfg!(target_os = "macos") { 1023 } else { 4095 };

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, _) = workspace.problem(&arguments.problem)?;
    let open_store = || CaseStore::open(&workspace.root, &problem.name);
    let mut faults = Vec::new();
    let mut saved = match &arguments.from {
        Some(folder) => {
            add_folder(&pairs::find(folder, &problem.name)?, open_store()?, &mut faults)?
        }
        None => vec![add_one(arguments, &open_store)?],
    };

    // A case that two files of a folder led to is judged once, as it stands after the last.
    let is_fresh = |saved: &&Saved| !matches!(saved, Saved::Present(_));
    let fresh: Vec<String> =
        saved.iter().filter(is_fresh).map(|saved| saved.case().id.clone()).collect();
    saved.reverse();
    saved.sort_by_cached_key(|saved| case::natural_key(&saved.case().id));
    saved.dedup_by(|a, b| a.case().id == b.case().id);
    let selection = Selection {
        problems: vec![(problem, saved.iter().map(Saved::case).collect())],
        faults,
        warnings: Vec::new(),
    };
    let step = |judge: &Judge, case: &Case| match fresh.contains(&case.id) {
        true => accept::record(judge, case, Consent::Checkable),
        false => batch::judge_only(judge, case),
    };
    Batch::run(&Engine::start(&workspace.root)?, selection, &step).print()
}

/// A file that cannot be added joins `faults`, and the others still arrive.
fn add_folder(
    found: &pairs::Found,
    mut store: CaseStore,
    faults: &mut Vec<String>,
) -> Result<Vec<Saved>> {
    found.orphans.iter().for_each(|orphan| console::warning(orphan));
    let mut saved = Vec::new();
    for pair in &found.pairs {
        let mut add = || {
            let answer = pair.answer.as_deref().map(text::read).transpose()?;
            store.save(Name::Like(&pair.name), &text::read(&pair.input)?, answer.as_deref())
        };
        match add() {
            Ok(case) => saved.push(case),
            Err(error) => faults.push(format!("{error:#}")),
        }
    }
    let present = saved.iter().filter(|saved| matches!(saved, Saved::Present(_))).count();
    let added = hint::count(saved.len() - present, "case");
    console::print(&format!("added {added}, skipped {present} identical\n"))?;
    Ok(saved)
}

fn add_one(arguments: &Arguments, open_store: &dyn Fn() -> Result<CaseStore>) -> Result<Saved> {
    let name = || arguments.name.as_deref().map_or(Name::Any, Name::Exactly);
    arguments.name.as_deref().map(case_store::check_name).transpose()?;
    let stdin = Path::new("-");
    let input_path = arguments.input.as_deref().unwrap_or(stdin);
    let answer_path = arguments.answer.as_deref();
    ensure!(
        input_path != stdin || answer_path != Some(stdin),
        "stdin cannot hold both the input and the answer; give one as a file"
    );
    let mut answer = answer_path.map(text::read).transpose()?;
    let input = if input_path == stdin && io::stdin().is_terminal() {
        // Before the user has pasted anything in vain.
        open_store()?.free(name())?;
        let input = paste("Paste the input, then Enter and Ctrl-D:")?;
        if answer.is_none() && !input.is_empty() {
            let pasted = paste("Paste the answer, then Enter and Ctrl-D (Ctrl-D alone for none):")?;
            answer = Some(pasted).filter(|pasted| !pasted.is_empty());
        }
        input
    } else {
        text::read(input_path)?
    };
    ensure!(
        !input.is_empty() || input_path != stdin,
        "no input came on stdin, so nothing was added; pipe or paste one, or use --input FILE"
    );

    let mut store = open_store()?;
    let twin = store.with_input(&input).next().map(|case| case.input.clone());
    let saved = store.save(name(), &input, answer.as_deref())?;
    console::print(&match &saved {
        Saved::New(case) => {
            if let Some(twin) = twin {
                console::warning(&format!("{twin} has the same input with another answer"));
            }
            let files: Vec<String> = case.files().map(ToString::to_string).collect();
            format!("added {}\n", files.join(" and "))
        }
        Saved::Answered(case) => {
            format!("{} has this input; added the answer as {}\n", case.input, case.sibling("out"))
        }
        Saved::Present(case) => format!("skipped: identical to {}\n", case.input),
    })?;
    Ok(saved)
}

fn paste(prompt: &str) -> Result<Vec<u8>> {
    console::aside(&format!("{prompt}\n"));
    let pasted = text::read_capped(io::stdin(), 0).context("the paste")?;
    ensure!(
        pasted.split(|&byte| byte == b'\n').all(|line| line.len() < TERMINAL_LINE_BYTES),
        "the terminal cut a pasted line at {TERMINAL_LINE_BYTES} bytes, so nothing was added; use a file or a pipe"
    );
    let pasted = text::decode(pasted).context("the paste")?;
    Ok(if pasted.trim_ascii().is_empty() { Vec::new() } else { pasted })
}
