//! Finds the cases in the folder `cases/`, and saves new cases and snapshots there.
//!
//! The files of a [`Case`] are named `PROBLEM.NAME.EXTENSION`, and `PROBLEM.NAME` is the case's
//! *id*. An id may also have `_`, `-` or a space in place of the dot, as in `sum_1`.

mod case;
mod file;
pub mod origins;
mod owners;
pub mod pairs;
mod scan;
pub mod snapshot;
pub mod store;
mod stray;
mod walk;

pub use case::{Case, SEPARATORS, STRESS_PREFIX, ownership_warning};
pub use file::{CaseFile, FOLDER};
pub use scan::{Outsiders, scan};
pub use stray::Stray;
