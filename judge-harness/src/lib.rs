//! The engine behind `judge` and `cargo test`; docs/architecture.md is its map.
//!
//! The interface is the command line. What is public here serves this package's own binary
//! and tests, and is no API.
#![cfg(unix)]

mod case;
mod commands;
mod compare;
mod compile;
mod engine;
mod excerpt;
mod helper;
mod hint;
mod judge;
mod problem;
mod report;
mod run;
mod scratch;
mod selection;
mod site;
mod snapshot;
mod stress;
mod text;
mod verdict;
mod workspace;

#[doc(hidden)]
pub mod suite;

#[doc(hidden)]
pub use commands::main;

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
