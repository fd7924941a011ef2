//! Names, `list` and `move` in a workspace of several rounds.

use crate::prelude::*;
use std::time::{Duration, SystemTime};

/// Each problem prints its own name, and has one case that wants it. `r2` was edited last.
fn two_rounds() -> Scratch {
    let scratch = Scratch::empty();
    for (age, path) in [
        (5, "donation"),
        (4, "r1/a"),
        (3, "r1/b_old"),
        (2, "r2/a_2"),
        (1, "r2/b_new"),
        (1, "r2/d_sums"),
    ] {
        let name = path.rsplit('/').next().unwrap();
        scratch.judge(&format!("new {path}")).success();
        scratch.write(&format!("{path}/src/main.rs"), printing(name)).case(
            &format!("{name}.1"),
            "",
            name,
        );
        let source =
            fs::File::options().write(true).open(scratch.root.join(path).join("src/main.rs"));
        source.unwrap().set_modified(SystemTime::now() - Duration::from_secs(60 * age)).unwrap();
    }
    scratch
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
        run(folder, name).stdout(meant).stderr(contains(format!("taking `{meant}")));
    }
    run("r2/a_2", "a").stdout("a").stderr(contains("warning").and(contains("not `a_2`")));
    run("r1", "a").stdout("a").stderr(contains("warning").not());
    assert_eq!(scratch.verdicts("r1/b d"), "0: b_old.1 AC, d_sums.1 AC");
    for command in ["remove r1/b --yes", "move r1/b c", "test r1/d"] {
        scratch.judge(command).code(2);
    }

    // A new round has the letters, but its templates are not what was edited last.
    scratch.write("r1/a/src/main.rs", printing("a")).judge("new r3/b_newest").success();
    run("", "b").stderr(contains("taking `b_newest`"));
    run("", "").stdout("a");
}

#[test]
fn an_unlisted_crate_is_told_with_the_command_that_adopts_it() {
    let scratch = two_rounds();
    scratch.write("Cargo.toml", scratch.read("Cargo.toml").replace("\"r1/a\",", ""));
    for command in ["test a", "submit r1/a"] {
        scratch
            .judge(command)
            .code(2)
            .stderr(contains("is no member").and(contains("`judge new a`")));
    }
    scratch.judge("new a").success();
    assert_eq!(scratch.verdicts("a"), "0: a.1 AC");
}
