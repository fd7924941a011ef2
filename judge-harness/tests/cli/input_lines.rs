//! A report marks the lines of input that the solution read for its wrong line or its crash.

use crate::prelude::*;

/// A problem with one case of many tests. Each test is a count and that many values, and its
/// answer is their sum. The code in `bug` runs before a sum is printed, and can use `test`.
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

/// The JSON field `input_lines` of the workspace's first case.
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
