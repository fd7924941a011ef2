//! What a report says of a solution that is written with `Io`.

use crate::prelude::*;

/// The template, with this body from line 2 on.
pub fn solving(body: &str) -> String {
    let template = shipped("judge-harness/assets/solution.rs");
    format!(
        "fn solve(io: &mut Io) {{\n{body}\n}}\n{}",
        &template[template.find("// ---- ").unwrap()..]
    )
}

#[test]
fn unread_input_gets_a_note_on_a_pass_and_a_warning_from_submit() {
    let source = solving("let n: u8 = io.read(); io.line(n);");
    // That site builds with debug assertions.
    let scratch = Scratch::with("site = 'newton-school'", &source);
    scratch
        .case("p.x", "1 \n\n", "1")
        .judge("test -v")
        .success()
        .stdout(contains("unread").not());
    let note = || contains("left unread from line 3 on: `4 5`");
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
        .stderr(contains("unread").not());
    scratch
        .case("p.x", "1\n\n4 5\n", "2")
        .judge("test")
        .code(1)
        .stdout(note().and(contains("stderr").not()));
}

#[test]
fn println_and_exit_are_named_as_the_cause() {
    let scratch = Scratch::with("", "");
    scratch.case("p.x", "", "1\n2\n");
    for (body, cause) in [
        ("io.line(1);\nprintln!(\"2\");", "line 3 prints past `Io`"),
        (
            "io.line(1); io.line(2);\n\nstd::process::exit(0);",
            "line 4 calls `process::exit`",
        ),
    ] {
        scratch
            .write("p/src/main.rs", solving(body))
            .judge("test")
            .code(1)
            .stdout(contains(cause).and(contains("checker").not()));
    }
    scratch.write(
        "p/src/main.rs",
        solving("io.line(2); eprintln!(); // println!\nio.line(1);"),
    );
    scratch
        .judge("test")
        .code(1)
        .stdout(contains("write a checker").and(contains("prints past").not()));
}

#[test]
fn a_failure_shows_the_warnings_on_the_users_lines_from_the_cache_too() {
    let scratch = Scratch::with("", &solving("let N = 1;\nlet forgotten = 2;\nio.line(N);"));
    scratch
        .case("p.x", "", "1")
        .judge("test")
        .success()
        .stdout(contains("warns").not());
    let report = contains("rustc warns of line 3: unused variable: `forgotten`")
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

/// Each test is a count and that many values, and its answer is their sum. `bug` sees `test`.
fn many_tests(tests: usize, bug: &str) -> Scratch {
    let source = solving(&format!(
        "for test in 1..=io.read::<usize>() {{
            let n = io.read();
            let mut sum: usize = io.list::<usize>(n).iter().sum();
            if test % 2 == 0 {{ eprintln!(\"debugging test {{test}}, with room to fill\"); }}
            {bug}
            io.line(sum);
        }}"
    ));
    let scratch = Scratch::with("", &source);
    let input: String = (1..=tests).map(|test| format!("2\n{test} 1\n")).collect();
    let answer: String = (1..=tests).map(|test| format!("{}\n", test + 1)).collect();
    scratch.case("p.x", format!("{tests}\n{input}"), answer);
    scratch
}

fn input_lines(scratch: &Scratch) -> String {
    scratch.json("").1[0]["input_lines"].to_string()
}

#[test]
#[cfg_attr(windows, ignore = "Wine starts too few programs in a second")]
fn the_failing_test_of_a_large_input_is_shown_with_its_debug_prints() {
    for bug in [
        "if test == 7000 { sum = 0; }",
        "if test == 7000 { sum -= 9999; }",
    ] {
        let scratch = many_tests(9000, bug);
        // The search gives up after a second, which a loaded machine can use up.
        wait_until("it is found", || {
            let report = stdout(&scratch.judge("test").code(1));
            [
                "for input lines 14000 to 14001\n",
                "> 14000 | 2\n> 14001 | 7000 1\n",
                "debugging test 7000,",
            ]
            .iter()
            .all(|text| report.contains(text))
                && report.matches("debugging").count() == 1
        });
    }
}

#[test]
#[cfg_attr(windows, ignore = "Wine starts too few programs in a second")]
fn each_test_of_a_small_input_is_found_and_marked() {
    for (test, lines) in [(1, "[1,3]"), (2, "[4,5]"), (4, "[8,9]")] {
        assert_eq!(
            input_lines(&many_tests(
                4,
                &format!("sum += usize::from(test == {test});")
            )),
            lines
        );
    }
    let reads_too_much = many_tests(4, "if test == 4 { sum += io.read::<usize>(); }");
    assert_eq!(input_lines(&reads_too_much), "[8,9]");
    let marked = "      3 | 1 1\n>     4 | 2\n>     5 | 2 1\n      6 | 2\n";
    many_tests(4, "sum += usize::from(test == 2);")
        .judge("test")
        .stdout(contains(marked));
}

#[test]
fn nothing_is_guessed_where_all_is_read_first_or_a_prefix_prints_other_things() {
    let scratch = many_tests(4, "");
    for body in [
        "let all: Vec<u8> = io.list(13); io.lines([2, 3, 0, all[11] + 1]);",
        "let mut n = 0; while io.try_read::<u8>().is_some() { n += 1; } io.lines([2, n]);",
    ] {
        assert_eq!(
            input_lines(scratch.write("p/src/main.rs", solving(body))),
            "null"
        );
    }
}
