//! A solution that could lose or reorder the output of `Io` fails, whatever its cases cover.

use crate::prelude::*;

const NEWEST: &str = "judge-harness/assets/solution.rs";
const OLDER: [&str; 3] = [
    "judge-harness/tests/release-2/workspace/r12/a_sum/src/main.rs",
    "judge-harness/tests/release-3/workspace/r13/a_sum/src/main.rs",
    "judge-harness/tests/release-4/workspace/r14/a_sum/src/main.rs",
];

/// Returns `code` and the I/O block of a shipped solution.
fn with_block(code: &str, solution: &str) -> String {
    let solution = shipped(solution);
    format!(
        "{code}\n{}",
        &solution[solution.find("// ---- ").unwrap()..]
    )
}

/// Returns a solution that echoes a number with `write`. Its line 3 runs only for the input 0.
fn echo(for_zero: &str, write: &str, items: &str) -> String {
    format!(
        "fn solve(io: &mut Io) {{\n\
             let x: u32 = io.read();\n\
             if x == 0 {{ {for_zero} }}\n\
             {write};\n\
         }}\n\
         {items}"
    )
}

/// Returns a workspace whose only case does not reach line 3 of [`echo`].
fn workspace(source: &str) -> Scratch {
    let scratch = Scratch::with("site = 'codeforces'", source);
    scratch.case("p.1", "1\n", "1\n");
    scratch
}

#[test]
fn a_trap_that_no_case_reaches_fails_with_its_line() {
    for (trap, items, remedy) in [
        ("println!(\"NO\");", "", "io.line("),
        ("(|| std::print!(\"NO\"))();", "", "io.line("),
        ("#[cfg(ONLINE_JUDGE)] println!();", "", "io.line("),
        ("#[cfg(not(debug_assertions))] println!();", "", "io.line("),
        (
            "writeln!(stdout(), \"NO\").unwrap(); stdout().flush().unwrap();",
            "use std::io::{stdout, Write};",
            "remove `stdout()`",
        ),
        ("io.line(0); std::process::exit(0);", "", "`io.exit()` here"),
        ("stop(0);", "use std::process::exit as stop;", "io.exit()"),
        ("Some(0).map(std::process::exit);", "", "io.exit()"),
    ] {
        let code = echo(trap, "io.line(x)", items);
        workspace(&with_block(&code, NEWEST))
            .judge("test")
            .code(1)
            .stdout(contains("p/src/main.rs:3:").and(contains(remedy)));
    }
}

#[test]
fn each_trap_says_what_to_write() {
    let traps = "println!(\"NO\");\nlet _ = std::io::stdout().lock();\nstd::process::exit(0);";
    let scratch = workspace(&with_block(&echo(traps, "io.line(x)", ""), NEWEST));
    assert_screen!(scratch.screen("test", 1) + &scratch.screen("submit p", 1));
}

#[test]
fn a_trap_fails_the_blocks_of_earlier_releases_too() {
    for block in OLDER {
        let code = echo("std::process::exit(0);", "io.row(&[x])", "");
        let scratch = workspace(&with_block(&code, block).replace('\n', "\r\n"));
        assert_eq!(scratch.verdicts(""), "1: p.1 CE");
        scratch
            .judge("submit p")
            .code(1)
            .stderr(contains("p/src/main.rs:3:").and(contains("write `return` here")));
    }
}

#[test]
fn a_trap_fails_until_the_solution_is_mended_and_does_not_stop_run() {
    let source = |for_zero| with_block(&echo(for_zero, "io.line(x)", ""), NEWEST);
    let scratch = workspace(&source("println!(); /* exit */"));
    assert_eq!(scratch.verdicts(""), "1: p.1 CE");
    assert_eq!(scratch.verdicts(""), "1: p.1 CE");
    scratch.judge("run p.1").success().stdout("1\n");

    scratch.write("p/src/main.rs", source("eprintln!(); /* exit */"));
    assert_eq!(scratch.verdicts(""), "0: p.1 AC");
}

#[test]
fn a_solution_that_only_reads_with_io_stays_ready() {
    let code = echo(
        "println!(\"NO\"); std::process::exit(0);",
        "let row = vec![x]; println!(\"{}\", row[0])",
        "#[allow(dead_code)] fn unused(io: &mut Io) { io.line(1); }",
    );
    for block in [NEWEST, OLDER[0], OLDER[2]] {
        workspace(&with_block(&code, block))
            .judge("submit p")
            .success();
    }
}

#[test]
fn calls_that_cannot_spoil_the_output_on_the_site_stay_ready() {
    let harmless = "eprintln!(\"println!(1); exit(0)\"); dbg!(x); /* println!(); */ \
        #[cfg(not(ONLINE_JUDGE))] println!(); \
        if cfg!(debug_assertions) { std::process::exit(0); } \
        if DEBUG { println!(); } \
        std::io::stdout().flush().unwrap(); exit(); library::used();";
    let items = "use std::io::Write; const DEBUG: bool = false; fn exit() {} \
        pub mod library { pub fn used() {} pub fn show() { println!(); std::process::exit(0) } }";
    let source = with_block(&echo(harmless, "io.line(x)", items), NEWEST);
    workspace(&source).judge("submit p").success();

    for output in ["stdout()", "Box::new(stdout()) as Box<dyn Write + Send>"] {
        let own_main = source.replace(
            "solve(&mut Io::new(std::io::stdin(), std::io::stdout()));",
            &format!(
                "use std::io::{{stdin, stdout}};\n\
                 let output = {output};\n\
                 solve(&mut Io::new(stdin(), output));"
            ),
        );
        assert_ne!(own_main, source);
        assert_eq!(workspace(&own_main).verdicts(""), "0: p.1 AC");
    }
}

fn add_library(scratch: &Scratch) {
    let functions = "pub fn same(x: u32) -> u32 { x }\npub fn show() { println!(\"NO\") }";
    scratch
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write("library/src/lib.rs", functions);
}

#[test]
fn a_trap_in_library_code_counts_only_if_the_solution_uses_it() {
    let source = |for_zero| with_block(&echo(for_zero, "io.line(library::same(x))", ""), NEWEST);
    let scratch = workspace(&source(""));
    add_library(&scratch);
    assert_eq!(scratch.verdicts(""), "0: p.1 AC");

    scratch.write("p/src/main.rs", source("library::show();"));
    assert_screen!(scratch.screen("test", 1), r"\d{3} \|" => "[line] |");
}

#[test]
fn a_brute_force_that_uses_the_library_has_the_same_rule() {
    let scratch = workspace(&with_block(&echo("", "io.line(x)", ""), NEWEST));
    add_library(&scratch);
    let generator = r#"fn generate(source: &mut Source) { println!("{}", source.int(1, 9)); }"#;
    scratch.write("p/judge/generate.rs", generator);

    for (for_zero, exit_code) in [("println!();", 2), ("eprintln!(); /* exit */", 0)] {
        let brute = echo(for_zero, "io.line(library::same(x))", "");
        scratch.write("p/judge/brute.rs", brute);
        scratch
            .judge("stress p --seed 1 --rounds 3")
            .code(exit_code);
    }
}
