//! Tests that Cargo can still load every affected workspace after `judge move` and `judge remove`.

use super::{append, assert_refused, judge_in};
use crate::prelude::*;
use assert_cmd::Command;
use serde_json::Value;

const USES_LIBRARY: &str = "library = { path = '../../library' } # for the editor";

/// Returns the packages that `cargo metadata` finds in the workspace in `folder`. Panics if Cargo
/// cannot load the workspace.
fn packages(scratch: &Scratch, folder: &str) -> Vec<Value> {
    let loaded = Command::from_std(scratch.process(env!("CARGO")))
        .args(["metadata", "--offline", "--no-deps", "--format-version=1"])
        .current_dir(scratch.root.join(folder))
        .assert()
        .success();

    let metadata: Value = serde_json::from_str(&stdout(&loaded)).unwrap();
    metadata["packages"].as_array().unwrap().clone()
}

pub fn assert_members(scratch: &Scratch, folder: &str, expected: &[&str]) {
    let packages = packages(scratch, folder);
    let mut names: Vec<&str> = packages
        .iter()
        .map(|package| package["name"].as_str().unwrap())
        .collect();

    names.sort_unstable();
    assert_eq!(names, expected);
}

pub fn write_crate(scratch: &Scratch, folder: &str, name: &str) {
    let manifest = format!("[package]\nname = '{name}'\nedition = '2021'\n");
    scratch
        .write(&format!("{folder}/Cargo.toml"), manifest)
        .write(&format!("{folder}/src/lib.rs"), "pub const N: u32 = 7;\n");
}

/// Creates a workspace with the problem `r1/a` and a library. `lists` is the TOML text to put in
/// the `[workspace]` table.
pub fn workspace(lists: &str) -> Scratch {
    let scratch = Scratch::empty();
    write_crate(&scratch, "library", "library");
    scratch
        .write("Cargo.toml", format!("[workspace]\n{lists}\n"))
        .write("r1/a/src/main.rs", printing("7"))
        .case("a.1", "", "7");
    describe_a(&scratch, "");
    scratch
}

fn plain_workspace() -> Scratch {
    workspace("members = ['library', 'r1/a']")
}

/// Writes `r1/a/Cargo.toml`, and inserts the TOML text `more` after the package name.
fn describe_a(scratch: &Scratch, more: &str) {
    let manifest = format!("[package]\nname = 'a'\n{more}\n[package.metadata.judge]\n");
    scratch.write("r1/a/Cargo.toml", manifest);
}

#[test]
fn the_paths_in_a_moved_manifest_lead_to_the_same_folders() {
    let scratch = plain_workspace();
    let tables = [
        "dependencies",
        "dev-dependencies",
        "build-dependencies",
        "target.'cfg(unix)'.dependencies",
    ]
    .map(|table| format!("[{table}]\n{USES_LIBRARY}\n"));
    describe_a(
        &scratch,
        &format!("workspace = '../..'\n{}", tables.concat()),
    );

    scratch.judge("move r1 old/r1").success();
    assert_members(&scratch, "", &["a", "library"]);
    scratch.judge("move a ./").success();
    assert_members(&scratch, "", &["a", "library"]);
    let line = "library = { path = \"../library\" } # for the editor";
    assert_eq!(scratch.read("a/Cargo.toml").matches(line).count(), 4);

    scratch.judge("move a ../archive/").success();
    assert_members(&scratch, "", &["library"]);
    assert_members(&scratch, "../archive", &["a"]);
    judge_in(&scratch, "../archive", "test a").success();
}

#[test]
fn a_pattern_goes_with_its_last_match() {
    for (command, members) in [
        ("remove a --yes", &["library"][..]),
        ("move a r2/", &["a", "library"]),
        ("move a b", &["b", "library"]),
        ("move r1 ../archive/", &["library"]),
    ] {
        for pattern in ["r1/*", "r?/a*"] {
            let scratch = workspace(&format!("members = ['library', '{pattern}']"));
            scratch.judge(command).success();
            assert_members(&scratch, "", members);
        }
    }
}

#[test]
fn a_pattern_may_not_come_to_match_a_folder_that_is_no_member() {
    let scratch = workspace("members = ['library', 'r*/*']");
    scratch.write("../other/Cargo.toml", "[workspace]\nmembers = ['*']\n");

    for (arguments, cause) in [
        ("r1 r2/r1", "treat r2/r1 as a workspace member"),
        ("a ./r3", "treat r3/src as a workspace member"),
        ("a ../other/", "other/cases as a workspace member"),
    ] {
        assert_refused(&scratch, &format!("move {arguments}"), cause);
    }
}

#[test]
fn a_problem_moves_into_an_excluded_folder() {
    let scratch = workspace("members = ['library', 'r*/*']\nexclude = ['r2']");
    scratch.judge("move a r2/").success();
    assert_members(&scratch, "", &["a", "library"]);
}

#[test]
fn default_members_keep_a_match() {
    let scratch = workspace("members = ['library', 'r1/a']\ndefault-members = ['r1/*']");
    for command in ["move a r2/", "move r1 ../archive/", "remove a --yes"] {
        assert_refused(&scratch, command, "`default-members`");
    }

    scratch.judge("move a b").success();
    assert_members(&scratch, "", &["b", "library"]);
}

