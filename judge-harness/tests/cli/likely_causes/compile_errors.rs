//! The notes that explain why a solution does not compile.

use crate::prelude::*;

/// Returns what `judge test` prints when this solution of the problem `p` does not compile.
fn report_on(scratch: &Scratch, source: &str) -> String {
    scratch.write("p/src/main.rs", source);
    stdout(&scratch.judge("test p").code(1).stdout(contains("CE p")))
}

#[test]
fn the_edition_is_blamed_only_if_another_edition_compiles() {
    let scratch = with_sum_case("site = 'atcoder'", "");

    // `gen` is a keyword since edition 2024.
    let report = report_on(&scratch, "fn main() { let gen = 3; print!(\"{gen}\"); }");
    let note = "compiles as edition 2021, but atcoder builds Rust as edition 2024";
    assert!(report.contains(note), "{report}");

    let typo = "fn main() { let total = 3; print!(\"{totl}\"); }";
    let linker_error = "unsafe extern \"C\" { fn nowhere(); } fn main() { unsafe { nowhere() } }";
    for source in [typo, linker_error] {
        let report = report_on(&scratch, source);
        assert!(!report.contains("edition 20"), "{report}");
    }
}

#[test]
fn an_edition_that_the_site_offers_is_suggested() {
    let scratch = with_sum_case("site = 'codeforces'", "");
    let let_chain = "fn main() { if let Some(n) = Some(3) && n > 0 { print!(\"{n}\"); } }";

    let report = report_on(&scratch, let_chain);
    assert!(
        report.contains("set `edition = \"2024\"` in p/Cargo.toml"),
        "{report}"
    );

    let manifest = scratch.read("p/Cargo.toml");
    let manifest = manifest.replace("[package]", "[package]\nedition = \"2024\"");
    scratch
        .write("p/Cargo.toml", manifest)
        .judge("test")
        .success();
}
