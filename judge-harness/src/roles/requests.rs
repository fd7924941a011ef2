//! Describes which input a generator should make, and formats that request as a line of text for a
//! Rust generator.
//!
//! `Source::from_request` in `assets/source/mod.rs` parses these lines. A line has one of two
//! forms:
//!
//! ```text
//! SIZES REPORT fresh SEED INPUT_NUMBER REDUCED_PLACE REDUCTION SIZE_BUDGET
//! SIZES REPORT replay MOST_NUMBERS [PLACE VALUE]...
//! ```
//!
//! `SIZES` is `max` or `small`, and `REPORT` is a [`NumberReport`]. The rest of the line is the
//! *command*. For example, `small sizes fresh 7 3 0 0 15` gives seed 7 and input number 3. No size
//! is reduced, and each size may be at most 15 above its lower bound.

use super::generated::RandomNumber;
use std::fmt::Write;

// These are the values of the field `REDUCTION` in a request line.
const NO_REDUCTION: u8 = 0;
const LOW_REDUCTION: u8 = 1;
const ROOT_REDUCTION: u8 = 2;

/// The parameters from which a generator makes one input. The same parameters always give the same
/// input.
#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub seed: u64,
    /// Selects one of the many inputs that a seed can give, counted from 0. A Rust generator makes
    /// larger inputs as `input_number` grows.
    pub input_number: u64,
    pub reduced_size: Option<ReducedSize>,
    /// In the generator, `source.size(low, high)` returns at most `low` plus this number.
    pub size_budget: u32,
}

/// Forces one `source.size(low, high)` in the generator's code to return a small number.
///
/// With `--max`, every size is normally `high`. Reducing one size may let a later size be larger.
/// For example, with fewer tests in an input, each test can be longer.
#[derive(Debug, Clone, Copy)]
pub struct ReducedSize {
    /// The [`RandomNumber::place`] of the size to reduce.
    pub place: u64,
    pub reduction: Reduction,
}

/// The value that a reduced `source.size(low, high)` returns.
#[derive(Debug, Clone, Copy)]
pub enum Reduction {
    /// The size is 1, or the value in `low..=high` that is nearest to 1.
    Low,
    /// The size is `low + sqrt(high - low)`.
    Root,
}

/// Says which random numbers a Rust generator must report after each input.
#[derive(Clone, Copy)]
pub(super) enum NumberReport {
    /// The generator reports only the first result of each `source.size(..)` call in its code.
    FirstSizes,
    /// The generator reports every random number. They are needed to shrink a failing input.
    All,
}

impl NumberReport {
    pub fn word(self) -> &'static str {
        match self {
            NumberReport::FirstSizes => "sizes",
            NumberReport::All => "all",
        }
    }
}

/// Returns the command that tells a Rust generator to make an input from new random numbers.
pub(super) fn fresh_command(request: &GenerateRequest) -> String {
    let GenerateRequest {
        seed,
        input_number,
        reduced_size,
        size_budget,
    } = *request;

    // The generator parses every number in a command as an `i64`, so a large seed is sent as a
    // negative number.
    let seed = seed as i64;
    let (reduced_place, reduction) = match reduced_size {
        None => (0, NO_REDUCTION),
        Some(ReducedSize { place, reduction }) => match reduction {
            Reduction::Low => (place, LOW_REDUCTION),
            Reduction::Root => (place, ROOT_REDUCTION),
        },
    };
    format!("fresh {seed} {input_number} {reduced_place} {reduction} {size_budget}")
}

/// Returns the command that tells a Rust generator to use `numbers` instead of new random numbers.
/// The generator stops if it needs more than `most_numbers` numbers.
pub(super) fn replay_command(numbers: &[RandomNumber], most_numbers: usize) -> String {
    let mut command = format!("replay {most_numbers}");
    for RandomNumber { place, value, .. } in numbers {
        // Writing to a `String` cannot fail.
        let _ = write!(command, " {place} {value}");
    }
    command
}
