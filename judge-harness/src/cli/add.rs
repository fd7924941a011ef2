//! `judge add`.

use super::test::TestOptions;
use super::{Status, console, one_problem, toolbox};
use crate::cases::store::{self, Name, Saved};
use crate::cases::{Case, pairs};
use crate::files;
use crate::judge::record::{RecordPolicy, record};
use crate::judge::{self, Batch, Judge, batch};
use crate::model::{Problem, Role};
use crate::os::{END_OF_INPUT, TERMINAL_LINE_BYTES};
use crate::roles::{self, Helper};
use crate::text::{self, names};
use crate::workspace::helpers::Helpers;
use crate::workspace::{LockedWorkspace, Selection, Target, Workspace};
use anyhow::{Context, Result, bail, ensure};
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
    let (root, problem) = (
        &workspace.root,
        &one_problem(&workspace, arguments.problem.as_ref())?,
    );
    let mut errors = Vec::new();
    let saved = match &arguments.from {
        Some(folder) => add_folder(root, problem, folder, &mut errors)?,
        None => vec![add_one(root, problem, arguments)?],
    };
    let workspace = Workspace::load(root)?;
    let cases: Vec<&Case> = saved.iter().map(|(_, case)| case).collect();
    let member = workspace.member(&problem.name)?;
    let mut selection = Selection::of(&workspace, &[Target::Cases(member, cases)]);
    selection.errors.extend(errors);
    selection
        .problems
        .iter_mut()
        .for_each(|it| it.problem.solution = problem.solution.clone());
    // A folder's cases may be there from a run that was killed before their snapshots.
    let step = |judge: &Judge, case: &Case| match (&arguments.from, &saved[..]) {
        (Some(_), _) => record(judge, case, RecordPolicy::CheckableAndSmall),
        (None, [(Saved::Present, _)]) => batch::judge_only(judge, case),
        (None, _) => record(judge, case, RecordPolicy::Checkable),
    };
    TestOptions::default().print(Batch::run(
        &toolbox(root)?,
        selection,
        &step,
        console::progress,
    ))
}

/// A file that cannot be added joins `errors`, and the others still arrive.
fn add_folder(
    root: &Path,
    problem: &Problem,
    folder: &Path,
    errors: &mut Vec<String>,
) -> Result<Vec<(Saved, Case)>> {
    let shown = folder.display();
    ensure!(
        folder.is_dir(),
        "{shown} is not a folder; for one file, use --input"
    );
    let found = pairs::find(folder, &problem.name)?;
    ensure!(
        !found.cases.is_empty(),
        "{shown} holds no cases; they are X.in with X.out or X.ans, 01 with 01.a, or in/X with out/X"
    );
    for orphan in &found.orphans {
        let orphan = orphan.display();
        console::warning(format!(
            "{orphan} is left out: no input is waiting for this answer"
        ));
    }
    if !found.others.is_empty() {
        let names: Vec<String> = found
            .others
            .iter()
            .take(5)
            .map(|path| path.display().to_string())
            .collect();
        let more = if found.others.len() > names.len() {
            ", …"
        } else {
            ""
        };
        let files = text::count(found.others.len(), "file");
        console::note(format!(
            "skipped {files} of no known form: {}{more}",
            names.join(", ")
        ));
    }
    let validator = validator(root, problem)?;
    let mut locked = LockedWorkspace::open(root)?;
    let mut store = locked.case_store(problem)?;
    let mut saved = Vec::new();
    for pair in &found.cases {
        let mut add = || {
            let answer = pair.answer.as_deref().map(files::read_text).transpose()?;
            let input = files::read_text(&pair.input)?;
            validate(&validator, &input)
                .with_context(|| format!("{} was not added", pair.input.display()))?;
            store.save(Name::Like(&pair.name), &input, answer.as_deref())
        };
        match add() {
            Ok(case) => saved.push(case),
            Err(error) => errors.push(format!("{error:#}")),
        }
    }
    let present = saved
        .iter()
        .filter(|(how, _)| *how == Saved::Present)
        .count();
    let added = text::count(saved.len() - present, "case");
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
        LockedWorkspace::open(root)?
            .case_store(problem)?
            .free(name)?;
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

    validate(&validator(root, problem)?, &input).context("nothing was added")?;
    let mut locked = LockedWorkspace::open(root)?;
    let mut store = locked.case_store(problem)?;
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
            format!(
                "{} has this input; added the answer as {}\n",
                case.input,
                case.sibling("out")
            )
        }
        Saved::Present => format!("skipped: identical to {}\n", case.input),
    })?;
    Ok((how, case))
}

/// Storing a case needs no compiler unless there is a validator.
fn validator(root: &Path, problem: &Problem) -> Result<Option<Helper>> {
    if Helpers::of(problem).find(Role::Validate)?.is_none() {
        return Ok(None);
    }
    let validator = judge::find_helper(&toolbox(root)?, problem, Role::Validate)?;
    validator
        .iter()
        .try_for_each(|validator| validator.compile().map(drop))?;
    Ok(validator)
}

fn validate(validator: &Option<Helper>, input: &[u8]) -> Result<()> {
    if let Some(validator) = validator
        && let Some(objection) = roles::validate(validator, input)?
    {
        bail!(objection);
    }
    Ok(())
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
    let pasted = files::read_capped(io::stdin(), 0).context("the paste")?;
    ensure!(
        pasted
            .split(|&byte| byte == b'\n')
            .all(|line| line.len() < TERMINAL_LINE_BYTES),
        "the terminal cut a pasted line at {TERMINAL_LINE_BYTES} bytes, so nothing was added; use a file or a pipe"
    );
    let pasted = text::decode(pasted).context("the paste")?;
    Ok(if pasted.trim_ascii().is_empty() {
        Vec::new()
    } else {
        pasted
    })
}
