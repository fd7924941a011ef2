//! `judge add`.

use super::{Status, chosen, console, test, toolbox};
use crate::judge::{Batch, Consent, Judge, batch};
use crate::model::{Case, Fault, Problem, Role};
use crate::os::{END_OF_INPUT, TERMINAL_LINE_BYTES};
use crate::roles::Validator;
use crate::text::names;
use crate::workspace::cases::pairs;
use crate::workspace::cases::store::{self, CaseStore, Name, Saved};
use crate::workspace::{Editor, Selection, Workspace, helpers};
use crate::{files, report};
use anyhow::{Context, Result, ensure};

use std::io::{self, IsTerminal};
use std::path::{Path, PathBuf};

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the one you are in, or edited last]
    problem: Option<String>,
    /// The case's name [default: a free one]
    name: Option<String>,
    /// The input [default: stdin; on a terminal, a prompt]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// The right answer, if it is known; - is stdin
    #[arg(long, value_name = "FILE")]
    answer: Option<PathBuf>,
    /// Add every case in a folder: X.in with X.out or X.ans, 01 with 01.a, or in/X with out/X
    #[arg(long, value_name = "DIR", conflicts_with_all = ["name", "input", "answer"])]
    from: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (root, problem) = (&workspace.root, chosen(&workspace, arguments.problem.as_deref())?);
    let mut faults = Vec::new();
    let saved = match &arguments.from {
        Some(folder) => add_folder(root, problem, folder, &mut faults)?,
        None => vec![add_one(root, problem, arguments)?],
    };
    let workspace = Workspace::load(root)?;
    let cases: Vec<&Case> = saved.iter().map(|(_, case)| case).collect();
    let mut selection = Selection::of(&workspace, false, &[], &cases);
    selection.faults.extend(faults);
    // A folder's cases may be there from a run that was killed before their snapshots.
    let step = |judge: &Judge, case: &Case| match (&arguments.from, &saved[..]) {
        (Some(_), _) => judge.record(case, Consent::CheckableAndSmall),
        (None, [(Saved::Present, _)]) => batch::judge_only(judge, case),
        (None, _) => judge.record(case, Consent::Checkable),
    };
    test::print(&Batch::run(&toolbox(root)?, selection, &step, console::batch_progress))
}

/// A file that cannot be added joins `faults`, and the others still arrive.
fn add_folder(
    root: &Path,
    problem: &Problem,
    folder: &Path,
    faults: &mut Vec<Fault>,
) -> Result<Vec<(Saved, Case)>> {
    let shown = folder.display();
    ensure!(folder.is_dir(), "{shown} is not a folder; for one file, use --input");
    let found = pairs::find(folder, &problem.name)?;
    ensure!(
        !found.pairs.is_empty(),
        "{shown} holds no cases; they are X.in with X.out or X.ans, 01 with 01.a, or in/X with out/X"
    );
    for orphan in &found.orphans {
        console::warning(format!(
            "{} is left out: no input is waiting for this answer",
            orphan.display()
        ));
    }
    if !found.others.is_empty() {
        let names: Vec<String> =
            found.others.iter().take(5).map(|path| path.display().to_string()).collect();
        let more = if found.others.len() > names.len() { ", …" } else { "" };
        let files = report::count(found.others.len(), "file");
        console::note(format!("skipped {files} of no known form: {}{more}", names.join(", ")));
    }
    let validator = validator(root, problem)?;
    let mut editor = Editor::open(root)?;
    let mut store = CaseStore::open(&mut editor, &problem.name)?;
    let mut saved = Vec::new();
    for pair in &found.pairs {
        let mut add = || {
            let answer = pair.answer.as_deref().map(files::read_text).transpose()?;
            let input = files::read_text(&pair.input)?;
            let validated = validator.iter().try_for_each(|validator| validator.validate(&input));
            validated.map_err(|fault| Fault::NotAdded {
                path: pair.input.display().to_string(),
                fault: Box::new(fault),
            })?;
            store.save(Name::Like(&pair.name), &input, answer.as_deref())
        };
        match add() {
            Ok(case) => saved.push(case),
            Err(fault) => faults.push(fault),
        }
    }
    let present = saved.iter().filter(|(how, _)| *how == Saved::Present).count();
    let added = report::count(saved.len() - present, "case");
    console::print(&format!("added {added}, skipped {present} identical\n"))?;
    Ok(saved)
}

