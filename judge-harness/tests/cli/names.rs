//! Tests of which problem is chosen for a full name, for the start of a name, and for no name.

use crate::prelude::*;
use std::time::{Duration, SystemTime};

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
fn a_letter_means_this_rounds_problem_and_the_command_says_which() {
    let scratch = two_rounds();
    let run = |folder: &str, name: &str| {
        scratch
            .command(&format!("run {name}"))
            .current_dir(scratch.root.join(folder))
            .assert()
            .success()
    };
    for (folder, name, meant) in [
        ("", "b", "b_new"),
        ("", "b.1", "b_new"),
        ("", "d", "d_sums"),
        ("", "r1/b", "b_old"),
        ("", "r2/a.1", "a_2"),
        ("r1", "b", "b_old"),
        ("r1/a/src", "b.1", "b_old"),
        ("r1", "d", "d_sums"),
    ] {
        run(folder, name)
            .stdout(meant)
            .stderr(contains(format!("taking `{meant}")));
    }
    run("r2/a_2", "a")
        .stdout("a")
        .stderr(contains("warning").and(contains("if you meant `a_2`")));
    run("r1", "a").stdout("a").stderr(contains("warning").not());
    assert_eq!(scratch.verdicts("r1/b d"), "0: b_old.1 AC, d_sums.1 AC");
    for command in ["remove r1/b --yes", "move r1/b c", "test r1/d"] {
        scratch.judge(command).code(2);
    }

    // Creating a problem in a new contest folder makes the short name `b` refer to it. But its
    // solution is an unchanged template, so `a` is still the problem that was edited last.
    scratch
        .write("r1/a/src/main.rs", printing("a"))
        .judge("new r3/b_newest")
        .success();
    run("", "b").stderr(contains("taking `b_newest`"));
    run("", "").stdout("a");
}

#[test]
fn an_unlisted_crate_is_told_with_the_command_that_adopts_it() {
    let scratch = two_rounds();
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml").replace("\"r1/a\",", ""),
    );
    for command in ["test a", "submit r1/a"] {
        scratch
            .judge(command)
            .code(2)
            .stderr(contains("is not a member").and(contains("`judge new a`")));
    }
    scratch.judge("new a").success();
    assert_eq!(scratch.verdicts("a"), "0: a.1 AC");
}
