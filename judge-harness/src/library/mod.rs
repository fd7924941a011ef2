//! Copies the code that a solution needs from the user's library crate into the solution.
//!
//! An online judge (the *site*) accepts only one file, so a solution cannot depend on a crate.
//! `judge` therefore pastes a part of the library at the end of the solution, as a module that
//! has the crate's name. That module is called the *copy*.
//!
//! This code does not parse Rust fully. It guesses from the names in the tokens which items are
//! needed, and then the compiler checks the result. The compiler cannot notice every missing item,
//! so an item is left out only if it is certain that the solution does not use it.
//!
//! The library is not pasted into a helper, such as a brute force. Instead, `for_helper` puts the
//! needed items into a crate that the helper is linked with.
//!
//! # Example
//!
//! ```text
//! library/src/lib.rs    pub mod dsu; pub mod mst; pub mod text;
//! library/src/dsu.rs    pub struct Dsu;
//! library/src/mst.rs    pub fn kruskal() { crate::dsu::Dsu; }
//! library/src/text.rs   pub fn find() {}
//!
//! the solution          fn main() { library::mst::kruskal(); }
//! ```
//!
//! 1. `read` turns the library into a `tree`, in which each item is one *node*. `crates` finds the
//!    crates and features to read. `paste` rewrites each item for its new place, so `crate::dsu`
//!    becomes `crate::library::dsu`.
//! 2. `solution` collects the `names` that the solution mentions, such as `library::mst::kruskal`.
//! 3. `needs` looks those names up in the tree, with `resolve`. It finds `kruskal`, whose code
//!    mentions `Dsu`. No needed code mentions `text`, so that module is left out.
//! 4. `render` writes the needed nodes as one module, and `marks` puts it between two comments.
//! 5. `copy` compiles the result. It repeats steps 3 and 4 with more of the library if there are
//!    errors, or with less if the file is too large for the site. Then it saves the solution.
//!
//! The solution now ends like this, apart from some attributes:
//!
//! ```text
//! // ---- Library, copied by `judge use`: ----
//! pub mod library {
//! pub mod dsu {
//! pub struct Dsu;
//! }
//! pub mod mst {
//! pub fn kruskal() { crate::library::dsu::Dsu; }
//! }
//! }
//! // ---- End of the library, digest 0123abcd ----
//! ```

mod attribute;
mod changes;
mod classify;
pub mod copy;
mod crates;
mod dependency_entry;
mod extern_paths;
mod file_reader;
mod for_helper;
mod index;
mod item;
mod macros;
mod marks;
mod names;
mod needs;
mod paste;
mod prelude;
mod read;
mod render;
mod resolve;
mod solution;
mod source_files;
mod tokens;
mod tree;
mod use_items;

pub use crate::workspace::template::own_lines;
pub use crates::likely_name;
pub use for_helper::{HelperCrate, code_that_uses_library};
pub use marks::has_copy;
pub use needs::Extent;
pub use source_files::source_files;
pub use tree::Library;
