//! Tests that Cargo can still load every affected workspace after `judge move` and `judge remove`.

use super::{append, judge_in, refusal};
use crate::prelude::*;
use crate::screen::BACKSLASH;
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

    let commands = ["move r1 r2/r1", "move a ./r3", "move a ../other/"];
    assert_screen!(commands.map(|command| refusal(&scratch, command)).concat());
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
    let mut screen = String::new();
    for command in ["move a r2/", "move r1 ../archive/", "remove a --yes"] {
        screen += &refusal(&scratch, command);
    }

    scratch.judge("move a b").success();
    assert_members(&scratch, "", &["b", "library"]);
    assert_screen!(screen);
}

#[test]
fn what_another_crate_depends_on_stays() {
    let mut screen = String::new();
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
            screen += &refusal(&scratch, command);
        }
    }
    assert_screen!(screen);
}

#[test]
fn an_inherited_value_goes_only_where_it_is_the_same() {
    let mut screen = String::new();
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
        screen += &refusal(&scratch, "move r1 ../archive/");

        scratch.write("../archive/Cargo.toml", format!("[workspace]\n{shared}\n"));
        scratch.judge("move r1 ../archive/").success();
        assert_members(&scratch, "../archive", &["a"]);
        assert_members(&scratch, "", &[]);
    }
    assert_screen!(screen, BACKSLASH);
}

#[test]
fn a_dependency_may_not_join_a_second_workspace_or_meet_its_namesake() {
    let scratch = plain_workspace();
    describe_a(&scratch, &format!("[dependencies]\n{USES_LIBRARY}"));

    write_crate(&scratch, "../other/mine", "library");
    scratch.write("../other/Cargo.toml", "[workspace]\nmembers = ['mine']\n");
    let mut screen = refusal(&scratch, "move r1 ../other/");

    scratch.write("../Cargo.toml", "[workspace]\n");
    screen += &refusal(&scratch, "move r1 ../r1");
    assert_screen!(screen);
}

#[test]
fn a_crate_that_is_no_problem_moves_along_and_is_not_counted() {
    let scratch = workspace("members = ['r1/*']");
    write_crate(&scratch, "r1/tool", "tool");
    write_crate(&scratch, "../other/tool", "tool");
    scratch.write("../other/Cargo.toml", "[workspace]\nmembers = ['tool']\n");
    let mut screen = refusal(&scratch, "move r1 ../other/");

    screen += &scratch.screen("move r1 old/r1", 0);
    assert_members(&scratch, "", &["a", "tool"]);
    assert_screen!(screen);
}

#[test]
fn a_round_that_was_put_aside_keeps_the_library_and_the_template() {
    let scratch = workspace("members = ['library', 'r1/a']\nmetadata.judge.template = 'mine.rs'");
    scratch.write("mine.rs", printing("mine")).write(
        "r1/a/src/main.rs",
        "fn main() { println!(\"{}\", library::N); }\n",
    );

    assert_screen!(scratch.screen("move r1 ../archive/", 0), BACKSLASH);
    for command in ["use a", "test a", "new b"] {
        judge_in(&scratch, "../archive", command).success();
    }
    assert_eq!(scratch.read("../archive/b/src/main.rs"), printing("mine"));
}

#[test]
fn an_edition_without_quotes_is_an_error() {
    let scratch = workspace("members = ['r1/a']\npackage.edition = '2018'");
    describe_a(&scratch, "edition = 2021");

    assert_screen!(scratch.screen("test a", 2));
}

#[test]
#[cfg_attr(windows, ignore = "Wine does not rename `a` to `A`")]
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
    let mut screen = refusal(&scratch, "move a A");

    write_crate(&scratch, "tool", "tool");
    scratch.case("A.1", "mine", "7");
    screen += &refusal(&scratch, "move a A");

    scratch.write("r1/A", "mine");
    screen += &refusal(&scratch, "move a A");
    assert_screen!(screen);
}
