//! The workspace as named tests, for `tests/cases.rs`.

use crate::judge::{Consent, Judge, Recording, SnapshotState};
use crate::language::Toolbox;
use crate::model::Case;
use crate::report::{outcome, table};
use crate::roles::Build;
use crate::workspace::cases::snapshot;
use crate::workspace::{Selection, Workspace};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub struct Test {
    pub name: String,
    pub run: Box<dyn FnOnce() -> Result<Conclusion, String> + Send>,
}

pub struct Conclusion {
    /// The report of a case that did not pass.
    pub failure: Option<String>,
    /// Present only if nothing but the snapshot can be wrong with the output.
    pub for_insta: Option<Candidate>,
}

pub struct Candidate {
    pub folder: PathBuf,
    pub name: String,
    /// Ties the snapshot to its case.
    pub description: String,
    pub text: String,
    /// Whether the output passes against a snapshot with this text.
    pub agrees_with: Arc<dyn Fn(String) -> bool + Send + Sync>,
}

/// A test for each case of the current workspace, and a failing one for each fault in it.
pub fn tests(judge_binary: &Path) -> Vec<Test> {
    discover(judge_binary).unwrap_or_else(|error| vec![fault(0, format!("{error:#}"))])
}

fn fault(index: usize, message: String) -> Test {
    Test { name: format!("workspace::error_{}", index + 1), run: Box::new(|| Err(message)) }
}

fn discover(judge_binary: &Path) -> Result<Vec<Test>> {
    let workspace = Workspace::find()?;
    let selection = Selection::new(&workspace, &[])?;
    let toolbox = Toolbox::open(&workspace.root, judge_binary.to_owned(), |_| ())?;
    let faults = selection.faults.into_iter().enumerate();
    let mut tests: Vec<Test> = faults.map(|(index, it)| fault(index, it.to_string())).collect();
    for (problem, cases) in selection.problems {
        let (toolbox, problem) = (Arc::clone(&toolbox), problem.clone());
        let build = move || {
            Judge::new(&toolbox, &problem).map(Arc::new).map_err(|error| format!("{error:#}"))
        };
        // Compiled by the first test that needs it, since a filter may skip them all.
        let judge = Arc::new(LazyLock::new(build));
        for case in cases.into_iter().cloned() {
            let (judge, name) = (Arc::clone(&judge), case.id.clone());
            let run = move || Ok(decide(LazyLock::force(&judge).clone()?, case));
            tests.push(Test { name, run: Box::new(run) });
        }
    }
    Ok(tests)
}

fn decide(judge: Arc<Judge>, case: Case) -> Conclusion {
    let evaluation = judge.case(&case, Build::Checked);
    let mut outcome = evaluation.outcome.clone();
    let wanted = match evaluation.snapshot {
        SnapshotState::Agrees => true,
        // A `.out` alone passes, and insta would fail it for the missing snapshot.
        _ if outcome.passed() => false,
        _ => match judge.recording(&case, &evaluation, Consent::MissingAndChanged) {
            Recording::Allowed(_) => true,
            Recording::NotWanted | Recording::TooLarge => false,
            Recording::Refused(objection) => {
                outcome = objection;
                false
            }
        },
    };
    let judged = judge.label(&case, outcome);
    let failure = (!judged.outcome.passed()).then(|| {
        let rerun = table::rerun_by_test(&judged);
        let text = outcome::in_full(table::about(&judged), &judged.outcome, Some(&rerun));
        anstream::adapter::strip_str(text.trim_start()).to_string()
    });
    let for_insta = (wanted && insta_can_open(&case)).then(|| Candidate {
        folder: case.input.0.with_file_name(""),
        name: case.id.clone(),
        description: snapshot::description(&snapshot::digest(&case).unwrap_or_default()),
        text: snapshot::body(&evaluation.output, &judge.problem.comparison()).into_owned(),
        agrees_with: Arc::new(move |text| {
            let check = |recorded: Vec<u8>| {
                judge.against_file(&case, &case.sibling("snap"), &recorded, &evaluation.output).ok()
            };
            let is_current = evaluation.snapshot != SnapshotState::Outdated;
            is_current
                && snapshot::output_of(text).and_then(check).is_some_and(|outcome| outcome.passed())
        }),
    });
    Conclusion { failure, for_insta }
}

/// insta misses a `.SNAP` or a name with a backslash, and misreads a file with a BOM.
fn insta_can_open(case: &Case) -> bool {
    let path = case.sibling("snap");
    let is_plain =
        |file| file == &path && fs::read(&path.0).is_ok_and(|bytes| bytes.starts_with(b"---"));
    !case.id.contains(['\\', char::REPLACEMENT_CHARACTER])
        && case.snapshot.as_ref().is_none_or(is_plain)
}
