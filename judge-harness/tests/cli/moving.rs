//! Names, `list` and `move` in a workspace of several rounds.

use crate::prelude::*;
use std::time::{Duration, SystemTime};

/// Each problem prints its own name, and has one case that wants it. `r2` was edited last.
fn two_rounds() -> Scratch {
    let scratch = Scratch::empty();
    for (age, path) in [
        (5, "donation"),
        (4, "r1/a"),
        (3, "r1/b_old"),
        (2, "r2/a_2"),
        (1, "r2/b_new"),
        (1, "r2/d_sums"),
    ] {
        let name = path.rsplit('/').next().unwrap();
        scratch.judge(&format!("new {path}")).success();
        scratch
            .write(&format!("{path}/src/main.rs"), printing(name))
            .case(&format!("{name}.1"), "", name);
        let source = fs::File::options()
            .write(true)
            .open(scratch.root.join(path).join("src/main.rs"));
        source
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(60 * age))
            .unwrap();
    }
    scratch
}

#[test]
fn a_letter_means_this_rounds_problem_and_the_command_says_which() {
    let scratch = two_rounds();
    let run = |folder: &str, name: &str| {
        scratch
            .command(&format!("run {name}"))
            .current_dir(scratch.root.join(folder))
            .assert()
            .success()
    };
    for (folder, name, meant) in [
        ("", "b", "b_new"),
        ("", "b.1", "b_new"),
        ("", "d", "d_sums"),
        ("", "r1/b", "b_old"),
        ("", "r2/a.1", "a_2"),
        ("r1", "b", "b_old"),
        ("r1/a/src", "b.1", "b_old"),
        ("r1", "d", "d_sums"),
    ] {
        run(folder, name)
            .stdout(meant)
            .stderr(contains(format!("taking `{meant}")));
    }
    run("r2/a_2", "a")
        .stdout("a")
        .stderr(contains("warning").and(contains("not `a_2`")));
    run("r1", "a").stdout("a").stderr(contains("warning").not());
    assert_eq!(scratch.verdicts("r1/b d"), "0: b_old.1 AC, d_sums.1 AC");
    for command in ["remove r1/b --yes", "move r1/b c", "test r1/d"] {
        scratch.judge(command).code(2);
    }

    // A new round has the letters, but its templates are not what was edited last.
    scratch
        .write("r1/a/src/main.rs", printing("a"))
        .judge("new r3/b_newest")
        .success();
    run("", "b").stderr(contains("taking `b_newest`"));
    run("", "").stdout("a");
}

#[test]
fn an_unlisted_crate_is_told_with_the_command_that_adopts_it() {
    let scratch = two_rounds();
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml").replace("\"r1/a\",", ""),
    );
    for command in ["test a", "submit r1/a"] {
        scratch
            .judge(command)
            .code(2)
            .stderr(contains("is no member").and(contains("`judge new a`")));
    }
    scratch.judge("new a").success();
    assert_eq!(scratch.verdicts("a"), "0: a.1 AC");
}

fn states(scratch: &Scratch, filter: &str) -> String {
    let mut list = scratch.command(&format!("list --json {filter}"));
    let list = stdout(
        &list
            .env("RUSTC", "no-compiler-is-needed")
            .assert()
            .success(),
    );
    let list: serde_json::Value = serde_json::from_str(&list).unwrap();
    let states = list["problems"]
        .as_array()
        .unwrap()
        .iter()
        .map(|it| it["state"].as_str().unwrap());
    states.collect::<Vec<_>>().join(" ")
}

