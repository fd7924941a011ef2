//! Stores every case in a folder, for `judge add --from`.

use super::validator::Validator;
use crate::cases::Case;
use crate::cases::pairs::{self, Found, FoundCase};
use crate::cases::store::{CaseStore, Name, Saved};
use crate::cli::console;
use crate::model::Problem;
use crate::workspace::LockedWorkspace;
use crate::{files, text};
use anyhow::{Context, Result, bail, ensure};
use std::fs;
use std::io::ErrorKind;
use std::path::{Path, PathBuf};

/// The maximum number of file names in the note about skipped files.
const MAX_SKIPPED_FILES_LISTED: usize = 5;

/// The result of storing a folder of cases.
#[derive(Default)]
pub struct Stored {
    /// Every case from the folder, with the paths of its files in `cases/`. The list includes the
    /// cases that were already in `cases/`.
    pub cases: Vec<Case>,
    /// A message for each case that could not be stored.
    pub errors: Vec<String>,
}

/// Copies the cases from `folder` into `cases/`, and prints how many were new. If one case cannot
/// be stored, the other cases are still stored.
pub fn store(root: &Path, problem: &Problem, folder: &Path) -> Result<Stored> {
    let found = find_cases(problem, folder)?;
    report_unused_files(&found);

    let validator = Validator::compile(root, problem)?;
    let mut locked = LockedWorkspace::open(root)?;
    let mut case_store = locked.case_store(problem)?;

    let mut stored = Stored::default();
    let mut identical = 0;
    for found_case in &found.cases {
        match store_case(&mut case_store, &validator, found_case) {
            Ok((saved, case)) => {
                if saved == Saved::Present {
                    identical += 1;
                }
                stored.cases.push(case);
            }
            Err(error) => stored.errors.push(format!("{error:#}")),
        }
    }

    let added = text::count(stored.cases.len() - identical, "case");
    console::print(&format!("added {added}, skipped {identical} identical\n"))?;
    Ok(stored)
}

/// Finds the input files in `folder`, and the answer file of each. Fails if there is no input.
fn find_cases(problem: &Problem, folder: &Path) -> Result<Found> {
    require_folder(folder)?;

    let path = folder.display();
    let found = pairs::find(folder, &problem.name)?;
    ensure!(
        !found.cases.is_empty(),
        "{path} contains no cases; name each input and its answer in one of these ways: X.in with \
         X.out, X.in with X.ans, 01 with 01.a, in/X with out/X, inputX.txt with outputX.txt"
    );
    Ok(found)
}

/// Fails unless `folder`, the argument of `--from`, is a folder. The error says what it is instead.
fn require_folder(folder: &Path) -> Result<()> {
    let path = folder.display();
    match fs::metadata(folder) {
        Ok(metadata) if metadata.is_dir() => Ok(()),
        Ok(_) => bail!(
            "{path} is not a folder. If it is an archive, unpack it first. To add one input file, \
             use --input"
        ),
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("the folder {path} does not exist; check the path after --from")
        }
        Err(error) => Err(files::read_error(folder)(error)),
    }
}

/// Prints a warning for each answer file that has no input file, and one note about the files that
/// are neither inputs nor answers.
fn report_unused_files(found: &Found) {
    for answer in &found.answers_without_input {
        console::warning(format!(
            "{} was not added, because no input file matches this answer file",
            answer.display()
        ));
    }

    if !found.others.is_empty() {
        let count = text::count(found.others.len(), "file");
        let list = list_first_files(&found.others);
        console::note(format!(
            "skipped {count} that `add` could not match to a case: {list}"
        ));
    }
}

/// Joins the first few paths with commas, and adds "…" if there are more.
fn list_first_files(paths: &[PathBuf]) -> String {
    let mut entries: Vec<String> = paths
        .iter()
        .take(MAX_SKIPPED_FILES_LISTED)
        .map(|path| path.display().to_string())
        .collect();
    if paths.len() > MAX_SKIPPED_FILES_LISTED {
        entries.push("…".to_owned());
    }
    entries.join(", ")
}

/// Reads the files of one case, checks the input with the validator, and saves the case.
fn store_case(
    case_store: &mut CaseStore,
    validator: &Validator,
    found: &FoundCase,
) -> Result<(Saved, Case)> {
    let answer = found.answer.as_deref().map(files::read_text).transpose()?;
    let input = files::read_text(&found.input)?;

    validator
        .check(&input)
        .with_context(|| format!("{} was not added", found.input.display()))?;

    case_store.save(Name::Like(&found.name), &input, answer.as_deref())
}
