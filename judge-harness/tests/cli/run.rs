//! Tests `judge run`, which runs a solution once and shows its output.

#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
mod keyboard;

use crate::prelude::*;
use crate::screen::RUSTC_ERROR;

const CHATTY_SUM: &str = r#"fn main() {
    let text = std::io::read_to_string(std::io::stdin()).unwrap();
    #[cfg(not(ONLINE_JUDGE))]
    eprintln!("read {:?}", text);
    println!("{}", text.split_whitespace().map(|word| word.parse::<i64>().unwrap()).sum::<i64>());
}"#;

#[test]
fn it_passes_both_streams_through_and_compares_nothing() {
    let scratch = Scratch::with("site = 'codeforces'", CHATTY_SUM);
    scratch
        .case("p.x", "1 2", "wrong")
        .write("file", "\u{feff}1 2");
    let stderr = || {
        predicate::str::starts_with("read \"1 2\\n\"\np: ")
            .and(predicate::str::ends_with(" / 256 MiB\n"))
    };
    for arguments in ["p.x", "cases/p.x.in", "p --input file", "p"] {
        scratch
            .command(&format!("run {arguments}"))
            .write_stdin("1 2")
            .assert()
            .success()
            .stdout("3\n")
            .stderr(stderr());
    }
    let commands = [("run p.x", 0), ("run p.x --input file", 2), ("run p.y", 2)];
    assert_screen!(
        commands
            .map(|(command, code)| scratch.screen(command, code))
            .concat()
    );
}

#[test]
fn only_run_says_which_problem_a_short_name_means() {
    let scratch = Scratch::empty();
    scratch
        .problem("a_sums", "", SUM)
        .case("a_sums.x", "1 2", "3");
    assert_screen!(scratch.screen("run a.x", 0) + &scratch.screen("test a", 0));
}

#[test]
fn a_crash_a_hang_or_a_compile_error_is_exit_1() {
    let scratch = Scratch::with("time-limit-ms = 100", "");
    let mut screen = String::new();
    for source in [
        "fn main() { std::process::exit(3) }",
        "fn main() { loop {} }",
        r#"compile_error!("unfinished"); fn main() {}"#,
    ] {
        screen += &scratch.write("p/src/main.rs", source).screen("run p", 1);
    }
    assert_screen!(screen, RUSTC_ERROR);
    scratch.judge("run p").stdout("");

    // The text of a panic comes from `std`, so no snapshot has it.
    scratch
        .write("p/src/main.rs", SUM)
        .command("run p")
        .write_stdin("x")
        .assert()
        .code(1)
        .stderr(contains("InvalidDigit").and(contains("RE p")));
}

#[test]
#[cfg(target_os = "linux")] // It needs a pseudo-terminal.
fn it_reads_from_its_controlling_terminal() {
    let scratch = Scratch::with("", SUM);
    let screen = scratch.on_terminal("run p", "20 22\n\x04");
    assert!(screen.contains("\n42\r\n"), "{screen}");
    assert_screen!(screen.replace('\r', ""));
}

#[test]
fn each_line_reaches_the_solution_before_the_input_ends() {
    use std::io::{BufRead, BufReader, Write};
    use std::process::Stdio;

    let doubles_twice = solving("for _ in 0..2 { let n: u32 = io.read(); io.line(2 * n); }");
    let scratch = Scratch::with("", &doubles_twice);
    let mut command = scratch.judge_process("run p");
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null());
    let mut judge = command.spawn().unwrap();
    let mut questions = judge.stdin.take().unwrap();
    let mut replies = BufReader::new(judge.stdout.take().unwrap()).lines();

    for (question, reply) in [("4", "8"), ("21", "42")] {
        writeln!(questions, "{question}").unwrap();
        assert_eq!(replies.next().unwrap().unwrap(), reply);
    }
    assert!(judge.wait().unwrap().success());
}

#[test]
fn a_redirected_file_gets_a_line_end_and_an_empty_input_gets_none() {
    let scratch = Scratch::with("", CHATTY_SUM);
    scratch
        .judge("run p")
        .success()
        .stderr(contains("read \"\"\n"));

    scratch.write("file", "1 2");
    let file = std::fs::File::open(scratch.root.join("file")).unwrap();
    let run = scratch.judge_process("run p").stdin(file).output().unwrap();
    assert!(run.stderr.starts_with(b"read \"1 2\\n\"\n"), "{run:?}");
}

#[test]
fn it_says_that_the_solution_has_a_folder_of_its_own() {
    let reads = r#"fn main() { std::fs::File::open("mine.txt").unwrap(); }"#;
    let scratch = Scratch::with("", reads);
    let reading = scratch.write("mine.txt", "").screen("run p", 1);
    // The panic's text comes from `std`, so the snapshot starts after it.
    let reading = reading[reading.find("RE p").unwrap()..].to_owned();

    let writes = r#"fn main() { std::fs::write("best.txt", "").unwrap(); }"#;
    assert_screen!(reading + &scratch.write("p/src/main.rs", writes).screen("run p", 0));
}

#[test]
fn no_limits_lets_it_finish_and_a_stopped_run_names_that() {
    let scratch = Scratch::with(
        "memory-limit-kib = 20000",
        "fn main() { print!(\"{}\", std::hint::black_box(vec![1u8; 60 << 20]).len()); }",
    );
    // The solution may or may not print before it is stopped.
    assert_screen!(scratch.screen("run p", 1), "62914560" => "");
    scratch
        .judge("run p --no-limits")
        .success()
        .stdout("62914560");
}
