//! Compiles and checks Rust as a site does: rustc gets a copy of one file in an empty folder.

mod check;
mod compile;
mod job;
mod windows;

pub use super::rustc::{Rustc, major_and_minor};
pub use check::uses_newer_than;
pub(super) use compile::compile;
pub use job::SUPPORT_FOLDER;
pub use windows::errors_on_windows;
