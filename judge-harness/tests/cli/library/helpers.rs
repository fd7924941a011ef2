//! Tests helpers that use the library.

use crate::library::assert_library_screen;
use crate::prelude::*;

const MATH: &str = "pub fn add(a: i64, b: i64) -> i64 {\n    a + b\n}";
const BRUTE: &str = "use library::math::add;
    fn solve(io: &mut Io) { let (a, b) = io.read(); io.line(add(a, b)); }";
const CHECKER: &str = "fn check(input: &mut Io, output: &mut Io, _: &mut Io) {
    let (a, b) = input.read();
    let sum: i64 = output.read();
    assert!(sum == library::math::add(a, b), \"wrong sum\");
}";

/// The module `random` cannot be compiled, but no helper uses it.
fn with_library() -> Scratch {
    let scratch = Scratch::with("", SUM);
    scratch
        .case("p.x", "3 4", "7")
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write(
            "library/src/lib.rs",
            "pub mod math; pub mod random { use rand::Rng; pub fn draw(_: impl Rng) {} }",
        )
        .write("library/src/math.rs", MATH);
    scratch
}

#[test]
fn each_helper_of_stress_can_use_the_library_and_no_file_changes() {
    let scratch = with_library();
    let generator = "fn generate(source: &mut Source) {
        println!(\"{} 2\", library::math::add(source.int(1, 9), 10));
    }";
    let validator = "fn validate(input: &mut Io) {
        let (a, b) = input.read();
        assert!(library::math::add(a, b) > 0);
    }";
    scratch
        .write("p/judge/brute.rs", BRUTE)
        .write("p/judge/check.rs", CHECKER)
        .write("p/judge/generate.rs", generator)
        .write("p/judge/validate.rs", validator);

    let before = files_in(&scratch.root.join("p"));
    scratch.judge("stress p --rounds 5").success();
    assert_eq!(files_in(&scratch.root.join("p")), before);
}

#[test]
fn an_interactor_can_use_the_library() {
    let scratch = with_library();
    let solution = "fn main() { println!(\"7\"); }";
    let interactor = "fn interact(input: &mut Io, io: &mut Io) {
        let (a, b) = input.read();
        let sum: i64 = io.read();
        assert!(sum == library::math::add(a, b), \"wrong sum\");
    }";
    scratch
        .write("p/src/main.rs", solution)
        .write("p/judge/interact.rs", interactor)
        .case("p.y", "3 5", "");
    assert_eq!(scratch.verdicts(""), "1: p.x AC, p.y WA");
}

#[test]
fn an_edit_in_the_library_rebuilds_the_helper_and_is_noticed() {
    let scratch = with_library();
    scratch.write("p/judge/check.rs", CHECKER);
    scratch.judge("test").success();
    scratch.judge("list").stdout(contains("passing"));

    scratch.write("library/src/math.rs", MATH.replace('+', "*"));
    scratch.judge("list").stdout(contains("passing").not());

    let watch = Background::start(scratch.judge_process("watch"));
    assert!(watch.until("watching for changes").contains("wrong sum"));
    scratch.write("library/src/math.rs", "(");
    watch.until("library/src/math.rs:1");
    scratch.write("library/src/math.rs", MATH);
    watch.until("1 passed, 0 failed");
}

#[test]
fn an_error_or_a_panic_in_the_library_is_shown_at_its_line() {
    let scratch = with_library();
    let generator = "fn generate(_: &mut Source) { println!(\"3 4\") }";
    scratch
        .write("p/judge/brute.rs", BRUTE)
        .write("p/judge/generate.rs", generator);

    let mut screen = String::new();
    for body in ["a + c", "a + b + rand::random::<i64>()", "a / (b - 4)"] {
        scratch.write("library/src/math.rs", MATH.replace("a + b", body));
        screen += &scratch.screen("stress p --rounds 1 --seed 1", 2);
    }
    assert_library_screen!(screen, "cannot find value.*" => "[rustc's message]");
}

#[test]
fn the_library_is_a_crate_with_its_own_edition_and_macros() {
    let scratch = with_library();
    let root = "pub mod math;
        pub fn same(n: Option<i64>) -> i64 { if let Some(n) = n && n > 0 { n } else { 0 } }
        #[macro_export] macro_rules! dbg { ($a:expr, $b:expr) => { $crate::math::add($a, $b) } }";
    let module = "use library::{dbg, same};
        pub fn add(a: i64, b: i64) -> i64 { let gen = Some(dbg!(a, b)); same(gen) }";
    let checker = format!("mod util; {}", CHECKER.replace("library::math", "util"));
    scratch
        .write(
            "library/Cargo.toml",
            "[package]\nname = 'library'\nedition = '2024'",
        )
        .write("library/src/lib.rs", root)
        .write("p/judge/util.rs", module)
        .write("p/judge/check.rs", checker);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
fn a_helper_without_the_library_does_not_depend_on_it() {
    let scratch = with_library();
    let own_module = format!("{CHECKER} mod library {{ pub mod math {{ {MATH} }} }}");
    let only_a_word = CHECKER.replace(
        "library::math::add(a, b)",
        "{ let library: (i64, i64) = (a, b); library.0 + library.1 }",
    );

    for checker in [own_module, only_a_word] {
        scratch
            .write("library/src/math.rs", "(")
            .write("p/judge/check.rs", checker);
        scratch.judge("test").success();

        scratch.write("library/src/math.rs", MATH);
        scratch.judge("list").stdout(contains("passing"));
    }
}

#[test]
fn another_solution_that_uses_the_library_can_be_the_brute_force() {
    let scratch = with_library();
    let generator = "fn generate(_: &mut Source) { println!(\"3 4\") }";
    let solution = "use library::math::add; fn main() { println!(\"{}\", add(3, 4)) }";
    scratch
        .problem("q", "", solution)
        .write("p/judge/generate.rs", generator);
    scratch.judge("stress p --brute q --rounds 1").success();

    // With a copy, that solution does not need the library.
    scratch.judge("use q").success();
    scratch.write("library/src/math.rs", "(");
    scratch.judge("stress p --brute q --rounds 1").success();
}

#[test]
fn an_error_in_the_helper_is_not_blamed_on_the_library() {
    let scratch = with_library();
    scratch.write("p/judge/check.rs", CHECKER.replace("add(a, b)", "add(a)"));

    let screen = scratch.screen("test", 2);
    assert!(screen.contains("--> library/src/math.rs:1"), "{screen}");
    assert_library_screen!(screen);
}
