//! Tests that a misnamed or misplaced file is reported, and is not silently ignored.

use crate::prelude::*;

#[test]
fn a_case_of_a_crate_that_is_not_judged_goes_to_no_other_problem() {
    let mut screen = String::new();
    for (manifest, is_listed) in [
        ("name = 'p_hard'\nmetadata.judge = {}", false),
        ("name = 'p'\nmetadata.judge = {}", false),
        ("name = 'p_hard'", true),
        ("name = 'p_hard'\n[package.metadata.jugde]", true),
    ] {
        let scratch = passing_echo();
        if is_listed {
            scratch.problem("p_hard", "", ECHO);
        }
        scratch
            .write("p_hard/Cargo.toml", format!("[package]\n{manifest}"))
            .case("p_hard.1", "1", "1");
        assert_eq!(scratch.verdicts(""), "2: p.1 AC");
        screen += &scratch.screen("test", 2);
        scratch.judge("test p").success();
    }
    assert_screen!(screen);
}

#[test]
fn a_new_name_takes_over_no_case() {
    let scratch = passing_echo();
    scratch
        .case("p_2", "2", "2")
        .case("p_big.1", "3", "3")
        .case("q.1", "4", "4");
    assert_screen!(scratch.screen("new p_big", 2));
    for title in ["P", "Q"] {
        let page = page(title, &format!("https://x.test/{title}"), "5");
        import(&scratch, page).success();
    }
    assert_eq!(
        scratch.verdicts(""),
        "2: p.1 AC, p.2 AC, p.big.1 AC, p_3.sample1 AC, q_2.sample1 AC"
    );
}

#[test]
fn a_setting_counts_only_in_our_table() {
    let scratch = passing_echo();
    let manifest =
        |text: &str| format!("[package]\nname = 'p'\n{text}\n[package.metadata.judge]\n");
    let mut screen = String::new();
    for text in [
        "time-limit-ms = 5",
        "[package.metadata]\ncompare = 'exact'",
        "[dependencies]\nsite = 'kattis'",
        "[package.judge]\nsite = 'kattis'",
        "[package.metadata.other]\nignore_case = true",
        "[[bin]]\nname = 'p'\npath = 'real.rs'",
    ] {
        scratch.write("p/Cargo.toml", manifest(text));
        screen += &scratch.screen("test", 2);
    }
    let harmless = "[features]\ninteractive = []\n[profile.judge]\n[package.metadata.other]\nurl = 'x'\n[[bin]]\npath = './src/main.rs'\n[[bin]]\npath = 'judge/brute.rs'";
    scratch
        .write("p/Cargo.toml", manifest(harmless))
        .judge("test")
        .success();
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml") + "time-limit-ms = 5\n",
    );
    screen += &scratch.screen("test", 2);
    scratch.write(
        "Cargo.toml",
        "[workspace]\nmembers = ['p']\n[workspace.judge]\n",
    );
    screen += &scratch.screen("test", 2);
    assert_screen!(screen);
}

#[test]
fn a_misnamed_helper_is_named() {
    let scratch = passing_echo();
    let mut screen = String::new();
    for path in [
        "p/judge/checker.rs",
        "p/judge/chek.rs",
        "p/judge/check.java",
        "p/judge/check.rs.txt",
        "p/judges/check.rs",
        "p/check.rs",
        "p/judge/interactor.rs",
        "p/judge/validator.rs",
    ] {
        screen += &scratch.write(path, "").screen("test", 2);
        fs::remove_file(scratch.root.join(path)).unwrap();
    }

    // A misnamed brute force or generator is an error only for commands that would run it.
    scratch
        .write("p/judge/naive.rs", "")
        .write("p/judge/gen.rs", "")
        .judge("accept")
        .success();
    screen += &scratch.screen("stress p", 2);
    screen += &scratch.screen_with_stdin("add p", "7", 2);
    assert_screen!(screen);

    scratch.judge("remove p.case1 --yes").success();
    for file in [
        "check.rs.bak",
        "check.rs~",
        "check.md",
        "check.h",
        "util.rs",
    ] {
        scratch.write(&format!("p/judge/{file}"), "");
    }
    scratch.judge("test").success();
}

#[test]
fn a_stray_fails_the_case_that_it_touches_in_every_command() {
    let scratch = passing_echo();
    scratch
        .write("cases/p.2.in", "2")
        .write("cases/p.2.out.txt", "4")
        .case("p.20", "1", "1");
    let mut screen = String::new();
    for command in [
        "test p.2",
        "accept p.2",
        "accept",
        "submit p",
        "add p --input cases/p.2.in",
    ] {
        screen += &scratch.screen(command, 2);
    }
    assert!(!scratch.has("cases/p.2.snap"));
    screen += &scratch.screen("test p.20", 0);
    assert_screen!(screen);
}

#[test]
fn json_lists_the_errors() {
    let scratch = passing_echo();
    let errors = |filter: &str| {
        let report = stdout(&scratch.judge(&format!("test --json {filter}")));
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["errors"].to_string()
    };
    assert_eq!(errors(""), "[]");
    let unknown_name = errors("nobody");
    scratch.write("cases/p.in2", "1");
    assert_screen!(format!("{unknown_name}\n{}", errors("")));
}
