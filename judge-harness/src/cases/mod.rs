//! The files in `cases/`: finding the cases there, saving new cases, and recording snapshots.
//!
//! A case is an input file with its answer. Its files are named `PROBLEM.NAME.EXTENSION`, and
//! `PROBLEM.NAME` is the case's *id*. A *loose* id has `_`, `-` or a space in place of the dot.

mod case;
mod file;
mod owners;
pub mod pairs;
mod scan;
pub mod snapshot;
pub mod store;
mod stray;
mod walk;

pub use case::{Case, STRESS_PREFIX, ownership_warning};
pub use file::{CaseFile, FOLDER};
pub use scan::{Outsiders, scan};
pub use stray::Stray;
