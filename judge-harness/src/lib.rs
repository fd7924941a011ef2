//! The code of the `judge` command, which also judges the cases when the user runs `cargo test`.
//! docs/architecture.md describes the modules.
//!
//! This crate is meant to be used only through the command line. Its public items exist only for
//! this package's own executable and tests.

mod cases;
mod cli;
mod companion;
mod files;
mod hint;
mod judge;
mod language;
mod library;
mod model;
mod os;
mod process;
mod report;
mod roles;
mod stress;
mod text;
mod workspace;

#[doc(hidden)]
pub use cli::{main, suite};

/// Returns the configuration for proptest. The seed is fixed, so every run tries the same values.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(76),
        failure_persistence: None,
        ..Default::default()
    }
}
