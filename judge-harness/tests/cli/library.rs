//! Tests `judge use` with the library in `tests/fixtures/library/`.

mod automatic;
mod helpers;
mod rounds;
mod stale;

use crate::prelude::*;
use assert_cmd::Command;

/// Works like `assert_screen!`, but also hides the size of a solution, and the words of rustc.
macro_rules! assert_library_screen {
    ($screen:expr $(, $pattern:expr => $replacement:expr)* $(,)?) => {
        assert_screen!(
            $screen,
            r"the file has \d+ bytes" => "the file has [size] bytes",
            r"(\.rs:\d+: ).*(; fix this error|; the library needs Rust)" => "$1[rustc's message]$2",
            $crate::screen::RUSTC_ERROR.0 => $crate::screen::RUSTC_ERROR.1,
            $($pattern => $replacement),*
        )
    };
}
pub(crate) use assert_library_screen;

/// Takes the library out of the workspace, so that `judge use` does not ask to make it a member.
pub fn exclude_library(scratch: &Scratch) {
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml") + "exclude = ['library']\n",
    );
}

/// Creates a workspace with the library from `fixtures/library/`, and a solution whose `main`
/// contains `body`.
fn with_library(body: &str) -> Scratch {
    let scratch = Scratch::with("", &format!("fn main() {{ {body} }}\n"));
    exclude_library(&scratch);
    scratch.write(
        "library/Cargo.toml",
        "[package]\nname = 'my-algo'\n[dependencies]\nrand = '0.8'\n",
    );
    for (path, content) in files_in(&repository().join("judge-harness/tests/fixtures/library")) {
        scratch.write(&format!("library/src/{path}"), content);
    }
    scratch
}

#[test]
fn a_module_comes_with_what_it_needs_and_no_more() {
    const EDGES: &str = "vec![(0, 1, 5), (1, 2, 1), (0, 2, 9)]";
    for (asked, expression, value, modules) in [
        ("dsu", "my_algo::Dsu::new(2).join(0, 1)", "true", "dsu"),
        (
            "segtree",
            "Tree::new(&[1u64, 2, 3]).total()",
            "6",
            "monoid, segtree",
        ),
        (
            "kruskal",
            &format!("graph::spanning_weight(3, {EDGES})"),
            "6",
            "graph, graph::kruskal, dsu, monoid",
        ),
        (
            "graph/paths",
            &format!("graph::paths::distances(3, &{EDGES})[2]"),
            "6",
            "macros, graph, graph::paths",
        ),
        (
            "math::modint",
            "Mod7::new(9).0",
            "2",
            "macros, math::modint",
        ),
        ("successor", "successor!(4)", "5", "math::gcd"),
        (
            "lower strings",
            "{ let mut a = 2; (lower!(a, 1), a, strings::reversed(\"ab\")) }",
            "(true, 1, \"ba\")",
            "macros, strings",
        ),
    ] {
        let scratch = with_library(&format!("print!(\"{{:?}}\", {expression});"));
        scratch
            .judge(&format!("use p {asked}"))
            .success()
            .stdout(contains(format!(" has {modules} (")));
        for edition in ["2015", "2024"] {
            let mut rustc = Command::from_std(scratch.process("rustc"));
            rustc
                .args(["--edition", edition, "--emit=metadata", "p/src/main.rs"])
                .assert()
                .success()
                .stderr("");
        }
        assert_eq!(
            scratch.case("p.x", "", value).verdicts(""),
            "0: p.x AC",
            "{asked}"
        );
    }
}

#[test]
fn tests_and_docs_stay_behind_and_text_stays_text() {
    let scratch = with_library("");
    scratch.judge("use p dsu").success();
    let source = scratch.read("p/src/main.rs");
    for gone in [
        "Disjoint",
        "start apart",
        "A root is",
        "for_tests",
        "proptest",
        "missing_docs",
    ] {
        assert!(!source.contains(gone), "{gone} in\n{source}");
    }
    assert!(source.contains("\"crate::random /// is text\"") && source.contains("// Neither this"));
}

#[test]
fn running_again_adds_or_refreshes_and_spares_edits() {
    let scratch = with_library("");
    let source = || scratch.read("p/src/main.rs");
    let mut screen = scratch.screen("use p dsu", 0);

    scratch.write(
        "p/src/main.rs",
        source().replace('\n', "\r\n") + "// mine\r\n",
    );
    let first = source();
    screen += &scratch.screen("use p dsu", 0);
    assert_eq!(source(), first);

    scratch.write("library/src/dsu.rs", "pub struct Dsu(u8);");
    screen += &scratch.screen("use p strings", 0);
    assert!(source().contains("Dsu(u8)") && source().contains("fn reversed"));
    assert!(source().ends_with("// mine\r\n"));

    let edited = source().replace("Dsu(u8)", "Dsu(u16)");
    screen += &scratch
        .write("p/src/main.rs", &edited)
        .screen("use p dsu", 2);
    assert_eq!(source(), edited);
    screen += &scratch.screen("use p dsu --force", 0);
    assert!(source().contains("Dsu(u8)"));

    scratch.write("p/src/main.rs", source().replace("// ---- End", "//"));
    screen += &scratch.screen("use p dsu --force", 2);
    assert_library_screen!(screen);
}

#[test]
fn what_cannot_be_copied_is_refused_by_name() {
    let scratch = with_library("");
    let before = scratch.read("p/src/main.rs");
    let mut screen = scratch.screen("use p dsu random", 2) + &scratch.screen("use p segtre", 2);

    let top_manifest = scratch.read("Cargo.toml") + "metadata.judge.library = 'other'\n";
    for (path, content) in [
        (
            "library/src/dsu.rs",
            b"use itertools::Itertools;".as_slice(),
        ),
        ("library/src/dsu.rs", b"fn a() {}\nfn b() {"),
        ("library/src/dsu.rs", b"// \xe9"),
        ("library/src/dsu.rs", b"include!(\"dsu.rs\");"),
        ("library/src/lib.rs", b"pub mod gone;"),
        ("library/Cargo.toml", b""),
        ("Cargo.toml", top_manifest.as_bytes()),
    ] {
        screen += &scratch.write(path, content).screen("use p dsu", 2);
    }
    assert_eq!(scratch.read("p/src/main.rs"), before);
    assert_library_screen!(screen);
}

#[test]
fn a_compile_error_names_the_missing_crate() {
    let scratch = with_library("");
    scratch.case("p.x", "", "");

    let mut screen = String::new();
    for source in [
        "use proconio::input; fn main() {}",
        "use bitvec::Bits; fn main() {}",
        "fn main() { rand::random(); }",
        // `io` is a module of std, so it gets no note about a crate.
        "fn main() { io::stdin(); }",
    ] {
        screen += &scratch.write("p/src/main.rs", source).screen("test", 1);
        assert_eq!(scratch.verdicts(""), "1: p.x CE");
    }
    assert_library_screen!(screen);
}

#[test]
fn test_copies_the_library_however_the_solution_names_it() {
    for source in [
        "use my_algo::dsu::Dsu; fn main() { Dsu::new(1); }",
        "use dsu::Dsu; fn main() { Dsu::new(1); }",
        "fn main() { Dsu::new(1); }",
        "extern crate my_algo; fn main() { ::my_algo::Dsu::new(1); }",
    ] {
        let scratch = with_library("");
        scratch.case("p.x", "", "").write("p/src/main.rs", source);
        assert_eq!(scratch.verdicts(""), "0: p.x AC", "{source}");
    }
}
