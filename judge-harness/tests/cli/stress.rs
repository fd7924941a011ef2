//! Tests that `judge stress` finds bugs that were added to correct solutions on purpose.

mod brute;

use crate::prelude::*;
use crate::screen::{RUST_CRASH, RUSTC_ERROR};

const DONATION: &str = "donation";
const JAR: &str = "jar_of_candies";

/// Returns the source of a solution or a helper program from `fixtures/`. The example problems at
/// the repository's root are not used, because the user may change or delete them.
fn part(problem: &str, name: &str) -> String {
    shipped(&format!("judge-harness/tests/fixtures/{problem}/{name}.rs"))
}

/// Creates one of the two example problems, with bugs in its solution. Each pair in `changes` is a
/// piece of correct code and the wrong code that replaces it.
fn planted(problem: &str, settings: &str, changes: &[(&str, &str)]) -> Scratch {
    let mut source = part(problem, "solution");
    for (right, wrong) in changes {
        assert!(source.contains(right), "{right}");
        source = source.replace(right, wrong);
    }
    let scratch = Scratch::with(settings, &source);
    for helper in ["brute", "generate"] {
        scratch.write(&format!("p/judge/{helper}.rs"), part(problem, helper));
    }
    scratch
}

/// Adds a bug to a solution, runs `judge stress`, and returns the numbers in the input that it
/// saves. Asserts that the wrong solution fails this case, and that the correct solution passes it.
fn shrunk(problem: &str, right: &str, wrong: &str, verdict: &str) -> Vec<i64> {
    let scratch = planted(problem, "time-limit-ms = 300", &[(right, wrong)]);
    scratch
        .judge("stress p --seed 1 --rounds 2000")
        .code(1)
        .stdout(contains(format!("{verdict} p:")));
    let [input, _answer] = &scratch.list("cases")[..] else {
        panic!("{:?}", scratch.list("cases"))
    };
    assert!(input.starts_with("p.stress-") && input.ends_with(".in"));
    assert!(scratch.verdicts("").ends_with(verdict));
    scratch
        .write("p/src/main.rs", part(problem, "solution"))
        .judge("test")
        .success();
    scratch
        .read(&format!("cases/{input}"))
        .split_whitespace()
        .map(|word| word.parse().unwrap())
        .collect()
}

#[test]
fn donation_that_looks_back_only_one_person() {
    let wrong = "amounts[person.saturating_sub(1)].max(amounts[person])";
    assert_eq!(
        shrunk(DONATION, "highest.max(amounts[person])", wrong, "WA"),
        [3, 1, 0, 0]
    );
}

#[test]
fn donation_that_wraps_at_16_bits() {
    assert_eq!(
        shrunk(
            DONATION,
            "total += highest",
            "total += highest % 65536",
            "WA"
        ),
        [1, 65536]
    );
}

#[test]
fn donation_that_crashes_at_the_upper_bound() {
    let wrong = "total += highest + vec![0; 100_000][highest as usize]";
    assert_eq!(
        shrunk(DONATION, "total += highest", wrong, "RE"),
        [1, 100_000]
    );
}

#[test]
fn donation_that_hangs_on_a_tie() {
    let wrong = "while person > 0 && amounts[person] == amounts[person - 1] {} total += highest";
    assert_eq!(
        shrunk(DONATION, "total += highest", wrong, "TLE"),
        [2, 0, 0]
    );
}

#[test]
fn donation_that_needs_a_long_list() {
    let numbers = shrunk(
        DONATION,
        "0..amounts.len()",
        "0..amounts.len().min(20)",
        "WA",
    );
    assert_eq!(numbers, [vec![21], vec![0; 21]].concat());
}

#[test]
fn jar_that_always_subtracts_from_the_start() {
    assert_eq!(shrunk(JAR, "counts[day - 1]", "counts[0]", "WA"), [1, 0, 0]);
}

#[test]
fn jar_that_skips_a_day_without_theft() {
    assert_eq!(
        shrunk(
            JAR,
            "println!",
            "if counts[day] == counts[day - 1] { continue; } println!",
            "WA"
        ),
        [0, 0]
    );
}

