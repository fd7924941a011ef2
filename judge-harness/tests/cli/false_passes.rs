//! Tests of broken helpers and solutions that look as if they work, each beside a right one.

use crate::prelude::*;

const ASKS_FOR_SUM: &str = "import sys
def interact():
    print(1, 2, flush=True)
    sys.stdout.close()
    if int(input()) != 3:
        SAY_NO
";

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn an_interactor_must_be_able_to_say_no() {
    let never_called = ASKS_FOR_SUM.replace("SAY_NO", "exit(1)");
    let only_prints = ASKS_FOR_SUM.replace("SAY_NO", "sys.stderr.write('no')") + "interact()";
    let scratch = with_sum_case("", &printing("3\n"));

    for (interactor, advice) in [
        ("", "The file is empty"),
        (&never_called, "also call that function"),
        (&only_prints, "call `sys.exit(1)`"),
    ] {
        scratch.write("p/judge/interact.py", interactor);
        let told = contains("p/judge/interact.py accepts every output").and(contains(advice));
        scratch.judge("test").code(2).stdout(told);
        scratch.judge("submit p").code(2);
    }

    scratch.write("p/judge/interact.py", never_called + "interact()");
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn an_interactor_may_read_nothing_for_a_trivial_input() {
    let reads_n_numbers = "fn interact(input: &mut Io, io: &mut Io) {
        for _ in 0..input.read::<u32>() { assert_eq!(io.read::<u32>(), 3); }
    }";
    let scratch = Scratch::with("", &printing("3\n"));
    scratch
        .write("p/judge/interact.rs", reads_n_numbers)
        .write("cases/p.none.in", "0")
        .write("cases/p.one.in", "1");
    assert_eq!(scratch.verdicts("p.none"), "0: p.none AC");

    scratch.write(
        "p/judge/interact.rs",
        "fn interact(_: &mut Io, _: &mut Io) {}",
    );
    assert_eq!(scratch.verdicts("p.none"), "2: p.none FAIL");
}

#[test]
fn a_helper_is_not_believed_after_a_panic_in_its_thread() {
    for (role, protocol, text, yes, no) in [
        ("validate", "testlib", "1\n2\n", 0, 1),
        ("validate", "kattis", "1\n2\n", 42, 43),
        ("check", "kattis", "3\n", 42, 43),
        ("interact", "kattis", "3\n", 42, 43),
    ] {
        let scratch = with_sum_case(&format!("protocol = '{protocol}'"), &printing("3\n"));
        for (step, verdicts) in [
            ("std::thread::spawn(|| panic!()).join()", "2: p.x FAIL"),
            ("std::panic::catch_unwind(|| panic!())", "0: p.x AC"),
        ] {
            let helper = format!(
                "fn main() {{
                    let text = std::io::read_to_string(std::io::stdin()).unwrap();
                    let _: Result<(), _> = {step};
                    std::process::exit(if text == {text:?} {{ {yes} }} else {{ {no} }})
                }}"
            );
            scratch.write(&format!("p/judge/{role}.rs"), helper);
            assert_eq!(scratch.verdicts(""), verdicts, "{role} {protocol} {step}");
        }
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn debug_code_does_not_free_the_other_code_from_the_sites_rules() {
    for (site, step, told) in [
        ("dmoj", "std::thread::spawn(|| ());", "allows no threads"),
        (
            "codeforces",
            r#"std::fs::read("/dev/stdin").unwrap();"#,
            "judges on Windows",
        ),
    ] {
        let solution = |debug_code: &str, other_code: &str| {
            format!(
                "fn main() {{ if cfg!(debug_assertions) {{ {debug_code} }} \
                 {other_code} println!(\"3\"); }}"
            )
        };
        let scratch = with_sum_case(&format!("site = '{site}'"), &solution("", step));
        scratch.judge("test").code(1).stdout(contains(told));

        scratch.write("p/src/main.rs", solution(step, ""));
        assert_eq!(scratch.verdicts(""), "0: p.x AC");
    }
}

#[test]
fn a_brute_force_must_not_lose_the_output_of_io() {
    let scratch = passing_sum();
    let generator = r#"fn generate(s: &mut Source) { println!("{} 0", s.int(1, 9)); }"#;
    scratch.write("p/judge/generate.rs", generator);
    let only_function = |body: &str| format!("fn solve(io: &mut Io) {{\n{body}\n}}");

    for (ending, error) in [
        ("io.word(a + b); if b == 0 { std::process::exit(0) }", true),
        ("io.word(a + b); if b == 0 { println!() }", true),
        ("io.word(a + b); if b == 0 { io.exit() }", false),
        (
            "println!(\"{}\", a + b); let line = 0; std::process::exit(line)",
            false,
        ),
    ] {
        let body = format!("let (a, b): (i64, i64) = io.read(); {ending}");
        for brute in [only_function(&body), solving(&body)] {
            scratch.write("p/judge/brute.rs", brute);
            let assert = scratch.judge("stress p --seed 1 --rounds 3");
            if error {
                assert.code(2).stderr(contains("p/judge/brute.rs:2: "));
            } else {
                assert.success();
            }
        }
    }
}

#[test]
fn a_rust_function_must_do_more_than_complain() {
    let check = "fn check(_: &mut Io, output: &mut Io, _: &mut Io) {
        if output.read::<i64>() != 3 { SAY_NO }
    }";
    let interact = "fn interact(_: &mut Io, io: &mut Io) { if io.read::<i64>() != 3 { SAY_NO } }";
    let validate = "fn validate(input: &mut Io) {
        if input.list::<i64>(2)[0] > 5 { SAY_NO }
    }";

    for (role, function, complaint) in [
        ("check", check, "println!(\"NO\")"),
        ("check", check, "return /* assert */"),
        ("interact", interact, "io.line(-1); return"),
        ("validate", validate, "eprintln!(\"too large\")"),
    ] {
        let scratch = with_sum_case("", &printing("3\n"));
        let helper = format!("p/judge/{role}.rs");

        scratch.write(&helper, function.replace("SAY_NO", complaint));
        let advice = contains("that has the right format; to reject, it must use `assert!`");
        scratch.judge("test").code(2).stdout(advice);

        let rejection = "eprintln!(\"NO\"); panic!()";
        scratch.write(&helper, function.replace("SAY_NO", rejection));
        assert_eq!(scratch.verdicts(""), "0: p.x AC");
    }
}
