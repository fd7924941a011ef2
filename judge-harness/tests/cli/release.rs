//! Tests that workspaces written by earlier releases of `judge` still work.
//!
//! The folders `tests/release-1/` to `tests/release-4/` were written and judged by `judge` at the
//! commits 6cb2f34, 3e42022, 56b39bb and 5424f77. Never edit these folders.

use crate::prelude::*;
use std::collections::BTreeMap;

/// The path at which the workspaces of releases 3 and 4 were created. This path appears in the plan
/// file of each one's unfinished move.
const ORIGINAL_ROOT: &str = "/srv/contest";

fn stored_files(release: &str) -> BTreeMap<String, Vec<u8>> {
    files_in(&repository().join(format!("judge-harness/tests/{release}/workspace")))
}

fn copy_of(release: &str) -> Scratch {
    let scratch = Scratch::empty();
    for (path, content) in stored_files(release) {
        scratch.write(&path, content);
    }
    scratch
}

fn assert_released_verdicts(scratch: &Scratch, release: &str) {
    let verdicts = shipped(&format!("judge-harness/tests/{release}/verdicts.txt"));
    assert_eq!(
        scratch.verdicts(""),
        format!("1: {}", verdicts.trim_end().replace('\n', ", "))
    );
}

/// Copies a workspace that has an unfinished move, and makes the move's plan point to the copy.
fn during_its_move(release: &str, plan_file: &str) -> Scratch {
    let scratch = copy_of(release);
    let root_in_json = serde_json::to_string(&scratch.root).unwrap();
    let plan = scratch.read(plan_file);
    scratch.write(
        plan_file,
        plan.replace(ORIGINAL_ROOT, root_in_json.trim_matches('"')),
    );
    scratch
}

fn release_3_after_its_move() -> Scratch {
    let scratch = during_its_move("release-3", ".judge-move.json");
    scratch.judge("move old_name new_name").success();
    scratch
}

fn release_4_after_its_move() -> Scratch {
    let scratch = during_its_move("release-4", ".judge-move.tmp");
    scratch.judge("move old_name new_name").success();
    scratch
}

#[test]
fn a_workspace_of_release_1_is_judged_alike_and_left_unchanged() {
    let scratch = copy_of("release-1");
    assert_released_verdicts(&scratch, "release-1");
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch
        .judge("stress a_sum --seed 1 --rounds 3 --max")
        .success();
    scratch.judge("submit a_sum").success();
    scratch
        .judge("accept --update a_sum bytes loose order plain.snapshot_only")
        .code(1);
    assert!(files_in(&scratch.root) == stored_files("release-1"));
}

#[test]
fn a_workspace_of_release_2_is_judged_alike_and_left_unchanged() {
    let scratch = copy_of("release-2");
    assert_released_verdicts(&scratch, "release-2");
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch.judge("submit c_roads").success();
    scratch
        .judge("accept --update r12 kattis_check barn.one")
        .code(1);
    assert!(files_in(&scratch.root) == stored_files("release-2"));

    // Release 2 copied library code into this solution. `judge use` must refuse to overwrite manual
    // edits to that code, and must update the code when the library changes.
    let (path, dsu) = ("r12/c_roads/src/main.rs", "library/src/dsu.rs");
    let source = scratch.read(path);
    scratch
        .write(path, source.replace("a != b", "b != a"))
        .judge("use c_roads dsu")
        .code(2);
    scratch
        .write(path, source)
        .write(dsu, scratch.read(dsu).replace("a != b", "a ^ b > 0"));
    scratch.judge("use c_roads dsu").success();
    assert_eq!(scratch.read(path).matches("a ^ b > 0").count(), 1);
    assert_eq!(scratch.verdicts("c_roads"), "0: c_roads.sample1 AC");
}

