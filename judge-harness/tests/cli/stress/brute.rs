//! Tests that a wrong brute force is blamed, and that saved answers follow a mended brute force.

use crate::prelude::*;

const GENERATOR: &str = r#"fn generate(s: &mut Source) { println!("{}", s.int(1, 9)); }"#;
const STRESS: &str = "stress p --seed 1 --rounds 200";

/// Returns a program that reads `n`, and prints the value of `expression`.
fn computing(expression: &str) -> String {
    format!(
        "fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let n: u64 = text.trim().parse().unwrap();
            println!(\"{{}}\", {{ {expression} }});
        }}"
    )
}

/// Creates a problem that asks for twice `n`, with a right solution and the sample 1.
fn doubling(brute: &str) -> Scratch {
    let scratch = Scratch::with("", &computing("2 * n"));
    scratch
        .case("p.sample1", "1", "2")
        .write("p/judge/generate.rs", GENERATOR)
        .write("p/judge/brute.rs", computing(brute));
    scratch
}

/// Runs `stress` with a brute force that is wrong from 5 on. Returns the saved answer's path.
fn save_wrong_answer(scratch: &Scratch, flags: &str) -> String {
    scratch.judge(&format!("{STRESS} {flags}")).code(1);
    let answer = format!("cases/{}", scratch.list("cases").pop().unwrap());
    assert_eq!(scratch.read(&answer), "8\n");
    answer
}

const WRONG_FROM_5: &str = "2 * n.min(4)";

#[test]
fn a_brute_force_that_fails_a_case_gives_no_answers() {
    let scratch = doubling("3 * n");
    let mut screen = scratch.screen(STRESS, 2);

    // Here the solution has the same bug, so the two would agree.
    scratch
        .write("p/src/main.rs", computing("3 * n"))
        .write("cases/p.new.in", "7");
    for command in ["accept p.new", "add p --input cases/p.sample1.out"] {
        screen += &scratch.screen(command, 2);
    }
    assert_screen!(screen);
    assert_eq!(
        scratch.list("cases"),
        ["p.case1.in", "p.new.in", "p.sample1.in", "p.sample1.out"]
    );
}

#[test]
fn a_new_case_tests_the_brute_force_again() {
    let scratch = doubling("2 * n.min(50)");
    scratch.judge("stress p --rounds 3").success();
    scratch.case("p.large", "60", "120");
    assert_screen!(scratch.screen(STRESS, 2));
}

#[test]
fn a_brute_force_may_be_too_slow_for_a_case_or_refuse_it() {
    let scratch = doubling("while n == 50 { std::thread::park() } assert!(n <= 50); 2 * n");
    scratch
        .case("p.slow", "50", "100")
        .case("p.big", "60", "120");
    scratch.judge("stress p --rounds 3").success();

    scratch.write("p/judge/brute.rs", computing("assert!(n == 9); 18"));
    assert_screen!(scratch.screen(STRESS, 2));
}

#[test]
fn the_checker_judges_the_brute_force() {
    let any_multiple = "fn check(input: &mut Io, output: &mut Io, _: &mut Io) {
        assert!(output.read::<u64>() % input.read::<u64>() == 0, \"no multiple\");
    }";
    let scratch = doubling("3 * n");
    scratch.write("p/judge/check.rs", any_multiple);
    scratch.judge("stress p --rounds 20").success();

    scratch.write("p/judge/brute.rs", computing("1"));
    assert_screen!(scratch.screen(STRESS, 2));
    assert_eq!(scratch.list("cases"), ["p.sample1.in", "p.sample1.out"]);
}

#[test]
fn a_saved_answer_follows_the_mended_brute_force() {
    for command in ["test", "accept", "submit p"] {
        let scratch = doubling(WRONG_FROM_5);
        let answer = save_wrong_answer(&scratch, "");
        scratch.judge(command).code(1);

        scratch.write("p/judge/brute.rs", computing("n + n"));
        scratch.judge("stress p --rounds 20").success();
        scratch.judge(command).success();
        assert_eq!(scratch.read(&answer), "10\n");
        scratch
            .judge("test")
            .success()
            .stdout(contains("outdated").not());
    }
}

#[test]
fn a_solution_that_agrees_only_with_the_old_answer_fails() {
    let scratch = doubling(WRONG_FROM_5);
    let answer = save_wrong_answer(&scratch, "");

    // Git on Windows changes the line ends, and that is no edit.
    let record = "p/judge/stress-answers.json";
    for file in [&answer, record] {
        scratch.write(file, scratch.read(file).replace('\n', "\r\n"));
    }
    scratch
        .write("p/src/main.rs", computing(WRONG_FROM_5))
        .write("p/judge/brute.rs", computing("2 * n"));
    let replaced = scratch.screen("test", 1);
    assert_eq!(scratch.read(&answer), "10\n");

    scratch.write(record, "<<<<<<< HEAD");
    assert_screen!(replaced + &scratch.screen("test", 2));
}

#[test]
fn a_broken_brute_force_changes_no_answer() {
    let scratch = doubling(WRONG_FROM_5);
    let answer = save_wrong_answer(&scratch, "");

    scratch.write("p/judge/brute.rs", computing("10"));
    assert_screen!(scratch.screen("test", 2));
    scratch
        .write("p/src/main.rs", computing(WRONG_FROM_5))
        .judge("test")
        .success();
    assert_eq!(scratch.read(&answer), "8\n");
}

#[test]
fn an_edited_answer_is_the_users() {
    let scratch = doubling(WRONG_FROM_5);
    let answer = save_wrong_answer(&scratch, "");
    scratch
        .write(&answer, "11\n")
        .write("p/judge/brute.rs", computing("2 * n"));

    assert_screen!(scratch.screen("test", 1) + &scratch.screen(STRESS, 2));
    assert_eq!(scratch.read(&answer), "11\n");
}

#[test]
fn an_answer_from_an_earlier_release_stays_and_blocks_no_brute_force() {
    let scratch = doubling("2 * n");
    scratch.case("p.stress-0a354441", "5\n", "8\n");
    let remove = "remove cases/p.stress-0a354441.out";

    scratch.judge("stress p --rounds 20").success();
    assert_screen!(scratch.screen("test", 1));
    assert_eq!(scratch.read("cases/p.stress-0a354441.out"), "8\n");

    scratch.judge(&format!("{remove} --yes")).success();
    scratch.judge("test").success();
}

#[test]
fn an_answer_follows_the_program_that_gave_it() {
    let scratch = doubling("2 * n.min(3)");
    scratch.problem("easy", "", &computing(WRONG_FROM_5));
    let answer = save_wrong_answer(&scratch, "--brute easy");
    scratch.judge("test p").code(1);
    assert_eq!(scratch.read(&answer), "8\n");

    scratch.write("easy/src/main.rs", computing("2 * n"));
    scratch.judge("test p").success();
}

#[test]
fn a_solution_never_changes_its_own_answers() {
    let scratch = doubling("2 * n");
    scratch
        .write("p/theirs.rs", computing(WRONG_FROM_5))
        .judge("stress p/theirs.rs --brute p --seed 1 --rounds 200")
        .code(1);
    scratch.write("p/src/main.rs", computing(WRONG_FROM_5));

    for solution in ["p/theirs.rs", "p"] {
        scratch
            .judge(&format!("test {solution}"))
            .code(1)
            .stdout(contains("expected `10`"));
    }
}
