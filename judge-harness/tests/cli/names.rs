//! What saves typing in a round.

use crate::import::page;
use crate::prelude::*;
use std::time::{Duration, SystemTime};

fn two_problems() -> Scratch {
    let scratch = Scratch::empty();
    scratch
        .problem("b_lamps", "", &printing("lamps"))
        .problem("b_sums", "", &printing("sums"));
    scratch
        .case("b_lamps.1", "", "lamps")
        .case("b_sums.1", "", "sums");
    scratch
}

#[test]
fn no_name_means_the_folder_or_the_last_edit() {
    let scratch = two_problems();
    let source = fs::File::options()
        .write(true)
        .open(scratch.root.join("b_lamps/src/main.rs"))
        .unwrap();
    source
        .set_modified(SystemTime::now() + Duration::from_secs(60))
        .unwrap();
    scratch
        .judge("run")
        .success()
        .stdout("lamps")
        .stderr(contains("`b_lamps`, which was edited last"));
    let inside = |command: &str| {
        scratch
            .command(command)
            .current_dir(scratch.root.join("b_sums/src"))
            .write_stdin("1")
            .assert()
    };
    for command in ["run", "submit", "stress", "add"] {
        inside(command).stderr(contains("`b_sums`, whose folder this is"));
    }
    inside("test").stdout(contains("b_lamps.1"));
}

#[test]
fn a_unique_prefix_names_a_problem() {
    let scratch = two_problems();
    assert_eq!(
        scratch.verdicts("b_l B_S.1"),
        "0: b_lamps.1 AC, b_sums.1 AC"
    );
    scratch.judge("run b_s.1").success().stdout("sums");
    for command in ["test b", "submit b_", "run b.1"] {
        scratch
            .judge(command)
            .code(2)
            .stderr(contains("b_lamps, b_sums"));
    }
    scratch
        .judge("remove b_l --yes")
        .code(2)
        .stderr(contains("did you mean `b_lamps`?"));
    scratch.judge("remove b_l.1 --yes").code(2);
    assert_eq!(
        scratch
            .problem("b", "", ECHO)
            .case("b.1", "", "")
            .verdicts("b"),
        "0: b.1 AC"
    );
}

#[test]
fn a_round_goes_into_a_folder_which_is_a_filter() {
    let scratch = two_problems();
    let import = || {
        scratch
            .command("import - --into r/1")
            .write_stdin(page("A", "https://x.test/a", "1").to_string())
            .assert()
    };
    import()
        .success()
        .stdout(contains("created r/1/a/src/main.rs"));
    import()
        .success()
        .stdout(contains("kept r/1/a/src/main.rs"));
    scratch.judge("new c --into r/1/").success();
    scratch.case("c.1", "1", "1");
    for filter in ["r", "r/1/", "./r/1"] {
        assert_eq!(scratch.verdicts(filter), "0: a.sample1 AC, c.1 AC");
    }
    scratch
        .judge("new a --into r/2")
        .code(2)
        .stderr(contains("`judge new a_2 --into r/2`"));
    for folder in ["../out", "cases", "b_sums/in", "'a*'", "con"] {
        scratch
            .judge(&format!("new d --into {folder}"))
            .code(2)
            .stderr(contains("cannot go into"));
    }
    let by_pattern = "[workspace]\nmembers = ['r/1/*']\n";
    scratch
        .write("Cargo.toml", by_pattern)
        .judge("new e --into r/1")
        .success();
    assert_eq!(scratch.read("Cargo.toml"), by_pattern);
}

#[test]
fn the_users_template_replaces_ours() {
    let scratch = Scratch::empty();
    scratch.write(
        "Cargo.toml",
        "[workspace.metadata.judge]\ntemplate = 'mine.rs'\n",
    );
    scratch
        .judge("new p")
        .code(2)
        .stderr(contains("`template`").and(contains("mine.rs")));
    scratch
        .write("mine.rs", "// Source:\nfn main() {}\n")
        .judge("new p --url x.test")
        .success();
    assert_eq!(
        scratch.read("p/src/main.rs"),
        "// Source: x.test\nfn main() {}\n"
    );
    scratch
        .case("p.1", "", "1")
        .judge("test")
        .code(1)
        .stdout(contains("not started"));
    for (key, remedy) in [
        ("templat = 'x'", "did you mean `template`?"),
        ("compare = 'lines'", "belongs in a problem's"),
    ] {
        scratch
            .write("Cargo.toml", format!("[workspace.metadata.judge]\n{key}\n"))
            .judge("test")
            .code(2)
            .stderr(contains(remedy));
    }
}

#[test]
fn remove_lists_asks_and_leaves_the_rest() {
    let scratch = two_problems();
    let before = files_in(&scratch.root);
    scratch
        .case("b_sums.2", "", "")
        .write("cases/b_sums.2.snap.new", "");
    scratch
        .judge("remove b_sums.2")
        .code(2)
        .stdout(contains("cases/b_sums.2.out"))
        .stderr(contains("--yes"));
    scratch.judge("remove b_sums.2 --yes").success();
    scratch.judge("new c --into round").success();
    scratch
        .case("c_1", "", "")
        .write("round/c/judge/brute.rs", "");
    scratch
        .judge("remove c --yes")
        .success()
        .stdout(contains("round/c/judge/brute.rs"));
    assert!(files_in(&scratch.root) == before && !scratch.has("round"));
}

#[test]
#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
fn remove_takes_only_yes_for_yes() {
    let scratch = two_problems();
    assert!(
        scratch
            .on_terminal("remove b_sums", "\n")
            .contains("remove 4 files and the member line?")
    );
    assert!(scratch.has("b_sums/src/main.rs"));
    scratch.on_terminal("remove b_sums", "y\n");
    assert_eq!(scratch.verdicts(""), "0: b_lamps.1 AC");
}

#[test]
fn a_starting_checker_passes_only_the_answer_and_is_never_replaced() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.right", "1 2", "1 2")
        .case("p.wrong", "2 1", "1 2");
    scratch
        .judge("helper p check")
        .success()
        .stdout(contains("created p/judge/check.rs"));
    assert_eq!(scratch.verdicts(""), "1: p.right AC, p.wrong WA");
    scratch
        .write("p/judge/check.rs", ANY_ORDER)
        .judge("helper p check")
        .success()
        .stdout(contains("kept"));
    scratch.judge("test").success();
}

#[test]
fn new_and_import_start_a_workspace() {
    for command in ["new a", "import a.json"] {
        let scratch = Scratch::empty();
        fs::remove_file(scratch.root.join("Cargo.toml")).unwrap();
        scratch
            .write("a.json", page("A", "", "1").to_string())
            .judge(command)
            .success()
            .stderr(contains("one was started"));
        assert_eq!(
            scratch.case("a.sample1", "1", "1").verdicts(""),
            "0: a.sample1 AC"
        );
    }
    let in_a_crate = Scratch::empty();
    in_a_crate
        .write("Cargo.toml", "[package]\n")
        .judge("new a")
        .code(2);
    assert_eq!(in_a_crate.read("Cargo.toml"), "[package]\n");
}
