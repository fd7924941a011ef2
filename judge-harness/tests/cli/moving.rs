//! Tests of `judge move`, and of the checks that other commands share with it.

mod cargo;
mod creating;
mod paths;
mod unfinished;

use crate::prelude::*;
use crate::screen::{BACKSLASH, SYSTEM_ERROR};

/// Runs `command`, checks that it fails and changes no file in any workspace, and returns what it
/// shows.
#[track_caller]
fn refusal(scratch: &Scratch, command: &str) -> String {
    let everything = scratch.root.parent().unwrap();
    let before = files_in(everything);

    let screen = scratch.screen(command, 2);
    assert!(files_in(everything) == before, "{command}");
    screen
}

fn judge_in(scratch: &Scratch, folder: &str, command: &str) -> assert_cmd::assert::Assert {
    let mut judge = scratch.command(command);
    judge.current_dir(scratch.root.join(folder)).assert()
}

fn append(scratch: &Scratch, path: &str, text: &str) {
    scratch.write(path, format!("{}{text}\n", scratch.read(path)));
}

#[test]
fn a_problem_is_renamed_or_moved_with_its_cases_and_member_line() {
    let scratch = two_rounds();
    scratch
        .case("b_old_2", "", "b_old")
        .case("b_old_hard.1", "", "b_old")
        .judge("accept b_old")
        .success();

    let commands = ["move b_old c_new", "move c_new r2/", "move r2 2026/r2"];
    assert_screen!(commands.map(|command| scratch.screen(command, 0)).concat());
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
        .write("cases/İ.1.out", "")
        .case("b_old_1", "", "");
    scratch
        .write("../other/Cargo.toml", "[workspace]\n")
        .write("../other/cases/a.1.in", "");
    scratch.write("r2/r1/notes.md", "");

    let commands = [
        "move a b_new",
        "move a waiting",
        "move a 1st",
        "move a İ",
        "move r1 r2",
        "move r1 r1/old",
        "move a cases/a",
        "move a.1 b",
        "move b_old c",
        "move r1 ../other/r1",
    ];
    assert_screen!(
        commands.map(|command| refusal(&scratch, command)).concat(),
        BACKSLASH
    );
}

#[test]
fn a_round_is_put_aside_and_a_move_that_stopped_is_finished() {
    let scratch = two_rounds();
    // Create a file named `cases` in the destination. The move then fails after it has moved the
    // folder, when it tries to move the cases.
    scratch.write("../archive/cases", "");
    let mut screen = scratch.screen("move r1 ../archive/r1", 2);
    assert!(scratch.has("../archive/r1/a") && scratch.has("cases/a.1.in"));
    fs::remove_file(scratch.root.join("../archive/cases")).unwrap();
    let left_by_a_kill = ".judge-abc123.8f3a61c2-5d07-4be9.tmp";
    scratch.write(left_by_a_kill, "");
    screen += &scratch.screen("move r1 ../archive/r1", 0);
    assert!(!scratch.has(left_by_a_kill));
    scratch.judge("move donation ../archive/donation").success();
    assert_eq!(scratch.verdicts(""), "0: a_2.1 AC, b_new.1 AC, d_sums.1 AC");
    assert_eq!(scratch.list(""), ["Cargo.toml", "cases", "r2", "target"]);
    screen += &scratch.screen_in("../archive", "test", 0);
    assert_screen!(screen, SYSTEM_ERROR, BACKSLASH);
    assert!(scratch.read("../archive/.gitignore").contains("/target/"));
}
