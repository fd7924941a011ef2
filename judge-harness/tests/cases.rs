//! Runs every case in `cases/` as a named test, with the verdict of `judge test`.

#[path = "support/review_flow.rs"]
mod review_flow;
mod support;

use judge_harness::suite::{self, Candidate, Conclusion};
use libtest_mimic::{Failed, Trial};
use std::env;
use std::panic::{self, AssertUnwindSafe, catch_unwind};
use std::path::Path;
use std::process::ExitCode;
use std::sync::Arc;

fn main() -> ExitCode {
    let workspace_root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    // SAFETY: no other thread has started.
    unsafe {
        // insta's own diff can run to megabytes, so the harness's report takes its place.
        env::set_var("INSTA_OUTPUT", "none");
        // Without this variable, insta would run `cargo metadata` in each process.
        env::set_var("INSTA_WORKSPACE_ROOT", workspace_root);
    }
    silence_snapshot_panics();

    let judge_binary = Path::new(env!("CARGO_BIN_EXE_judge"));
    let mut trials = Vec::new();
    for test in suite::tests(judge_binary) {
        trials.push(Trial::test(test.name, || {
            let conclusion = (test.run)()?;
            pass_or_fail(conclusion)
        }));
    }
    trials.extend(review_flow::trials());

    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}

/// Hides the message with which insta panics on a mismatch. The harness's report says more.
fn silence_snapshot_panics() {
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.to_string().contains("snapshot assertion for") {
            report_panic(panic);
        }
    }));
}

/// What insta made of a case's output.
#[derive(PartialEq)]
enum InstaResult {
    NotAsked,
    Passed,
    Failed,
}

/// Hands the output of a judged case to insta, and decides the result of the case's test.
/// The harness's verdict is final, so no setting of insta can pass a failing case.
fn pass_or_fail(conclusion: Conclusion) -> Result<(), Failed> {
    let insta_result = match conclusion.for_insta {
        Some(candidate) => run_insta(candidate),
        None => InstaResult::NotAsked,
    };

    if let Some(report) = conclusion.failure {
        // `cargo insta test` offers no review after a failed test, so this test must pass there.
        // That command fails by itself while a snapshot is pending.
        let is_under_review = env::var_os("INSTA_CARGO_INSTA").is_some();
        if is_under_review && insta_result == InstaResult::Passed {
            return Ok(());
        }
        return Err(report.into());
    }

    if insta_result == InstaResult::Failed {
        return Err("insta cannot read the snapshot; delete it and accept the case again".into());
    }
    Ok(())
}

fn run_insta(candidate: Candidate) -> InstaResult {
    match catch_unwind(AssertUnwindSafe(|| assert_with_insta(candidate))) {
        Ok(()) => InstaResult::Passed,
        Err(_) => InstaResult::Failed,
    }
}

fn assert_with_insta(candidate: Candidate) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&candidate.folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_description(candidate.description);
    settings.set_comparator(Box::new(ProblemComparator {
        output_agrees_with: candidate.agrees_with,
    }));

    // insta writes the name of this variable into the header of the snapshot.
    let stdout = candidate.text;
    settings.bind(|| insta::assert_snapshot!(candidate.name, stdout));
}

/// Makes insta use the problem's comparison or checker, in place of its own looser text match.
#[derive(Clone)]
struct ProblemComparator {
    /// Tells whether the solution's output passes against a snapshot that holds the given text.
    output_agrees_with: Arc<dyn Fn(String) -> bool + Send + Sync>,
}

impl insta::Comparator for ProblemComparator {
    fn matches(&self, recorded: &insta::Snapshot, _: &insta::Snapshot) -> bool {
        recorded
            .as_text()
            .is_some_and(|text| (self.output_agrees_with)(text.to_string()))
    }

    fn dyn_clone(&self) -> Box<dyn insta::Comparator> {
        Box::new(self.clone())
    }
}
