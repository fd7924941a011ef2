//! Tests that each kind of faulty solution gets the right verdict.

mod panics;
mod stderr;

use crate::prelude::*;

/// Judges the faulty solution `name` from `fixtures/verdicts/`, and asserts its verdict and a part
/// of its message. The input is larger than a pipe's buffer, and none of these solutions reads it.
fn expect(name: &str, settings: &str, verdict: &str, reason: &str) {
    let scratch = Scratch::with(settings, &fixture(name));
    scratch.case("p.x", "1 ".repeat(100_000), "42\n");
    let (code, cases) = scratch.json("");
    assert_eq!(cases[0]["verdict"], verdict, "{name}: {cases:?}");
    assert!(
        cases[0]["message"].as_str().unwrap().contains(reason),
        "{name}: {cases:?}"
    );
    assert_eq!(code, i32::from(verdict != "AC"));
}

/// Settings with a very high time limit, so that a slow machine cannot turn a verdict into TLE.
const NO_HURRY: &str = "time-limit-ms = 60000\nmemory-limit-kib = 100000";

#[test]
fn a_wrong_answer_is_wa() {
    expect("wrong_answer", "", "WA", "expected `42`, got `41`");
}

#[test]
fn spinning_sleeping_and_endless_stderr_are_tle() {
    expect("spins", "time-limit-ms = 100", "TLE", "100 ms of CPU time");
    expect("sleeps", "time-limit-ms = 100", "TLE", "slept");
    expect("floods_stderr", "time-limit-ms = 100", "TLE", "");
}

#[test]
fn endless_output_is_ole() {
    expect("floods_stdout", NO_HURRY, "OLE", "64 MiB");
}

#[test]
fn stderr_never_fails_a_case() {
    expect("chatty", NO_HURRY, "AC", "");
}

#[test]
fn memory_counts_when_it_is_touched() {
    expect("allocates_for_ever", NO_HURRY, "MLE", "97.7 MiB");
    expect("asks_for_too_much", NO_HURRY, "MLE", "memory allocation of");
    expect("reserves_untouched", NO_HURRY, "AC", "");
}

#[test]
fn the_stack_is_the_sites() {
    expect("recurses_deeply", "site = 'newton-school'", "AC", "");
    let scratch = Scratch::with(
        "site = 'newton-school'",
        &fixture("recurses_deeply").replace("30_000", "90_000"),
    );
    scratch
        .case("p.x", "", "42")
        .judge("test")
        .code(1)
        .stdout(contains("RE p.x: overflowed the stack of 62.5 MiB"));
}

#[test]
fn a_crash_after_the_right_output_is_re() {
    expect(
        "panics",
        "",
        "RE",
        "panicked at p/src/main.rs:3:5: the list is empty",
    );
    expect("exits_nonzero", "", "RE", "exited with code 3");
}

#[test]
#[cfg_attr(windows, ignore = "Wine's backtraces have no lines")]
fn an_overflow_inside_std_names_the_solutions_line() {
    expect("overflows_in_std", "", "RE", "panicked at p/src/main.rs:3:");
}

#[test]
fn every_case_of_a_source_that_does_not_compile_is_ce() {
    let scratch = Scratch::with("", SUM);
    scratch.case("p.a", "1", "1").case("p.b", "2", "2");
    assert_eq!(scratch.verdicts(""), "0: p.a AC, p.b AC");
    scratch.write("p/src/main.rs", fixture("does_not_compile"));
    assert_eq!(scratch.verdicts(""), "1: p.a CE, p.b CE");
    scratch
        .judge("test")
        .stdout(contains("--> p/src/main.rs:2:").count(1));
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
    let error = || contains("CE p").and(contains("missing_name"));

    for (settings, why) in [("interactive = true", "no interactor"), ("", "no cases")] {
        let scratch = Scratch::with(settings, broken);
        scratch
            .judge("test")
            .code(2)
            .stdout(error())
            .stderr(contains(why));
        scratch
            .judge("test --json")
            .code(2)
            .stdout(contains("p/src/main.rs does not compile"));
        scratch
            .judge("submit p --force")
            .code(1)
            .stdout(broken)
            .stderr(error());

        scratch.write("p/src/main.rs", SUM);
        scratch.judge("test").code(2).stdout(contains("CE").not());
        scratch
            .judge("submit p")
            .code(2)
            .stdout("")
            .stderr(contains("no case was run"));

        let watch = Background::start(scratch.judge_process("watch"));
        watch.until("watching for changes");
        scratch.write("p/src/main.rs", broken);
        watch.until("missing_name");
    }
}
