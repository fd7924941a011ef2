//! The workspace as named tests, for `tests/cases.rs`.

use crate::case::Case;
use crate::engine::Engine;
use crate::judge::{Judge, Opinion, Standing};
use crate::selection::Selection;
use crate::workspace::Workspace;
use crate::{report, snapshot};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub struct Test {
    pub name: String,
    pub run: Box<dyn FnOnce() -> Result<Verdict, String> + Send>,
}

pub struct Verdict {
    /// The report of a case that did not pass.
    pub failure: Option<String>,
    /// Present only if nothing but the snapshot can be wrong with the output.
    pub for_insta: Option<Candidate>,
}

pub struct Candidate {
    pub folder: PathBuf,
    pub name: String,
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
    let engine = Engine::with_binary(&workspace.root, judge_binary.to_owned())?;
    let faults = selection.faults.into_iter().enumerate();
    let mut tests: Vec<Test> = faults.map(|(index, message)| fault(index, message)).collect();
    for (problem, cases) in selection.problems {
        let (engine, problem) = (Arc::clone(&engine), problem.clone());
        let build = move || {
            Judge::new(&engine, &problem).map(Arc::new).map_err(|error| format!("{error:#}"))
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

fn decide(judge: Arc<Judge>, case: Case) -> Verdict {
    let mut judged = judge.case(&case);
    let passed = judged.outcome.finding.passed();
    let wanted = match judged.standing {
        Standing::Unfit => false,
        // A `.out` alone passes, and insta would fail it for the missing snapshot.
        Standing::Missing if passed => false,
        Standing::Agrees => true,
        Standing::Missing | Standing::Differs => match judge.second_opinion(&case, &judged) {
            Opinion::Objection(objection) => {
                judged.outcome.finding.advice = Some(objection.message);
                false
            }
            _ => true,
        },
    };
    let outcome = &judged.outcome;
    let failure = (!passed).then(|| {
        let text =
            report::failure(&outcome.id, &outcome.finding, Some(&report::rerun_by_test(outcome)));
        anstream::adapter::strip_str(text.trim_start()).to_string()
    });
    let for_insta = (wanted && insta_can_open(&case)).then(|| Candidate {
        folder: case.input.0.with_file_name(""),
        name: case.id.clone(),
        text: snapshot::body(&judged.output, &judge.problem.comparison).into_owned(),
        agrees_with: Arc::new(move |text| {
            let check = |recorded: Vec<u8>| {
                judge.against_stored(&case, &case.sibling("snap"), &recorded, &judged.output).ok()
            };
            snapshot::output_of(text).and_then(check).is_some_and(|finding| finding.passed())
        }),
    });
    Verdict { failure, for_insta }
}

/// insta misses a `.SNAP` or a name with a backslash, and misreads a file with a BOM.
fn insta_can_open(case: &Case) -> bool {
    let path = case.sibling("snap");
    let is_plain =
        |file| file == &path && fs::read(&path.0).is_ok_and(|bytes| bytes.starts_with(b"---"));
    !case.id.contains(['\\', char::REPLACEMENT_CHARACTER])
        && case.snapshot.as_ref().is_none_or(is_plain)
}
