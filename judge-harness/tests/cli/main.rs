//! Drives the real `judge` in scratch workspaces.

mod accept;
mod add;
mod another;
mod case_files;
mod checker;
mod faults;
mod file_io;
mod functions;
mod ignored;
mod import;
mod interactive;
mod languages;
mod library;
mod library_shapes;
mod listen;
mod new;
mod packages;
mod release;
mod remove;
mod report;
mod reruns;
mod round;
mod run;
mod season;
mod settings;
mod sites;
mod stress;
mod structures;
mod submit;
#[path = "../support/mod.rs"]
mod support;
mod traps;
#[cfg(unix)] // Its first line says why.
mod unix;
mod validator;
mod verdicts;
mod watch;

/// What every module needs.
mod prelude {
    pub use crate::support::*;
    pub use predicates::prelude::*;
    pub use predicates::str::contains;
    pub use std::fs;
}