#[test]
fn the_unfinished_move_of_release_3_is_finished() {
    let scratch = release_3_after_its_move();

    assert!(!scratch.has(".judge-move.json"));
    let stored = stored_files("release-3");
    for file in ["1.snap", "2.in", "2.out", "2.snap"] {
        let moved = scratch.read(&format!("cases/new_name.{file}"));
        assert_eq!(moved.as_bytes(), stored[&format!("cases/old_name.{file}")]);
    }
    assert_released_verdicts(&scratch, "release-3");
}

#[test]
fn the_plan_of_release_3_is_not_carried_out_in_a_copy() {
    let original = during_its_move("release-3", ".judge-move.json");
    let before = files_in(&original.root);
    let copy = Scratch::empty();
    for (path, content) in &before {
        copy.write(path, content);
    }

    copy.judge("move old_name new_name")
        .code(2)
        .stderr(contains("old_name has been moved to new_name"))
        .stderr(contains("cases/old_name.2.in has not yet been moved"));
    assert!(files_in(&original.root) == before);
    assert!(files_in(&copy.root) == before);
}

#[test]
fn the_helpers_and_settings_of_release_3_work_and_are_left_unchanged() {
    let scratch = release_3_after_its_move();
    let stored = files_in(&scratch.root);

    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch.judge("submit a_sum").success();
    scratch
        .judge("accept --update a_sum c_gcd on_cses root.right")
        .success();
    scratch
        .judge("list e_later --json")
        .success()
        .stdout(contains("not-started"));
    if cfg!(unix) {
        // This problem's input generator is a Python script. It fails unless it receives the
        // arguments in the `generator-arguments` setting.
        scratch
            .judge("stress on_cses --seed 1 --rounds 3")
            .success();
    }
    assert!(files_in(&scratch.root) == stored);
}

#[test]
fn the_library_copies_of_release_3_are_recognised_guarded_and_refreshed() {
    let scratch = release_3_after_its_move();

    // Both solutions contain code copied from the library. In `d_square`, that code was shortened
    // to fit the online judge's size limit.
    for (problem, module, old, new) in [
        ("c_gcd", "math", "b == 0", "b < 1"),
        ("d_square", "tables", "x * x", "x.pow(2)"),
    ] {
        let solution = format!("r13/{problem}/src/main.rs");
        let source = scratch.read(&solution);
        scratch.write(&solution, source.replace(old, new));
        scratch
            .judge(&format!("use {problem}"))
            .code(2)
            .stderr(contains("--force"));
        scratch.write(&solution, source);

        let module = format!("library/src/{module}.rs");
        scratch.write(&module, scratch.read(&module).replace(old, new));
        scratch.judge(&format!("use {problem}")).success();
        assert_eq!(scratch.read(&solution).matches(new).count(), 1);
        scratch.judge(&format!("submit {problem}")).success();
    }
}

#[test]
fn a_workspace_of_release_4_is_judged_alike_and_left_unchanged() {
    let scratch = release_4_after_its_move();
    assert!(!scratch.has(".judge-move.tmp"));
    let stored = files_in(&scratch.root);

    assert_released_verdicts(&scratch, "release-4");
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    for problem in ["a_sum", "b_guess", "c_gcd", "e_barn", "direct"] {
        scratch.judge(&format!("submit {problem}")).success();
    }
    scratch
        .judge("list d_later --json")
        .success()
        .stdout(contains("not-started"));
    assert!(files_in(&scratch.root) == stored);
}

#[test]
fn the_library_copy_of_release_4_is_refreshed_with_its_named_module() {
    let scratch = release_4_after_its_move();
    let module = "library/src/math.rs";
    scratch.write(module, scratch.read(module).replace("b == 0", "b < 1"));

    scratch.judge("use c_gcd").success();

    let solution = scratch.read("r14/c_gcd/src/main.rs");
    assert_eq!(solution.matches("b < 1").count(), 1);
    assert_eq!(solution.matches("fn shout").count(), 1);
    assert_eq!(scratch.verdicts("c_gcd"), "0: c_gcd.sample1 AC");
}
