//! Every case in `cases/` as a named test, with the verdict of `judge test`.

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
    let insta_root = Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap();
    // SAFETY: no other thread has started.
    unsafe {
        // insta's own diff can run to megabytes; the harness's report takes its place.
        env::set_var("INSTA_OUTPUT", "none");
        // Spares a `cargo metadata` per process.
        env::set_var("INSTA_WORKSPACE_ROOT", insta_root);
    }
    let report_panic = panic::take_hook();
    panic::set_hook(Box::new(move |panic| {
        if !panic.to_string().contains("snapshot assertion for") {
            report_panic(panic);
        }
    }));

    let tests = suite::tests(env!("CARGO_BIN_EXE_judge").as_ref());
    let cases = tests
        .into_iter()
        .map(|test| Trial::test(test.name, || conclude((test.run)()?)));
    let trials = cases.chain(review_flow::trials()).collect();
    libtest_mimic::run(&libtest_mimic::Arguments::from_args(), trials).exit_code()
}

/// The engine's verdict is final, so no setting of insta can pass a failing case.
fn conclude(verdict: Conclusion) -> Result<(), Failed> {
    let by_insta = verdict
        .for_insta
        .map(|candidate| catch_unwind(AssertUnwindSafe(|| assert_with_insta(candidate))));
    // `cargo insta test` fails by itself on a pending snapshot, and offers no review after a
    // failed test.
    let under_review = env::var_os("INSTA_CARGO_INSTA").is_some();
    match (verdict.failure, by_insta) {
        (Some(_), Some(Ok(()))) if under_review => Ok(()),
        (Some(report), _) => Err(report.into()),
        (None, Some(Err(_))) => {
            Err("insta cannot read the snapshot; delete it and accept the case again".into())
        }
        (None, _) => Ok(()),
    }
}

fn assert_with_insta(candidate: Candidate) {
    let mut settings = insta::Settings::clone_current();
    settings.set_snapshot_path(&candidate.folder);
    settings.set_prepend_module_to_snapshot(false);
    settings.set_description(candidate.description);
    settings.set_comparator(Box::new(ProblemsRule(candidate.agrees_with)));
    let stdout = candidate.text;
    settings.bind(|| insta::assert_snapshot!(candidate.name, stdout));
}

/// The problem's comparison or checker, in place of insta's looser text match.
#[derive(Clone)]
struct ProblemsRule(Arc<dyn Fn(String) -> bool + Send + Sync>);

impl insta::Comparator for ProblemsRule {
    fn matches(&self, recorded: &insta::Snapshot, _: &insta::Snapshot) -> bool {
        recorded
            .as_text()
            .is_some_and(|text| self.0(text.to_string()))
    }

    fn dyn_clone(&self) -> Box<dyn insta::Comparator> {
        Box::new(self.clone())
    }
}
