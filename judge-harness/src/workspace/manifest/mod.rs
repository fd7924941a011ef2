//! Reads and edits the `Cargo.toml` files of a workspace.

mod document;
pub(super) mod edit;
mod judge_table;
mod list_layout;
pub(super) mod member_list;
pub(super) mod package;
pub(super) mod path_lists;
mod placement;
pub(super) mod references;
pub(super) mod top;

pub use document::{item_at, read};
pub use references::inherits;
