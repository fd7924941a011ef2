//! Tests of which problem is chosen for a full name, for the start of a name, and for no name.

use crate::prelude::*;
use std::time::{Duration, SystemTime};

/// Runs `judge run NAME` in `folder`, and asserts the solution's output, which shows the problem
/// that was chosen. Returns the command with what `judge` itself says.
#[track_caller]
fn run(scratch: &Scratch, folder: &str, name: &str, output: &'static str) -> String {
    let command = format!("run {name}");
    let run = scratch
        .command(&command)
        .current_dir(scratch.root.join(folder))
        .assert()
        .success()
        .stdout(output);

    let said = String::from_utf8_lossy(&run.get_output().stderr);
    format!("{folder}$ judge {}\n{said}\n", command.trim_end())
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
    scratch.write("b_sums/src/main.rs", printing("sums") + "\n");

    let mut screen = run(&scratch, "", "", "lamps");
    screen += &run(&scratch, "b_sums/src", "", "sums");
    for (command, exit_code) in [("submit", 0), ("stress", 2), ("add", 2), ("test", 0)] {
        screen += &scratch.screen_in("b_sums/src", command, exit_code);
    }
    assert_screen!(screen);
}

#[test]
fn a_unique_prefix_names_a_problem() {
    let scratch = two_problems();
    assert_eq!(
        scratch.verdicts("b_l B_S.1"),
        "0: b_lamps.1 AC, b_sums.1 AC"
    );
    scratch.judge("run b_s.1").success().stdout("sums");

    let refused = [
        "test b",
        "submit b_",
        "run b.1",
        "remove b_l --yes",
        "remove b_l.1 --yes",
    ];
    assert_screen!(refused.map(|command| scratch.screen(command, 2)).concat());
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
    let mut screen = String::new();
    for (folder, name, meant) in [
        ("", "b", "b_new"),
        ("", "b.1", "b_new"),
        ("", "d", "d_sums"),
        ("", "r1/b", "b_old"),
        ("", "r2/a.1", "a_2"),
        ("r1", "b", "b_old"),
        ("r1/a/src", "b.1", "b_old"),
        ("r1", "d", "d_sums"),
        ("r2/a_2", "a", "a"),
        ("r1", "a", "a"),
    ] {
        screen += &run(&scratch, folder, name, meant);
    }
    assert_eq!(scratch.verdicts("r1/b d"), "0: b_old.1 AC, d_sums.1 AC");
    for command in ["remove r1/b --yes", "move r1/b c", "test r1/d"] {
        screen += &scratch.screen(command, 2);
    }

    // Creating a problem in a new contest folder makes the short name `b` refer to it. But its
    // solution is an unchanged template, so `a` is still the problem that was edited last.
    scratch
        .write("r1/a/src/main.rs", printing("a"))
        .judge("new r3/b_newest")
        .success();
    screen += &run(&scratch, "", "b", "");
    screen += &run(&scratch, "", "", "a");
    assert_screen!(screen);
}

#[test]
fn an_unlisted_crate_is_told_with_the_command_that_adopts_it() {
    let scratch = two_rounds();
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml").replace("\"r1/a\",", ""),
    );
    let mut screen = scratch.screen("test a", 2);
    screen += &scratch.screen("submit r1/a", 2);
    screen += &scratch.screen("new a", 0);
    assert_screen!(screen);
    assert_eq!(scratch.verdicts("a"), "0: a.1 AC");
}
