//! Tests `judge add`, which stores new cases.

mod folders;

use crate::prelude::*;
use crate::screen::{BACKSLASH, SYSTEM_ERROR};

#[test]
fn files_are_stored_clean_and_a_pass_gets_its_snapshot() {
    let scratch = Scratch::with("", SUM);
    scratch
        .write("in.txt", "\u{feff}1\u{a0}2\r\n3")
        .write("answer.txt", "6");
    assert_screen!(scratch.screen("add p six --input in.txt --answer answer.txt", 0));
    assert_eq!(scratch.verdicts(""), "0: p.six AC");
    assert_eq!(
        scratch.list("cases"),
        ["p.six.in", "p.six.out", "p.six.snap"]
    );
    assert_eq!(
        [
            scratch.read("cases/p.six.in"),
            scratch.read("cases/p.six.out")
        ],
        ["1 2\n3\n", "6\n"]
    );
}

#[test]
fn a_failing_or_unanswered_case_is_kept_without_a_snapshot() {
    let scratch = Scratch::with("", SUM);
    scratch.write("answer", "4");

    let mut screen = scratch.screen_with_stdin("add p --answer answer", "1 2", 1);
    screen += &scratch.screen_with_stdin("add p", "5", 1);
    assert_screen!(screen);
    assert_eq!(
        scratch.list("cases"),
        ["p.case1.in", "p.case1.out", "p.case2.in"]
    );
    assert_eq!(scratch.verdicts(""), "1: p.case1 WA, p.case2 NEW");
}

#[test]
fn nothing_is_doubled_or_replaced() {
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.x", "1 2\r\n", "3")
        .write("cases/p.bare.in", "3 0")
        .write("three", "3\n");

    let mut screen = scratch.screen_with_stdin("add p --answer three", "1 2", 0);
    screen += &scratch.screen_with_stdin("add p X", "9", 2);
    screen += &scratch.screen_with_stdin("add p --answer three", "3 0", 0);
    assert_screen!(screen);
    assert_eq!(
        scratch.list("cases"),
        [
            "p.bare.in",
            "p.bare.out",
            "p.bare.snap",
            "p.x.in",
            "p.x.out"
        ]
    );
    assert_eq!(scratch.read("cases/p.x.in"), "1 2\r\n");
}

#[test]
fn a_wrong_call_stores_nothing() {
    let scratch = Scratch::with("", SUM);
    let mut screen = String::new();
    for (command, stdin) in [
        ("add q", "1"),
        ("add p ../x", "1"),
        ("add p mine.in", "1"),
        ("add p", ""),
        ("add p --answer gone", "1"),
        ("add p --answer -", "1"),
        ("add p --from p", ""),
        ("add p --from gone", ""),
        ("add p --from Cargo.toml", ""),
    ] {
        screen += &scratch.screen_with_stdin(command, stdin, 2);
        assert!(scratch.list("cases").is_empty());
    }
    assert_screen!(screen, SYSTEM_ERROR);
}

#[test]
fn an_archive_is_not_stored_as_a_case() {
    let scratch = Scratch::with("", SUM);
    let tar = [&[b'a'][..], &[0; 256], b"ustar\0"].concat();
    scratch
        .write("x.zip", b"PK\x03\x04\x14\0\0\0")
        .write("x.in.gz", b"\x1f\x8b\x08\0")
        .write("download", tar);

    let mut screen = String::new();
    for file in ["x.zip", "x.in.gz", "download"] {
        for flag in ["--from", "--input", "--answer"] {
            screen += &scratch.screen(&format!("add p {flag} {file}"), 2);
        }
    }
    assert_screen!(screen);
    assert!(scratch.list("cases").is_empty());
}

#[test]
fn a_folder_may_be_laid_out_by_oj_kattis_or_polygon() {
    let scratch = Scratch::with("", SUM);
    scratch.case("p.sample-1", "9", "9");
    for (input, answer, text) in [
        ("sample-1.in", "sample-1.out", "1"),
        ("secret/a/1.in", "secret/a/1.ans", "2"),
        ("tests/01", "tests/01.a", "3"),
        ("twin.in", "twin.out", "3"),
    ] {
        scratch
            .write(&format!("d/{input}"), text)
            .write(&format!("d/{answer}"), text);
    }
    scratch.write("d/problem.yaml", "").write("d/lost.ans", "1");
    let mut screen = scratch.screen("add p --from d", 0);
    let all = "0: p.sample-1 AC, p.sample-1-2 AC, p.secret-a-1 AC, p.tests-01 AC";
    assert_eq!(scratch.verdicts(""), all);
    scratch.write("d/bad.in", b"\xe9");
    screen += &scratch.screen("add p --from d", 2);
    assert_eq!(scratch.verdicts(""), all);
    assert_screen!(screen, BACKSLASH);
}

#[test]
fn a_folder_may_hold_in_and_out_and_what_is_skipped_is_said() {
    let scratch = Scratch::with("", ECHO);
    let large = "7 ".repeat(600_000);
    for (input, answer, text) in [
        ("a.in", "a.out", "1"),
        ("b.txt", "b.txt", "2"),
        ("c.txt", "c.txt", &large),
    ] {
        scratch
            .write(&format!("d/in/{input}"), text)
            .write(&format!("d/out/{answer}"), text);
    }
    scratch.write("d/gen.cpp", "");
    assert_screen!(scratch.screen("add p --from d", 0), BACKSLASH);
    let files = [
        "p.a.in", "p.a.out", "p.a.snap", "p.b.in", "p.b.out", "p.b.snap", "p.c.in", "p.c.out",
    ];
    assert_eq!(scratch.list("cases"), files);
}

#[test]
#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
fn a_terminal_is_asked_for_the_input_and_the_answer() {
    use std::io::Write;
    let scratch = Scratch::with("", SUM);
    let paste = |keys: &str| {
        let terminal = nix::pty::openpty(None, None).unwrap();
        let mut command = scratch.judge_process("add p");
        let mut keyboard = fs::File::from(terminal.master);
        keyboard.write_all(keys.as_bytes()).unwrap();
        assert_cmd::assert::Assert::new(command.stdin(terminal.slave).output().unwrap())
    };
    let short = paste("1 2\n\x043\n\x04").success();
    assert_eq!(scratch.read("cases/p.case1.out"), "3\n");
    let cut = paste(&format!("{}\n\x04", "1 ".repeat(2100))).code(2);
    assert!(!scratch.has("cases/p.case2.in"));

    let prompts = [short, cut].map(|run| run.get_output().stderr.clone());
    assert_screen!(String::from_utf8(prompts.join(&b'\n')).unwrap());
}
