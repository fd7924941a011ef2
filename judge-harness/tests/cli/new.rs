//! Tests of `judge new`, and of the solution template that a new problem starts with.

use crate::prelude::*;
use crate::screen::{BACKSLASH, SYSTEM_ERROR};
use assert_cmd::Command;

#[test]
fn the_template_works_on_every_site_and_for_cargo() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nresolver = '2'\n");
    for site in [
        "newton-school",
        "codeforces",
        "atcoder",
        "kattis",
        "library-checker",
        "luogu",
        "dmoj",
        "other",
    ] {
        scratch
            .judge(&format!("new {site} --site {site}"))
            .success();
        scratch.case(&format!("{site}.x"), "a  -1\n2.5", "a\n-1\n2.5\n");
        scratch.judge(&format!("submit {site}")).success();
    }
    for (site, cfg) in [("codeforces", "ONLINE_JUDGE"), ("atcoder", "atcoder")] {
        scratch.write(
            &format!("{site}/src/main.rs"),
            format!("fn main() {{ dbg!(cfg!({cfg})); }}"),
        );
    }
    Command::from_std(scratch.process("cargo"))
        .args(["check", "--quiet", "--offline"])
        .assert()
        .success()
        .stderr("");
}

#[test]
#[cfg_attr(windows, ignore = "Wine's backtraces have no lines")]
fn a_read_that_fails_names_the_line_that_asked() {
    let scratch = Scratch::empty();
    scratch.judge("new p --site newton-school").success();
    let reads = "let (c, x): (char, f64) = io.read(); io.word(c); io.line(x * 2.0);
        let n: u8 = io.read();
        let list: Vec<u8> = io.list(n.into());
        io.row(list); while let Some(word)";
    let source = scratch
        .read("p/src/main.rs")
        .replace("while let Some(word)", reads);
    let first = 1 + source
        .lines()
        .position(|line| line.contains("(char, f64)"))
        .unwrap();
    scratch
        .write("p/src/main.rs", source)
        .case("p.1", "é 1.25 1 7 rest", "é 2.5\n7\nrest");
    scratch
        .case("p.2", "é one", "")
        .case("p.3", "é 1 256", "")
        .case("p.4", "é 1 2 7", "");
    let (_, cases) = scratch.json("");
    assert_eq!(cases[0]["verdict"], "AC");
    let causes = [
        "f64, got \"one\"",
        "u8, got \"256\"",
        "u8, got the end of the input",
    ];
    assert_eq!(cases.len(), 1 + causes.len());
    for ((case, line), cause) in cases[1..].iter().zip(first..).zip(causes) {
        let message = case["message"].as_str().unwrap();
        assert!(
            message.starts_with(&format!("panicked at p/src/main.rs:{line}:")),
            "{message}"
        );
        assert!(message.ends_with(&format!("expected {cause}")), "{message}");
    }
}

#[test]
fn the_flags_reach_the_manifest() {
    let scratch = Scratch::empty();
    let command = "new p --url https://atcoder.jp/x --time-limit-ms 500 --memory-limit-kib 65536";
    assert_screen!(scratch.screen(command, 0));
    let table = "[package.metadata.judge]\nsite = \"atcoder\"\nurl = \"https://atcoder.jp/x\"\ntime-limit-ms = 500\nmemory-limit-kib = 65536\n";
    assert!(scratch.read("p/Cargo.toml").ends_with(table));
    assert!(
        scratch
            .read("p/src/main.rs")
            .starts_with("// Source: https://atcoder.jp/x\n")
    );
    assert_eq!(
        scratch.read("Cargo.toml"),
        "[workspace]\nmembers = [\n    \"p\",\n]\n"
    );
}

#[test]
fn a_bad_name_is_refused_with_one_that_works() {
    let scratch = Scratch::with("", ECHO);
    scratch.write("my-notes/a.txt", "");
    let mut screen = String::new();
    for (name, suggestion) in [
        ("1850A", "p1850a"),
        ("'two sum'", "two_sum"),
        ("../up", "up"),
        ("match", "match_2"),
        ("test", "test_2"),
        ("cases", "cases_2"),
        ("P", "p_2"),
        ("my_notes", "my_notes_2"),
        ("''", "problem"),
    ] {
        let before = (scratch.list(""), scratch.read("Cargo.toml"));
        screen += &scratch.screen(&format!("new {name}"), 2);
        assert_eq!((scratch.list(""), scratch.read("Cargo.toml")), before);
        scratch.judge(&format!("new {suggestion}")).success();
    }
    assert_screen!(screen);
}

