//! Tests the folders of cases that other tools create.

use crate::prelude::*;
use crate::screen::BACKSLASH;
#[cfg(unix)]
use crate::screen::SYSTEM_ERROR;

#[test]
fn a_word_in_the_name_may_tell_the_input_from_the_answer() {
    let scratch = Scratch::with("", SUM);
    let pairs = [
        ("test_input_1.txt", "test_output_1.txt", "test_1"),
        ("Input2.txt", "Output2.txt", "2"),
        ("in3.txt", "ans3.txt", "3"),
        ("4.in.txt", "4.out.txt", "4"),
        ("sum.in.5a", "sum.out.5a", "sum_5a"),
        ("input/input06.txt", "output/output06.txt", "06"),
        ("input.txt", "expected_output.txt", "case"),
        ("in/in_8.txt", "out/in_8.txt", "in_8"),
        ("in/out_8.txt", "out/out_8.txt", "out_8"),
        ("all_in.in", "all_in.out", "all_in"),
    ];
    for (number, (input, answer, _)) in pairs.iter().enumerate() {
        scratch
            .write(&format!("d/{input}"), format!("{number} 100"))
            .write(&format!("d/{answer}"), (number + 100).to_string());
    }
    scratch
        .write("d/out3.txt", "an old wrong output")
        .write("d/notes_in_english.txt", "");

    assert_screen!(scratch.screen("add p --from d", 0), BACKSLASH);
    for (number, (_, _, name)) in pairs.iter().enumerate() {
        let answer = scratch.read(&format!("cases/p.{name}.out"));
        assert_eq!(answer, format!("{}\n", number + 100));
    }
}

#[test]
#[cfg(unix)] // This test needs symbolic links.
fn a_broken_link_stops_only_its_own_case() {
    let scratch = Scratch::with("", SUM);
    let link = |target: &str, name: &str| {
        std::os::unix::fs::symlink(target, scratch.root.join("d").join(name)).unwrap();
    };
    scratch.write("d/1.in", "1 2").write("d/1.out", "3");
    link("gone", "notes.md");
    link("gone", ".#1.in");
    link(".", "again");
    scratch.judge("add p --from d").success();

    scratch
        .write("d/2.in", "2")
        .write("d/3.in", "3")
        .write("d/3.out", "3");
    link("gone", "2.out");
    assert_screen!(scratch.screen("add p --from d", 2), SYSTEM_ERROR);
    assert_eq!(scratch.verdicts(""), "0: p.1 AC, p.3 AC");
}

#[test]
fn cases_in_the_folder_of_the_problem_are_an_error_until_they_are_added() {
    let scratch = passing_sum();
    scratch.write("p/test/notes.md", "").write("p/big.in", "1");
    scratch.judge("test p").success().stderr("");

    scratch
        .write("p/test/sample-1.in", "5 5\r\n")
        .write("p/test/sample-1.out", "10\r\n");
    let mut screen = String::new();
    for command in ["test", "test p", "submit p"] {
        screen += &scratch.screen(command, 2);
    }
    screen += &scratch.screen_in("p", "test p", 2);
    assert_screen!(screen);
    scratch.judge("test p.x").success();

    scratch.judge("add p --from p/test").success();
    assert_eq!(scratch.verdicts(""), "0: p.sample-1 AC, p.x AC");
}