#[test]
fn jar_that_reads_32_bits() {
    assert_eq!(shrunk(JAR, "i64", "i32", "RE"), [1 << 31, 0]);
}

/// With this bug, failing and passing values alternate. A search for the smallest failing value
/// could take hours, so it must stop early.
#[test]
fn jar_that_subtracts_in_floating_point() {
    let wrong = "(counts[day - 1] as f64 - counts[day] as f64) as i64";
    let numbers = shrunk(JAR, "counts[day - 1] - counts[day]", wrong, "WA");
    assert!(
        matches!(numbers[..], [start, left] if start > 1 << 53 && start >= left),
        "{numbers:?}"
    );
}

#[test]
fn a_failure_is_announced_shrunk_shown_and_saved() {
    let scratch = planted(JAR, "", &[("counts[day - 1]", "counts[0]")]);
    let stress = || scratch.screen("stress p --seed 1 --rounds 2000", 1);
    assert_screen!(stress() + &stress());
}

#[test]
fn a_seed_gives_one_result_on_any_number_of_cores_and_saves_it_once() {
    let scratch = planted(
        DONATION,
        "",
        &[(
            "total += highest",
            "total += highest + (highest % 17 == 16) as i64",
        )],
    );
    let first = stdout(
        &scratch
            .judge("stress p --seed 5 --rounds 2000 -j 1")
            .code(1),
    );
    let again = scratch
        .judge("stress p --seed 5 --rounds 2000 -j 6")
        .code(1)
        .stdout(contains("already saved"));
    assert_eq!(
        stdout(&again).rsplit_once("\n\n").unwrap().0,
        first.rsplit_once("\n\n").unwrap().0
    );
    assert_eq!(scratch.list("cases").len(), 2);
}

#[test]
fn right_solutions_survive_and_the_search_ends() {
    let mut screen = String::new();
    for problem in [DONATION, JAR] {
        let scratch = planted(problem, "", &[]);
        scratch.write("p/src/main.rs", part(problem, "solution"));
        screen += &scratch.screen("stress p --seed 1 --rounds 150", 0);
        scratch.judge("stress p --seconds 0.2").success();
        assert!(scratch.list("cases").is_empty());
    }
    assert_screen!(screen);
}

#[test]
fn shrinking_ends_when_its_attempts_keep_timing_out() {
    // The failing input has hundreds of values that can each be made smaller, and the solution
    // hangs again after each such change.
    let hangs_on_variety = r#"fn main() {
        let lines: Vec<String> = std::io::stdin().lines().flatten().collect();
        if std::collections::HashSet::<&String>::from_iter(&lines).len() > 400 {
            let mut log = std::fs::File::options().append(true).open(LOG).unwrap();
            std::io::Write::write_all(&mut log, (lines.join(" ") + "\n").as_bytes()).unwrap();
            loop {}
        }
    }"#;
    let scratch = Scratch::with("time-limit-ms = 50", "");
    let source = hangs_on_variety.replace("LOG", &format!("{:?}", scratch.root.join("log")));
    scratch.write("log", "").write("p/src/main.rs", source);
    let generator =
        "fn generate(s: &mut Source) { for _ in 0..500 { println!(\"{}\", s.int(0, 1 << 40)); } }";
    scratch.write("p/judge/generate.rs", generator);
    let report = stdout(
        &scratch
            .judge("stress p --seed 1 --rounds 1")
            .code(1)
            .stdout(contains("TLE p:")),
    );
    let attempts = report
        .split(" attempts")
        .next()
        .unwrap()
        .rsplit(' ')
        .next()
        .unwrap();
    let hangs = std::collections::HashSet::<&str>::from_iter(scratch.read("log").lines()).len();
    // Shrinking has a budget. Each attempt costs 1, and 30 more if it times out. The first hang
    // happened before shrinking began, so it is not counted.
    let spent = attempts.parse::<usize>().unwrap() + 30 * (hangs - 1);
    assert!((1200..=1230).contains(&spent), "{hangs} hangs: {report}");
}

