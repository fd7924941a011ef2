//! Tests that a report marks the input lines on which the solution printed a wrong line or crashed.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

/// Creates a problem whose one input contains many tests. Each test is a count and that many
/// values, and its answer is their sum. The solution runs the code in `bug` before it prints a sum,
/// and that code can use the variable `test`.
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

/// Returns the field `input_lines` that `judge test --json` prints for the first case.
fn input_lines(scratch: &Scratch) -> String {
    scratch.json("").1[0]["input_lines"].to_string()
}

#[test]
#[cfg_attr(windows, ignore = "Wine starts programs too slowly for a search")]
fn the_failing_test_of_a_large_input_is_shown_with_its_debug_prints() {
    let mut screen = String::new();
    for bug in [
        "if test == 7000 { sum = 0; }",
        "if test == 7000 { sum -= 9999; }",
    ] {
        let scratch = many_tests(9000, bug);
        assert_eq!(input_lines(&scratch), "[14000,14001]");
        screen += &scratch.screen("test", 1);
    }
    assert_screen!(screen, RUST_CRASH);
}

#[test]
#[cfg_attr(windows, ignore = "Wine starts programs too slowly for a search")]
fn the_test_that_printed_a_short_row_is_marked() {
    let drops_zeros = solving(
        "for _ in 0..io.read::<u32>() {
            let n = io.read();
            let values: Vec<u32> = io.list(n);
            io.row(values.iter().filter(|&&value| value != 0));
        }",
    );
    let scratch = Scratch::with("compare = 'tokens'", &drops_zeros);

    scratch.case("p.x", "3\n2\n1 2\n3\n3 4 0\n2\n7 1\n", "1 2\n3 4 0\n7 1\n");
    assert_eq!(input_lines(&scratch), "[4,5]");

    scratch.case("p.x", "3\n2\n1 2\n2\n3 4\n2\n7 0\n", "1 2\n3 4\n7 0\n");
    assert_eq!(input_lines(&scratch), "[6,7]");
}

#[test]
fn the_report_says_when_the_solution_is_too_slow_for_a_search() {
    let sleeps = "if test == 2 { sum = 0; std::thread::sleep(std::time::Duration::from_secs(3)); }";
    let scratch = many_tests(4, sleeps);
    scratch.settings("p", "time-limit-ms = 60000");
    assert_screen!(scratch.screen("test", 1));
}

#[test]
#[cfg_attr(windows, ignore = "Wine starts programs too slowly for a search")]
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
    assert_screen!(many_tests(4, "sum += usize::from(test == 2);").screen("test", 1));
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

#[test]
fn the_report_says_when_runs_on_prefixes_tell_nothing() {
    let counts_first =
        "let mut n = 0; while io.try_read::<u8>().is_some() { n += 1; } io.lines([2, n]);";
    let scratch = many_tests(100, "");
    scratch.write("p/src/main.rs", solving(counts_first));
    assert_screen!(scratch.screen("test", 1));
}
