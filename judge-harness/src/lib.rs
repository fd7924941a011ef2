//! The engine behind `judge` and `cargo test`; docs/architecture.md is its map.
//!
//! The interface is the command line. What is public here serves this package's own binary
//! and tests, and is no API.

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

/// Property tests run the same cases every time.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(76),
        failure_persistence: None,
        ..Default::default()
    }
}
