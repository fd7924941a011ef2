//! Chooses the sizes to hold down under `--max`.
//!
//! `--max` gives every size its upper bound, but one size often limits another. With
//! `t = size(1, 10_000)` and `n = size(1, 200_000 / t)`, the largest `t` leaves `n` at 20. So the
//! search also tries `t` held low (`t` = 1, `n` = 200,000), and `t` held at its square root
//! (`t` = 100, `n` = 2000).

use crate::roles::generator::{Draw, GenerateRequest, Generator, Hold};

/// Only this many of a generator's first sizes are tested for whether they limit a later size.
const OUTER_SIZES: usize = 3;

/// The holds that the inputs of a search take in turn. `first` is the request for the first input.
pub fn choose(generator: &Generator, first: GenerateRequest) -> Vec<Hold> {
    let mut holds = vec![Hold::None];
    if !generator.is_rust() || !generator.is_max {
        return holds;
    }

    let free_sizes = sizes_under(Hold::None, generator, first);
    // The last size has no later size to limit.
    let outer_count = OUTER_SIZES.min(free_sizes.len().saturating_sub(1));

    for outer in &free_sizes[..outer_count] {
        let held_sizes = sizes_under(Hold::Low(outer.place), generator, first);
        if held_sizes.iter().any(|size| has_grown(size, &free_sizes)) {
            holds.push(Hold::Low(outer.place));
            holds.push(Hold::Root(outer.place));
        }
    }
    holds
}

/// Runs the generator with one hold, and returns the sizes that it drew.
fn sizes_under(hold: Hold, generator: &Generator, first: GenerateRequest) -> Vec<Draw> {
    match generator.generate(GenerateRequest { hold, ..first }) {
        Ok(generated) => generated.draws,
        // A broken generator is reported by the search itself.
        Err(_) => Vec::new(),
    }
}

/// Whether a size is larger than the size that the same call drew while nothing was held.
fn has_grown(size: &Draw, free_sizes: &[Draw]) -> bool {
    let free_size = free_sizes.iter().find(|free| free.place == size.place);
    size.value > free_size.map_or(0, |free| free.value)
}
