//! Tests that the limits on memory and stack are judged on the build with the online judge's flags,
//! and not on the build with overflow checks.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

/// Two settings for [`deep_only_with_checks`]. With the first it exceeds the memory limit, and with
/// the second it exceeds the stack limit.
const TIGHT_SETTINGS: [&str; 2] = [
    "time-limit-ms = 60000\nmemory-limit-kib = 200000",
    "time-limit-ms = 60000\nmemory-limit-kib = 500000\nsite = 'codeforces'",
];

/// Returns a solution that needs 280 MB of stack when built with overflow checks, and almost no
/// stack otherwise. At the end it prints `value`.
fn deep_only_with_checks(value: &str) -> String {
    format!(
        "use std::hint::black_box;
        #[inline(never)]
        fn down(depth: u32) {{
            let frame = [1u8; 4000];
            black_box(&frame);
            if depth > 0 {{ down(depth - 1); }}
            black_box(&frame);
        }}
        fn has_checks() -> bool {{
            std::panic::set_hook(Box::new(|_| ()));
            let result = std::panic::catch_unwind(|| black_box(255u8) + 1);
            drop(std::panic::take_hook());
            result.is_err()
        }}
        fn main() {{
            down(if has_checks() {{ 70_000 }} else {{ 1 }});
            println!(\"{{}}\", {value});
        }}"
    )
}

#[test]
#[cfg_attr(
    windows,
    ignore = "Wine ends a thread silently when its stack overflows"
)]
fn a_solution_passes_if_only_the_checked_build_breaks_a_limit() {
    let mut screen = String::new();
    for settings in TIGHT_SETTINGS {
        let scratch = Scratch::with(settings, &deep_only_with_checks("1"));
        scratch.write("cases/p.x.in", "");

        scratch.judge("accept p.x").success();
        assert!(scratch.read("cases/p.x.snap").ends_with("---\n1\n"));

        screen += &scratch.screen("test", 0);
        scratch.judge("submit p").success();

        screen += &scratch.screen("run p.x", 0);
    }
    assert_screen!(screen, r"used [\d.]+ MiB" => "used [memory]");
}

#[test]
#[cfg_attr(
    windows,
    ignore = "Wine ends a thread silently when its stack overflows"
)]
fn stress_and_an_interaction_follow_the_same_rule() {
    let scratch = Scratch::with(TIGHT_SETTINGS[0], &deep_only_with_checks("1"));
    let generator = "fn generate(_: &mut Source) { println!(\"1\"); }";
    scratch
        .write("p/judge/generate.rs", generator)
        .judge("stress p --seed 1 --rounds 2")
        .success()
        .stdout(contains("no failure in 2 inputs"));

    // This interactor crashes if the solution is stopped before it has printed.
    let interactor = r#"fn main() {
        assert_eq!(std::io::stdin().lines().next().unwrap().unwrap(), "1");
    }"#;
    scratch
        .write("p/judge/interact.rs", interactor)
        .write("cases/p.x.in", "1\n");
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
#[cfg_attr(
    windows,
    ignore = "Wine ends a thread silently when its stack overflows"
)]
fn an_overflow_after_the_deep_recursion_is_found() {
    let mut screen = String::new();
    for settings in TIGHT_SETTINGS {
        let scratch = Scratch::with(settings, &deep_only_with_checks("black_box(255u8) + 2"));

        // Without overflow checks the solution prints 1, which matches only the first of these
        // answers.
        for answer in ["1", "257"] {
            assert_eq!(scratch.case("p.x", "", answer).verdicts(""), "1: p.x RE");
        }
        screen += &scratch.screen("test", 1);
    }
    assert_screen!(screen, RUST_CRASH);
}

#[test]
#[cfg_attr(
    windows,
    ignore = "Wine ends a thread silently when its stack overflows"
)]
fn a_wrong_answer_of_the_sites_build_stands() {
    let scratch = Scratch::with(TIGHT_SETTINGS[0], &deep_only_with_checks("1"));
    assert_eq!(scratch.case("p.x", "", "2").verdicts(""), "1: p.x WA");
    assert_screen!(scratch.screen("test", 1));
}

#[test]
#[cfg_attr(
    windows,
    ignore = "Wine ends a thread silently when its stack overflows"
)]
fn a_thread_whose_stack_is_too_small_only_for_the_checks_gets_advice() {
    let source = deep_only_with_checks("1").replace("fn main()", "fn solve()")
        + "fn main() { std::thread::spawn(solve).join().unwrap(); }";
    let scratch = Scratch::with("", &source);
    assert_screen!(scratch.case("p.x", "", "1").screen("test", 0));
}
