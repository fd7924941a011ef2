//! Drives the real `judge` in scratch workspaces.

mod accept;
mod add;
mod case_files;
mod checker;
mod false_passes;
mod faults;
mod file_io;
mod functions;
mod ignored;
mod import;
mod input_lines;
mod interactive;
mod languages;
mod library;
mod library_shapes;
mod likely_causes;
mod list;
mod listen;
mod lost_output;
mod moving;
mod names;
mod new;
mod not_started;
mod other_solutions;
mod packages;
mod release;
mod remove;
mod report;
mod reruns;
mod run;
mod screen;
mod settings;
mod sites;
mod stress;
mod structures;
mod submit;
#[path = "../support/mod.rs"]
mod support;
#[cfg(unix)] // Its first line says why.
mod unix;
mod validator;
mod verdicts;
mod watch;

/// What every module needs.
mod prelude {
    pub(crate) use crate::screen::assert_screen;
    pub use crate::support::*;
    pub use predicates::prelude::*;
    pub use predicates::str::contains;
    pub use std::fs;
}
