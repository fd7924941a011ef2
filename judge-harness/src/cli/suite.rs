//! The workspace as named tests, for `tests/cases.rs`.

use crate::cases::{Case, snapshot};
use crate::judge::record::{RecordPolicy, may_record};
use crate::judge::{Answer, Judge, JudgedCase, Subject, compare, locate};
use crate::language::Toolbox;
use crate::model::SnapshotState;
use crate::report::table;
use crate::roles::Build;
use crate::workspace::{Selected, Selection, Workspace};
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

/// A test for each case of the current workspace, and a failing one for each error in it.
pub fn tests(judge_binary: &Path) -> Vec<Test> {
    discover(judge_binary).unwrap_or_else(|error| vec![failing(0, format!("{error:#}"))])
}

fn failing(index: usize, message: String) -> Test {
    Test {
        name: format!("workspace::error_{}", index + 1),
        run: Box::new(|| Err(message)),
    }
}

fn discover(judge_binary: &Path) -> Result<Vec<Test>> {
    let workspace = Workspace::find()?;
    let selection = Selection::new(&workspace, &[])?;
    let toolbox = Toolbox::open(&workspace.root, judge_binary.to_owned(), |_| ())?;
    let errors = selection.errors.into_iter().enumerate();
    let mut tests: Vec<Test> = errors.map(|(index, it)| failing(index, it)).collect();
    for Selected { problem, cases, .. } in selection.problems {
        let toolbox = Arc::clone(&toolbox);
        let build = move || {
            Judge::new(&toolbox, &problem)
                .map(Arc::new)
                .map_err(|error| format!("{error:#}"))
        };
        // Compiled by the first test that needs it, since a filter may skip them all.
        let judge = Arc::new(LazyLock::new(build));
        for case in cases {
            let (judge, name) = (Arc::clone(&judge), case.id.clone());
            let run = move || Ok(decide(LazyLock::force(&judge).clone()?, case));
            tests.push(Test {
                name,
                run: Box::new(run),
            });
        }
    }
    Ok(tests)
}

fn decide(judge: Arc<Judge>, case: Case) -> Conclusion {
    let mut evaluation = judge.case(&case, Build::Checked);
    // A `.out` alone passes, and insta would fail it for the missing snapshot.
    let wanted = evaluation.snapshot == SnapshotState::Agrees
        || !evaluation.outcome.passed()
            && may_record(
                &judge,
                &case,
                &mut evaluation,
                RecordPolicy::MissingAndChanged,
            )
            .is_some();
    locate::locate(
        judge.trial(Subject::Case(&case), Build::Checked),
        &mut evaluation.outcome,
    );
    let judged = JudgedCase {
        judge: Arc::clone(&judge),
        case: case.clone(),
        outcome: evaluation.outcome.clone(),
    };
    let failure = (!judged.outcome.passed()).then(|| {
        let text = table::details(&judged, &table::rerun_by_test);
        anstream::adapter::strip_str(text.trim_start()).to_string()
    });
    let for_insta = (wanted && insta_can_open(&case)).then(|| Candidate {
        folder: case.input.0.with_file_name(""),
        name: case.id.clone(),
        description: snapshot::description(&snapshot::digest(&case).unwrap_or_default()),
        text: snapshot::body(&evaluation.output, &judge.problem.comparison()).into_owned(),
        agrees_with: Arc::new(move |text| {
            let check = |recorded: Vec<u8>| {
                let trial = judge.trial(Subject::Case(&case), Build::Checked);
                let answer = Answer::Known {
                    text: &recorded,
                    origin: "the snapshot",
                };
                compare::with_answer(trial, answer, &evaluation.output).ok()
            };
            let is_current = evaluation.snapshot != SnapshotState::Outdated;
            is_current
                && snapshot::output_of(text)
                    .and_then(check)
                    .is_some_and(|outcome| outcome.passed())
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
