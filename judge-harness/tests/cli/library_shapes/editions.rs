//! Tests libraries whose edition of Rust is not the problem's. What the library means in each
//! edition comes from rustc alone, which builds it as a real crate.

use super::library;
use crate::library::assert_library_screen;
use crate::prelude::*;
use std::env::consts::EXE_SUFFIX;

const HEADER: &str = "use std::cell::RefCell; use std::rc::Rc;
pub struct Loud(pub u8);
impl Loud { pub fn get(&self) -> u8 { self.0 } }
impl Drop for Loud { fn drop(&mut self) { print!(\"dropped {} \", self.0) } }
";

const MEMO: &str = "pub fn f() -> u8 {
    let memo = RefCell::new(Vec::new());
    let value = if let Some(known) = memo.borrow().first() {
        *known
    } else {
        memo.borrow_mut().push(7);
        7
    };
    value
}";

const CALL: &str = "library::f()";

/// Creates a workspace whose solution prints `expression`. `editions` are those of the library and
/// of the problem.
fn workspace(editions: (&str, &str), code: &str, expression: &str) -> Scratch {
    let (library_edition, edition) = editions;
    let scratch = library("", &[("src/lib.rs", &format!("{HEADER}{code}"))]);
    scratch
        .write(
            "library/Cargo.toml",
            format!("[package]\nname = 'library'\nedition = '{library_edition}'"),
        )
        .write("p/Cargo.toml", problem_manifest(edition, "other"))
        .write(
            "p/src/main.rs",
            format!("fn main() {{ print!(\"{{}}\", {expression}); }}\n"),
        );
    scratch
}

fn problem_manifest(edition: &str, site: &str) -> String {
    format!(
        "[package]\nname = 'p'\nedition = '{edition}'\n[package.metadata.judge]\nsite = '{site}'\n"
    )
}

/// Returns what the solution prints if the library is a crate with this edition.
fn output_with_crate(scratch: &Scratch, edition: &str) -> Vec<u8> {
    for arguments in [
        &format!("--edition={edition} --crate-type=lib --crate-name=library library/src/lib.rs"),
        "--edition=2021 --extern=library=liblibrary.rlib p/src/main.rs",
    ] {
        let output = scratch.process("rustc").args(arguments.split(' ')).output();
        assert!(output.as_ref().unwrap().status.success(), "{output:?}");
    }
    let program = scratch.root.join(format!("main{EXE_SUFFIX}"));
    scratch.process(program).output().unwrap().stdout
}

/// Asserts that the library's result does depend on the edition, and that no copy is made.
fn assert_refused(editions: (&str, &str), code: &str, expression: &str) {
    let scratch = workspace(editions, code, expression);
    assert_ne!(
        output_with_crate(&scratch, editions.0),
        output_with_crate(&scratch, editions.1),
        "{code}"
    );

    let solution = scratch.read("p/src/main.rs");
    let screen = scratch.screen("test", 2);
    assert!(screen.contains("could give a different result"), "{screen}");
    assert_eq!(scratch.read("p/src/main.rs"), solution);
}

#[test]
fn a_value_that_is_dropped_at_another_moment_is_refused() {
    let made_by_macro = format!("macro_rules! make {{ () => {{ {MEMO} }} }} make!();");
    for code in [
        MEMO,
        &made_by_macro,
        "pub fn f() -> u8 { let _first = Loud(1); Loud(2).get() }",
        "pub fn f() -> u8 { let n = if let 0 = Loud(1).get() { 0 } else { Loud(2).0 }; n }",
        "pub fn f() -> u8 {
            let cell = RefCell::new(vec![]);
            let n = if let Some(n) = cell.borrow_mut().pop() { n } else { cell.borrow().len() as u8 }; n
        }",
        "pub fn f() -> u8 {
            let cell = RefCell::new(vec![]);
            for _ in 0..2 { if let Some(_) = cell.borrow().get(9) { } else { cell.borrow_mut().push(1) }; }
            7
        }",
        "pub fn f() -> usize {
            let rc = Rc::new(None::<usize>);
            let n = if let Some(n) = *rc.clone() { n } else { Rc::strong_count(&rc) }; n
        }",
    ] {
        assert_refused(("2024", "2021"), code, CALL);
    }
    assert_refused(("2021", "2024"), MEMO, CALL);

    let closure = "pub fn f() -> u8 {
        let pair = (Loud(1), Loud(2));
        let take = || drop(pair.0);
        take(); print!(\"end \"); 7
    }";
    assert_refused(("2021", "2018"), closure, CALL);
}

#[test]
fn generic_code_and_macros_are_compared_as_the_solution_uses_them() {
    let generic = "pub fn f<T>(make: fn(u8) -> T, get: fn(&T) -> u8) -> u8 {
        let _first = make(1);
        get(&make(2))
    }";
    let loud = "library::f(library::Loud, library::Loud::get)";
    assert_refused(("2024", "2021"), generic, loud);
    assert_copied(generic, "library::f(|n| vec![n], |v| v[0])");

    let exported = "#[macro_export] macro_rules! first_or { ($cell:expr, $other:expr) => {
        if let Some(first) = $cell.borrow().first() { *first } else { $other }
    } }";
    let call = "{ let cell = std::cell::RefCell::new(vec![]);
        let n = library::first_or!(cell, { cell.borrow_mut().push(7); 7 }); n }";
    assert_refused(("2024", "2021"), exported, call);
}

#[test]
fn a_call_of_another_function_is_refused() {
    for (editions, values) in [
        (("2021", "2018"), "[1u8]"),
        (("2018", "2021"), "[1u8]"),
        (("2024", "2021"), "vec![1u8].into_boxed_slice()"),
    ] {
        let code = format!(
            "pub fn f() -> usize {{
                let values = {values};
                let size = values.into_iter().map(|x| size_of_val(&x)).sum(); size
            }}"
        );
        assert_refused(editions, &code, CALL);
    }
}

