//! Tests the notes that explain why a solution does not compile.

use crate::prelude::*;

/// Returns what `judge test` prints when this solution of the problem `p` does not compile.
fn report_on(scratch: &Scratch, source: &str) -> String {
    let report = scratch.write("p/src/main.rs", source).screen("test p", 1);
    assert!(report.contains("\nCE p: "), "{report}");
    report
}

/// A filter for all that rustc wrote in a report, because even the number of its errors can change.
const RUSTC_TEXT: (&str, &str) = (
    r"(?s)(\nCE p: ).*?\n(  note: |\n0 passed)",
    "$1[rustc's errors]\n$2",
);
const BLOCK_LINE: (&str, &str) = (r"from line \d+", "from line [line]");

#[test]
fn the_edition_is_blamed_only_if_another_edition_compiles() {
    let scratch = with_sum_case("site = 'atcoder'", "");

    // `gen` is a keyword since edition 2024.
    let report = report_on(&scratch, "fn main() { let gen = 3; print!(\"{gen}\"); }");
    assert_screen!(report, RUSTC_TEXT);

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

    assert_screen!(report_on(&scratch, let_chain), RUSTC_TEXT);

    let manifest = scratch.read("p/Cargo.toml");
    let manifest = manifest.replace("[package]", "[package]\nedition = \"2024\"");
    scratch
        .write("p/Cargo.toml", manifest)
        .judge("test")
        .success();
}

const CHANGED: &str = "the I/O block (`mod contest_io`, from line ";

/// Returns solutions that add two numbers: one with the current `contest_io` module, and one with
/// that module from each earlier release.
fn sums_with_each_block() -> Vec<String> {
    let body = "let (a, b): (i32, i32) = io.read(); io.line(a + b);";
    let mut sources = vec![solving(body)];

    for problem in ["release-2/workspace/barn", "release-3/workspace/root"] {
        let released = shipped(&format!("judge-harness/tests/{problem}/src/main.rs"));
        let block = &released[released.find("mod contest_io").unwrap()..];
        let today = solving(body);
        sources.push(format!(
            "{}{block}",
            &today[..today.find("mod contest_io").unwrap()]
        ));
    }
    sources
}

#[test]
fn a_changed_io_block_is_named_and_the_remedy_works() {
    let scratch = with_sum_case("", "");
    let broken = sums_with_each_block()[0].replace("i32", "i64");

    assert_screen!(report_on(&scratch, &broken), RUSTC_TEXT, BLOCK_LINE);

    scratch.judge("new spare").success();
    let spare = scratch.read("spare/src/main.rs");
    let own_code = &broken[..broken.find("mod contest_io").unwrap()];
    let block = &spare[spare.find("mod contest_io").unwrap()..];
    scratch.write("p/src/main.rs", format!("{own_code}{block}"));
    scratch.judge("remove spare --yes").success();
    scratch.judge("test").success();
}

#[test]
fn a_released_io_block_is_blamed_only_if_it_was_changed() {
    let scratch = with_sum_case("", "");
    let conflict = "impl contest_io::Writable for i64 {}";

    for source in sums_with_each_block() {
        let report = report_on(&scratch, &source.replace("i32", "i64"));
        assert!(report.contains(CHANGED), "{report}");

        for mistake in [conflict, "fn unclosed() {"] {
            let report = report_on(&scratch, &format!("{mistake}\n{source}"));
            assert!(!report.contains(CHANGED), "{report}");
        }
    }
}

#[test]
fn the_remedy_for_a_changed_io_block_fits_the_users_template() {
    let scratch = with_sum_case("", "");
    let manifest = scratch.read("Cargo.toml") + "[workspace.metadata.judge]\ntemplate = 'mine.rs'";
    scratch.write("Cargo.toml", manifest);
    let broken = solving("").replace("i32", "i64");

    scratch.write("mine.rs", solving(""));
    assert!(report_on(&scratch, &broken).contains("with `judge new spare`. Copy"));

    scratch.write("mine.rs", "fn main() {}");
    assert_screen!(report_on(&scratch, &broken), RUSTC_TEXT, BLOCK_LINE);

    scratch.write("mine.rs", &broken);
    assert!(!report_on(&scratch, &broken).contains(CHANGED));
}

#[test]
fn a_type_that_io_cannot_write_gets_a_short_error_and_a_remedy() {
    let scratch = with_sum_case("", "");

    let mut screen = String::new();
    for mistake in [
        "io.line(std::num::Wrapping(3u8));",
        "io.line((1, 0.5f32));",
        "io.line(vec![3i64]);",
    ] {
        let report = report_on(&scratch, &solving(mistake));
        assert!(report.contains(mistake), "{report}");
        assert!(report.lines().count() < 20, "{report}");
        screen += &report;
    }
    assert_screen!(screen, RUSTC_TEXT);

    let report = report_on(&scratch, &solving("io.read::<bool>();"));
    assert!(
        report.contains("Readable") && !report.contains("cannot write"),
        "{report}"
    );

    let fixed = solving("io.line(format_args!(\"{}\", std::num::Wrapping(3u8)));");
    scratch
        .write("p/src/main.rs", fixed)
        .judge("test")
        .success();
}
