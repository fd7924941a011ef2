//! Turns the workspace's cases into named tests, which `tests/cases.rs` runs under `cargo test`.

use crate::cases::{Case, snapshot};
use crate::judge::record::{self, RecordDecision, RecordPolicy};
use crate::judge::{Answer, Judge, JudgedCase, Subject, compare, locate};
use crate::language::Toolbox;
use crate::model::{Evaluation, SnapshotState};
use crate::report::table;
use crate::roles::Build;
use crate::workspace::{Selected, Selection, Workspace};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

/// The first bytes of a snapshot file, as insta expects them.
const SNAPSHOT_START: &[u8] = b"---";

/// One entry in the list of `cargo test`.
pub struct Test {
    pub name: String,
    /// Judges the test's case. The error is a message that tells why nothing could be judged.
    pub run: Box<dyn FnOnce() -> Result<Conclusion, String> + Send>,
}

/// The harness's verdict on a case, and what insta should be given.
pub struct Conclusion {
    /// The report on the case, if the case did not pass.
    pub failure: Option<String>,
    /// The output for insta. It is present only if the snapshot is the one thing that can still
    /// speak against the output.
    pub for_insta: Option<Candidate>,
}

/// An output that insta may compare with its snapshot, or offer to the user as a new snapshot.
pub struct Candidate {
    /// The folder of the snapshot file.
    pub folder: PathBuf,
    /// The name of the snapshot file, without its extension.
    pub name: String,
    /// The description in the snapshot's header, which ties the snapshot to its case's content.
    pub description: String,
    /// The output, in the form in which a snapshot stores it.
    pub text: String,
    /// Tells whether the output passes against a snapshot that holds the given text.
    pub agrees_with: Arc<dyn Fn(String) -> bool + Send + Sync>,
}

/// Makes a test for each case of the current workspace, and a failing test for each error in the
/// workspace.
pub fn tests(judge_binary: &Path) -> Vec<Test> {
    match discover_tests(judge_binary) {
        Ok(tests) => tests,
        Err(error) => vec![failing_test(0, format!("{error:#}"))],
    }
}

fn discover_tests(judge_binary: &Path) -> Result<Vec<Test>> {
    let workspace = Workspace::find()?;
    let selection = Selection::new(&workspace, &[])?;
    let toolbox = Toolbox::open(&workspace.root, judge_binary.to_owned(), |_| ())?;

    let mut tests = Vec::new();
    for (index, message) in selection.errors.into_iter().enumerate() {
        tests.push(failing_test(index, message));
    }
    for selected in selection.problems {
        tests.extend(tests_of_problem(Arc::clone(&toolbox), selected));
    }
    Ok(tests)
}

fn failing_test(index: usize, message: String) -> Test {
    Test {
        name: format!("workspace::error_{}", index + 1),
        run: Box::new(|| Err(message)),
    }
}

/// Makes a test for each case of a problem. The tests share one judge. The first test that runs
/// makes that judge, because a filter may skip all of the problem's tests.
fn tests_of_problem(toolbox: Arc<Toolbox>, selected: Selected) -> Vec<Test> {
    let Selected { problem, cases, .. } = selected;
    let shared_judge = Arc::new(LazyLock::new(move || {
        Judge::new(&toolbox, &problem)
            .map(Arc::new)
            .map_err(|error| format!("{error:#}"))
    }));

    let mut tests = Vec::new();
    for case in cases {
        let shared_judge = Arc::clone(&shared_judge);
        tests.push(Test {
            name: case.id.clone(),
            run: Box::new(move || {
                let judge = LazyLock::force(&shared_judge).clone()?;
                Ok(judge_case(judge, case))
            }),
        });
    }
    tests
}

fn judge_case(judge: Arc<Judge>, case: Case) -> Conclusion {
    let mut evaluation = judge.judge_case(&case, Build::Checked);

    let is_for_insta = if evaluation.snapshot == SnapshotState::Agrees {
        true
    } else if evaluation.outcome.passed() {
        // An answer file alone passes the case, but insta would fail it for the missing snapshot.
        false
    } else {
        match record::decide(&judge, &case, &evaluation, RecordPolicy::MissingAndChanged) {
            RecordDecision::Record(_) => true,
            RecordDecision::Refuse(refusal) => {
                refusal.apply(&judge, &case, &mut evaluation);
                false
            }
        }
    };

    let trial = judge.trial(Subject::Case(&case), Build::Checked);
    locate::locate(trial, &mut evaluation.outcome);
    let failure = failure_report(&judge, &case, &evaluation);

    let for_insta = if is_for_insta && insta_can_open(&case) {
        Some(candidate(judge, case, evaluation))
    } else {
        None
    };
    Conclusion { failure, for_insta }
}

/// The report of `judge test` on a case, without colours. A case that passed has no report.
fn failure_report(judge: &Arc<Judge>, case: &Case, evaluation: &Evaluation) -> Option<String> {
    if evaluation.outcome.passed() {
        return None;
    }

    let judged = JudgedCase {
        judge: Arc::clone(judge),
        case: case.clone(),
        outcome: evaluation.outcome.clone(),
    };
    let report = table::details(&judged, &table::rerun_by_test);
    Some(anstream::adapter::strip_str(report.trim_start()).to_string())
}

fn candidate(judge: Arc<Judge>, case: Case, evaluation: Evaluation) -> Candidate {
    let digest = snapshot::digest(&case).unwrap_or_default();
    let text = snapshot::body(&evaluation.output, &judge.problem.comparison()).into_owned();

    Candidate {
        folder: case.input.0.with_file_name(""),
        name: case.id.clone(),
        description: snapshot::description(&digest),
        text,
        agrees_with: Arc::new(move |snapshot_text| {
            agrees_with_snapshot(&judge, &case, &evaluation, snapshot_text)
        }),
    }
}

/// Compares a run's output with a snapshot that insta has read, by the problem's own comparison or
/// checker. An outdated snapshot never agrees, so that insta offers to replace it.
fn agrees_with_snapshot(
    judge: &Judge,
    case: &Case,
    evaluation: &Evaluation,
    snapshot_text: String,
) -> bool {
    if evaluation.snapshot == SnapshotState::Outdated {
        return false;
    }
    let Some(recorded_output) = snapshot::output_of(snapshot_text) else {
        return false;
    };

    let trial = judge.trial(Subject::Case(case), Build::Checked);
    let answer = Answer::Known {
        text: &snapshot::as_answer(recorded_output, case, &evaluation.output),
        origin: "the snapshot",
    };
    compare::with_answer(trial, answer, &evaluation.output).is_ok_and(|outcome| outcome.passed())
}

/// Whether insta will find and read the case's snapshot. insta misses a file whose name has a
/// backslash, is not valid Unicode, or ends in `.SNAP`. It misreads a file that starts with a BOM.
fn insta_can_open(case: &Case) -> bool {
    if case.id.contains(['\\', char::REPLACEMENT_CHARACTER]) {
        return false;
    }
    let Some(file) = &case.snapshot else {
        return true;
    };

    *file == case.sibling("snap")
        && fs::read(&file.0).is_ok_and(|content| content.starts_with(SNAPSHOT_START))
}
