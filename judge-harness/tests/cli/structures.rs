//! Tests `judge stress` on trees, graphs, strings, inputs with many tests, and interactive
//! problems.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

/// Creates a problem whose generator function has the body `generator`. The solution panics if the
/// expression `bug` is true. That expression can use `numbers`, the numbers in the input.
fn planted(generator: &str, bug: &str) -> Scratch {
    let source = format!(
        "#![allow(unused)] fn main() {{
            let text = std::io::read_to_string(std::io::stdin()).unwrap();
            let numbers: Vec<i64> = text.split_whitespace().flat_map(str::parse).collect();
            let degree = |ends: &[i64], vertex: &i64| ends.iter().filter(|end| *end == vertex).count();
            assert!(!{{ {bug} }});
        }}"
    );
    let scratch = Scratch::with("", &source);
    scratch.write(
        "p/judge/generate.rs",
        format!("fn generate(source: &mut Source) {{\n{generator}\n}}"),
    );
    scratch
}

/// Returns the input that stress saved, on one line, and deletes the case.
fn saved(scratch: &Scratch) -> String {
    let input = scratch
        .list("cases")
        .into_iter()
        .find(|name| name.ends_with(".in"))
        .unwrap();
    let text = scratch.read(&format!("cases/{input}"));
    fs::remove_dir_all(scratch.root.join("cases")).unwrap();
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}

/// Runs stress with two seeds, asserts that both shrink to the same failing input, and returns that
/// input. The generators make large inputs from the start, so that there is something to shrink.
fn shrunk(generator: &str, bug: &str) -> String {
    let scratch = planted(generator, bug);
    let [first, second] = [1, 2].map(|seed| {
        scratch
            .judge(&format!("stress p --seed {seed} --rounds 3000"))
            .code(1);
        saved(&scratch)
    });
    assert_eq!(first, second);
    first
}

const EDGES: &str = r#"for (a, b) in edges { println!("{a} {b}"); }"#;
/// Generator code that picks `n` with `int`. Unlike `size`, `int` can return a large value even for
/// the first input.
const N: &str = "let n = source.int(1, 40) as usize;";

#[test]
fn a_vertex_of_degree_four_ends_as_a_star_of_five() {
    let bug = "numbers[1..].iter().any(|vertex| degree(&numbers[1..], vertex) >= 4)";
    for n in [N, "let n = source.size(1, 100_000);"] {
        let generator = format!(r#"{n} println!("{{n}}"); let edges = source.tree(n); {EDGES}"#);
        let star = shrunk(&generator, bug);
        assert_eq!(star, "5 1 2 1 3 1 4 1 5");
    }
}

#[test]
fn one_of_many_trees_ends_alone_with_the_weight_that_matters() {
    let generator = r#"let sizes = source.split(200_000, 10_000);
        println!("{}", sizes.len());
        for n in sizes { println!("{n}"); for (a, b) in source.tree(n) { println!("{a} {b} {}", source.int(1, 1000)); } }"#;
    let bug = "text.lines().map(|line| line.split(' ').flat_map(str::parse).collect::<Vec<u32>>())
        .any(|edge| edge.len() == 3 && edge[0].max(edge[1]) >= 3 && edge[2] >= 100)";
    assert_eq!(shrunk(generator, bug), "1 3 1 2 1 1 3 100");
}

#[test]
fn strings_lists_and_permutations_end_at_their_smallest() {
    let print = r#"for value in values { print!("{value} "); }"#;
    assert_eq!(
        shrunk(
            &format!(r#"{N} println!("{{}}", source.string(n, "abc"));"#),
            r#"text.contains("bab")"#
        ),
        "bab"
    );
    let falls_twice = "numbers.windows(3).any(|three| three[0] > three[1] && three[1] > three[2])";
    for (call, smallest) in [
        ("list(n, 5, 99)", "7 6 5"),
        ("distinct(n, 5, 99)", "7 6 5"),
        ("permutation(n)", "3 2 1"),
    ] {
        assert_eq!(
            shrunk(
                &format!("{N} let values = source.{call}; {print}"),
                falls_twice
            ),
            smallest
        );
    }
}

#[test]
fn a_triangle_ends_alone() {
    let bug = "let edges = || numbers[1..].chunks(2);
        let joins = |a: i64, b: i64| edges().any(|edge| edge == [a, b] || edge == [b, a]);
        edges().any(|edge| (1..=numbers[0]).any(|c| joins(edge[0], c) && joins(edge[1], c)))";
    for (least, call) in [("0", "graph"), ("n - 1", "connected_graph")] {
        let generator = format!(
            r#"{N} let m = source.int({least} as i64, (n * (n - 1) / 2).min(2 * n) as i64) as usize;
            println!("{{n}}"); let edges = source.{call}(n, m); {EDGES}"#
        );
        let scratch = planted(&generator.replace("n - 1 as i64", "n as i64 - 1"), bug);
        for seed in [1, 2] {
            scratch
                .judge(&format!("stress p --seed {seed} --rounds 3000"))
                .code(1);
            let found = saved(&scratch);
            assert!(
                found.starts_with("3 ") && found.split(' ').count() == 7,
                "{call}: {found}"
            );
        }
    }
}

#[test]
fn a_retry_loop_ends_and_shrinks() {
    let generator = r#"let n = source.size(2, 100) as i64;
        let u = source.int(1, n);
        let mut v = u;
        while v == u { v = source.int(1, n); }
        println!("{n} {u} {v}");"#;
    assert_eq!(shrunk(generator, "numbers[1] > 4"), "5 5 1");
    let scratch = planted(generator, "numbers[1] == numbers[2]");
    assert_screen!(scratch.screen("stress p --seed 1 --rounds 40", 0));
}

#[test]
fn max_varies_nested_sizes_and_shrinks_a_crash() {
    let generator = r#"let t = source.size(1, 10_000);
        for _ in 0..t { println!("{}", source.size(1, 200_000 / t)); }"#;
    let scratch = planted(generator, "numbers[0] > 150_000");
    assert_screen!(
        scratch.screen("stress p --max --seed 1 --rounds 2", 1),
        RUST_CRASH
    );
    assert_eq!(saved(&scratch), "150001");
}

#[test]
fn max_does_not_run_the_brute_force_on_an_input_that_it_could_not_shrink() {
    // The solution creates this file, so the generator fails when it is run again for shrinking.
    let scratch = Scratch::with("", "");
    let marker = scratch.root.join("solution-has-run");
    let solution = format!(
        r#"fn main() {{
            std::fs::write({marker:?}, "").unwrap();
            panic!("always")
        }}"#
    );
    let generator = format!(
        r#"fn generate(source: &mut Source) {{
            assert!(!std::path::Path::new({marker:?}).exists());
            println!("{{}}", source.size(1, 200_000));
        }}"#
    );
    scratch
        .write("p/src/main.rs", solution)
        .write("p/judge/generate.rs", generator)
        .write("p/judge/brute.rs", r#"fn main() { println!("1") }"#);
    assert_screen!(
        scratch.screen("stress p --max --seed 1 --rounds 1", 1),
        RUST_CRASH
    );
    assert_eq!(saved(&scratch), "200000");
}

