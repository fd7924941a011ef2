//! Tests how a report shows the debug prints of a solution.

use crate::prelude::*;

/// A solution that prints as many steps to stderr as its input says, and then `3`.
const STEPS: &str = r#"fn main() {
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let steps: String = (1..=input.trim().parse().unwrap()).map(|step: u32| format!("step {step}\n")).collect();
    eprint!("{steps}");
    println!("3");
}"#;

fn steps_in(report: &str) -> Vec<u32> {
    let steps = report.lines().filter_map(|row| row.split_once("| step "));
    steps.map(|(_, step)| step.parse().unwrap()).collect()
}

#[test]
fn a_report_shows_both_ends_of_stderr_and_verbose_shows_all() {
    let scratch = Scratch::with("", STEPS);

    // The second stderr is so long that an ordinary run does not keep its middle.
    for last in [60, 20_000] {
        scratch.case("p.x", last.to_string(), "4");

        let report = stdout(&scratch.judge("test").code(1));
        let ends: Vec<u32> = (1..=15).chain(last - 24..=last).collect();
        assert_eq!(steps_in(&report), ends);

        let report = stdout(&scratch.judge("test -v").code(1));
        assert!(steps_in(&report).into_iter().eq(1..=last));
    }

    assert_screen!(scratch.screen("test", 1));

    scratch.case("p.x", "60", "3");
    let report = stdout(&scratch.judge("test -v").success());
    assert!(steps_in(&report).into_iter().eq(1..=60));
}

#[test]
fn verbose_shows_the_prints_of_the_tests_that_passed_too() {
    let each_test =
        r#"for step in 1..=3 { let n: u32 = io.read(); eprintln!("step {step}"); io.line(n); }"#;
    let scratch = Scratch::with("", &solving(each_test));
    scratch.case("p.x", "1\n2\n3\n", "1\n9\n3\n");

    assert_eq!(steps_in(&stdout(&scratch.judge("test"))), [2]);
    assert_eq!(steps_in(&stdout(&scratch.judge("test -v"))), [1, 2, 3]);
}

#[test]
fn a_failure_gives_the_command_that_shows_the_prints_for_local_runs() {
    let source = "fn main() {\n#[cfg(not(ONLINE_JUDGE))]\neprintln!(\"local\");\nprint!(\"3\");\n}";
    let scratch = with_sum_case("site = 'codeforces'", source);
    let names_run = || contains("`judge run");
    scratch.judge("test -v").success().stdout(names_run().not());

    scratch.case("p.x", "1", "4").write("p/other.rs", source);
    assert_screen!(scratch.screen("test p", 1) + &scratch.screen("test p/other.rs", 1));
    for run in ["run p.x", "run p/other.rs --input cases/p.x.in"] {
        scratch.judge(run).success().stderr(contains("local\n"));
    }

    // No print is hidden if the flag is only in a comment, or if the site does not set it.
    scratch.write("p/other.rs", source.replace('#', "// #"));
    scratch
        .judge("test p/other.rs")
        .code(1)
        .stdout(names_run().not());
    scratch
        .settings("p", "")
        .judge("test p")
        .stdout(contains("| local").and(names_run().not()));
}

#[test]
#[cfg(unix)] // It needs a C++ compiler.
fn a_cpp_solution_gets_that_command_for_the_flag_that_it_tests() {
    let source = "#include <cstdio>\nint main() {\n#ifndef ONLINE_JUDGE\nfputs(\"local\", stderr);\n#endif\n}";
    let scratch = with_sum_case("site = 'atcoder'", SUM);
    let run = "run p/other.cpp --input cases/p.x.in";

    scratch.write("p/other.cpp", source);
    assert_screen!(scratch.screen("test p/other.cpp", 1));
    scratch.judge(run).stderr(contains("local"));
}
