//! Formats the results of judging as text or as JSON. The functions only return strings, and the
//! code in `cli/` prints them.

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
