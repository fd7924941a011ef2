//! Puts outcomes into words, or into JSON. Each function returns its text, and `cli/` prints it.

mod about;
pub mod advice;
mod details;
mod grouping;
mod json;
mod line;
pub mod outcome;
mod reason;
mod rerun;
pub mod screen;
pub mod stress;
mod style;
mod summary;
pub mod table;

pub use json::json;
pub use style::{paint, usage};
