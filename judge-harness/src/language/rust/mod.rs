//! Compiles and type-checks Rust in the same way as an online judge: the source file is copied to
//! an empty folder, and rustc compiles it there without Cargo.

mod behaviour;
mod calls;
mod check;
mod compile;
mod editions;
mod effects;
mod flow;
mod ir;
mod job;
mod library;
pub(super) mod site_library;
mod syntax;
mod windows;

pub use super::rustc::{Rustc, major_and_minor};
pub use behaviour::{Action, Difference};
pub use calls::{Call, reachable_calls};
pub use check::uses_newer_than;
pub(super) use compile::compile;
pub use editions::ProgramWithLibrary;
pub use job::SUPPORT_FOLDER;
pub use library::Rlib;
pub use syntax::syntax_newer_than;
pub use windows::errors_on_windows;
