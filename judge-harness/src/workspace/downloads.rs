//! Finds cases that another tool, such as `oj`, has downloaded into a problem's own folder. `judge`
//! runs only the cases in `cases/`, so a solution could pass although it fails a downloaded case.
//! Such a case is therefore reported as an error until it is in `cases/` too.

use super::paths::path_between;
use super::root::current_folder;
use crate::cases::{Case, pairs};
use crate::model::Problem;
use crate::text::fingerprint;
use crate::{files, hint, os, text};
use anyhow::{Result, bail};
use std::collections::HashMap;

const FOLDERS: [&str; 3] = ["test", "tests", "cases"];

/// Fails if the problem's folder has a downloaded case that is missing from `cases`.
pub fn check_all_are_added(problem: &Problem, cases: &[Case]) -> Result<()> {
    // The samples of an interactive problem are dialogues, which cannot be cases.
    if problem.settings.interactive == Some(true) {
        return Ok(());
    }

    for name in FOLDERS {
        let folder = problem.folder.join(name);
        if !folder.is_dir() {
            continue;
        }

        let mut has_answer_by_input = HashMap::new();
        for case in cases {
            if let Ok(input) = case.input.read() {
                let has_answer = has_answer_by_input.entry(fingerprint(&input)).or_default();
                *has_answer |= !case.answers.is_empty();
            }
        }

        // The answers are not compared, because the user may have corrected the answer in `cases/`.
        let mut missing = pairs::find(&folder, &problem.name)?.cases;
        missing.retain(|found| {
            let input = files::read_text(&found.input).ok();
            match input.and_then(|input| has_answer_by_input.get(&fingerprint(&input))) {
                Some(true) => false,
                Some(false) => found.answer.is_some(),
                None => true,
            }
        });

        if let Some(first) = missing.first() {
            let from_here = path_between(&current_folder()?, &folder);
            bail!(
                "{}{} is not judged, because it is not in cases/; run {}, or move it out of the \
                 problem's folder",
                os::relative(&first.input, &problem.shared.root),
                text::and_the_rest(missing.len()),
                hint::quoted(&["add", &problem.name, "--from", &from_here])
            );
        }
    }
    Ok(())
}
