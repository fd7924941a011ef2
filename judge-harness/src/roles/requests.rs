//! What the harness asks of a generator, and how a request is written for a Rust generator.
//!
//! `Source::from_request` in `assets/source/` reads what this file writes.

use super::draws::Draw;
use std::fmt::Write;

// A request tells the kind of its hold by one of these numbers.
const NO_HOLD: u8 = 0;
const HOLD_LOW: u8 = 1;
const HOLD_AT_ROOT: u8 = 2;

/// A request for one new input. The same request always gives the same input.
#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub seed: u64,
    /// The number of the input among those of one seed. Sizes grow as this number does.
    pub turn: u64,
    pub hold: Hold,
    /// The most by which a size may exceed its lower bound.
    pub room: u32,
}

/// Under `--max`, one size may be held down, so that the sizes after it have room to grow. The
/// number in a variant is the place of the call that draws the held size.
#[derive(Debug, Clone, Copy)]
pub enum Hold {
    None,
    /// The size is held at 1, or at the nearest value that its range allows.
    Low(u64),
    /// The size exceeds its lower bound by the square root of the width of its range.
    Root(u64),
}

/// Which of its draws a generator should report.
#[derive(Clone, Copy)]
pub(super) enum DrawReport {
    /// The generator reports only the first size of each place.
    FirstSizes,
    /// The generator reports every draw, as shrinking needs.
    All,
}

impl DrawReport {
    /// The word that stands for this choice in a request.
    pub fn word(self) -> &'static str {
        match self {
            DrawReport::FirstSizes => "sizes",
            DrawReport::All => "all",
        }
    }
}

/// Writes the command to make an input from new random draws.
pub(super) fn fresh_command(request: &GenerateRequest) -> String {
    let GenerateRequest {
        seed,
        turn,
        hold,
        room,
    } = *request;

    // The generator reads every number as an `i64`.
    let seed = seed as i64;
    let hold = match hold {
        Hold::None => format!("0 {NO_HOLD}"),
        Hold::Low(place) => format!("{place} {HOLD_LOW}"),
        Hold::Root(place) => format!("{place} {HOLD_AT_ROOT}"),
    };
    format!("fresh {seed} {turn} {hold} {room}")
}

/// Writes the command to make an input from given draws, with at most `most_draws` draws in all.
pub(super) fn replay_command(draws: &[Draw], most_draws: usize) -> String {
    let mut command = format!("replay {most_draws}");
    for Draw { place, value, .. } in draws {
        // Writing to a `String` cannot fail.
        let _ = write!(command, " {place} {value}");
    }
    command
}
