//! Makes `judge stress --max` try large inputs of different shapes.
//!
//! With `--max`, each `source.size(low, high)` in the generator returns `high`. But one size often
//! limits another. With `t = size(1, 10_000)` and `n = size(1, 200_000 / t)`, the largest `t` gives
//! `n` = 20, so a large `n` would never be tested. The search therefore also forces `t` to 1 (`n` =
//! 200,000), and to about the square root of its range (`t` = 100, `n` = 2000).

use crate::roles::generator::{GenerateRequest, Generator, RandomNumber, SizeOverride};

/// How many of the generator's `source.size(..)` calls, counted from the first, are examined to see
/// whether a smaller result lets a later call return a larger result.
const OUTER_SIZES: usize = 3;

/// Returns the [`SizeOverride`]s that a search should use. The first input uses the first element,
/// the second input uses the second element, and so on in a cycle. `first` is the request for the
/// first input of the search.
pub fn choose(generator: &Generator, first: GenerateRequest) -> Vec<SizeOverride> {
    let mut size_overrides = vec![SizeOverride::None];
    if !generator.is_rust() || !generator.is_max {
        return size_overrides;
    }

    let usual_sizes = sizes_with(SizeOverride::None, generator, first);
    // The last `source.size(..)` call is left out, because there is no later call that it could
    // limit.
    let outer_count = OUTER_SIZES.min(usual_sizes.len().saturating_sub(1));

    for outer in &usual_sizes[..outer_count] {
        let new_sizes = sizes_with(SizeOverride::One(outer.call_site), generator, first);
        if new_sizes.iter().any(|size| has_grown(size, &usual_sizes)) {
            size_overrides.push(SizeOverride::One(outer.call_site));
            size_overrides.push(SizeOverride::SquareRoot(outer.call_site));
        }
    }
    size_overrides
}

/// Runs the generator with `size_override`, and returns the first result of each `source.size(..)`
/// call in its code.
fn sizes_with(
    size_override: SizeOverride,
    generator: &Generator,
    first: GenerateRequest,
) -> Vec<RandomNumber> {
    match generator.generate(GenerateRequest {
        size_override,
        ..first
    }) {
        Ok(generated) => generated.numbers,
        // The error can be ignored here. The search runs the generator again, and reports it.
        Err(_) => Vec::new(),
    }
}

/// Returns whether one `source.size(..)` call returned more in this run of the generator than in
/// the run without a [`SizeOverride`]. `usual_sizes` are the results of that other run.
fn has_grown(size: &RandomNumber, usual_sizes: &[RandomNumber]) -> bool {
    let usual_size = usual_sizes
        .iter()
        .find(|usual| usual.call_site == size.call_site);
    size.value > usual_size.map_or(0, |usual| usual.value)
}