#[test]
fn max_catches_a_32_bit_total_and_quadratic_time_without_the_brute_force() {
    let narrow = [
        ("total: i64", "total: i32"),
        ("total += highest", "total += highest as i32"),
    ];
    let quadratic = [(
        "highest.max(amounts[person])",
        "*amounts[..=person].iter().max().unwrap()",
    )];
    // The input that overflows is shrunk. Each amount is at most 10^5, so an overflow of `i32`
    // needs at least 2^31 / 10^5 amounts.
    for (changes, reason, sizes) in [
        (&narrow[..], "attempt to add with overflow", 21_475..50_000),
        (&quadratic[..], "TLE p:", 100_000..100_001),
    ] {
        let scratch = planted(
            DONATION,
            "site = 'newton-school'\ntime-limit-ms = 1000",
            changes,
        );
        fs::remove_file(scratch.root.join("p/judge/brute.rs")).unwrap();
        scratch
            .judge("stress p --max --seed 1 --rounds 6")
            .code(1)
            .stdout(contains(reason));
        let input = scratch.read(&format!("cases/{}", scratch.list("cases")[0]));
        assert!(sizes.contains(&input.lines().next().unwrap().parse::<u32>().unwrap()));
    }
    assert_screen!(planted(DONATION, "", &[]).screen("stress p --max --seed 1 --rounds 2", 0));
}

#[test]
fn a_broken_helper_is_never_the_solutions_fault() {
    let scratch = planted(DONATION, "", &[]);
    let generator = |body: &str| format!("fn generate(s: &mut Source) {{ {body} }}");
    let rejected = r#"compile_error!("unfinished");"#;

    let mut screen = String::new();
    for (helper, source) in [
        ("brute", format!("{rejected} fn main() {{}}")),
        ("brute", r#"fn main() { panic!("no idea") }"#.to_owned()),
        ("brute", fixture("sleeps")),
        ("generate", generator(rejected)),
        ("generate", generator("s.int(2, 1);")),
        ("generate", generator("loop { std::thread::park() }")),
        ("generate", generator("")),
    ] {
        let path = format!("p/judge/{helper}.rs");
        let working = scratch.read(&path);
        screen += &scratch.write(&path, source).screen("stress p --seed 1", 2);
        assert!(scratch.write(&path, working).list("cases").is_empty());
    }
    assert_screen!(screen, RUSTC_ERROR);
}

#[test]
fn init_writes_only_the_missing_helpers() {
    let scratch = Scratch::with("", SUM);
    let mut screen = scratch.screen("stress p", 2);
    screen += &scratch.screen("stress p --init", 0);
    screen += &scratch.screen("stress p --seed 1", 2);

    screen += &scratch
        .write("p/judge/brute.rs", SUM)
        .screen("stress p --init", 0);
    assert_eq!(scratch.read("p/judge/brute.rs"), SUM);
    scratch.judge("stress p --rounds 5").success();
    assert_screen!(screen, r"brute\.rs:\d+(:\d+)?" => "brute.rs:[line]");
}

const COUNTS: &str = r#"fn generate(s: &mut Source) { println!("{}", s.size(1, 1000)); }"#;

/// Returns a solution that reads a number `n`, runs the code in `then`, and prints `n`.
fn echo_and(then: &str) -> String {
    solving(&format!("let n: u32 = io.read(); {then} io.line(n);"))
}

#[test]
fn the_brute_force_may_be_another_problem_or_a_file() {
    let scratch = Scratch::with("", &echo_and("if n > 2 { return; }"));
    // The problem that serves as the brute force has another Rust edition, and reads its input from
    // a file.
    scratch
        .judge("new easy --site newton-school --input-file n.in")
        .success();
    let easy = scratch
        .read("easy/src/main.rs")
        .replace("Some(word)", "Some(async)")
        .replace("line(word)", "line(async)");
    scratch
        .write("easy/src/main.rs", easy)
        .write("p/judge/generate.rs", COUNTS)
        .write("slow.rs", ECHO);
    for brute in ["ea", "easy/src/main.rs", "slow.rs"] {
        scratch
            .judge(&format!("stress p --brute {brute} --seed 1 --rounds 99"))
            .code(1)
            .stdout(contains("expected `3`"));
    }
    let mut screen = scratch.screen("stress p --brute ea --seed 1 --rounds 2", 0);
    screen += &scratch.screen("stress p --brute p", 2);

    // Here stress tests another contestant's solution, with our solution as the brute force. The
    // saved answer must be the output of our solution.
    fs::remove_dir_all(scratch.root.join("cases")).unwrap();
    scratch
        .write("p/src/main.rs", ECHO)
        .write("p/theirs.rs", echo_and("let n = n.min(4);"));
    screen += &scratch.screen("stress p/theirs.rs --brute p --seed 1 --rounds 200", 1);
    assert_screen!(screen);
    assert_eq!(
        scratch.read(&format!("cases/{}", scratch.list("cases")[1])),
        "5\n"
    );
}

#[test]
fn a_problem_that_is_not_started_is_no_brute_force() {
    let scratch = passing_sum();
    scratch.judge("new easy --input-file n.in").success();
    scratch.write("p/judge/generate.rs", COUNTS);

    let stress = |brute| scratch.screen(&format!("stress p --brute {brute} --rounds 5"), 2);
    assert_screen!(stress("easy") + &stress("easy/src/main.rs"));
    assert_eq!(scratch.list("cases"), ["p.x.in", "p.x.out"]);

    scratch
        .write("easy/slow.rs", SUM)
        .judge("stress p --brute easy/slow.rs --rounds 5")
        .success();
}

#[test]
fn a_slow_brute_force_bounds_the_size_and_the_search_goes_on() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .write(
            "p/judge/brute.rs",
            echo_and("while n > 4 { std::thread::park() }"),
        )
        .write("p/judge/generate.rs", COUNTS);
    assert_screen!(scratch.screen("stress p --seed 1 --rounds 300", 0));
}

