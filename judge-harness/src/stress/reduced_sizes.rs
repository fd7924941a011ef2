//! Makes `judge stress --max` try large inputs of different shapes.
//!
//! With `--max`, each `source.size(low, high)` in the generator returns `high`. But one size often
//! limits another. With `t = size(1, 10_000)` and `n = size(1, 200_000 / t)`, the largest `t` gives
//! `n` = 20, so a large `n` would never be tested. The search therefore also forces `t` to 1 (`n` =
//! 200,000), and to about the square root of its range (`t` = 100, `n` = 2000).

use crate::roles::generator::{GenerateRequest, Generator, RandomNumber, ReducedSize, Reduction};

/// The search tries to reduce at most this many sizes. It takes the sizes that the generator
/// chooses first, because an earlier size can limit a later one.
const MOST_CANDIDATES: usize = 3;

/// Returns the size reductions that the inputs of a search use in turn. For the example above, the
/// list is: no reduction, `t` reduced to 1, and `t` reduced to its square root.
pub fn choose(generator: &Generator, first_request: GenerateRequest) -> Vec<Option<ReducedSize>> {
    let mut reduced_sizes = vec![None];
    if !generator.is_rust() || !generator.is_max {
        return reduced_sizes;
    }

    let sizes_with = |reduced_size| {
        let request = GenerateRequest {
            reduced_size,
            ..first_request
        };
        // An error can be ignored here. The search runs the generator again, and reports it.
        let generated = generator.generate(request);
        generated.map_or(Vec::new(), |generated| generated.numbers)
    };

    let usual_sizes = sizes_with(None);
    // The last size is not a candidate, because there is no later size that it could limit.
    let candidate_count = MOST_CANDIDATES.min(usual_sizes.len().saturating_sub(1));

    for candidate in &usual_sizes[..candidate_count] {
        let place = candidate.place;
        let reduced_to = |reduction| Some(ReducedSize { place, reduction });

        // Reducing a size is useful only if another size grows as a result.
        let new_sizes = sizes_with(reduced_to(Reduction::Low));
        if new_sizes.iter().any(|size| has_grown(size, &usual_sizes)) {
            reduced_sizes.push(reduced_to(Reduction::Low));
            reduced_sizes.push(reduced_to(Reduction::Root));
        }
    }
    reduced_sizes
}

/// Returns whether `size` is larger than the result of the same `source.size(..)` call in
/// `usual_sizes`. Those sizes come from a run without any reduction.
fn has_grown(size: &RandomNumber, usual_sizes: &[RandomNumber]) -> bool {
    let usual_size = usual_sizes.iter().find(|usual| usual.place == size.place);
    size.value > usual_size.map_or(0, |usual| usual.value)
}
