//! Tests that Cargo can still load the workspace after `judge new` and `judge import`.

use super::cargo::{assert_members, workspace, write_crate};
use super::refusal;
use crate::prelude::*;

/// Has the root package `top`, and the path dependency `dep`, whose folder has another name.
const WITH_OTHER_PACKAGES: &str = "members = ['r1/a']\n[package]\nname = 'top'\n\
    [dependencies]\ndep.path = 'vendor/x'";

fn with_other_packages() -> Scratch {
    let scratch = workspace(WITH_OTHER_PACKAGES);
    write_crate(&scratch, "vendor/x", "dep");
    write_crate(&scratch, "../far", "far");
    let manifest =
        scratch.read("vendor/x/Cargo.toml") + "[dependencies]\nfar.path = '../../../far'";
    scratch
        .write("vendor/x/Cargo.toml", manifest)
        .write("src/lib.rs", "");
    scratch
}

#[test]
fn a_glob_may_not_come_to_match_a_folder_that_is_no_crate() {
    let mut screen = String::new();
    for (lists, into) in [
        ("members = ['r1/*']", "r1/r2"),
        ("members = ['r1/*']", "r1/r2/r3"),
        ("members = ['r1/a']\ndefault-members = ['r1/*']", "r1/r2"),
        (
            "members = ['r1/a', 'r?/*/s*']\nexclude = ['r1/a/src']",
            "r2",
        ),
    ] {
        let scratch = workspace(lists);
        scratch.write("b.json", page("B", "", "1").to_string());

        screen += &refusal(&scratch, &format!("new {into}/b"));
        screen += &refusal(&scratch, &format!("import b.json --into {into}"));
        assert!(!scratch.has(into));
    }
    assert_screen!(screen);
}

#[test]
fn a_glob_may_match_the_problem_or_an_excluded_round() {
    let scratch = workspace("members = ['r1/*']\nexclude = ['r1/r2']");
    for name in ["r1/b", "r1/r2/c", "r3/d"] {
        scratch.judge(&format!("new {name}")).success();
    }
    assert_members(&scratch, "", &["a", "b", "c", "d"]);
}

#[test]
fn new_makes_the_cases_folder_unless_cargo_would_take_it_for_a_crate() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "[workspace]\nmembers = ['*']\n");
    assert_screen!(refusal(&scratch, "new a"));

    scratch.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['*']\nexclude = ['cases']\n",
    );
    scratch.judge("new a").success();
    assert_eq!(scratch.list(""), ["Cargo.toml", "a", "cases"]);
    assert_members(&scratch, "", &["a"]);
}

#[test]
fn a_problem_does_not_get_the_name_of_another_package() {
    let scratch = with_other_packages();

    let mut screen = String::new();
    for name in ["top", "dep", "far"] {
        screen += &refusal(&scratch, &format!("new {name}"));
        screen += &refusal(&scratch, &format!("move a {name}"));
        import(&scratch, page(name, "", "1")).success();
    }
    assert_members(
        &scratch,
        "",
        &["a", "dep", "dep_2", "far_2", "top", "top_2"],
    );
    assert_screen!(screen);
}

#[test]
fn a_crate_that_cargo_would_refuse_is_not_made_a_member() {
    let scratch = with_other_packages();

    let mut screen = String::new();
    for (name, more) in [("top", ""), ("b", "[workspace]")] {
        let manifest = format!("[package]\nname = '{name}'\n[package.metadata.judge]\n{more}");
        scratch
            .write(&format!("{name}/Cargo.toml"), manifest)
            .write(&format!("{name}/src/main.rs"), ECHO);
        screen += &refusal(&scratch, &format!("new {name}"));
    }
    assert_members(&scratch, "", &["a", "dep", "top"]);
    assert_screen!(screen);
}

#[test]
fn a_folder_with_other_crates_does_not_become_a_workspace() {
    let scratch = Scratch::empty();
    fs::remove_file(scratch.root.join("Cargo.toml")).unwrap();
    write_crate(&scratch, "game", "game");

    assert_screen!(refusal(&scratch, "new a"));
    assert_members(&scratch, "game", &["game"]);
}

#[test]
fn the_name_and_the_folder_of_the_library_stay_free() {
    let scratch = passing_echo();
    let mut screen = refusal(&scratch, "new r1/library");
    screen += &refusal(&scratch, "move p library");
    screen += &refusal(&scratch, "new library/a");

    import(&scratch, page("Library", "", "1")).success();
    assert_members(&scratch, "", &["library_2", "p"]);

    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judge]\nlibrary = 'algo'\n";
    scratch.write("Cargo.toml", manifest);
    screen += &refusal(&scratch, "new algo");
    scratch.judge("new library").success();
    assert_screen!(screen);
}

#[test]
fn a_problem_that_has_the_folder_of_the_library_can_leave_it() {
    let scratch = Scratch::empty();
    scratch
        .problem("library", "", ECHO)
        .case("library.1", "1", "1");

    scratch.judge("move library books").success();
    assert_eq!(scratch.verdicts(""), "0: books.1 AC");
    assert_members(&scratch, "", &["books"]);
}
