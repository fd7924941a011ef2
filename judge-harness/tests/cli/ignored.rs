//! Tests that a misnamed or misplaced file is reported, and is not silently ignored.

use crate::prelude::*;

#[test]
fn a_case_of_a_crate_that_is_not_judged_goes_to_no_other_problem() {
    for (manifest, is_listed, remedy) in [
        (
            "name = 'p_hard'\nmetadata.judge = {}",
            false,
            "add \"p_hard\" to the members",
        ),
        (
            "name = 'p'\nmetadata.judge = {}",
            false,
            "add \"p_hard\" to the members",
        ),
        (
            "name = 'p_hard'",
            true,
            "give p_hard/Cargo.toml a [package.metadata.judge] table",
        ),
        (
            "name = 'p_hard'\n[package.metadata.jugde]",
            true,
            "`jugde` has no effect",
        ),
    ] {
        let scratch = passing_echo();
        if is_listed {
            scratch.problem("p_hard", "", ECHO);
        }
        scratch
            .write("p_hard/Cargo.toml", format!("[package]\n{manifest}"))
            .case("p_hard.1", "1", "1");
        assert_eq!(scratch.verdicts(""), "2: p.1 AC");
        scratch.judge("test").stderr(contains(remedy));
        scratch.judge("test p").success();
    }
}

#[test]
fn a_new_name_takes_over_no_case() {
    let scratch = passing_echo();
    scratch
        .case("p_2", "2", "2")
        .case("p_big.1", "3", "3")
        .case("q.1", "4", "4");
    scratch
        .judge("new p_big")
        .code(2)
        .stderr(contains("would take over files in cases/"));
    for title in ["P", "Q"] {
        let page = page(title, &format!("https://x.test/{title}"), "5");
        scratch
            .command("import -")
            .write_stdin(page.to_string())
            .assert()
            .success();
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
    for (text, cause) in [
        (
            "time-limit-ms = 5",
            "`time-limit-ms` has no effect in [package]",
        ),
        (
            "[package.metadata]\ncompare = 'exact'",
            "`compare` has no effect in [package.metadata]",
        ),
        (
            "[dependencies]\nsite = 'kattis'",
            "`site` has no effect in [dependencies]",
        ),
        (
            "[package.judge]\nsite = 'kattis'",
            "`judge` has no effect in [package]",
        ),
        (
            "[package.metadata.other]\nignore_case = true",
            "`ignore_case` has no effect",
        ),
        (
            "[[bin]]\nname = 'p'\npath = 'real.rs'",
            "[[bin]] names real.rs",
        ),
    ] {
        scratch
            .write("p/Cargo.toml", manifest(text))
            .judge("test")
            .code(2)
            .stderr(contains(cause));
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
    scratch
        .judge("test")
        .code(2)
        .stderr(contains("has no effect in [workspace]"));
}

#[test]
fn a_misnamed_helper_is_named() {
    let scratch = passing_echo();
    for (file, meant) in [
        ("judge/checker.rs", "check"),
        ("judge/chek.rs", "check"),
        ("judge/check.java", "check"),
        ("judge/check.rs.txt", "check"),
        ("judges/check.rs", "check"),
        ("check.rs", "check"),
        ("judge/interactor.rs", "interact"),
        ("judge/validator.rs", "validate"),
    ] {
        let path = format!("p/{file}");
        let remedy = format!("{path} would never be run; rename it to p/judge/{meant}.rs");
        scratch
            .write(&path, "")
            .judge("test")
            .code(2)
            .stderr(contains(remedy));
        fs::remove_file(scratch.root.join(path)).unwrap();
    }
    // A misnamed brute force or generator is an error only for commands that would run it.
    scratch
        .write("p/judge/naive.rs", "")
        .write("p/judge/gen.rs", "")
        .judge("accept")
        .success();
    scratch.judge("stress p").code(2).stderr(contains(
        "gen.rs would never be run; rename it to p/judge/generate.rs",
    ));
    scratch
        .command("add p")
        .write_stdin("7")
        .assert()
        .code(2)
        .stdout(contains("rename it to p/judge/brute.rs"));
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
    for command in [
        "test p.2",
        "accept p.2",
        "accept",
        "submit p",
        "add p --input cases/p.2.in",
    ] {
        scratch
            .judge(command)
            .code(2)
            .stderr(contains("error: cases/p.2.out.txt"));
    }
    assert!(!scratch.has("cases/p.2.snap"));
    scratch
        .judge("test p.20")
        .success()
        .stderr(contains("warning: cases/p.2.out.txt"));
}

#[test]
fn json_lists_the_errors() {
    let scratch = passing_echo();
    let errors = |filter: &str| {
        let report = stdout(&scratch.judge(&format!("test --json {filter}")));
        serde_json::from_str::<serde_json::Value>(&report).unwrap()["errors"].to_string()
    };
    assert_eq!(errors(""), "[]");
    assert!(errors("nobody").contains("matches no problem"));
    scratch.write("cases/p.in2", "1");
    assert!(errors("").starts_with(r#"[{"message":"cases/p.in2 would never be judged"#));
}