#[test]
fn a_failure_halfway_leaves_the_workspace_as_it_was() {
    let scratch = Scratch::empty();
    let mut read_only = fs::metadata(scratch.root.join("Cargo.toml"))
        .unwrap()
        .permissions();
    read_only.set_readonly(true);
    fs::set_permissions(scratch.root.join("Cargo.toml"), read_only).unwrap();
    assert_screen!(scratch.screen("new p", 2), BACKSLASH);
    assert_eq!(scratch.list(""), ["Cargo.toml"]);
}

#[test]
fn several_at_once_all_join_the_member_list() {
    let scratch = Scratch::empty();
    std::thread::scope(|scope| {
        for name in ["a", "b", "c", "d", "e", "f"] {
            let scratch = &scratch;
            scope.spawn(move || scratch.command("new").arg(name).assert().success());
        }
    });
    assert_eq!(scratch.read("Cargo.toml").matches(',').count(), 6);
}

#[test]
fn a_round_goes_into_a_folder_which_is_a_filter() {
    let scratch = two_problems();
    let page = page("A", "https://x.test/a", "1").to_string();
    let mut screen = scratch.screen_with_stdin("import - --into r/1", &page, 0);
    screen += &scratch.screen_with_stdin("import - --into r/1", &page, 0);
    scratch.judge("new c --into r/1/").success();
    scratch.case("c.1", "1", "1");
    for filter in ["r", "r/1/", "./r/1"] {
        assert_eq!(scratch.verdicts(filter), "0: a.sample1 AC, c.1 AC");
    }

    screen += &scratch.screen("new a --into r/2", 2);
    for folder in ["../out", "cases", "b_sums/in", "'a*'", "con", "Cargo.toml"] {
        screen += &scratch.screen(&format!("new d --into {folder}"), 2);
    }
    assert_screen!(screen);

    let by_pattern = "[workspace]\nmembers = ['r/1/*']\n";
    scratch
        .write("Cargo.toml", by_pattern)
        .judge("new e --into r/1")
        .success();
    assert_eq!(scratch.read("Cargo.toml"), by_pattern);
}

#[test]
fn the_users_template_replaces_ours() {
    let scratch = Scratch::empty();
    scratch.write(
        "Cargo.toml",
        "[workspace.metadata.judge]\ntemplate = 'mine.rs'\n",
    );
    let mut screen = scratch.screen("new p", 2);
    scratch
        .write("mine.rs", "// Source:\nfn main() {}\n")
        .judge("new p --url x.test")
        .success();
    assert_eq!(
        scratch.read("p/src/main.rs"),
        "// Source: x.test\nfn main() {}\n"
    );
    screen += &scratch.case("p.1", "", "1").screen("test", 1);

    for key in ["templat = 'x'", "compare = 'lines'"] {
        scratch.write("Cargo.toml", format!("[workspace.metadata.judge]\n{key}\n"));
        screen += &scratch.screen("test", 2);
    }
    assert_screen!(screen, SYSTEM_ERROR, BACKSLASH);
}

#[test]
fn new_and_import_start_a_workspace() {
    let mut screen = String::new();
    for command in ["new a", "import a.json"] {
        let scratch = Scratch::empty();
        fs::remove_file(scratch.root.join("Cargo.toml")).unwrap();
        scratch.write("a.json", page("A", "", "1").to_string());
        screen += &scratch.screen(command, 0);
        assert_eq!(
            scratch.case("a.sample1", "1", "1").verdicts(""),
            "0: a.sample1 AC"
        );
    }
    let in_a_crate = Scratch::empty();
    in_a_crate.write("Cargo.toml", "[package]\n");
    screen += &in_a_crate.screen("new a", 2);
    assert_screen!(screen);
    assert_eq!(in_a_crate.read("Cargo.toml"), "[package]\n");
}
