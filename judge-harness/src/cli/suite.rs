//! Turns the workspace's cases into named tests, which `tests/cases.rs` runs under `cargo test`.

use crate::cases::{Case, snapshot};
use crate::judge::record::{self, RecordDecision, RecordPolicy};
use crate::judge::{Answer, Judge, JudgedCase, Subject, compare, library_copy, locate};
use crate::language::Toolbox;
use crate::model::{Evaluation, Note, SnapshotState};
use crate::report::table;
use crate::roles::Build;
use crate::workspace::{Selected, Selection, Workspace};
use anyhow::Result;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::{Arc, LazyLock};

pub struct Test {
    pub name: String,
    /// Judges the case that this test is for. If the case cannot be judged, the error says why.
    pub run: Box<dyn FnOnce() -> Result<Conclusion, String> + Send>,
}

pub struct Conclusion {
    pub failure: Option<String>,
    /// The solution's output, for the `insta` crate to compare with the snapshot. This is `None` if
    /// no snapshot is needed, or if the case fails whatever the snapshot contains.
    pub for_insta: Option<Candidate>,
}

/// An output of the solution, prepared for the `insta` crate. `insta` compares it with the saved
/// snapshot, or offers it to the user as a new snapshot.
pub struct Candidate {
    pub folder: PathBuf,
    /// The name of the snapshot file, without its extension.
    pub name: String,
    /// The `description` field of the snapshot file's header.
    pub description: String,
    /// The solution's output, encoded as the body of a snapshot file.
    pub text: String,
    /// Takes the body of a snapshot file, and returns whether the solution's output matches it.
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

/// Makes a test that shows an error in the workspace. `index` gives each such test its own name.
fn failing_test(index: usize, message: String) -> Test {
    Test {
        name: format!("workspace::error_{}", index + 1),
        run: Box::new(|| Err(message)),
    }
}

/// The tests share one [`Judge`]. It is created lazily, because a filter given to `cargo test` may
/// skip all of them.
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

    let is_for_insta = decide_on_snapshot(&judge, &case, &mut evaluation);

    let trial = judge.trial(Subject::Case(&case), Build::Checked);
    locate::locate(trial, &mut evaluation.outcome);
    if !evaluation.outcome.passed() && library_copy::lacks_current_copy(&judge) {
        evaluation.outcome.notes.push(Note::InLibrary);
    }
    let failure = failure_report(&judge, &case, &evaluation);

    let for_insta = if is_for_insta && insta_can_open(&case) {
        Some(prepare_for_insta(judge, case, evaluation))
    } else {
        None
    };
    Conclusion { failure, for_insta }
}

/// Returns whether the output may become a snapshot, which `insta` then compares or offers to save.
/// If it may not, this can change the verdict in `evaluation`, and add a note with the reason.
fn decide_on_snapshot(judge: &Judge, case: &Case, evaluation: &mut Evaluation) -> bool {
    if evaluation.snapshot == SnapshotState::Agrees {
        return true;
    }

    // The output matches the answer file, but the snapshot is missing or does not match. Skip
    // `insta`, because it would fail the test although the case has passed.
    if evaluation.outcome.passed() {
        return false;
    }

    match record::decide(judge, case, evaluation, RecordPolicy::MissingAndChanged) {
        RecordDecision::Record(_) => true,
        RecordDecision::Refuse(refusal) => {
            refusal.apply(judge, case, evaluation);
            false
        }
    }
}

/// Returns the text that `judge test` prints for a failed case, without colours. Returns `None` if
/// the case passed.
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

fn prepare_for_insta(judge: Arc<Judge>, case: Case, evaluation: Evaluation) -> Candidate {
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

/// Returns whether the solution's output matches `snapshot_text`, the body of a snapshot file. The
/// problem's checker or comparison settings decide.
///
/// Returns false if the case's files have changed since the snapshot was recorded. `insta` then
/// offers to replace the snapshot.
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

/// Returns whether the `insta` crate can find and read the case's snapshot file. It cannot find a
/// file whose name has a backslash, is not valid Unicode, or ends in upper-case `.SNAP`. It
/// misreads a file that starts with a byte order mark.
fn insta_can_open(case: &Case) -> bool {
    if case.id.contains(['\\', char::REPLACEMENT_CHARACTER]) {
        return false;
    }
    let Some(file) = &case.snapshot else {
        return true;
    };

    *file == case.sibling("snap")
        && fs::read(&file.0).is_ok_and(|content| content.starts_with(b"---"))
}
