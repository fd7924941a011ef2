//! Runs a solution on an input, and decides the verdict.
//!
//! A [`Judge`] contains the solution and the helper programs of one problem. A [`Trial`] describes
//! one run to judge: an input, a build of the solution, and limits. All commands and `cargo test`
//! get their verdicts from [`Trial::evaluate`], so they cannot disagree. To see how one case is
//! judged, start reading at [`Judge::judge_case`] in `evaluate.rs`.
//!
//! The *site* is the online judge that the solution is written for, such as Codeforces. A
//! *snapshot* is an earlier output of the solution, which was recorded as right for its case.

mod backtrace;
pub mod batch;
mod brute;
mod checker;
pub mod compare;
mod costly_checks;
mod evaluate;
mod evidence;
mod interactor;
pub mod library_copy;
pub mod locate;
mod lost_output;
mod multi_pass;
mod portability;
mod prefixes;
mod programs;
pub mod record;
pub mod rehearsal;
mod run_once;
mod second_opinion;
mod show;
mod stress_answer;
mod trial;
mod trust;

pub use batch::{Batch, JudgedCase};
pub use programs::{Judge, find_helper};
pub use show::RunInput;
pub use trial::{Answer, Subject, Trial};
