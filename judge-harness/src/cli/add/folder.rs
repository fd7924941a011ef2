//! Stores every case in a folder, for `judge add --from`.

use super::archive;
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

/// How many of the skipped files are listed by name.
const MAX_SKIPPED_FILES_LISTED: usize = 5;

#[derive(Default)]
pub struct Stored {
    /// The folder's cases as they now are in `cases/`, including those that were there already.
    pub cases: Vec<Case>,
    /// A message for each case that could not be stored.
    pub errors: Vec<String>,
}

/// Stores the folder's cases, and prints how many were new. A case that cannot be stored does not
/// stop the other cases.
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

/// Pairs the folder's inputs with their answers. A folder without any case is an error.
fn find_cases(problem: &Problem, folder: &Path) -> Result<Found> {
    require_folder(folder)?;

    let path = folder.display();
    let found = pairs::find(folder, &problem.name)?;
    ensure!(
        !found.cases.is_empty(),
        "{path} holds no cases; they are X.in with X.out or X.ans, 01 with 01.a, \
         or in/X with out/X"
    );
    Ok(found)
}

/// Fails unless `folder`, the argument of `--from`, is a folder. The error says what it is instead.
fn require_folder(folder: &Path) -> Result<()> {
    let path = folder.display();
    match fs::metadata(folder) {
        Ok(metadata) if metadata.is_dir() => Ok(()),
        Ok(_) => {
            archive::refuse(folder)?;
            bail!("{path} is not a folder; to add one input file, use --input")
        }
        Err(error) if error.kind() == ErrorKind::NotFound => {
            bail!("the folder {path} does not exist; check the path after --from")
        }
        Err(error) => Err(files::read_error(folder)(error)),
    }
}

/// Tells the user about the files in the folder that belong to no case.
fn report_unused_files(found: &Found) {
    for orphan in &found.orphans {
        console::warning(format!(
            "{} is left out: no input is waiting for this answer",
            orphan.display()
        ));
    }

    if !found.others.is_empty() {
        let count = text::count(found.others.len(), "file");
        let list = list_first_files(&found.others);
        console::note(format!("skipped {count} of no known form: {list}"));
    }
}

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
