//! Builds and runs the programs of a problem, each in the way that its role needs.
//!
//! The programs are the [`Solution`] and the [`Helper`]s. A helper is a checker, an interactor, a
//! validator, a brute force or a generator.

mod brute;
mod draws;
mod failure;
mod feedback;
pub mod generator;
mod helper;
mod output_file;
mod passes;
mod protocol;
mod requests;
mod room;
mod solution;
mod support;
mod unread;
mod validator;
mod verdict;

pub use brute::Solved;
pub use generator::Generator;
pub use helper::{Helper, helper_limits};
pub use passes::{Contestant, Passes};
pub use room::roomy_limits;
pub use solution::{Build, Input, Solution};
pub use validator::validate;
