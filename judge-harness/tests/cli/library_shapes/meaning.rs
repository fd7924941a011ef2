//! Tests that copied library code behaves as it does when the library is a Cargo dependency. Where
//! that is impossible, `judge use` must fail and report the cause.

use super::{copy, library};
use crate::library::assert_library_screen;
use crate::prelude::*;

/// Asserts that `judge use` fails and leaves the solution as it is. Returns the screen.
fn refusal(scratch: &Scratch, solution: &str) -> String {
    let screen = scratch.write("p/src/main.rs", solution).screen("use p", 2);
    assert_eq!(scratch.read("p/src/main.rs"), solution);
    screen
}

#[test]
fn the_librarys_top_level_names_come_only_when_they_are_needed() {
    let root = "pub type Result<T> = std::result::Result<T, String>;
        pub mod m { pub fn seven() -> u8 { 7 } }
        pub trait Up { fn up(self) -> u8; } impl Up for u8 { fn up(self) -> u8 { self + 1 } }";
    let scratch = library("", &[("src/lib.rs", root)]);

    for edition in ["2015", "2021"] {
        let manifest =
            format!("[package]\nname = 'p'\nedition = '{edition}'\n[package.metadata.judge]\n");
        scratch.write("p/Cargo.toml", manifest);

        for (items, has_glob) in [
            (
                "fn get() -> Result<u8, ()> { Ok(library::m::seven()) }",
                false,
            ),
            ("fn get() -> Result<u8, ()> { Ok(m::seven()) }", true),
            ("use m::seven; fn get() -> Result<u8> { Ok(seven()) }", true),
            ("fn get() -> Option<u8> { Some(6.up()) }", true),
        ] {
            let source = copy(&scratch, items, "get().unwrap()");
            assert_eq!(
                source.contains("use self::library::*;"),
                has_glob,
                "{items}"
            );
        }
    }
}

#[test]
fn a_clash_with_the_solution_is_refused_but_a_wrong_macro_call_is_unfinished_code() {
    let chmin =
        "#[macro_export] macro_rules! chmin { ($a:expr, $b:expr) => { if $b < $a { $a = $b } } }";
    let root = format!("{chmin}\npub fn f() {{ let mut a = 2; chmin!(a, 1); }}");
    let scratch = library("", &[("src/lib.rs", &root)]);

    let clash = format!("{chmin}\nfn main() {{ library::f(); }}");
    let own_module = "mod library {} fn main() { library::f(); }";
    assert_library_screen!(refusal(&scratch, &clash) + &refusal(&scratch, own_module));

    for unfinished in [
        "fn main() { let mut a = (); library::chmin!(a, main); }",
        "fn main() { let mut a = main; library::chmin!(a, a); }",
        "fn main() {\nlibrary::f();\nlet a = \"",
    ] {
        scratch.write("p/src/main.rs", unfinished);
        scratch.judge("use p").success().stdout(contains("now has"));
    }
}

#[test]
fn a_similar_name_in_an_error_does_not_let_use_rewrite_the_solution() {
    let scratch = library("", &[("src/lib.rs", "pub const N: u8 = 7;")]);
    let own_code =
        "mod a { use crate::library; pub const M: u8 = library::N; } fn main() { library_x(); }";
    scratch
        .write("p/src/main.rs", own_code)
        .judge("use p")
        .success();
    assert!(scratch.read("p/src/main.rs").starts_with(own_code));
}

#[test]
fn what_the_copy_cannot_follow_is_refused() {
    let solution = "fn main() { library::m::f(); }";
    let files = [
        ("src/lib.rs", "pub mod m;"),
        ("src/m.rs", "pub fn f() -> u8 { 7 }"),
    ];

    let mut screen = String::new();
    for attribute in [
        "cfg_attr(unix, path = \"n.rs\")",
        "cfg_attr(all(), cfg_attr(unix, path = \"n.rs\"))",
    ] {
        let scratch = library("", &files);
        scratch.write("library/src/lib.rs", format!("#[{attribute}] pub mod m;"));
        screen += &refusal(&scratch, solution);
    }

    for manifest in [
        "[workspace]",
        "[package]\nname = 'library'\n[target.'cfg(unix)'.dependencies]\ngcd.path = 'gcd'",
    ] {
        let scratch = library("", &files);
        screen += &refusal(scratch.write("library/Cargo.toml", manifest), solution);
    }
    assert_library_screen!(screen);

    // `judge use` must accept the following ways to depend on the library, because they do not
    // change which library code Cargo builds for the solution.
    let scratch = library("", &files);
    scratch
        .write(
            "library/Cargo.toml",
            "[package]\nname = 'library'\n[target.'cfg(unix)'.dependencies]\nlibc = '0.2'",
        )
        .write(
            "library/src/lib.rs",
            "#[cfg_attr(test, path = \"n.rs\")] pub mod m;",
        );
    copy(&scratch, "", "library::m::f()");
}

#[test]
fn a_problem_may_depend_on_the_library_but_not_change_its_features() {
    let manifest =
        "[package]\nname = 'library'\n[features]\ndefault = ['wide']\nwide = []\nbig = []";
    let scratch = library(
        "",
        &[
            ("Cargo.toml", manifest),
            ("src/lib.rs", "pub const N: u8 = 7;"),
        ],
    );
    let solution = "fn main() { library::N; }";
    let line = "[dependencies.library]\npath = '../library'";

    let mut screen = String::new();
    for keys in ["features = ['big']", "default-features = false"] {
        screen += &refusal(scratch.settings("p", &format!("{line}\n{keys}")), solution);
    }
    assert_library_screen!(screen);

    // Cargo treats a path dependency as a workspace member, so `judge use` must not warn that the
    // library is missing from `members`.
    scratch.settings("p", &format!("{line}\nfeatures = ['wide']"));
    scratch.judge("use p").success().stderr("");
}