/// Asserts that a library in edition 2024 gives a ready solution, with the crate's result, in the
/// two editions before it.
fn assert_copied(code: &str, expression: &str) {
    for edition in ["2018", "2021"] {
        let scratch = workspace(("2024", edition), code, expression);
        let expected = String::from_utf8(output_with_crate(&scratch, "2024")).unwrap();
        scratch.case("p.x", "", &expected);
        scratch.judge("submit p").success();
    }
}

#[test]
fn a_difference_that_no_code_can_notice_is_accepted() {
    let unused = MEMO.replace("fn f", "fn unused");
    let code = format!(
        "{unused}
        fn tail(cell: &RefCell<Vec<u8>>) -> usize {{ let v = vec![1]; v.len() + cell.borrow().len() }}
        fn other(cell: &RefCell<Vec<u8>>) -> usize {{
            if let Some(n) = cell.borrow().first() {{ *n as usize }} else {{ cell.borrow().len() + 2 }}
        }}
        fn memory() -> usize {{ let a = vec![1]; if let Some(_) = a.clone().get(5) {{ 0 }} else {{ a.len() }} }}
        pub fn f() -> usize {{
            let _last = Loud(1);
            let cell = RefCell::new(Vec::new());
            assert!(tail(&cell) == 1, \"wrong\");
            if other(&cell) == 0 {{ let _ = Loud(2); panic!(\"wrong\") }}
            memory()
        }}"
    );
    assert_copied(&code, CALL);
}

#[test]
fn the_report_names_the_place_and_a_remedy_that_works() {
    let scratch = workspace(("2024", "2021"), MEMO, CALL);
    let mut screen = scratch.screen("test", 2);

    scratch.write("p/Cargo.toml", problem_manifest("2021", "kattis"));
    screen += &scratch.screen("use p", 2);

    scratch.write("p/Cargo.toml", problem_manifest("2024", "codeforces"));
    assert_eq!(scratch.verdicts(""), "0: p.x AC");

    // The problem may get another edition after the copy was made.
    scratch.write("p/Cargo.toml", problem_manifest("2021", "codeforces"));
    scratch
        .judge("test")
        .code(2)
        .stderr(contains("could give a different result"));
    screen += &scratch.screen("submit p", 2);
    assert_library_screen!(screen);

    let rewritten = MEMO.replace(
        "let value = if let Some(known) = memo.borrow().first()",
        "let first = memo.borrow().first().copied(); let value = if let Some(known) = &first",
    );
    scratch.write("library/src/lib.rs", format!("{HEADER}{rewritten}"));
    scratch.judge("submit p").success();
}

#[test]
fn submit_compares_the_editions_although_no_word_makes_a_difference_likely() {
    let code = "pub fn f() -> u8 { let (sender, receiver) = std::sync::mpsc::channel::<u8>();
        let mut sender = Some(sender);
        let n = if let None = &sender.take() { 0 } else { format!(\"{:?}\", receiver.try_recv()).len() as u8 }; n }";
    let scratch = workspace(("2024", "2021"), "", CALL);
    scratch.write("library/src/lib.rs", code);
    assert_ne!(
        output_with_crate(&scratch, "2024"),
        output_with_crate(&scratch, "2021")
    );
    let submitted = scratch.judge("submit p").code(2);
    submitted.stderr(contains("could give a different result"));
}

#[test]
fn a_macro_call_that_takes_another_rule_is_not_submitted() {
    let wildcard = "($value:expr) => { 7 };";
    let mut screen = String::new();
    for (editions, first_rule, argument) in [
        (("2024", "2021"), wildcard, "_"),
        (("2021", "2024"), wildcard, "const { 1 }"),
        (("2021", "2018"), "($pattern:pat) => { 7 };", "1 | 2"),
    ] {
        let code = format!(
            "#[macro_export] macro_rules! pick {{ {first_rule} ($($other:tt)*) => {{ 8 }}; }}"
        );
        let scratch = workspace(editions, &code, &format!("library::pick!({argument})"));
        assert_ne!(
            output_with_crate(&scratch, editions.0),
            output_with_crate(&scratch, editions.1)
        );
        screen += &scratch.screen("submit p", 2);
    }
    assert_library_screen!(screen);

    let special_rule_first = "#[macro_export] macro_rules! pick {
        (_) => { 8 }; ($value:expr) => { [$value][$crate::zero()] }; ($pattern:pat, $more:tt) => { 0 };
    } pub fn zero() -> usize { 0 }";
    assert_copied(special_rule_first, "library::pick!(_) + library::pick!(1)");
}

#[test]
fn each_crate_of_the_library_has_its_own_edition() {
    let scratch = workspace(("2021", "2021"), "pub use memo::f;", CALL);
    let manifest = scratch.read("library/Cargo.toml")
        + "\n[dependencies]\nmemo.path = 'memo'\n[workspace.package]\nedition = '2024'";
    scratch
        .write("library/Cargo.toml", manifest)
        .write(
            "library/memo/Cargo.toml",
            "[package]\nname = 'memo'\nedition.workspace = true",
        )
        .write("library/memo/src/lib.rs", format!("{HEADER}{MEMO}"));
    let refused = scratch.judge("use p").code(2);
    refused.stderr(contains("library/memo/src/lib.rs:7"));

    // The same code is fine in the crate that has the problem's edition.
    scratch.write("library/src/lib.rs", format!("{HEADER}{MEMO}"));
    scratch.judge("use p").success();
}
