//! Tests `judge use` with the library in `tests/fixtures/library/`.

mod automatic;
mod helpers;
mod rounds;
mod stale;

use crate::prelude::*;
use assert_cmd::Command;

/// Creates a workspace with the library from `fixtures/library/`, and a solution whose `main`
/// contains `body`.
fn with_library(body: &str) -> Scratch {
    let scratch = Scratch::with("", &format!("fn main() {{ {body} }}\n"));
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
    scratch.judge("use p dsu").success();
    scratch.write(
        "p/src/main.rs",
        source().replace('\n', "\r\n") + "// mine\r\n",
    );
    let first = source();
    scratch
        .judge("use p dsu")
        .success()
        .stdout(contains("is unchanged"));
    assert_eq!(source(), first);

    scratch
        .write("library/src/dsu.rs", "pub struct Dsu(u8);")
        .judge("use p strings")
        .success();
    assert!(
        source().contains("Dsu(u8)")
            && source().contains("fn reversed")
            && source().ends_with("// mine\r\n")
    );

    let edited = source().replace("Dsu(u8)", "Dsu(u16)");
    scratch
        .write("p/src/main.rs", &edited)
        .judge("use p dsu")
        .code(2)
        .stderr(contains("--force"));
    assert_eq!(source(), edited);
    scratch.judge("use p dsu --force").success();
    assert!(source().contains("Dsu(u8)"));
    scratch
        .write("p/src/main.rs", source().replace("// ---- End", "//"))
        .judge("use p dsu --force")
        .code(2);
}

#[test]
fn what_cannot_be_copied_is_refused_by_name() {
    let scratch = with_library("");
    let before = scratch.read("p/src/main.rs");
    scratch
        .judge("use p dsu random")
        .code(2)
        .stderr(contains("`random` needs the crate `rand`"));
    scratch
        .judge("use p segtre")
        .code(2)
        .stderr(contains("did you mean `segtree`?"));
    scratch.write("library/src/dsu.rs", "use itertools::Itertools;");
    scratch
        .judge("use p dsu")
        .code(2)
        .stderr(contains("`dsu` needs the crate `itertools`"));
    scratch
        .write("library/src/dsu.rs", "fn a() {}\nfn b() {")
        .judge("use p dsu")
        .code(2)
        .stderr(contains("dsu.rs:2"));
    scratch
        .write("library/Cargo.toml", "")
        .judge("use p dsu")
        .code(2)
        .stderr(contains("no valid package name"));
    scratch.write(
        "Cargo.toml",
        scratch.read("Cargo.toml") + "metadata.judge.library = 'other'\n",
    );
    scratch
        .judge("use p dsu")
        .code(2)
        .stderr(contains("cargo new --lib other"));
    assert_eq!(scratch.read("p/src/main.rs"), before);
}

#[test]
fn a_compile_error_names_the_missing_crate() {
    let scratch = with_library("");
    scratch.case("p.x", "", "");
    for (source, remedy) in [
        (
            "use proconio::input; fn main() {}",
            "no dependencies, so there is no `proconio`; read with the template's `io.read()`",
        ),
        (
            "use bitvec::Bits; fn main() {}",
            "there is no `bitvec`; use std",
        ),
        (
            "fn main() { rand::random(); }",
            "there is no `rand`; use std",
        ),
    ] {
        scratch
            .write("p/src/main.rs", source)
            .judge("test")
            .code(1)
            .stdout(contains(remedy));
    }
    scratch
        .write("p/src/main.rs", "fn main() { io::stdin(); }")
        .judge("test")
        .code(1)
        .stdout(
            contains("CE p")
                .and(contains("use std::io"))
                .and(contains("dependencies").not()),
        );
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
