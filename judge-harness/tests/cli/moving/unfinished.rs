//! Tests what happens after `judge move` stops halfway and leaves its plan file in the workspace.

use super::{judge_in, refusal};
use crate::prelude::*;
use crate::screen::BACKSLASH;
use serde_json::json;

const MOVE: &str = "move r1 ../archive/r1";

/// Creates a workspace with an unfinished move. The folder `r1` is already in `../archive`, but the
/// cases of its problems are not.
fn half_moved() -> Scratch {
    let scratch = two_rounds();

    // Create a file named `cases` in the destination, so that the move fails when it tries to move
    // the cases.
    scratch.write("../archive/cases", "").judge(MOVE).code(2);
    fs::remove_file(scratch.root.join("../archive/cases")).unwrap();
    scratch
}

/// Copies all files of the workspace to `folder`, which is relative to the workspace root.
fn copy_to(scratch: &Scratch, folder: &str) {
    for (path, content) in files_in(&scratch.root) {
        scratch.write(&format!("{folder}/{path}"), content);
    }
}

fn rename_to(scratch: &mut Scratch, name: &str) {
    let new_root = scratch.root.with_file_name(name);
    fs::rename(&scratch.root, &new_root).unwrap();
    scratch.root = new_root;
}

/// Writes the plan file that release 3 of `judge` saved for the command `move r1 TO`. The plan
/// lists no case files, so it does not show which workspace it was made in.
fn write_released_plan(scratch: &Scratch, to: &str, new_root: &std::path::Path, new_path: &str) {
    let plan = json!({
        "arguments": ["r1", to], "from": "r1", "to": new_root.join(new_path), "to_root": new_root,
        "members": [format!("{new_path}/a"), format!("{new_path}/b_old")],
        "new_name": null, "case_files": [], "warnings": [],
    });
    scratch.write(".judge-move.json", plan.to_string());
}

#[test]
fn other_commands_in_both_workspaces_tell_of_the_move() {
    let scratch = half_moved();

    fs::create_dir(scratch.root.join("../archive/cases")).unwrap();
    fs::rename(
        scratch.root.join("cases/a.1.in"),
        scratch.root.join("../archive/cases/a.1.in"),
    )
    .unwrap();

    let mut screen = scratch.screen("test donation", 0);
    assert_eq!(scratch.verdicts("donation"), "0: donation.1 AC");
    screen += &scratch.screen("test", 2);
    screen += &scratch.screen_in("../archive", "list", 0);
    screen += &scratch.screen_in("../archive", "test", 2);
    screen += &refusal(&scratch, "remove a --yes");

    scratch.judge(MOVE).success();
    judge_in(&scratch, "../archive", "test")
        .success()
        .stderr("");
    assert_screen!(screen);
}

#[test]
fn the_plan_has_a_name_that_every_release_told_git_to_ignore() {
    let scratch = half_moved();

    for folder in ["", "../archive"] {
        let mut ours = scratch.list(folder);
        ours.retain(|name| name.starts_with(".judge-"));
        assert!(
            matches!(&ours[..], [name] if name.ends_with(".tmp")),
            "{ours:?}"
        );
    }
}

#[test]
fn a_copy_does_not_carry_out_the_plan_of_its_original() {
    let scratch = half_moved();
    copy_to(&scratch, "../copy");
    let before = files_in(scratch.root.parent().unwrap());

    assert_screen!(scratch.screen_in("../copy", MOVE, 2));
    assert!(files_in(scratch.root.parent().unwrap()) == before);
    scratch.judge(MOVE).success();
}

#[test]
fn a_renamed_workspace_keeps_its_files() {
    let mut scratch = half_moved();
    rename_to(&mut scratch, "renamed");
    let mut screen = refusal(&scratch, MOVE);

    let archive = scratch.root.with_file_name("archive");
    fs::rename(&archive, archive.with_file_name("older")).unwrap();
    rename_to(&mut scratch, "archive");
    screen += &refusal(&scratch, MOVE);
    assert_screen!(screen, BACKSLASH);
}

#[test]
fn a_plan_stops_at_a_file_that_has_appeared_or_a_folder_that_has_gone() {
    let scratch = half_moved();
    scratch.write("../archive/cases/b_old.1.in", "mine");
    let mut screen = refusal(&scratch, MOVE);

    fs::remove_dir_all(scratch.root.join("../archive")).unwrap();
    screen += &refusal(&scratch, MOVE);
    assert_screen!(screen);
}

#[test]
#[cfg(unix)] // This test needs symbolic links.
fn a_file_that_is_its_own_target_is_not_deleted() {
    let scratch = half_moved();
    let link = scratch.root.join("../archive/cases");
    std::os::unix::fs::symlink(scratch.root.join("cases"), link).unwrap();

    assert_screen!(refusal(&scratch, MOVE));
}

#[test]
fn a_released_plan_without_cases_is_refused_and_says_where_the_folder_is() {
    let mut scratch = two_rounds();
    let archive = scratch.root.with_file_name("archive");

    write_released_plan(&scratch, "../archive/r1", &archive, "r1");
    let mut screen = refusal(&scratch, MOVE);

    write_released_plan(&scratch, "r9", &scratch.root, "r9");
    screen += &refusal(&scratch, "move r1 r9");
    fs::rename(scratch.root.join("r1"), scratch.root.join("r9")).unwrap();
    rename_to(&mut scratch, "renamed");
    screen += &refusal(&scratch, "move r1 r9");

    // These are the steps that the message asks for.
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml").replace("r1/", "r9/"),
    );
    fs::remove_file(scratch.root.join(".judge-move.json")).unwrap();
    assert_eq!(scratch.verdicts("r9"), "0: a.1 AC, b_old.1 AC");
    assert_screen!(screen);
}