#[test]
fn seconds_bound_a_stuck_generator_and_one_input_is_no_clean_result() {
    let scratch = Scratch::with("", ECHO);
    scratch.write(
        "p/judge/generate.rs",
        COUNTS.replace("println", "loop {} println"),
    );
    let mut screen = scratch.screen("stress p --seed 1 --seconds 1", 2);
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(s: &mut Source) { if s.size(0, 9) > 3 { loop {} } println!("1"); }"#,
    );
    scratch
        .judge("stress p --seconds 1")
        .code(2)
        .stderr(contains("more than 1000 ms"));
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("1 2"); }"#,
    );
    screen += &scratch.screen("stress p --seed 1 --rounds 9", 0);
    assert_screen!(screen);
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_generator_gets_its_arguments_and_a_failure_shows_them() {
    let scratch = Scratch::with("generator-arguments = ['--n', '8', 's={seed}']", ECHO);
    let generator = "import sys\nif sys.argv[1:3] != ['--n', '8']: sys.exit('no --n')\nprint(int(sys.argv[3][2:]))";
    scratch.write("p/judge/generate.py", generator);
    let passing = scratch.screen("stress p --seed 1 --rounds 4", 0);
    assert_screen!(passing + &scratch.settings("p", "").screen("stress p --seed 0", 2));
}

#[test]
fn a_saved_crash_passes_after_the_fix_where_a_helper_vouches_for_it() {
    let scratch = Scratch::with("", &echo_and("assert!(n < 3);"));
    scratch.write("p/judge/generate.rs", COUNTS);
    let mut screen = scratch.screen("stress p --seed 1 --rounds 200", 1);
    screen += &scratch.write("p/src/main.rs", ECHO).screen("submit p", 1);

    let checker =
        "fn check(_: &mut Io, output: &mut Io, _: &mut Io) { assert!(output.read::<u8>() == 3); }";
    scratch
        .write("p/judge/check.rs", checker)
        .judge("submit p")
        .success();
    scratch.write("p/src/main.rs", printing("4"));
    assert!(scratch.verdicts("").ends_with("WA"));

    fs::remove_file(scratch.root.join("p/judge/check.rs")).unwrap();
    screen += &scratch.write("p/judge/brute.rs", ECHO).screen("test", 1);
    assert_screen!(screen, RUST_CRASH);
    scratch
        .write("p/src/main.rs", ECHO)
        .judge("submit p")
        .success();
}
