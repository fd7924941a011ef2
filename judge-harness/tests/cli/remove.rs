//! Tests of `judge remove`, which must delete only what the user clearly asked for.

use crate::prelude::*;
use crate::screen::BACKSLASH;

#[test]
fn the_users_own_hidden_files_stay() {
    let scratch = passing_sum();
    let own = [
        ".judge-notes/a",
        ".judge-config.toml",
        ".judge-a1B2c3",
        "cases/.judge-x.tmp",
    ];
    for path in own {
        scratch.write(path, "mine");
    }
    scratch.judge("accept").success();
    assert!(own.iter().all(|path| scratch.has(path)));
}

#[test]
fn a_case_that_may_be_another_problems_is_judged_and_kept() {
    let scratch = passing_sum();
    scratch
        .case("p_2.mine", "1", "1")
        .case("p_odd_divisor", "1", "1")
        .case("p_3", "1", "1");

    assert_eq!(
        scratch.verdicts(""),
        "0: p.2.mine AC, p.3 AC, p.odd_divisor AC, p.x AC"
    );
    let mut screen = scratch.screen("test", 0);
    screen += &scratch.screen("remove p --yes", 0);
    assert_eq!(
        scratch.list("cases"),
        [
            "p_2.mine.in",
            "p_2.mine.out",
            "p_odd_divisor.in",
            "p_odd_divisor.out"
        ]
    );
    screen += &scratch.screen("new p", 0);
    assert_screen!(screen);
}

#[test]
fn an_answer_or_a_snapshot_goes_alone() {
    let scratch = passing_sum();
    scratch.judge("accept").success();
    for (file, left) in [
        ("cases/p.x.snap", &["p.x.in", "p.x.out"][..]),
        ("p.x.out", &["p.x.in"]),
        ("cases/p.x.in", &[]),
    ] {
        scratch.judge(&format!("remove {file} --yes")).success();
        assert_eq!(scratch.list("cases"), left);
    }
}

#[test]
fn a_problem_that_holds_the_template_or_the_library_stays() {
    let scratch = passing_sum();
    let manifest = scratch.write("p/lib/Cargo.toml", "").read("Cargo.toml");
    let mut screen = String::new();
    for (key, path) in [("template", "p/src/main.rs"), ("library", "p/lib")] {
        scratch.write(
            "Cargo.toml",
            format!("{manifest}metadata.judge.{key} = '{path}'"),
        );
        screen += &scratch.screen("remove p --yes", 2);
    }
    assert_screen!(screen);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn a_crate_that_was_deleted_by_hand_is_finished_off() {
    let scratch = passing_sum();
    fs::remove_dir_all(scratch.root.join("p")).unwrap();
    scratch.judge("remove p --yes").success();
    assert!(scratch.list("cases").is_empty() && !scratch.read("Cargo.toml").contains("\"p\""));
}

#[test]
fn a_snapshot_that_is_edited_during_its_run_is_not_replaced() {
    let scratch = Scratch::with("", "");
    let edits = format!(
        r#"fn main() {{ std::fs::write({:?}, "---\n---\nmine\n").unwrap(); }}"#,
        scratch.root.join("cases/p.x.snap")
    );
    scratch
        .write("p/src/main.rs", edits)
        .write("cases/p.x.in", "")
        .write("cases/p.x.snap", "---\n---\nold\n");
    assert_screen!(scratch.screen("accept --update", 2), BACKSLASH);
    assert_eq!(scratch.read("cases/p.x.snap"), "---\n---\nmine\n");
}

#[test]
fn remove_lists_asks_and_leaves_the_rest() {
    let scratch = two_problems();
    let before = files_in(&scratch.root);
    scratch
        .case("b_sums.2", "", "")
        .write("cases/b_sums.2.snap.new", "");
    let mut screen = scratch.screen("remove b_sums.2", 2);
    assert!(scratch.has("cases/b_sums.2.out"));
    screen += &scratch.screen("remove b_sums.2 --yes", 0);
    scratch.judge("new c --into round").success();
    scratch
        .case("c_1", "", "")
        .write("round/c/judge/brute.rs", "");
    screen += &scratch.screen("remove c --yes", 0);
    assert_screen!(screen);
    assert!(files_in(&scratch.root) == before && !scratch.has("round"));
}

#[test]
#[cfg(target_os = "linux")] // This test needs a pseudo-terminal.
fn remove_takes_only_yes_for_yes() {
    let scratch = two_problems();
    let terminal = scratch.on_terminal("remove b_sums", "\n");
    assert_screen!(terminal.trim_start());
    assert!(scratch.has("b_sums/src/main.rs"));
    scratch.on_terminal("remove b_sums", "y\n");
    assert_eq!(scratch.verdicts(""), "0: b_lamps.1 AC");
}

#[test]
fn a_round_or_a_part_of_a_problem_is_named_as_what_it_is() {
    let scratch = two_rounds();
    let before = files_in(&scratch.root);

    let mut screen = String::new();
    for name in ["r1", "r1/", ".", "r1/a/src"] {
        screen += &scratch.screen(&format!("remove {name} --yes"), 2);
    }
    assert_screen!(screen);
    assert!(files_in(&scratch.root) == before);
}
