//! Tests importing a contest when the solution template uses the library, and running `judge use`
//! on a whole contest.

use crate::library::assert_library_screen;
use crate::prelude::*;

const PRINTS_N: &str = "// Source:\nfn main() { print!(\"{}\", library::m::N); }\n";

fn with_template(template: &str) -> Scratch {
    let scratch = Scratch::empty();
    let manifest = scratch.read("Cargo.toml") + "metadata.judge.template = 'start.rs'\n";
    scratch
        .write("Cargo.toml", manifest)
        .write("start.rs", template)
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .write(
            "library/src/lib.rs",
            "pub mod m { pub const N: u8 = 7; } pub mod prelude { pub use crate::m::*; }",
        );
    scratch
}

/// Writes `round.json`, a contest with three problems. The expected output of each problem is 7.
fn write_round(scratch: &Scratch) {
    let pages = ["a", "b", "c"].map(|name| {
        serde_json::json!({
            "name": name,
            "url": format!("https://example.org/{name}"),
            "timeLimit": 2000,
            "memoryLimit": 256,
            "tests": [{ "input": name, "output": "7" }],
        })
    });
    scratch.write("round.json", serde_json::to_string(&pages).unwrap());
}

fn assert_runs_and_is_not_started(scratch: &Scratch, name: &str, output: &'static str) {
    scratch.case(&format!("{name}.x"), "", output);
    scratch
        .judge(&format!("list {name} --json"))
        .success()
        .stdout(contains("not-started"));
    scratch
        .judge(&format!("run {name}"))
        .success()
        .stdout(contains(output));
}

#[test]
fn a_new_problem_compiles_at_once_and_is_not_started() {
    for template in [
        PRINTS_N,
        "use m::N;\nfn main() { print!(\"{}\", N); }",
        "use library::prelude::*;\nfn main() { print!(\"7\"); }",
        "#[macro_use]\nextern crate library;\nfn main() { print!(\"{}\", library::m::N); }",
        "extern crate library;\nmod a {\n    pub use library::m::N;\n}\nfn main() { print!(\"{}\", a::N); }",
        "extern crate library as lib;\nfn main() { print!(\"{}\", lib::m::N.max(::library::m::N)); }",
    ] {
        let scratch = with_template(template);
        scratch.judge("new a").success().stderr("");
        assert_runs_and_is_not_started(&scratch, "a", "7");

        let edited = format!("use library::m;\n{}", scratch.read("a/src/main.rs"));
        scratch.write("a/src/main.rs", edited);
        scratch
            .judge("list a --json")
            .success()
            .stdout(contains("\"a\"").and(contains("not-started").not()));
    }
}

#[test]
fn the_copy_in_a_template_is_refreshed() {
    let scratch = with_template(PRINTS_N);
    scratch.judge("new a").success();
    scratch
        .write("start.rs", scratch.read("a/src/main.rs"))
        .write("library/src/lib.rs", "pub mod m { pub const N: u8 = 8; }");

    scratch.judge("new b").success();
    assert_runs_and_is_not_started(&scratch, "b", "8");
}

#[test]
fn a_problem_is_created_even_if_the_copy_cannot_be_made() {
    let mut screen = String::new();
    for library in ["pub mod m {", "pub mod m { pub const N: u8 = x; }"] {
        let scratch = with_template(PRINTS_N);
        screen += &scratch
            .write("library/src/lib.rs", library)
            .screen("new a", 0);
        assert_eq!(scratch.read("a/src/main.rs"), PRINTS_N);
    }
    assert_library_screen!(screen);
}

#[test]
fn a_template_without_the_library_needs_no_compiler() {
    let scratch = with_template(ECHO);
    write_round(&scratch);
    scratch
        .command("import round.json")
        .env("RUSTC", "missing")
        .assert()
        .success()
        .stderr("");
    assert_eq!(scratch.read("c/src/main.rs"), ECHO);
}

#[test]
#[cfg(unix)] // This test replaces the compiler with a shell script.
fn an_imported_round_is_compiled_once() {
    let scratch = with_template(PRINTS_N);
    write_round(&scratch);
    let log = scratch.root.join("log");
    scratch.tool(
        "counting",
        &format!(
            r#"case "$*" in *--emit*) echo run >> '{}';; esac; exec rustc "$@""#,
            log.display()
        ),
    );

    scratch
        .command("import round.json")
        .env("RUSTC", "bin/counting")
        .assert()
        .success();
    assert_eq!(scratch.read("log"), "run\n");
    assert_eq!(
        scratch.verdicts(""),
        "0: a.sample1 AC, b.sample1 AC, c.sample1 AC"
    );
}

#[test]
fn use_takes_a_round_and_leaves_other_solutions_alone() {
    let scratch = with_template("fn main() {}");
    write_round(&scratch);
    scratch.judge("import round.json --into r1").success();
    scratch.judge("new r2/d").success();

    let own_variable = "fn main() { let seven = 7; print!(\"{}\", seven); }";
    scratch
        .write(
            "library/src/lib.rs",
            "pub mod m { pub const N: u8 = 7; } pub fn seven() {}",
        )
        .write("r1/a/src/main.rs", PRINTS_N)
        .write("r1/b/src/main.rs", PRINTS_N)
        .write("r1/c/src/main.rs", own_variable)
        .write("r2/d/src/main.rs", PRINTS_N);

    assert_library_screen!(scratch.screen("use r1", 0));
    scratch.judge("test r1").success();
    assert_eq!(scratch.read("r1/c/src/main.rs"), own_variable);
    assert_eq!(scratch.read("r2/d/src/main.rs"), PRINTS_N);
}
