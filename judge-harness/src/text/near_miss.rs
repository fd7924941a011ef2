//! Checks whether a wrong output would be accepted by a less strict comparison, such as one that
//! ignores letter case. The report can then suggest that comparison to the user.

use super::compare::{Comparison, Mode};
use super::split::tokens;
use xxhash_rust::xxh3::xxh3_64;

/// The allowed floating-point errors that problem statements usually give, smallest first.
const TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// The only difference between an output that is nearly right and the expected answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NearMiss {
    /// The floating-point numbers differ, but by no more than this tolerance.
    Tolerance(f64),
    LetterCase,
    Blanks,
    /// The output has the same tokens as the expected answer, but in a different order.
    Order,
}

/// Finds a less strict way to compare that would accept the output `actual`. Call it only after
/// `comparison` has rejected that output.
pub fn near_miss(comparison: Comparison, expected: &[u8], actual: &[u8]) -> Option<NearMiss> {
    let by_tokens = Comparison {
        mode: Mode::Tokens,
        ..comparison
    };
    if accepts(by_tokens, expected, actual) {
        return Some(NearMiss::Blanks);
    }

    let ignoring_case = Comparison {
        ignore_case: true,
        ..comparison
    };
    if accepts(ignoring_case, expected, actual) {
        return Some(NearMiss::LetterCase);
    }

    // Suggest a tolerance only for floating-point numbers. A relative tolerance would also accept
    // 1000000008 in place of 1000000007, and that is a real mistake.
    if only_floats_differ(expected, actual)
        && let Some(tolerance) = smallest_accepting_tolerance(comparison, expected, actual)
    {
        return Some(NearMiss::Tolerance(tolerance));
    }

    if unordered_hash(expected) == unordered_hash(actual) {
        return Some(NearMiss::Order);
    }
    None
}

fn accepts(comparison: Comparison, expected: &[u8], actual: &[u8]) -> bool {
    comparison.first_mismatch(expected, actual).is_none()
}

/// Returns whether every pair of different tokens seems to contain a floating-point number. The
/// pair `2.000` and `2` does, but the pair `7` and `8` does not.
fn only_floats_differ(expected: &[u8], actual: &[u8]) -> bool {
    tokens(expected)
        .zip(tokens(actual))
        .filter(|(wanted, got)| wanted != got)
        .all(|(wanted, got)| has_point_or_exponent(wanted) || has_point_or_exponent(got))
}

fn has_point_or_exponent(token: &[u8]) -> bool {
    token.iter().any(|byte| b".eE".contains(byte))
}

fn smallest_accepting_tolerance(
    comparison: Comparison,
    expected: &[u8],
    actual: &[u8],
) -> Option<f64> {
    let is_accepted_with = |tolerance: f64| {
        let tolerant = Comparison {
            float_tolerance: Some(tolerance),
            ..comparison
        };
        accepts(tolerant, expected, actual)
    };

    // If the output fails with the largest tolerance, it fails with every smaller tolerance too. So
    // try the largest first, to save the other comparisons.
    let [.., loosest] = TOLERANCES;
    if !is_accepted_with(loosest) {
        return None;
    }
    TOLERANCES
        .into_iter()
        .find(|&tolerance| is_accepted_with(tolerance))
}

/// The hashes of the tokens are added up, because sorting the tokens would need extra memory.
fn unordered_hash(text: &[u8]) -> u64 {
    tokens(text).map(xxh3_64).fold(0, u64::wrapping_add)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rule_that_would_pass_is_named() {
        let by_lines = Comparison {
            mode: Mode::Lines,
            ignore_case: false,
            float_tolerance: None,
        };

        for (expected, actual, miss) in [
            ("0.5 x", "0.5000004 x", Some(NearMiss::Tolerance(1e-6))),
            ("2.000", "2", Some(NearMiss::Tolerance(1e-9))),
            ("YES", "Yes", Some(NearMiss::LetterCase)),
            ("1 2", "1\n2", Some(NearMiss::Blanks)),
            ("1 2 2", "2 1 2", Some(NearMiss::Order)),
            ("1 2 2", "2 1 1", None),
            ("1000000007", "1000000008", None),
            ("0.5", "0.7", None),
            ("0.5 1", "0.5000004", None),
        ] {
            let found = near_miss(by_lines, expected.as_bytes(), actual.as_bytes());
            assert_eq!(found, miss, "{actual}");
        }
    }
}
