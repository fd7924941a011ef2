//! Describes which input a generator should make, and formats that request as a line of text for a
//! Rust generator.
//!
//! `Source::from_request` in `assets/source/` parses these lines. There, a [`RandomNumber`] is
//! called a *draw*, and its `call_site` is called a *place*.

use super::generated::RandomNumber;
use std::fmt::Write;

// In the text that is sent to a Rust generator, these numbers encode the variants of
// `SizeOverride`.
const NO_OVERRIDE: u8 = 0;
const OVERRIDE_WITH_ONE: u8 = 1;
const OVERRIDE_WITH_SQUARE_ROOT: u8 = 2;

/// The parameters from which a generator makes one input. The same parameters always give the same
/// input.
#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub seed: u64,
    /// Selects one of the many inputs that a seed can give, counted from 0. A Rust generator makes
    /// larger inputs for higher numbers.
    pub sequence_number: u64,
    pub size_override: SizeOverride,
    /// In the generator, `source.size(low, high)` returns at most `low` plus this number.
    pub max_size_excess: u32,
}

/// Forces one `source.size(low, high)` call in the generator to return a small number. With
/// `--max`, such a call normally returns `high`. But fewer tests in an input may allow each test to
/// be larger, for example. The `u64` in a variant is the [`RandomNumber::call_site`] of the call.
#[derive(Debug, Clone, Copy)]
pub enum SizeOverride {
    None,
    /// The call `source.size(low, high)` returns 1, or the value in its range that is nearest to 1.
    One(u64),
    /// The call `source.size(low, high)` returns `low + sqrt(high - low)`.
    SquareRoot(u64),
}

/// Which of the random numbers that it used a Rust generator should print after each input.
#[derive(Clone, Copy)]
pub(super) enum NumberReport {
    /// The generator reports only the first result of each `source.size(..)` call in its code.
    FirstSizes,
    /// The generator reports every random number. They are needed to shrink a failing input.
    All,
}

impl NumberReport {
    /// Returns the word that encodes this variant in the text that is sent to the generator.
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
        sequence_number,
        size_override,
        max_size_excess,
    } = *request;

    // The generator parses every number in a command as an `i64`, so a large seed is sent as a
    // negative number.
    let seed = seed as i64;
    let size_override = match size_override {
        SizeOverride::None => format!("0 {NO_OVERRIDE}"),
        SizeOverride::One(call_site) => format!("{call_site} {OVERRIDE_WITH_ONE}"),
        SizeOverride::SquareRoot(call_site) => format!("{call_site} {OVERRIDE_WITH_SQUARE_ROOT}"),
    };
    format!("fresh {seed} {sequence_number} {size_override} {max_size_excess}")
}

/// Returns the command that tells a Rust generator to use `numbers` instead of new random numbers.
/// The generator stops if it needs more than `most_numbers` numbers.
pub(super) fn replay_command(numbers: &[RandomNumber], most_numbers: usize) -> String {
    let mut command = format!("replay {most_numbers}");
    for RandomNumber {
        call_site, value, ..
    } in numbers
    {
        // Writing to a `String` cannot fail.
        let _ = write!(command, " {call_site} {value}");
    }
    command
}
