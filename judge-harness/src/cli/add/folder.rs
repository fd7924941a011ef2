//! Stores every case in a folder, for `judge add --from`.

use super::Added;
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

const MAX_SKIPPED_FILES_LISTED: usize = 5;

/// If one case cannot be stored, the other cases are still stored.
pub fn store(root: &Path, problem: &Problem, folder: &Path) -> Result<Added> {
    require_folder(folder)?;
    let found = pairs::find(folder, &problem.name)?;
    ensure!(
        !found.cases.is_empty(),
        "{} contains no cases; name each input and its answer in one of these ways: X.in with \
         X.out, X.in with X.ans, 01 with 01.a, in/X with out/X, inputX.txt with outputX.txt",
        folder.display()
    );
    report_unused_files(&found);

    let validator = Validator::compile(root, problem)?;
    let mut locked = LockedWorkspace::open(root)?;
    let mut case_store = locked.case_store(problem)?;

    let mut stored = Added::default();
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
    let mut line = format!("added {added}");
    if identical > 0 {
        line += &format!(", skipped {identical} identical");
    }
    console::print(&format!("{line}\n"))?;
    Ok(stored)
}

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
