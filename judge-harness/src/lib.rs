//! The engine behind `judge` and `cargo test`. docs/architecture.md describes its modules.
//!
//! The crate has no API: its interface is the command line. The public items exist only for this
//! package's own executable and tests.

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

/// The configuration of the property tests. The seed is fixed, so every run tries the same values.
#[cfg(test)]
fn seeded() -> proptest::test_runner::Config {
    proptest::test_runner::Config {
        cases: 1000,
        rng_seed: proptest::test_runner::RngSeed::Fixed(76),
        failure_persistence: None,
        ..Default::default()
    }
}