#[test]
fn what_another_crate_depends_on_stays() {
    for (manifest, table) in [
        (
            "library/Cargo.toml",
            "[dev-dependencies.a]\npath = '../r1/a'",
        ),
        ("Cargo.toml", "[workspace.dependencies.a]\npath = 'r1/a'"),
        ("Cargo.toml", "[patch.crates-io.a]\npath = 'r1/a'"),
    ] {
        let scratch = plain_workspace();
        append(&scratch, manifest, table);

        for command in ["move a b", "move r1 old/r1", "remove a --yes"] {
            assert_refused(&scratch, command, &format!("{manifest} depends on r1/a"));
        }
    }
}

#[test]
fn an_inherited_value_goes_only_where_it_is_the_same() {
    for (own, shared) in [
        ("edition.workspace = true", "package.edition = '2021'"),
        ("[lints]\nworkspace = true", "lints.rust.unused = 'allow'"),
        (
            "[dev-dependencies]\nx.workspace = true",
            "dependencies.x = '1'",
        ),
    ] {
        let scratch = workspace(&format!("members = ['r1/a']\n{shared}"));
        describe_a(&scratch, own);
        assert_refused(&scratch, "move r1 ../archive/", "r1/a/Cargo.toml inherits");

        scratch.write("../archive/Cargo.toml", format!("[workspace]\n{shared}\n"));
        scratch.judge("move r1 ../archive/").success();
        assert_members(&scratch, "../archive", &["a"]);
        assert_members(&scratch, "", &[]);
    }
}

#[test]
fn a_dependency_may_not_join_a_second_workspace_or_meet_its_namesake() {
    let scratch = plain_workspace();
    describe_a(&scratch, &format!("[dependencies]\n{USES_LIBRARY}"));

    write_crate(&scratch, "../other/mine", "library");
    scratch.write("../other/Cargo.toml", "[workspace]\nmembers = ['mine']\n");
    assert_refused(&scratch, "move r1 ../other/", "both called `library`");

    scratch.write("../Cargo.toml", "[workspace]\n");
    assert_refused(&scratch, "move r1 ../r1", "belong to two workspaces");
}

#[test]
fn a_crate_that_is_no_problem_moves_along_and_is_not_counted() {
    let scratch = workspace("members = ['r1/*']");
    write_crate(&scratch, "r1/tool", "tool");
    write_crate(&scratch, "../other/tool", "tool");
    scratch.write("../other/Cargo.toml", "[workspace]\nmembers = ['tool']\n");
    assert_refused(&scratch, "move r1 ../other/", "both called `tool`");

    scratch
        .judge("move r1 old/r1")
        .success()
        .stdout("moved r1 to old/r1 (1 problem)\n");
    assert_members(&scratch, "", &["a", "tool"]);
}

#[test]
fn a_round_that_was_put_aside_keeps_the_library_and_the_template() {
    let scratch = workspace("members = ['library', 'r1/a']\nmetadata.judge.template = 'mine.rs'");
    scratch.write("mine.rs", printing("mine")).write(
        "r1/a/src/main.rs",
        "fn main() { println!(\"{}\", library::N); }\n",
    );

    scratch
        .judge("move r1 ../archive/")
        .success()
        .stderr(contains("`judge test`"));
    for command in ["use a", "test a", "new b"] {
        judge_in(&scratch, "../archive", command).success();
    }
    assert_eq!(scratch.read("../archive/b/src/main.rs"), printing("mine"));
}

#[test]
fn an_edition_without_quotes_is_an_error() {
    let scratch = workspace("members = ['r1/a']\npackage.edition = '2018'");
    describe_a(&scratch, "edition = 2021");

    scratch
        .judge("test a")
        .code(2)
        .stderr(contains("r1/a/Cargo.toml: `edition` must be a string"));
}

#[test]
fn a_problem_is_renamed_to_another_spelling_of_its_name() {
    let scratch = plain_workspace();
    scratch.case("A.2", "", "7");

    for (from, to) in [("a", "A"), ("A", "a_b"), ("a_b", "a-b")] {
        scratch.judge(&format!("move {from} {to}")).success();
        assert_members(&scratch, "", &[to, "library"]);
        assert_eq!(scratch.list("r1"), [to]);
        let files = ["1.in", "1.out", "2.in", "2.out"].map(|file| format!("{to}.{file}"));
        assert_eq!(scratch.list("cases"), files);
    }
    assert_eq!(scratch.verdicts(""), "0: a-b.1 AC, a-b.2 AC");
}

#[test]
#[cfg(target_os = "linux")] // Its file system tells `a` from `A`.
fn another_spelling_replaces_nothing() {
    let scratch = workspace("members = ['r1/a', 'tool']");
    write_crate(&scratch, "tool", "A");
    assert_refused(&scratch, "move a A", "both called `A`");

    write_crate(&scratch, "tool", "tool");
    scratch.case("A.1", "mine", "7");
    assert_refused(&scratch, "move a A", "would replace");

    scratch.write("r1/A", "mine");
    assert_refused(&scratch, "move a A", "already exists");
}
