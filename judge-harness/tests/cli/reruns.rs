//! Tests that a solution which failed once is reported as failed, even if it passes when run again.

mod limits;

use crate::prelude::*;

/// Creates a problem whose solution prints 1, and numbers its own runs from 1. In each run whose
/// number matches `pattern`, the solution first executes the code in `misdeed`.
fn failing_on(settings: &str, pattern: &str, misdeed: &str) -> Scratch {
    let scratch = Scratch::with(settings, "");
    let source = format!(
        r#"fn main() {{
            let run = (1..).find(|n| std::fs::File::create_new(format!("{{}}{{n}}", {:?})).is_ok());
            if let Some({pattern}) = run {{ {misdeed} }}
            println!("1");
        }}"#,
        scratch.root.join("run")
    );
    scratch.write("p/src/main.rs", source).case("p.x", "", "1");
    scratch
}

#[test]
fn a_hang_is_not_blamed_on_overflow_checks() {
    // Run 1 has overflow checks. Run 2 uses the online judge's flags. Run 3 has overflow checks and
    // ten times the time limit. Later runs use the online judge's flags again.
    for pattern in ["1", "1 | 3 | 6"] {
        let report = contains("TLE p.x").and(contains("runs differ"));
        failing_on("time-limit-ms = 100", pattern, "loop {}")
            .judge("test")
            .code(1)
            .stdout(report);
    }
}

#[test]
fn the_report_says_that_another_run_passed() {
    let scratch = failing_on("time-limit-ms = 100", "1", "loop {}");
    assert_screen!(scratch.screen("test", 1));
}

const TOO_MUCH_MEMORY: &str = "std::hint::black_box(vec![1u8; 90 << 20]);";
const ENDLESS_RECURSION: &str =
    "fn down(n: &u8) { down(std::hint::black_box(&{ *n })); print!(\"{n}\"); } down(&0);";

/// Asserts that a solution fails if it executes `misdeed` in only some of its runs.
fn assert_lucky_runs_do_not_pass(settings: &str, misdeed: &str, verdict: &str) {
    for pattern in ["1", "1 | 3 | 8"] {
        let report = contains(format!("{verdict} p.x")).and(contains("runs differ"));
        failing_on(settings, pattern, misdeed)
            .judge("test")
            .code(1)
            .stdout(report);
    }
}

#[test]
fn memory_or_stack_that_runs_out_now_and_then_is_not_blamed_on_overflow_checks() {
    assert_lucky_runs_do_not_pass("memory-limit-kib = 60000", TOO_MUCH_MEMORY, "MLE");
    assert_lucky_runs_do_not_pass("site = 'newton-school'", ENDLESS_RECURSION, "RE");
}

#[test]
#[cfg_attr(windows, ignore = "Wine ends only the thread whose stack overflows")]
fn a_threads_stack_that_runs_out_now_and_then_is_not_blamed_on_overflow_checks() {
    let in_thread = format!("std::thread::spawn(|| {{ {ENDLESS_RECURSION} }}).join().unwrap();");
    assert_lucky_runs_do_not_pass("", &in_thread, "RE");
}

#[test]
fn an_error_in_the_run_with_higher_limits_is_no_pass() {
    // The first run exceeds the memory limit. The third run prints a wrong value, which makes the
    // interactor end without a verdict.
    let misdeed = format!("if run == Some(1) {{ {TOO_MUCH_MEMORY} }} else {{ print!(\"2\"); }}");
    let interactor = "fn main() {
        let mut line = String::new();
        std::io::stdin().read_line(&mut line).unwrap();
        assert!(matches!(line.trim(), \"\" | \"1\"));
    }";
    let scratch = failing_on("memory-limit-kib = 60000", "1 | 3", &misdeed);
    scratch.write("p/judge/interact.rs", interactor);

    assert_eq!(scratch.verdicts(""), "2: p.x FAIL");
}