#[test]
fn an_impossible_request_names_its_line() {
    let mut screen = String::new();
    for call in [
        "graph(3, 4)",
        "connected_graph(3, 1)",
        "tree(0)",
        "distinct(3, 1, 2)",
        "split(0, 1)",
        "string(1, \"\")",
    ] {
        let scratch = planted(&format!("source.{call};"), "false");
        screen += &scratch.screen("stress p --seed 1", 2);
    }
    assert_screen!(screen);
}

#[test]
fn an_interaction_needs_only_a_generator_and_shrinks() {
    let scratch = Scratch::with(
        "",
        &GUESS.replace("while low < high", "while low + 1 < high"),
    );
    scratch.judge("helper p interact").success();
    let generator = r#"fn generate(s: &mut Source) { let n = s.int(1, 1000); println!("{n} {}", s.int(1, n)); }"#;
    scratch.write("p/judge/generate.rs", generator);
    let failing = scratch.screen("stress p --seed 1 --rounds 200", 1);
    assert!(scratch.verdicts("").ends_with("WA"));
    assert_eq!(saved(&scratch), "2 2");
    scratch.write("p/src/main.rs", GUESS);
    assert_screen!(failing + &scratch.screen("stress p --seed 1 --rounds 20", 0), r"interact\.rs:\d+" => "interact.rs:[line]");
}

#[test]
fn a_checker_alone_finds_an_invalid_output() {
    let scratch = planted(r#"println!("{}", source.int(0, 99));"#, "false");
    let below_fifty = r#"fn main() {
        let output = std::fs::read_to_string(std::env::args().nth(2).unwrap()).unwrap();
        std::process::exit((output.trim().parse::<u8>().unwrap() >= 50) as i32)
    }"#;
    scratch
        .write("p/judge/check.rs", below_fifty)
        .write("p/src/main.rs", printing("7"));
    assert_screen!(scratch.screen("stress p --seed 1 --rounds 20", 0));
    scratch
        .write("p/src/main.rs", ECHO)
        .judge("stress p --seed 1")
        .code(1);
    assert_eq!(saved(&scratch), "50");
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn another_languages_generator_gets_seeds_and_is_not_shrunk() {
    let scratch = planted("", "numbers[0] % 5 == 0");
    fs::remove_file(scratch.root.join("p/judge/generate.rs")).unwrap();
    scratch.write(
        "p/judge/generate.py",
        "import sys\n_, seed = sys.argv\nprint(seed)",
    );
    let report = scratch.screen("stress p --seed 1 --rounds 200", 1);
    assert!(
        report.contains(&format!("argument was {};", saved(&scratch))),
        "{report}"
    );
    assert_screen!(report, RUST_CRASH);
}
