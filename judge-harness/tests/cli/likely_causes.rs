//! Tests the notes on the likely causes of a failure, and how a report shows compile errors.

mod compile_errors;

use crate::prelude::*;
use crate::screen::RUSTC_ERROR;

#[test]
fn unread_input_gets_a_note_on_a_pass_and_a_warning_from_submit() {
    let source = solving("let n: u8 = io.read(); io.line(n);");
    // The online judge `newton-school` builds solutions with debug assertions on.
    let scratch = Scratch::with("site = 'newton-school'", &source);
    let mut screen = scratch.case("p.x", "1 \n\n", "1").screen("test", 0);

    scratch.case("p.x", "1\n\n4 5\n6\n", "1");
    screen += &scratch.screen("test", 0);
    screen += &scratch.screen("run p.x", 0);
    let warning = contains("input of p.x. The unread part starts at line 3: `4 5`");
    scratch
        .judge("submit p")
        .success()
        .stderr(warning.and(contains("writes to stderr").not()));

    screen += &scratch.case("p.x", "1\n\n4 5\n", "2").screen("test", 1);
    assert_screen!(screen);
}

#[test]
fn unread_input_is_found_in_the_middle_of_a_large_input() {
    let scratch = Scratch::with("", &solving("io.list::<u32>(30_000);"));
    let input: String = (1..=90_000).map(|line| format!("{line}\n")).collect();
    assert_screen!(scratch.case("p.x", input, "").screen("test", 0));
}

#[test]
fn a_reader_of_the_solutions_own_causes_no_hang_and_no_false_note() {
    // This solution keeps stdin locked until the program ends.
    let keeps_the_lock = "let mut lines = std::mem::ManuallyDrop::new(std::io::stdin().lines());
        io.line(lines.by_ref().take(30_000).count());";
    let reads_before_io = "std::io::stdin().read_line(&mut String::new()).unwrap();
        io.list::<u32>(29_999);
        io.line(30_000);";
    let released = shipped("judge-harness/tests/release-3/workspace/root/src/main.rs");
    let released_block = &released[released.find("use contest_io::Io;").unwrap()..];

    for source in [
        solving(keeps_the_lock),
        solving(reads_before_io),
        format!("fn solve(io: &mut Io) {{ {keeps_the_lock} }}\n{released_block}"),
    ] {
        Scratch::with("", &source)
            .case("p.x", "12345\n".repeat(30_000), "30000")
            .judge("test")
            .success()
            .stdout(contains("AC").and(contains("unread").not()));
    }
}

#[test]
fn a_failure_shows_the_warnings_on_the_users_lines_from_the_cache_too() {
    let scratch = Scratch::with("", &solving("let N = 1;\nlet forgotten = 2;\nio.line(N);"));
    let passes = scratch.case("p.x", "", "1").screen("test", 0);
    let fails = scratch.case("p.x", "", "3").screen("test", 1);
    assert_screen!(passes + &fails, r"(line \d+): .*`forgotten`.*" => "$1: [rustc's warning]");
}

#[test]
fn the_first_compile_errors_are_whole_and_the_rest_are_counted() {
    let lines: String = (1..=9)
        .map(|n| format!("let _: u8 = \"wrong{n}\";\n"))
        .collect();
    let scratch = Scratch::with("", &format!("fn main() {{\n{lines}}}"));
    assert_eq!(scratch.case("p.x", "", "").verdicts(""), "1: p.x CE");

    let screen = scratch.screen("test", 1) + &scratch.screen("test -v", 1);
    assert!(screen.contains("let _: u8 = \"wrong9\";"), "{screen}");
    assert_screen!(screen, RUSTC_ERROR);
}

#[test]
fn a_broken_time_limit_says_how_much_went_to_stderr() {
    let scratch = with_sum_case("time-limit-ms = 500", "");
    let prints = "eprint!(\"{}\", \"x\".repeat(1 << 20));";

    scratch.write(
        "p/src/main.rs",
        format!("fn main() {{ {prints} loop {{}} }}"),
    );
    assert_eq!(scratch.verdicts(""), "1: p.x TLE");
    assert_screen!(scratch.screen("test", 1), r"(?: +\| x+…?\n)+" => "        | [rows of x]\n");

    for (body, verdict) in [("eprint!(\"x\"); loop {}", "TLE"), (prints, "WA")] {
        scratch
            .write("p/src/main.rs", format!("fn main() {{ {body} }}"))
            .judge("test")
            .code(1)
            .stdout(contains(verdict).and(contains("to stderr").not()));
    }
}

#[test]
fn debug_prints_of_the_checked_build_are_not_blamed_on_overflow_checks() {
    let source = r#"fn main() {
        if cfg!(debug_assertions) { eprint!("{}", "x".repeat(1 << 20)); loop {} }
        print!("3");
    }"#;
    let scratch = with_sum_case("time-limit-ms = 300", source);
    assert_screen!(scratch.screen("test", 0));
}

#[test]
#[cfg_attr(windows, ignore = "Windows reports a stack overflow first")]
fn endless_recursion_that_fills_the_memory_gets_a_note_on_the_stack() {
    // The vector uses some memory, so the memory limit is reached before the stack overflows.
    let recursion = "use std::hint::black_box;
        #[allow(unconditional_recursion)]
        fn down(n: u64) -> u64 { black_box(down(black_box(n + 1))) }
        fn main() { let list = black_box(vec![1u8; 16 << 20]); down(0); black_box(list); }";
    let deep = with_sum_case("memory-limit-kib = 65536", recursion);
    assert_eq!(deep.verdicts(""), "1: p.x MLE");

    // This site's stack is less than half of the memory limit, so it cannot be the cause.
    let list = "fn main() { std::hint::black_box(vec![1u8; 200 << 20]); }";
    let large = with_sum_case("site = 'newton-school'\nmemory-limit-kib = 150000", list);
    assert_eq!(large.verdicts(""), "1: p.x MLE");

    assert_screen!(deep.screen("test", 1) + &large.screen("test", 1));
}
