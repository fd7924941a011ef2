//! Tests that each kind of faulty solution gets the right verdict.

mod panics;
mod stderr;

use crate::prelude::*;
use crate::screen::{RUST_CRASH, RUSTC_ERROR};

/// Judges the solution `name` from `fixtures/verdicts/`, asserts its verdict, and returns the
/// report. The input is larger than a pipe's buffer, and none of these solutions reads it.
#[track_caller]
fn report_on(name: &str, settings: &str, verdict: &str) -> String {
    let scratch = Scratch::with(settings, &fixture(name));
    scratch.case("p.x", "1 ".repeat(100_000), "42\n");

    let screen = scratch.screen("test", i32::from(verdict != "AC"));
    let table_line = format!("\n{verdict:<4} p.x ");
    assert!(screen.contains(&table_line), "{name}: {screen}");
    screen
}

/// Settings with a very high time limit, so that a slow machine cannot turn a verdict into TLE.
const NO_HURRY: &str = "time-limit-ms = 60000\nmemory-limit-kib = 100000";

#[test]
fn a_wrong_answer_is_wa() {
    assert_screen!(report_on("wrong_answer", "", "WA"));
}

#[test]
fn spinning_sleeping_and_endless_stderr_are_tle() {
    let limit = "time-limit-ms = 100";
    assert_screen!(report_on("spins", limit, "TLE") + &report_on("sleeps", limit, "TLE"));
    report_on("floods_stderr", limit, "TLE");
}

#[test]
fn endless_output_is_ole() {
    let screen = report_on("floods_stdout", NO_HURRY, "OLE");
    assert_screen!(screen, r"\d+ more lines" => "[number] more lines");
}

#[test]
fn stderr_never_fails_a_case() {
    report_on("chatty", NO_HURRY, "AC");
}

#[test]
fn memory_counts_when_it_is_touched() {
    let touched = report_on("allocates_for_ever", NO_HURRY, "MLE");
    let refused = report_on("asks_for_too_much", NO_HURRY, "MLE");
    let untouched = report_on("reserves_untouched", NO_HURRY, "AC");
    assert_screen!(touched + &refused + &untouched, RUST_CRASH);
}

#[test]
fn the_stack_is_the_sites() {
    report_on("recurses_deeply", "site = 'newton-school'", "AC");
    let scratch = Scratch::with(
        "site = 'newton-school'",
        &fixture("recurses_deeply").replace("30_000", "90_000"),
    );
    assert_eq!(scratch.case("p.x", "", "42").verdicts(""), "1: p.x RE");
    assert_screen!(scratch.screen("test", 1), RUST_CRASH);
}

#[test]
fn a_crash_after_the_right_output_is_re() {
    assert_screen!(
        report_on("panics", "", "RE") + &report_on("exits_nonzero", "", "RE"),
        RUST_CRASH
    );
}

#[test]
#[cfg_attr(windows, ignore = "Wine's backtraces have no lines")]
fn an_overflow_inside_std_names_the_solutions_line() {
    // The column comes from the compiler's debug information.
    const COLUMN: (&str, &str) = (r"(main.rs:3):\d+", "$1:[column]");
    assert_screen!(report_on("overflows_in_std", "", "RE"), RUST_CRASH, COLUMN);
}

#[test]
fn every_case_of_a_source_that_does_not_compile_is_ce() {
    let scratch = Scratch::with("", SUM);
    scratch.case("p.a", "1", "1").case("p.b", "2", "2");
    assert_eq!(scratch.verdicts(""), "0: p.a AC, p.b AC");
    scratch.write("p/src/main.rs", fixture("does_not_compile"));
    assert_eq!(scratch.verdicts(""), "1: p.a CE, p.b CE");
    assert_screen!(scratch.screen("test", 1), RUSTC_ERROR);
}

#[test]
fn a_source_that_needs_more_than_its_own_text_is_ce() {
    let scratch = Scratch::with("", "");
    scratch.case("p.x", "", "p").write("p/src/name.txt", "p");
    let absolute = format!("include_str!({:?})", scratch.root.join("p/src/name.txt"));
    for name in [
        "include_str!(\"name.txt\")",
        &absolute,
        "env!(\"CARGO_PKG_NAME\")",
    ] {
        scratch.write(
            "p/src/main.rs",
            format!("fn main() {{ print!(\"{{}}\", {name}); }}"),
        );
        scratch
            .command("test")
            .env("CARGO_PKG_NAME", "p")
            .assert()
            .code(1)
            .stdout(contains("CE p"));
    }
}

#[test]
fn unstable_features_are_ce_whatever_the_toolchain() {
    let scratch = Scratch::with("", "#![feature(never_type)] fn main() {}");
    scratch.case("p.x", "", "");
    scratch
        .command("test")
        .env("RUSTC_BOOTSTRAP", "1")
        .assert()
        .code(1)
        .stdout(contains("E0554"));
}

#[test]
fn memory_is_the_solutions_and_not_the_harnesss() {
    let scratch = Scratch::with("memory-limit-kib = 16000", &printing("1"));
    scratch.case("p.x", vec![b'1'; 40 << 20], "1");
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn a_problem_that_cannot_be_judged_still_shows_its_compile_errors() {
    let broken = "fn main() { missing_name(); }";

    let mut screen = String::new();
    for settings in ["interactive = true", ""] {
        let scratch = Scratch::with(settings, broken);
        screen += &scratch.screen("test", 2);
        scratch
            .judge("test --json")
            .code(2)
            .stdout(contains("p/src/main.rs does not compile"));
        scratch
            .judge("submit p --force")
            .code(1)
            .stdout(broken)
            .stderr(contains("CE p").and(contains("missing_name")));

        scratch.write("p/src/main.rs", SUM);
        screen += &scratch.screen("test", 2);
        screen += &scratch.screen("submit p", 2);

        let watch = Background::start(scratch.judge_process("watch"));
        watch.until("watching for changes");
        scratch.write("p/src/main.rs", broken);
        watch.until("missing_name");
    }
    assert_screen!(screen, RUSTC_ERROR);
}
