//! Tests problems whose solution reads and writes files, with the settings `input-file` and
//! `output-file`.

use crate::prelude::*;

const FILES: &str = "input-file = 'a.in'\noutput-file = 'a.out'";

#[test]
fn a_new_crate_uses_its_files_in_every_command() {
    let scratch = Scratch::empty();
    scratch
        .judge("new p --site codeforces --input-file a.in --output-file a.out")
        .success();
    scratch
        .case("p.x", "1 2", "1\n2\n")
        .judge("submit p")
        .success();
    scratch.judge("run p.x").success().stdout("1\n2\n");
    scratch
        .command("run p")
        .write_stdin("7")
        .assert()
        .success()
        .stdout("7\n");
    scratch
        .write("p/judge/brute.rs", ECHO)
        .judge("stress p --init")
        .success();
    scratch.judge("stress p --rounds 5").success();
    assert!(!scratch.has("a.out"));
}

#[test]
fn the_standard_streams_do_not_stand_in_for_the_files() {
    let scratch = Scratch::with(FILES, &printing("1"));
    assert_eq!(scratch.case("p.x", "1", "1").verdicts(""), "1: p.x WA");
    let writes_to_stdout = scratch.screen("test", 1);

    scratch
        .settings("p", "input-file = 'a.in'")
        .write("p/src/main.rs", ECHO);
    assert_eq!(scratch.verdicts(""), "1: p.x WA");
    assert_screen!(writes_to_stdout + &scratch.screen("test", 1));

    let floods = r#"fn main() { std::fs::write("a.out", vec![b' '; 1 << 20]).unwrap(); }"#;
    scratch
        .settings("p", &format!("{FILES}\noutput-limit-kib = 100"))
        .write("p/src/main.rs", floods);
    assert_eq!(scratch.verdicts(""), "1: p.x OLE");
}

#[test]
fn each_run_starts_in_an_empty_folder() {
    let source = r#"fn main() {
        print!("{}", std::fs::read_dir(".").unwrap().count());
        std::fs::create_dir_all("left/behind").unwrap();
    }"#;
    let scratch = Scratch::with("", source);
    assert_eq!(
        scratch
            .case("p.1", "", "0")
            .case("p.2", "", "0")
            .verdicts("-j 1"),
        "0: p.1 AC, p.2 AC"
    );
}
