//! Tests the notes on the likely causes of a failure, and how a report shows compile errors.

mod compile_errors;

use crate::prelude::*;

#[test]
fn unread_input_gets_a_note_on_a_pass_and_a_warning_from_submit() {
    let source = solving("let n: u8 = io.read(); io.line(n);");
    // The online judge `newton-school` builds solutions with debug assertions on.
    let scratch = Scratch::with("site = 'newton-school'", &source);
    scratch
        .case("p.x", "1 \n\n", "1")
        .judge("test -v")
        .success()
        .stdout(contains("unread").not());
    let note = || contains("input of p.x. The unread part starts at line 3: `4 5`");
    scratch
        .case("p.x", "1\n\n4 5\n6\n", "1")
        .judge("test")
        .success()
        .stdout(note());
    scratch
        .judge("submit p")
        .success()
        .stderr(note().and(contains("writes to stderr").not()));
    scratch
        .judge("run p.x")
        .success()
        .stderr(contains("unread input after byte 1: 4 5\n"));
    scratch
        .case("p.x", "1\n\n4 5\n", "2")
        .judge("test")
        .code(1)
        .stdout(note().and(contains("stderr").not()));
}

#[test]
fn unread_input_is_found_in_the_middle_of_a_large_input() {
    let scratch = Scratch::with("", &solving("io.list::<u32>(30_000);"));
    let input: String = (1..=90_000).map(|line| format!("{line}\n")).collect();
    scratch
        .case("p.x", input, "")
        .judge("test")
        .success()
        .stdout(contains(
            "input of p.x. The unread part starts at line 30001: `30001`",
        ));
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
    scratch
        .case("p.x", "", "1")
        .judge("test")
        .success()
        .stdout(contains("warns").not());
    let report = contains("the compiler warns about line 3: unused variable: `forgotten`")
        .and(contains("warns").count(1));
    scratch
        .case("p.x", "", "3")
        .judge("test")
        .code(1)
        .stdout(report);
}

#[test]
fn the_first_compile_errors_are_whole_and_the_rest_are_counted() {
    let lines: String = (1..=9)
        .map(|n| format!("let _: u8 = \"wrong{n}\";\n"))
        .collect();
    let scratch = Scratch::with("", &format!("fn main() {{\n{lines}}}"));
    let few = contains("expected due to this")
        .count(3)
        .and(contains("… and 6 more errors"));
    scratch
        .case("p.x", "", "")
        .judge("test")
        .code(1)
        .stdout(few);
    scratch
        .judge("test -v")
        .code(1)
        .stdout(contains("expected due to this").count(9));
}

#[test]
fn a_broken_time_limit_says_how_much_went_to_stderr() {
    let scratch = with_sum_case("time-limit-ms = 500", "");
    let prints = "eprint!(\"{}\", \"x\".repeat(1 << 20));";

    scratch
        .write(
            "p/src/main.rs",
            format!("fn main() {{ {prints} loop {{}} }}"),
        )
        .judge("test")
        .code(1)
        .stdout(contains("TLE").and(contains("the solution wrote at least 1 MiB to stderr")));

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
    let note = contains("the checked build wrote at least 1 MiB to stderr");

    with_sum_case("time-limit-ms = 300", source)
        .judge("test")
        .success()
        .stdout(note.and(contains("overflow checks").not()));
}

#[test]
#[cfg_attr(windows, ignore = "Windows reports a stack overflow first")]
fn endless_recursion_that_fills_the_memory_gets_a_note_on_the_stack() {
    // The vector uses some memory, so the memory limit is reached before the stack overflows.
    let recursion = "use std::hint::black_box;
        fn down(n: u64) -> u64 { black_box(down(black_box(n + 1))) }
        fn main() { let list = black_box(vec![1u8; 16 << 20]); down(0); black_box(list); }";
    with_sum_case("memory-limit-kib = 65536", recursion)
        .judge("test")
        .code(1)
        .stdout(contains("MLE").and(contains("the stack counts as memory")));

    // This site's stack is less than half of the memory limit, so it cannot be the cause.
    let list = "fn main() { std::hint::black_box(vec![1u8; 200 << 20]); }";
    with_sum_case("site = 'newton-school'\nmemory-limit-kib = 150000", list)
        .judge("test")
        .code(1)
        .stdout(contains("MLE").and(contains("stack").not()));
}