fn add_one(root: &Path, problem: &Problem, arguments: &Arguments) -> Result<(Saved, Case)> {
    arguments.name.as_deref().map(check_name).transpose()?;
    let name = arguments.name.as_deref().map_or(Name::Any, Name::Exactly);
    let stdin = Path::new("-");
    let input_path = arguments.input.as_deref().unwrap_or(stdin);
    let answer_path = arguments.answer.as_deref();
    ensure!(
        input_path != stdin || answer_path != Some(stdin),
        "stdin cannot hold both the input and the answer; give one as a file"
    );
    let mut answer = answer_path.map(files::read_text).transpose()?;
    let input = if input_path == stdin && io::stdin().is_terminal() {
        // Before the user has pasted anything in vain.
        CaseStore::open(&mut Editor::open(root)?, &problem.name)?.free(name)?;
        let input = paste(&format!("Paste the input, then Enter and {END_OF_INPUT}:"))?;
        if answer.is_none() && !input.is_empty() {
            let pasted = paste(&format!(
                "Paste the answer, then Enter and {END_OF_INPUT} (that alone for none):"
            ))?;
            answer = Some(pasted).filter(|pasted| !pasted.is_empty());
        }
        input
    } else {
        files::read_text(input_path)?
    };
    ensure!(
        !input.is_empty() || input_path != stdin,
        "no input came on stdin, so nothing was added; pipe or paste one, or use --input FILE"
    );

    if let Some(validator) = validator(root, problem)? {
        validator.validate(&input).context("nothing was added")?;
    }
    let mut editor = Editor::open(root)?;
    let mut store = CaseStore::open(&mut editor, &problem.name)?;
    let twin = store.find(&input, |_| true).map(|case| case.input.clone());
    let (how, case) = store.save(name, &input, answer.as_deref())?;
    console::print(&match how {
        Saved::New => {
            if let Some(twin) = twin {
                console::warning(format!("{twin} has the same input with another answer"));
            }
            let files: Vec<String> = case.files().map(ToString::to_string).collect();
            format!("added {}\n", files.join(" and "))
        }
        Saved::Answered => {
            format!("{} has this input; added the answer as {}\n", case.input, case.sibling("out"))
        }
        Saved::Present => format!("skipped: identical to {}\n", case.input),
    })?;
    Ok((how, case))
}

/// Storing a case needs no compiler unless there is a validator.
fn validator(root: &Path, problem: &Problem) -> Result<Option<Validator>> {
    if helpers::find(problem, Role::Validate)?.is_none() {
        return Ok(None);
    }
    let validator = Validator::find(&toolbox(root)?, problem)?;
    validator.iter().try_for_each(|validator| validator.0.compile().map(drop))?;
    Ok(validator)
}

fn check_name(name: &str) -> Result<()> {
    let most = store::MAX_NAME_BYTES;
    ensure!(
        !name.is_empty() && name.len() <= most && !name.contains(names::is_barred),
        "{name:?} cannot name a case; use up to {most} bytes and no slashes or :*?\"<>| (a file goes after --input)"
    );
    ensure!(
        !name.to_lowercase().ends_with(".in"),
        "{name:?} looks like a file, not a case's name; use --input {name}"
    );
    Ok(())
}

fn paste(prompt: &str) -> Result<Vec<u8>> {
    console::aside(&format!("{prompt}\n"));
    let pasted =
        files::read_capped(io::stdin(), 0).map_err(|kind| files::Error::new("the paste", kind))?;
    ensure!(
        pasted.split(|&byte| byte == b'\n').all(|line| line.len() < TERMINAL_LINE_BYTES),
        "the terminal cut a pasted line at {TERMINAL_LINE_BYTES} bytes, so nothing was added; use a file or a pipe"
    );
    let pasted = files::decode(pasted).map_err(|kind| files::Error::new("the paste", kind))?;
    Ok(if pasted.trim_ascii().is_empty() { Vec::new() } else { pasted })
}
