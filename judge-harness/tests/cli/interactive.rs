//! Tests each verdict that a solution of an interactive problem can get.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

const ASK: &str = r#"println!("? {middle}");"#;
const TELL: &str = r#"println!("! {low}");"#;
const NAP: &str = "std::thread::sleep(std::time::Duration::from_millis(NAP));";

/// Creates an interactive problem about guessing a number, with a correct solution and one case.
fn game(settings: &str) -> Scratch {
    let scratch = Scratch::with(settings, GUESS);
    let protocol = if settings.contains("kattis") {
        "kattis"
    } else {
        "testlib"
    };
    scratch
        .write("cases/p.x.in", "100 37\n")
        .released_helper("interact", protocol);
    scratch
}

/// Adds a bug to a file, by replacing the first occurrence of `right` with `wrong`.
fn change(scratch: &Scratch, path: &str, right: &str, wrong: &str) {
    let source = scratch.read(path);
    assert!(source.contains(right), "{right}");
    scratch.write(path, source.replacen(right, wrong, 1));
}

/// Asserts the verdict of the first case, and a part of its message.
fn expect(scratch: &Scratch, verdict: &str, reason: &str) {
    let (_, cases) = scratch.json("");
    let message = cases[0]["message"].as_str().unwrap();
    assert!(
        cases[0]["verdict"] == verdict && message.contains(reason),
        "wanted {verdict} {reason}: {cases:?}"
    );
}

#[test]
fn a_right_solution_passes_in_every_command_and_needs_no_snapshot() {
    for protocol in ["testlib", "kattis"] {
        let scratch = game(&format!("protocol = '{protocol}'"));
        scratch
            .command("add p y")
            .write_stdin("9 9")
            .assert()
            .success();
        scratch.judge("accept").success();
        scratch.judge("submit p").success().stdout(GUESS);
        assert_eq!(scratch.list("cases"), ["p.x.in", "p.y.in"]);
        change(&scratch, "p/src/main.rs", "! {low}", "! 1");
        expect(&scratch, "WA", "interactor: the secret is 37, not 1");
    }
}

#[test]
fn each_fault_of_a_solution_gets_its_verdict() {
    let scratch = game("time-limit-ms = 500\nmemory-limit-kib = 50000\noutput-limit-kib = 1000");
    for (right, wrong, verdict, reason) in [
        // After the panic, the interactor's input ends early and it rejects the solution. The
        // verdict must still be RE.
        (ASK, "assert!(middle > 40); ASK", "RE", "assertion failed"),
        (ASK, "while middle < 40 {} ASK", "TLE", "CPU time"),
        (
            ASK,
            "while middle < 40 { std::thread::park() } ASK",
            "TLE",
            "",
        ),
        (
            ASK,
            "while middle < 40 { std::hint::black_box(vec![1u8; 1 << 20].leak()); } ASK",
            "MLE",
            "",
        ),
        (
            ASK,
            "if middle < 40 { return; } ASK",
            "WA",
            "ended without an answer",
        ),
        (
            ASK,
            r#"for _ in 0..3000 { print!("{:1000}", 1); }"#,
            "OLE",
            "",
        ),
        // The interactor rejects the output before the solution panics, so the verdict is WA.
        (
            ASK,
            r#"println!("what"); assert!(middle < 0);"#,
            "WA",
            "no question",
        ),
        (
            ASK,
            r#"while middle > 0 { println!("what"); }"#,
            "WA",
            "no question",
        ),
        (TELL, "TELL std::process::exit(3);", "RE", "code 3"),
    ] {
        let wrong = wrong.replace("ASK", ASK).replace("TELL", TELL);
        scratch.write("p/src/main.rs", GUESS.replace(right, &wrong));
        expect(&scratch, verdict, reason);
    }
}

