//! Runs a solution on an input, and decides the verdict.
//!
//! A [`Judge`] holds the programs of one problem. A [`Trial`] is one question to a judge: an input,
//! a build and limits. Every command, stress and `cargo test` get their verdicts from
//! [`Trial::evaluate`], so they cannot disagree. To follow a case from start to end, begin with
//! [`Judge::judge_case`] in `evaluate.rs`.

mod backtrace;
pub mod batch;
mod checker;
pub mod compare;
mod costly_checks;
mod evaluate;
mod evidence;
mod interactor;
pub mod locate;
mod multi_pass;
mod portability;
mod prefixes;
mod programs;
pub mod record;
pub mod rehearsal;
mod run_once;
mod second_opinion;
mod show;
mod trial;

pub use batch::{Batch, JudgedCase};
pub use programs::{Judge, find_helper};
pub use show::RunInput;
pub use trial::{Answer, Subject, Trial};
