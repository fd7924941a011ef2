//! Tests helper programs, such as checkers, in Rust, C++ and Python, with both the testlib and the
//! Kattis calling conventions.

use crate::prelude::*;

/// A C++ checker that uses Kattis's arguments and exit codes. Its constant `SLACK` comes from a
/// header file.
const CPP_CHECKER: &str = r#"
#include <fstream>
#include <iostream>
#include "the rule.h"
int main(int, char **paths) {
    int answer, output;
    std::ifstream(paths[2]) >> answer;
    std::cin >> output;
    if (output < 0) throw "negative";
    if (output - answer <= SLACK) return 42;
    std::ofstream(std::string(paths[3]) + "judgemessage.txt") << "too large";
    return 43;
}"#;

#[test]
#[cfg_attr(windows, ignore = "needs a C++ compiler")]
fn a_cpp_helper_is_built_once_and_again_when_its_header_changes() {
    let scratch = Scratch::with("protocol = 'kattis'", ECHO);
    scratch
        .write("p/judge/check.cc", CPP_CHECKER)
        .write("p/judge/the rule.h", "#define SLACK 1");
    scratch.case("p.1", "5", "4").case("p.2", "6", "4");
    let first_run = scratch.screen("test", 1);
    scratch.write("p/judge/brute.rs", SUM);
    assert_screen!(first_run + &scratch.screen("test", 1));

    assert_eq!(
        scratch
            .write("p/judge/the rule.h", "#define SLACK 2")
            .case("p.3", "-1", "4")
            .verdicts(""),
        "2: p.1 AC, p.2 AC, p.3 FAIL"
    );
    scratch.settings("p", "").judge("test p.1").code(2);
    scratch
        .write("p/judge/the rule.h", "")
        .judge("test")
        .code(2)
        .stdout(contains("does not compile").and(contains("SLACK")));
}

#[test]
fn a_rust_helper_may_have_modules() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.x", "1", "1")
        .write("p/judge/check.rs", "mod rule; fn main() { rule::main() }");
    assert_eq!(
        scratch
            .write("p/judge/rule.rs", format!("pub {ANY_ORDER}"))
            .verdicts(""),
        "0: p.x AC"
    );
    scratch
        .write("p/judge/rule.rs", "pub fn main() { panic!() }")
        .judge("test")
        .code(2)
        .stdout(contains("rule.rs:1"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_python_exception_is_the_helpers_own_fault() {
    let scratch = Scratch::with("", ECHO);
    let checker = "import sys, threading, rule\nexec(open(sys.argv[1]).read())\n";
    scratch
        .write("p/judge/check.py", checker)
        .write("p/judge/rule.py", "REJECT = 1");
    for (name, action) in [
        ("accepts", "pass"),
        (
            "in_thread",
            "threading.Thread(target=lambda: 1 / 0).start()",
        ),
        ("raises", "int('x')"),
        ("rejects", "sys.exit(rule.REJECT)"),
    ] {
        scratch.case(&format!("p.{name}"), action, "");
    }
    assert_eq!(
        scratch.verdicts(""),
        "2: p.accepts AC, p.in_thread FAIL, p.raises FAIL, p.rejects WA"
    );
    assert_eq!(scratch.list("p/judge"), ["check.py", "rule.py"]);
    scratch
        .write("p/judge/check.py", "\nif")
        .judge("test p.accepts")
        .code(2)
        .stdout(contains("p/judge/check.py:2: SyntaxError"));
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn python_can_interact_validate_and_solve() {
    let scratch = Scratch::with("", GUESS);
    let interactor =
        "print(2, flush=True)\ninput()\nprint('>', flush=True)\nexit(input() != '! 2')";
    scratch
        .write("p/judge/interact.py", interactor)
        .write("p/judge/validate.py", "assert input() == 'ok'");
    assert_eq!(
        scratch
            .write("cases/p.1.in", "ok")
            .write("cases/p.2.in", "no")
            .verdicts(""),
        "2: p.1 AC, p.2 FAIL"
    );

    scratch
        .problem("q", "compare = 'exact'", SUM)
        .write("cases/q.x.in", "1 2");
    scratch.write(
        "q/judge/brute.py",
        "print(sum(map(int, input().split())), end='\\r\\n')",
    );
    scratch
        .judge("accept q")
        .success()
        .stdout(contains("the brute force agrees"));
}

#[test]
fn a_missing_tool_matters_only_to_its_own_helpers() {
    let scratch = Scratch::with("", ECHO);
    let test = |exit_code| {
        let mut command = scratch.judge_process("test");
        command.envs([("CXX", "no-such-cxx"), ("PYTHON", "no-such-python")]);
        scratch.screen_of(command, "test", "", exit_code)
    };

    scratch
        .case("p.x", "1", "1")
        .write("p/judge/check.rs", ANY_ORDER);
    let mut screen = test(0);
    scratch.write("p/judge/validate.py", "");
    screen += &test(2);
    scratch.write("p/judge/validate.cpp", "");
    screen += &test(2);
    fs::remove_file(scratch.root.join("p/judge/validate.py")).unwrap();
    screen += &test(2);
    assert_screen!(screen, r"(cannot run `\S+`): .*?;" => "$1: [the system's reason];");
}

#[test]
fn kattis_takes_only_42_and_43_for_verdicts() {
    let scratch = Scratch::with("protocol = 'kattis'", ECHO);
    scratch
        .case("p.1", "1", "1")
        .case("p.2", "2", "1")
        .released_helper("check", "kattis");
    assert_eq!(scratch.verdicts(""), "1: p.1 AC, p.2 WA");
    let wrong_protocol = scratch.settings("p", "").screen("test p.1", 2);
    scratch
        .settings("p", "protocol = 'kattis'")
        .write("p/judge/check.rs", "fn main() {}");
    assert_screen!(wrong_protocol + &scratch.screen("test p.1", 2));
}
