//! Searches for an input on which the solution fails, and then makes that input smaller.
//!
//! `judge stress` calls three functions, in this order:
//!
//! 1. [`Stress::compile_all`] compiles the solution and its helper programs.
//! 2. [`Stress::search`] tests the solution on generated inputs until it fails.
//! 3. [`shrink_failure`] looks for a simpler input on which the solution still fails.

mod attempts;
mod compile;
mod inputs;
mod reduced_sizes;
mod search;
mod shrink;
mod size_limit;
mod testing;

pub use attempts::shrink_failure;
pub use size_limit::has_size_to_lower;

use crate::judge::Judge;
use crate::model::Outcome;
use crate::process::Usage;
use crate::roles::generator::{GenerateRequest, Generated};
use crate::roles::{Build, Generator, Helper};
use std::collections::HashSet;

pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub generator: Generator,
    /// The brute force is `None` with `--max`, because it cannot solve the largest inputs in time.
    pub brute: Option<&'a Helper>,
}

#[derive(Default)]
pub struct Search {
    /// If an input failed, this is its position in the search, counted from 1. If no input failed,
    /// this is the number of inputs that passed.
    pub rounds: u64,
    /// The highest time and the highest memory use of the solution, over all inputs that passed.
    pub worst: Usage,
    /// A hash of each input that passed, to count how many were different.
    pub inputs: HashSet<u128>,
    /// The number of tokens in the longest input that passed.
    pub most_tokens: usize,
    /// The last input that was skipped because the brute force ran out of time or memory on it.
    /// After this input, the search used only smaller inputs.
    pub too_large: Option<Generated>,
    /// The input that failed, with the request that makes the generator print that input again.
    pub failure: Option<(GenerateRequest, Tested)>,
}

#[derive(Clone)]
pub struct Tested {
    pub generated: Generated,
    pub build: Build,
    /// The output of the brute force for this input. It is `None` if there is no brute force, or if
    /// the brute force did not finish.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
    /// Whether the brute force ran out of time or memory on this input. If so, the solution did not
    /// run, and `outcome` contains the brute force's error.
    is_too_large: bool,
}
