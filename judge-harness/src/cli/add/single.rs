//! Stores one case for `judge add`, from files, a pipe or a paste into the terminal.

use super::Arguments;
use super::validator::Validator;
use crate::cases::Case;
use crate::cases::store::{MAX_NAME_BYTES, Name, Saved};
use crate::cli::console;
use crate::cli::keyboard::{self, Stdin};
use crate::files;
use crate::model::Problem;
use crate::text::{self, names};
use crate::workspace::LockedWorkspace;
use anyhow::{Context, Result, ensure};
use std::io::{self, IsTerminal};
use std::path::Path;

struct InputAndAnswer {
    input: Vec<u8>,
    answer: Option<Vec<u8>>,
}

pub fn store(root: &Path, problem: &Problem, arguments: &Arguments) -> Result<(Saved, Case)> {
    let name = match &arguments.name {
        Some(name) => {
            check_name(name)?;
            Name::Exactly(name)
        }
        None => Name::Any,
    };
    let texts = read_input_and_answer(root, problem, name, arguments)?;

    Validator::compile(root, problem)?
        .check(&texts.input)
        .context("nothing was added")?;

    save_and_report(root, problem, name, &texts)
}

/// A name that ends in `.in` is refused, because the user probably forgot `--input` before it.
fn check_name(name: &str) -> Result<()> {
    ensure!(
        !name.is_empty()
            && name.len() <= MAX_NAME_BYTES
            && !name.contains(names::is_forbidden_in_file_name),
        "{name:?} is not a valid name for a case. If you meant a file, write --input before its \
         path. A name must be 1 to {MAX_NAME_BYTES} bytes long, with no slashes and none of \
         :*?\"<>|"
    );
    ensure!(
        !name.to_lowercase().ends_with(".in"),
        "{name:?} looks like a file, not a case's name; use --input {name}"
    );
    Ok(())
}

fn read_input_and_answer(
    root: &Path,
    problem: &Problem,
    name: Name,
    arguments: &Arguments,
) -> Result<InputAndAnswer> {
    let stdin = Path::new("-");
    let input_file = arguments.input.as_deref().unwrap_or(stdin);
    let input_is_stdin = input_file == stdin;
    let answer_file = arguments.answer.as_deref();
    let answer_is_stdin = answer_file == Some(stdin);
    ensure!(
        !(input_is_stdin && answer_is_stdin),
        "the input and the answer cannot both come from stdin; give one as a file"
    );

    let answer = answer_file.map(keyboard::read_file_or_stdin).transpose()?;
    let texts = if input_is_stdin && io::stdin().is_terminal() {
        // Check the name before asking for the input. Otherwise the user would paste the input, and
        // only then learn that a case with this name exists.
        LockedWorkspace::open(root)?
            .case_store(problem)?
            .free_name(name)?;
        ask_for_input_and_answer(answer)?
    } else {
        let input = keyboard::read_file_or_stdin(input_file)?;
        InputAndAnswer { input, answer }
    };

    ensure!(
        !(input_is_stdin && texts.input.is_empty()),
        "no input came on stdin, so nothing was added; pipe or paste one, or use --input FILE"
    );
    Ok(texts)
}

fn ask_for_input_and_answer(mut answer: Option<Vec<u8>>) -> Result<InputAndAnswer> {
    let (mut stdin, _terminal) = keyboard::open()?;
    let input = ask_for_paste(&mut stdin, "Paste the input, then press Enter and Ctrl-D:")?;

    if answer.is_none() && !input.is_empty() {
        let prompt = "Paste the answer, then press Enter and Ctrl-D (paste nothing to skip):";
        let pasted = ask_for_paste(&mut stdin, prompt)?;
        if !pasted.is_empty() {
            answer = Some(pasted);
        }
    }
    Ok(InputAndAnswer { input, answer })
}

/// A paste of only whitespace counts as empty.
fn ask_for_paste(stdin: &mut Stdin, prompt: &str) -> Result<Vec<u8>> {
    console::eprint(&format!("{prompt}\n"));
    let pasted = files::read_capped(stdin).context("the pasted text")?;

    let decoded = text::decode(pasted).context("the pasted text")?;
    if decoded.trim_ascii().is_empty() {
        return Ok(Vec::new());
    }
    Ok(decoded)
}

fn save_and_report(
    root: &Path,
    problem: &Problem,
    name: Name,
    texts: &InputAndAnswer,
) -> Result<(Saved, Case)> {
    let mut locked = LockedWorkspace::open(root)?;
    let mut case_store = locked.case_store(problem)?;
    let file_with_same_input = case_store
        .find(&texts.input, |_| true)
        .map(|case| case.input.clone());
    let (saved, case) = case_store.save(name, &texts.input, texts.answer.as_deref())?;

    if saved == Saved::New
        && let Some(file) = file_with_same_input
    {
        console::warning(format!(
            "{file} has the same input, but a different answer; check which answer is right"
        ));
    }
    console::print(&describe_saved(saved, &case))?;
    Ok((saved, case))
}

fn describe_saved(saved: Saved, case: &Case) -> String {
    match saved {
        Saved::New => {
            let files: Vec<String> = case.files().map(ToString::to_string).collect();
            format!("added {}\n", files.join(" and "))
        }
        Saved::Answered => format!(
            "{} already has this input; added the answer as {}\n",
            case.input,
            case.sibling("out")
        ),
        Saved::Present => format!("skipped: identical to {}\n", case.input),
    }
}