#[test]
fn a_macro_may_have_the_name_of_its_module() {
    let root = "pub mod value { pub const N: u8 = 7;
        #[macro_export] macro_rules! value { () => { $crate::value::N } } }";
    let scratch = library("", &[("src/lib.rs", root)]);

    for (items, seven) in [
        ("", "library::value!()"),
        ("use library::*;", "value!()"),
        ("", "value!().max(value::N)"),
    ] {
        copy(&scratch, items, seven);
    }
}

#[test]
fn the_copy_does_not_use_the_solutions_items_of_the_same_name() {
    let root = "pub const N: u8 = 7;
        pub mod included { pub fn seven() -> u8 { include!(\"seven.in\") } }
        pub mod renamed { use crate as root; pub fn seven() -> u8 { root::N } }
        pub mod listed { pub fn seven() -> u8 { vec![7][0] } }";
    let files = [("src/lib.rs", root), ("src/seven.in", "crate::N // Seven.")];
    let scratch = library("", &files);

    let items = "const N: u8 = 1; macro_rules! vec { ($e:expr) => { [1] } }";
    for module in ["included", "renamed", "listed"] {
        let source = copy(&scratch, items, &format!("library::{module}::seven()"));
        // `submit` would rewrite a copy that it takes for out of date.
        scratch.judge("submit p").success();
        assert_eq!(scratch.read("p/src/main.rs"), source);
    }

    // The solution may define its macro after the copy was made.
    let source = copy(&scratch, "", "library::listed::seven()");
    scratch.write("p/src/main.rs", format!("{items}\n{source}"));
    assert_eq!(scratch.verdicts(""), "0: p.x AC");

    scratch.write("library/src/seven.in", "include!(\"seven.in\")");
    assert_library_screen!(refusal(&scratch, "fn main() { library::N; }"));
}

#[test]
fn a_macro_that_means_the_solutions_item_is_refused() {
    let root = "pub const N: u8 = 7;
        #[macro_export] macro_rules! plain { () => { crate::N } }
        #[macro_export] macro_rules! outer { () => { $crate::plain!() } }
        #[macro_export] macro_rules! listed { () => {{ use crate::{own::M}; M }} }
        #[macro_export] macro_rules! dollar { () => { $crate::N } }";
    let scratch = library("", &[("src/lib.rs", root)]);

    let mut screen = String::new();
    for solution in [
        "const N: u8 = 1; fn main() { library::outer!(); }",
        "use std::u8::MAX as N; fn main() { library::plain!(); }",
        "mod own { pub const M: u8 = 1; } fn main() { library::listed!(); }",
    ] {
        screen += &refusal(&scratch, solution);
    }

    copy(&scratch, "const N: u8 = 1;", "library::dollar!()");
    let source = copy(&scratch, "use library::N;", "library::plain!()");

    // The solution may get its own item after the copy was made.
    scratch.judge("submit p").success();
    let source = source.replacen("use library::N;", "const N: u8 = 1;", 1);
    screen += &scratch.write("p/src/main.rs", source).screen("submit p", 2);
    assert_library_screen!(screen);
}

#[test]
fn a_name_that_is_declared_elsewhere_does_not_hide_the_librarys_item() {
    let root =
        "pub mod limits { pub const MOST: u8 = 9; } pub mod all { pub use crate::limits::*; }";
    let items = "use library::all::*; struct Own; impl Own { const MOST: u8 = 1; }";
    let scratch = library("", &[("src/lib.rs", root)]);
    copy(&scratch, items, "match 0 { MOST => 1, _ => 7 }");
}

#[test]
fn a_path_in_braces_after_crate_is_not_rewritten() {
    let scratch = library("", &[("src/lib.rs", "pub const N: u8 = 7;")]);
    let items = "mod a { pub use crate::{library::N}; } mod b { pub use library::N; }";
    let source = copy(&scratch, items, "a::N.min(b::N)");
    assert!(source.contains("use crate::{library::N};"));
}

#[test]
fn a_function_may_have_the_name_of_its_module() {
    let root = "pub mod seven { pub fn seven() -> u8 { 7 } } pub use self::seven::*;
        pub mod other { pub fn unused() {} }";
    let scratch = library("", &[("src/lib.rs", root)]);
    assert!(!copy(&scratch, "", "library::seven()").contains("unused()"));
}

#[test]
fn an_impl_that_needs_a_foreign_crate_is_not_left_out_if_that_changes_the_result() {
    let root = "pub struct Bag(pub Vec<u8>);
        impl std::ops::Deref for Bag { type Target = [u8]; fn deref(&self) -> &[u8] { &self.0 } }
        mod random { use rand::random;
            macro_rules! add { () => { impl crate::Bag { pub fn len(&self) -> usize { random() } } } } add!(); }";
    let scratch = library("", &[("src/lib.rs", root)]);
    assert_library_screen!(refusal(
        &scratch,
        "fn main() { library::Bag(vec![]).len(); }"
    ));
    copy(&scratch, "", "library::Bag(vec![7]).0[0]");
}

#[test]
fn a_foreign_glob_in_the_root_does_not_stop_the_modules() {
    let root = "use rand::prelude::*; pub use num::*;
        pub mod m { use super::*; pub fn seven() -> u8 { 7 } }";
    copy(
        &library("", &[("src/lib.rs", root)]),
        "",
        "library::m::seven()",
    );
}
