//! Tests `judge use` with libraries of many different structures. A library that works as a Cargo
//! dependency must also work when it is copied, or `judge use` must report why it cannot.

mod editions;
mod large;
mod meaning;
mod random;

use crate::library::{assert_library_screen, exclude_library};
use crate::prelude::*;

/// Creates a workspace with a library made of `files`, and a problem whose expected output is 7.
fn library(settings: &str, files: &[(&str, &str)]) -> Scratch {
    let scratch = Scratch::with(settings, "");
    exclude_library(&scratch);
    scratch
        .write("library/Cargo.toml", "[package]\nname = 'library'\n")
        .case("p.x", "", "7");
    for (path, text) in files {
        scratch.write(&format!("library/{path}"), text);
    }
    scratch
}

/// Writes a solution that contains `items` and prints the expression `seven`. Runs `judge use`, and
/// asserts that the solution then passes. Returns its source, including the copied code.
fn copy(scratch: &Scratch, items: &str, seven: &str) -> String {
    scratch.write(
        "p/src/main.rs",
        format!("{items}\nfn main() {{ print!(\"{{}}\", {seven}); }}\n"),
    );
    scratch.judge("use p").success();
    scratch.judge("test").success();
    scratch.read("p/src/main.rs")
}

#[test]
fn macros_may_be_imported_by_path_or_shadow_those_of_std() {
    let tools = "#[macro_export] macro_rules! same { ($e:expr) => { $crate::outer::id($e) } }
        #[macro_export] macro_rules! dbg { ($e:expr) => { 7 } }";
    let root = "pub mod outer { #[macro_use] mod tools; pub fn id(n: u8) -> u8 { n } pub fn seven() -> u8 { same!(dbg!(0)) } }
        pub mod prelude { pub use crate::same; } #[macro_export] macro_rules! top { () => { 7 } }";
    let scratch = library("", &[("src/lib.rs", root), ("src/outer/tools.rs", tools)]);
    for (items, seven) in [
        ("use library::{same, top};", "same!(top!())"),
        ("use library::prelude::same;", "same!(7)"),
        ("use library::dbg;", "dbg!(0)"),
        (
            "fn get() -> u8 { return ::library::outer::seven(); }",
            "get()",
        ),
        ("use library::outer;", "dbg!(0) + outer::seven()"),
        ("#[macro_use] extern crate library;", "same!(dbg!(0))"),
        (
            "extern crate library; mod plan { pub use library::outer::seven; }",
            "plan::seven()",
        ),
    ] {
        copy(&scratch, items, seven);
    }
}

#[test]
fn what_no_path_names_comes_along_and_a_parents_other_children_do_not() {
    let scratch = library("", &[
        ("src/lib.rs", "#![allow(overflowing_literals)] pub mod graph; mod methods; pub mod made; pub mod show; pub use made::*;"),
        ("src/graph.rs", "pub struct Graph(pub u8); pub mod flows { impl super::Graph { pub fn max_flow(&self) {} } }"),
        ("src/methods.rs", "use crate::graph::*; impl Graph { pub fn size(&self) -> u8 { self.0 } }
            impl std::ops::Neg for Graph { type Output = u8; fn neg(self) -> u8 { 263 } }"),
        ("src/made.rs", "macro_rules! define { ($(#[doc = $d:literal])+ $f:ident) => { $(#[doc = $d])* pub fn $f() -> u8 { 7 } } }
            define!(/** Seven. */ seven); pub const MOST: u8 = 7;"),
        ("src/show.rs", "use crate::*; pub fn most() -> String { format!(\"{MOST}\") }"),
    ]);
    for seven in [
        "Graph(7).size()",
        "-Graph(0)",
        "library::seven()",
        "library::show::most()",
    ] {
        assert!(!copy(&scratch, "use library::graph::Graph;", seven).contains("max_flow"));
    }
}

#[test]
fn union_is_a_name_as_well_as_a_keyword() {
    let root = "pub mod union { pub fn union() -> u8 { 7 } } pub mod bits { pub union Bits { pub all: u8 } } pub mod other { pub fn unused() {} }";
    let scratch = library("", &[("src/lib.rs", root)]);
    for seven in [
        "library::union::union()",
        "unsafe { library::bits::Bits { all: 7 }.all }",
    ] {
        assert!(!copy(&scratch, "", seven).contains("unused()"));
    }
}

#[test]
fn where_less_does_not_compile_more_is_taken() {
    // `judge use` does not see that a module inside a function changes what `super` means.
    let hidden = "fn seven() -> u8 { 7 } impl crate::Cell { pub fn get(&self) -> u8 {
        mod inner { pub fn call() -> u8 { super::seven() } } inner::call() } }";
    let root =
        "pub struct Cell; mod hidden; pub mod random { pub use rand::random; use rand::Rng; }";
    copy(
        &library("", &[("src/lib.rs", root), ("src/hidden.rs", hidden)]),
        "",
        "library::Cell.get()",
    );
}

