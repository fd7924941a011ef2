//! Tests `judge add`, which stores new cases.

mod folders;

use crate::prelude::*;

#[test]
fn files_are_stored_clean_and_a_pass_gets_its_snapshot() {
    let scratch = Scratch::with("", SUM);
    scratch
        .write("in.txt", "\u{feff}1\u{a0}2\r\n3")
        .write("answer.txt", "6");
    scratch
        .judge("add p six --input in.txt --answer answer.txt")
        .success()
        .stdout(contains("AC   p.six"));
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
    scratch
        .command("add p --answer answer")
        .write_stdin("1 2")
        .assert()
        .code(1)
        .stdout(contains("WA p.case1"));
    scratch
        .command("add p")
        .write_stdin("5")
        .assert()
        .code(1)
        .stdout(contains("NEW p.case2"));
    assert_eq!(
        scratch.list("cases"),
        ["p.case1.in", "p.case1.out", "p.case2.in"]
    );
}

#[test]
fn nothing_is_doubled_or_replaced() {
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.x", "1 2\r\n", "3")
        .write("cases/p.bare.in", "3 0")
        .write("three", "3\n");
    scratch
        .command("add p --answer three")
        .write_stdin("1 2")
        .assert()
        .success()
        .stdout(contains("identical to cases/p.x.in"));
    scratch
        .command("add p X")
        .write_stdin("9")
        .assert()
        .code(2)
        .stderr(contains("choose another name"));
    scratch
        .command("add p --answer three")
        .write_stdin("3 0")
        .assert()
        .success()
        .stdout(contains("added the answer"));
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
    for (arguments, stdin, remedy) in [
        ("q", "1", "judge new q"),
        ("p ../x", "1", "no slashes"),
        ("p mine.in", "1", "use --input mine.in"),
        ("p", "", "no input came on stdin"),
        ("p --answer gone", "1", "gone: cannot read it"),
        ("p --answer -", "1", "give one as a file"),
        ("p --from p", "", "contains no cases"),
        ("p --from gone", "", "the folder gone does not exist"),
        ("p --from Cargo.toml", "", "use --input"),
    ] {
        scratch
            .command(&format!("add {arguments}"))
            .write_stdin(stdin)
            .assert()
            .code(2)
            .stderr(contains(remedy));
        assert!(scratch.list("cases").is_empty());
    }
}

#[test]
fn an_archive_is_not_stored_as_a_case() {
    let scratch = Scratch::with("", SUM);
    let tar = [&[b'a'][..], &[0; 256], b"ustar\0"].concat();
    scratch
        .write("x.zip", b"PK\x03\x04\x14\0\0\0")
        .write("x.in.gz", b"\x1f\x8b\x08\0")
        .write("download", tar);

    for file in ["x.zip", "x.in.gz", "download"] {
        for (flag, remedy) in [
            ("--from", "unpack it first"),
            ("--input", "save it as UTF-8"),
            ("--answer", "save it as UTF-8"),
        ] {
            scratch
                .judge(&format!("add p {flag} {file}"))
                .code(2)
                .stderr(contains(file).and(contains(remedy)));
        }
    }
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
    scratch
        .judge("add p --from d")
        .success()
        .stdout(contains("added 3 cases, skipped 1"))
        .stderr(contains("lost.ans was not added"));
    let all = "0: p.sample-1 AC, p.sample-1-2 AC, p.secret-a-1 AC, p.tests-01 AC";
    assert_eq!(scratch.verdicts(""), all);
    scratch.write("d/bad.in", b"\xe9");
    scratch
        .judge("add p --from d")
        .code(2)
        .stdout(contains("added 0 cases, skipped 4"))
        .stderr(contains("bad.in: line 1"));
    assert_eq!(scratch.verdicts(""), all);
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
    scratch
        .write("d/gen.cpp", "")
        .judge("add p --from d")
        .success()
        .stderr(contains("skipped 1 file").and(contains("gen.cpp")));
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
    paste("1 2\n\x043\n\x04")
        .success()
        .stderr(contains("Paste the answer"));
    assert_eq!(scratch.read("cases/p.case1.out"), "3\n");
    paste(&format!("{}\n\x04", "1 ".repeat(2100)))
        .code(2)
        .stderr(contains("was pasted before `judge` started"));
}