#[test]
fn a_solution_that_does_not_flush_is_told_so() {
    let scratch = game("time-limit-ms = 500");
    change(&scratch, "p/src/main.rs", ASK, r#"print!("? {middle}");"#);

    assert_eq!(scratch.verdicts(""), "1: p.x TLE");
    assert_screen!(scratch.screen("test", 1));
}

#[test]
fn a_race_between_a_rejection_and_a_crash_has_one_winner() {
    let scratch = game("");
    change(
        &scratch,
        "p/src/main.rs",
        ASK,
        r#"println!("what"); std::process::exit(3);"#,
    );
    for number in 0..30 {
        scratch.write(&format!("cases/p.{number}.in"), "9 9");
    }
    scratch
        .judge("test -j 8")
        .code(1)
        .stdout(contains("(31 WA)"));
}

#[test]
fn the_interactors_own_failure_outranks_all() {
    let scratch = game("");
    change(&scratch, "p/src/main.rs", ASK, "assert!(middle < 0);");
    change(
        &scratch,
        "p/judge/interact.rs",
        r#"Err("the solution ended without an answer".into())"#,
        "panic!()",
    );
    assert_eq!(scratch.verdicts(""), "2: p.x FAIL");
    assert_screen!(scratch.screen("test", 2), RUST_CRASH);
}

#[test]
fn a_slow_interactor_is_not_the_solutions_fault() {
    let scratch = game("time-limit-ms = 100");
    let spin = "let start = std::time::Instant::now(); while start.elapsed().as_millis() < 400 {}";
    let slowly = format!("{} {spin} println!(\"{{n}}\");", NAP.replace("NAP", "1500"));
    change(
        &scratch,
        "p/judge/interact.rs",
        r#"println!("{n}");"#,
        &slowly,
    );
    expect(&scratch, "AC", "");
    change(&scratch, "p/judge/interact.rs", "1500", "600_000");
    expect(&scratch, "FAIL", "the interactor p/judge/interact.rs slept");
}

#[test]
#[cfg(unix)] // Waiting for a child is neither a sleep nor a read.
fn an_interactor_that_hangs_in_any_call_is_no_deadlock() {
    let scratch = game("time-limit-ms = 100");
    let hang = r#"let _ = std::process::Command::new("/bin/sleep").arg("600").status();"#;
    change(&scratch, "p/judge/interact.rs", r#"println!("{n}");"#, hang);
    expect(&scratch, "FAIL", "the interactor p/judge/interact.rs slept");
}

#[test]
fn a_failure_shows_the_interaction_and_a_long_one_its_ends() {
    let scratch = game("");
    change(&scratch, "p/src/main.rs", "! {low}", "! 1");
    let mut screen = scratch.screen("test", 1) + &scratch.screen("run p.x", 1);
    scratch
        .command("run p")
        .write_stdin("2\n>\n")
        .assert()
        .success()
        .stdout("? 1\n! 1\n");

    change(
        &scratch,
        "p/judge/interact.rs",
        "asked == 30",
        "asked == 9000",
    );
    change(
        &scratch,
        "p/src/main.rs",
        "while low",
        r#"for _ in 0..5000 { println!("? 7"); hear(); } while low"#,
    );
    scratch.settings("p", "time-limit-ms = 60000");
    screen += &scratch.screen("test", 1);
    assert_screen!(screen);

    change(&scratch, "p/src/main.rs", "! 1", "! {low}");
    expect(&scratch, "AC", "");
}

#[test]
fn a_checker_follows_a_testlib_interactor() {
    let scratch = Scratch::with("", &printing("2 1\n"));
    let writes_down = r#"fn main() {
        let said = std::io::read_to_string(std::io::stdin()).unwrap();
        std::fs::write(std::env::args().nth(2).unwrap(), said).unwrap();
    }"#;
    scratch
        .write("p/judge/interact.rs", writes_down)
        .write("p/judge/check.rs", ANY_ORDER);
    assert_eq!(
        scratch
            .case("p.1", "", "1 2")
            .case("p.2", "", "1 3")
            .verdicts(""),
        "1: p.1 AC, p.2 WA"
    );
}

#[test]
fn an_imported_one_is_never_green_without_its_interactor() {
    let scratch = Scratch::empty();
    let mut page = page("P", "https://x.test/p", "100");
    page["interactive"] = true.into();
    scratch.write("page.json", page.to_string());
    let mut screen = scratch.screen("import page.json", 0) + &scratch.screen("import page.json", 0);
    assert!(scratch.read("p/samples.txt").contains("100\n") && scratch.list("cases").is_empty());
    scratch.case("p.x", "1 1", "1 1");
    for command in ["test", "accept", "submit p", "run p.x", "stress p"] {
        screen += &scratch.screen(command, 2);
    }
    assert_screen!(screen);

    scratch
        .write("p/src/main.rs", GUESS)
        .judge("submit p --force")
        .code(1)
        .stdout(GUESS);
    scratch.judge("helper p interact").success();
    scratch.judge("test").success();
}
