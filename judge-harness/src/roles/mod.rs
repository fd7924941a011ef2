//! Compiles and runs the programs of a problem: the user's [`Solution`], and the [`Helper`]s. The
//! *role* of a helper is its job, such as checker or generator.

mod brute;
mod failure;
mod feedback;
mod generated;
pub mod generator;
mod helper;
mod higher_limits;
mod library;
mod output_file;
mod passes;
mod probes;
mod protocol;
mod requests;
mod solution;
mod support;
mod unread;
mod validator;
mod verdict;
mod version;

pub use brute::Solved;
pub use generator::Generator;
pub use helper::{Helper, helper_limits};
pub use higher_limits::roomy_limits;
pub use passes::{Contestant, Passes};
pub use probes::{Probed, probe};
pub use protocol::never_says_no;
pub use solution::{Build, Input, Solution};
pub use validator::validate;