#[test]
fn list_never_says_passing_of_files_that_have_changed() {
    let scratch = two_rounds();
    scratch.judge("new r1/c --site kattis").success();
    assert_eq!(states(&scratch, "r1"), "changed changed not-started");
    scratch
        .case("b_old.2", "", "other")
        .judge("test a b_old")
        .code(1);
    scratch.judge("test b_old.1").success();
    let table = "r1/\n  a      passing         1 case  other\n  b_old  failing        2 cases  other\n  c      not-started    0 cases  kattis\n";
    scratch.judge("list r1").success().stdout(table);
    let object = r#"{"cases":1,"folder":"r1/a","name":"a","site":"other","state":"passing"}"#;
    scratch
        .judge("list a --json")
        .stdout(format!("{{\"problems\":[{object}]}}\n"));

    let manifest = scratch.read("r1/a/Cargo.toml") + "ignore-case = true\n";
    for (path, content) in [
        ("r1/a/src/main.rs", &printing("a ")[..]),
        ("r1/a/Cargo.toml", &manifest),
        ("cases/a.1.out", "A"),
        ("r1/a/judge/check.rs", "fn main() {}"),
    ] {
        assert_eq!(
            states(scratch.write(path, content), "a"),
            "changed",
            "{path}"
        );
        scratch.judge("submit a").success();
        assert_eq!(states(&scratch, "a"), "passing");
    }
    scratch
        .case("a.2", "", "a")
        .write("r1/a/other.rs", printing("a"))
        .judge("test a.2")
        .success();
    scratch.judge("test r1/a/other.rs").success();
    assert_eq!(states(&scratch, "a"), "changed");
}

#[test]
fn a_problem_is_renamed_or_moved_with_its_cases_and_member_line() {
    let scratch = two_rounds();
    scratch
        .case("b_old_2", "", "b_old")
        .case("b_old_hard.1", "", "b_old")
        .judge("accept b_old")
        .success();
    scratch
        .judge("move b_old c_new")
        .success()
        .stderr(contains("b_old_hard.1.in"));
    scratch.judge("move c_new r2/").success();
    scratch.judge("move r2 2026/r2").success();
    assert_eq!(scratch.verdicts("2026/r2/c"), "0: c_new.1 AC, c_new.2 AC");
    assert!(
        scratch.has("cases/c_new.2.snap")
            && scratch.has("cases/b_old_hard.1.in")
            && !scratch.has("r2")
    );
    assert!(
        scratch
            .read("2026/r2/c_new/Cargo.toml")
            .contains("name = \"c_new\"")
    );
    assert_eq!(scratch.read("Cargo.toml").matches("\"2026/r2/").count(), 4);
}

#[test]
fn a_move_that_would_replace_or_break_anything_changes_nothing() {
    let scratch = two_rounds();
    scratch
        .write("cases/waiting.1.out", "")
        .case("b_old_1", "", "");
    scratch
        .write("../other/Cargo.toml", "[workspace]\n")
        .write("../other/cases/a.1.in", "");
    let before = files_in(scratch.root.parent().unwrap());
    for (arguments, cause) in [
        ("a b_new", "is taken"),
        ("a waiting", "has files in cases/"),
        ("a 1st", "must start with a letter"),
        ("r1 r2", "exists"),
        ("r1 r1/old", "into itself"),
        ("a cases/a", "cannot go into"),
        ("a.1 b", "neither"),
        ("b_old c", "would replace"),
        ("r1 ../other/r1", "has files in cases/"),
    ] {
        scratch
            .judge(&format!("move {arguments}"))
            .code(2)
            .stderr(contains(cause));
        assert!(
            files_in(scratch.root.parent().unwrap()) == before,
            "{arguments}"
        );
    }
}

#[test]
fn a_round_is_put_aside_and_a_move_that_stopped_is_finished() {
    let scratch = two_rounds();
    // A file in the place of `cases/` stops it once the folder has moved.
    scratch
        .write("../archive/cases", "")
        .judge("move r1 ../archive/r1")
        .code(2)
        .stderr(contains("run it again"));
    assert!(scratch.has("../archive/r1/a") && scratch.has("cases/a.1.in"));
    fs::remove_file(scratch.root.join("../archive/cases")).unwrap();
    let left_by_a_kill = ".judge-abc123.8f3a61c2-5d07-4be9.tmp";
    scratch
        .write(left_by_a_kill, "")
        .judge("move r1 ../archive/r1")
        .success();
    assert!(!scratch.has(left_by_a_kill));
    scratch.judge("move donation ../archive/donation").success();
    assert_eq!(scratch.verdicts(""), "0: a_2.1 AC, b_new.1 AC, d_sums.1 AC");
    assert_eq!(scratch.list(""), ["Cargo.toml", "cases", "r2", "target"]);
    scratch
        .command("test")
        .current_dir(scratch.root.join("../archive"))
        .assert()
        .success()
        .stdout(contains("3 passed"));
    assert!(scratch.read("../archive/.gitignore").contains("/target/"));
}
