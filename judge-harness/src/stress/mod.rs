//! Looks for an input that the solution fails, and shrinks that input.
//!
//! A command takes three steps:
//!
//! 1. [`Stress::compile_error`] builds every program.
//! 2. [`Stress::search`] tests generated inputs until one fails.
//! 3. [`shrink_failure`] makes the failing input as simple as it can.

mod attempts;
mod ceiling;
mod compile;
mod holds;
mod inputs;
mod search;
mod shrink;
mod testing;

pub use attempts::shrink_failure;
pub use ceiling::has_size_to_lower;

use crate::judge::Judge;
use crate::model::Outcome;
use crate::process::Usage;
use crate::roles::generator::{GenerateRequest, Generated};
use crate::roles::{Build, Generator, Helper};
use std::collections::HashSet;

/// The programs that take part in a stress test.
pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub generator: Generator,
    /// The brute force, if the problem has one. `--max` leaves it out, because the largest inputs
    /// would take too long.
    pub brute: Option<&'a Helper>,
}

/// What a search found.
#[derive(Default)]
pub struct Search {
    /// The number of the input that failed, counted from 1. If no input failed, this is how many
    /// inputs passed.
    pub rounds: u64,
    /// The most time and the most memory that the solution used on any input that passed.
    pub worst: Usage,
    /// A hash of each input that passed, to count how many were different.
    pub inputs: HashSet<u128>,
    /// The number of tokens in the longest input that passed.
    pub most_tokens: usize,
    /// The last input that made the search narrower, because the brute force was too slow for it.
    pub too_large: Option<Generated>,
    /// The input that failed, with the request that makes the generator print that input again.
    pub failure: Option<(GenerateRequest, Tested)>,
}

/// A generated input, and the result of testing the solution on it.
#[derive(Clone)]
pub struct Tested {
    pub generated: Generated,
    /// The build of the solution that was tested.
    pub build: Build,
    /// The brute force's answer, if there is a brute force and it finished.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
    /// Whether the brute force ran out of time or memory on this input. If so, the solution did not
    /// run, and `outcome` holds the brute force's error.
    is_too_large: bool,
}