#[test]
fn features_included_files_and_path_dependencies_are_as_cargo_has_them() {
    let manifest = "[package]\nname = 'library'\n[features]\ndefault = ['wide']\nwide = ['my-field/odd', 'rand?/x']\nfast = ['dep:rand']
        [dependencies]\nrand = { version = '1', optional = true }\nmy-field = { path = 'field', default-features = false }
        gcd = { path = 'gcd' }";
    let field =
        "#[cfg(all(feature = \"odd\", not(feature = \"big\")))] pub const P: u8 = crate::inner::Q;
        mod inner { pub const Q: u8 = gcd::gcd(); }";
    let root = "pub use gcd::gcd; #[cfg(feature = \"fast\")] mod missing; #[cfg(feature = \"fast\")] use rand::Rng;
        pub fn word() -> u8 { if cfg!(feature = \"wide\") { my_field::P } else { 3 } }
        pub mod table { include!(\"primes.in\"); pub const TEXT: &str = include_str!(\"seven.txt\"); }";
    let scratch = library(
        "",
        &[
            ("Cargo.toml", manifest),
            ("src/lib.rs", root),
            ("src/seven.txt", "7\n"),
            ("src/list.in", "[5, // five\n7]"),
            (
                "src/primes.in",
                "pub const PRIMES: [u8; 2] = include!(\"list.in\");",
            ),
            (
                "field/Cargo.toml",
                "[package]\nname = 'my-field'\n[features]\ndefault = ['big']\nbig = []\nodd = []\n[dependencies]\ngcd.path = '../gcd'",
            ),
            ("field/src/lib.rs", field),
            ("gcd/Cargo.toml", "[package]\nname = 'gcd'"),
            ("gcd/src/lib.rs", "pub const fn gcd() -> u8 { 7 }"),
        ],
    );
    for seven in [
        "library::word()",
        "library::gcd()",
        "my_field::P",
        "library::table::PRIMES[1]",
        "library::table::TEXT",
    ] {
        copy(&scratch, "", seven);
    }
}

#[test]
fn the_librarys_error_stops_the_copy_and_the_users_does_not() {
    let module = "/// Docs\n/// go.\npub fn f() -> u8 {\n    /// Here too.\n    let n = Some(7);\n    if let Some(n) = n && n > 0 { n } else { 0 }\n}";
    let scratch = library(
        "site = 'codeforces'",
        &[
            ("src/lib.rs", "pub mod m; pub mod fine { pub fn g() {} }"),
            ("src/m.rs", module),
        ],
    );
    let source = "fn main() { library::m::f(); }";
    let mut screen = scratch.write("p/src/main.rs", source).screen("use p", 2);
    // This site does not offer the edition in which the library compiles.
    scratch.settings("p", "site = 'newton-school'").write(
        "library/Cargo.toml",
        "[package]\nname = 'library'\nedition = '2024'",
    );
    screen += &scratch.screen("use p", 2);
    assert_eq!(scratch.read("p/src/main.rs"), source);

    for unfinished in [
        "fn main() { library::fine::g(1 +); }",
        "use library::fine::g;\nfn main() { (",
        "fn main() {\nlibrary::fine::g(); {",
    ] {
        screen += &scratch
            .write("p/src/main.rs", unfinished)
            .screen("use p", 0);
        assert!(scratch.read("p/src/main.rs").contains("pub fn g()"));
    }

    screen += &scratch
        .write("p/src/main.rs", "fn main() {}")
        .screen("use p", 0);
    screen += &scratch.screen("use p 'library::fine::g;'", 0);
    screen += &scratch
        .write("p/src/main.rs", b"// \xe9")
        .screen("use p", 2);
    assert_library_screen!(screen);
}

#[test]
fn a_copy_is_made_smaller_until_it_fits_the_site() {
    let methods = |count: usize| -> String {
        (0..count)
            .map(|n| format!("{:40}pub fn unused{n}(&self) -> usize {{ {n} }}\n", ""))
            .collect()
    };
    let module = |count: usize| {
        format!(
            "pub struct S;\nimpl S {{\n{}pub fn seven(&self) -> usize {{ \"a\n     \".len() }}\n}}",
            methods(count)
        )
    };
    let scratch = library("site = 'codeforces'", &[("src/lib.rs", "pub mod big;")]);
    for (count, has_indentation, has_unused) in
        [(100, true, true), (1000, false, true), (2000, false, false)]
    {
        let source = copy(
            scratch.write("library/src/big.rs", module(count)),
            "",
            "library::big::S.seven()",
        );
        assert!(source.len() <= 64_000);
        assert_eq!(
            (source.contains("    pub fn"), source.contains("unused7")),
            (has_indentation, has_unused)
        );
    }
    scratch.write(
        "library/src/big.rs",
        module(0).replace("\"a", &format!("\"{}", "a".repeat(65_000))),
    );
    assert_library_screen!(scratch.screen("use p", 0), r"still \d+" => "still [size]");
}

#[test]
fn all_refreshes_each_copy_but_an_edited_one_or_one_that_would_break() {
    let scratch = library("", &[("src/lib.rs", "pub fn f() -> u8 { 7 }")]);
    let source = copy(&scratch, "", "library::f()");
    let edited = source.replace("{ 7 }", "{ 3 + 4 }");
    scratch
        .problem("q", "", &edited)
        .case("q.x", "", "7")
        .problem("r", "", SUM)
        .case("r.x", "7", "7");
    scratch.write("library/src/lib.rs", "pub fn f(_: u8) -> u8 { 7 }");
    let screen = scratch.screen("use --all", 2);
    assert_eq!(scratch.read("p/src/main.rs"), source);

    scratch.write("library/src/lib.rs", "pub fn f() -> u8 { 8 }");
    assert_library_screen!(screen + &scratch.screen("use --all", 0));
    assert_eq!(scratch.read("q/src/main.rs"), edited);
    assert_eq!(scratch.verdicts(""), "1: p.x WA, q.x AC, r.x AC");

    // Updating the copied code must also update the solution's modification time. Cargo and editors
    // use that time to detect changes, and `judge` uses it to find the last edited problem.
    let time = |path: &str| {
        scratch
            .root
            .join(path)
            .metadata()
            .unwrap()
            .modified()
            .unwrap()
    };
    assert!(time("p/src/main.rs") >= time("library/src/lib.rs"));
    scratch
        .judge("submit")
        .success()
        .stderr(contains("`r`, which was edited last"));
}

#[test]
#[cfg(unix)] // This test replaces the compiler with a shell script.
fn a_save_during_the_copy_is_kept() {
    let scratch = library("", &[("src/lib.rs", "pub fn f() {}")]);
    scratch.tool(
        "saving",
        r#"[ "$1" = -vV ] || echo "// saved" >> p/src/main.rs; exec rustc "$@""#,
    );
    scratch.write("p/src/main.rs", "fn main() { library::f() }\n");
    let mut command = scratch.judge_process("use p");
    command.env("RUSTC", "bin/saving");
    assert_library_screen!(scratch.screen_of(command, "use p", "", 2));
    assert_eq!(
        scratch.read("p/src/main.rs"),
        "fn main() { library::f() }\n// saved\n"
    );
}
