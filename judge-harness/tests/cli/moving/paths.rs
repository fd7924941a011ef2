//! Tests how `judge move` interprets its destination, and what happens to relative paths inside the
//! moved files.

use super::{judge_in, refusal};
use crate::prelude::*;
use crate::screen::BACKSLASH;

#[test]
fn a_folder_that_exists_or_ends_in_a_slash_is_moved_into() {
    for (arguments, new_folder) in [
        ("r1 ../archive/", "../archive/r1/a"),
        ("r1 old/", "old/r1/a"),
        ("r1 r2", "r2/r1/a"),
        ("a r2", "r2/a"),
        ("a .", "a"),
        ("r1 r9", "r9/a"),
        ("r1 old/r1/", "old/r1/a"),
    ] {
        let scratch = two_rounds();
        scratch.judge(&format!("move {arguments}")).success();

        judge_in(&scratch, new_folder, "test a").success();
        assert!(!scratch.has("../Cargo.toml"), "{arguments}");
    }
}

#[test]
fn a_folder_with_other_uses_does_not_become_a_workspace() {
    let scratch = two_rounds();
    scratch.write("../code/game/Cargo.toml", "[package]\nname = 'game'\n");

    let mut screen = refusal(&scratch, "move r1 ../archive");
    screen += &refusal(&scratch, "move r1 ../code/");
    screen += &refusal(&scratch, "move r1 ../archive/cases");
    assert_screen!(screen, BACKSLASH);
}

#[test]
fn a_move_that_would_break_an_include_is_refused_with_the_path_that_works() {
    let mut screen = String::new();
    for (file, code) in [
        ("check.cpp", "# include \"PATH\"\r\n"),
        ("check.cpp", "#include <PATH>\n"),
        ("brute.rs", "include!(\n    r\"PATH\"\n);"),
        ("brute.rs", "#[path = \"PATH\"]\nmod common;"),
        ("brute.py", "sys.path.append(dirname(__file__) + '/PATH')"),
    ] {
        let scratch = two_rounds();
        let helper = format!("r1/a/judge/{file}");
        scratch
            .write("common", "")
            .write(&helper, code.replace("PATH", "../../../common"));

        screen += &refusal(&scratch, "move r1 old/r1");
        scratch.judge("move r1 r9").success();

        scratch.write(
            &helper.replace("r1", "r9"),
            code.replace("PATH", "../../../../common"),
        );
        scratch.judge("move r9 old/r1").success();
    }
    assert_screen!(screen);
}

#[test]
fn a_file_that_another_problem_includes_stays() {
    let scratch = two_rounds();
    scratch
        .write("donation/judge/check.cpp", "#include \"../../common.h\"")
        .write("common.h", "#include \"r1/a/judge/a.h\"")
        .write("r1/a/judge/a.h", "");

    let mut screen = String::new();
    for command in ["move a c", "move r1 ../archive/", "remove a --yes"] {
        screen += &refusal(&scratch, command);
    }
    assert_screen!(screen);
}

#[test]
fn a_text_that_only_looks_like_a_breaking_include_stops_no_move() {
    let scratch = two_rounds();
    scratch
        .write("common.rs", "")
        .write("r1/a/judge/generate.rs", "include!(\"../src/main.rs\");")
        .write(
            "r1/a/judge/check.rs",
            "// include!(\"../../../common.rs\");",
        )
        .write("r1/a/judge/brute.py", "print('../../../')")
        .write("r1/a/src/main.rs", printing("../../../common.rs"));

    scratch.judge("move r1 old/r1").success().stderr("");
}

#[test]
fn a_problem_does_not_leave_all_of_its_cases_behind() {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p_odd_divisor", "1", "1");
    assert_screen!(refusal(&scratch, "move p q"));
}

#[test]
#[cfg(unix)] // This test needs symbolic links.
fn a_link_to_this_workspace_is_this_workspace() {
    let scratch = passing_sum();
    std::os::unix::fs::symlink(&scratch.root, scratch.root.join("../link")).unwrap();

    scratch.judge("move p ../link/r1/p").success();
    assert_eq!(scratch.verdicts("r1"), "0: p.x AC");
}

#[test]
#[cfg(target_os = "linux")] // This test uses /dev/shm as a second file system.
fn a_link_that_cannot_go_to_another_disk_is_found_first() {
    let scratch = passing_sum();
    let other_disk = tempfile::tempdir_in("/dev/shm").unwrap();
    let command = format!("move p {}/", other_disk.path().display());
    let link = scratch.root.join("p/solution.rs");
    std::os::unix::fs::symlink("src/main.rs", &link).unwrap();

    let disk = other_disk.path().to_str().unwrap();
    assert_screen!(refusal(&scratch, &command).replace(disk, "[other disk]"));
    assert_eq!(fs::read_dir(&other_disk).unwrap().count(), 0);

    fs::remove_file(link).unwrap();
    scratch.judge(&command).success();
    judge_in(&scratch, disk, "test p").success();
}
