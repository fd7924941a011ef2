//! Tests solutions that are too large for the site. `judge use` then leaves out unused library
//! items, but it must keep every item that may be needed.

use super::{copy, library};
use crate::library::assert_library_screen;
use crate::prelude::*;

/// Creates a Codeforces problem and a library whose module `m` contains the code `module`. The
/// library also has 70 kB of unused code, which exceeds the site's size limit.
fn too_large(root: &str, module: &str) -> Scratch {
    let root = format!("pub mod m; {root}");
    let module = format!(
        "{module} pub const UNUSED: &str = \"{}\";",
        "a".repeat(70_000)
    );
    library(
        "site = 'codeforces'",
        &[("src/lib.rs", &root), ("src/m.rs", &module)],
    )
}

#[test]
fn items_that_no_name_leads_to_are_kept() {
    let root = "#[macro_use] mod tools {
            macro_rules! maker { ($item:ident, $name:ident) => { impl Shelf<$item> { pub fn $name() -> u8 { 7 } } } }
            macro_rules! units { ($($t:ty)*) => { $(impl Unit for $t { fn unit() -> $t { 1 } })* } }
        }
        mod far { use crate::m::{Shelf, Unit}; pub struct Toy; maker!(Toy, of_toys); units!(u8 u32); }
        pub mod made {
            macro_rules! halve { () => { pub trait Halve { fn half(self) -> u8; } impl Halve for u8 { fn half(self) -> u8 { self / 2 } } } }
            halve!();
        }";
    let module = "use crate::made::Halve; pub fn halved() -> u8 { 14u8.half() }
        pub struct Shelf<T>(pub T); pub struct Book;
        impl Shelf<Book> { pub fn of_books() -> u8 { 7 } }
        pub trait Unit { fn unit() -> Self; }
        pub trait Next { fn after(self) -> Self; }
        impl<T: Unit + std::ops::Add<Output = T>> Next for T { fn after(self) -> T { self + T::unit() } }
        pub trait Small {} impl Small for u8 {}
        pub trait Same { fn same(self) -> Self; }
        impl<T> Same for T where T: Small { fn same(self) -> T { self } }
        pub type Row = Shelf<u8>;
        impl std::ops::Neg for Row { type Output = u8; fn neg(self) -> u8 { self.0 } }";
    let scratch = too_large("", module);
    scratch.write("library/src/lib.rs", format!("{root} pub mod m;"));

    for (items, seven) in [
        ("use library::m::Shelf;", "Shelf::of_books()"),
        ("use library::m::Shelf;", "Shelf::of_toys()"),
        ("use library::m::Shelf;", "-Shelf(7u8)"),
        ("use library::m::Next;", "6u32.after()"),
        ("use library::m::Same;", "7u8.same()"),
        ("", "library::m::halved()"),
    ] {
        assert!(copy(&scratch, items, seven).len() <= 64_000, "{seven}");
    }
}

#[test]
fn a_doubtful_item_that_needs_a_foreign_crate_is_left_out() {
    let root = "mod random { use rand::Rng; use crate::m::Cell;
        macro_rules! add { () => { impl Cell { pub fn draw(_: impl Rng) {} } } } add!(); }";
    let scratch = too_large(root, "pub struct Cell(pub u8);");
    assert!(copy(&scratch, "", "library::m::Cell(7).0").len() <= 64_000);
}

#[test]
fn the_warning_shows_why_a_smaller_copy_was_not_taken() {
    // `judge use` does not see that a module inside a function changes what `super` means.
    let module = "fn get() -> u8 { 7 }
        pub fn seven() -> u8 { mod inner { pub fn call() -> u8 { super::get() } } inner::call() }";
    let scratch = too_large("", module);
    scratch.write("p/src/main.rs", "fn main() { library::m::seven(); }");

    let screen = scratch.screen("use p", 0);
    assert!(screen.contains("`get`"), "{screen}");
    assert_library_screen!(screen, r"still \d+" => "still [size]");
}
