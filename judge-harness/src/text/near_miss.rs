//! Tells whether a wrong output would pass under a looser rule, so that the rule can be suggested.

use super::compare::{Comparison, Mode};
use super::split::tokens;
use xxhash_rust::xxh3::xxh3_64;

/// The tolerances that problem statements usually give, strictest first.
const TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

/// The one way in which an output that is nearly right differs from its answer.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NearMiss {
    /// The real numbers differ, but by no more than this tolerance.
    Tolerance(f64),
    /// Some letters differ in upper and lower case.
    LetterCase,
    /// The spaces and line breaks differ.
    Blanks,
    /// The same tokens come in another order.
    Order,
}

/// Finds a looser rule that would accept an output which `comparison` has rejected.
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

    // A tolerance would also pass a large integer that is off by one, which is a real mistake.
    if only_real_numbers_differ(expected, actual)
        && let Some(tolerance) = strictest_passing_tolerance(comparison, expected, actual)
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

fn only_real_numbers_differ(expected: &[u8], actual: &[u8]) -> bool {
    tokens(expected)
        .zip(tokens(actual))
        .filter(|(wanted, got)| wanted != got)
        .all(|(wanted, got)| has_point_or_exponent(wanted) || has_point_or_exponent(got))
}

fn has_point_or_exponent(token: &[u8]) -> bool {
    token.iter().any(|byte| b".eE".contains(byte))
}

fn strictest_passing_tolerance(
    comparison: Comparison,
    expected: &[u8],
    actual: &[u8],
) -> Option<f64> {
    let passes_with = |tolerance: f64| {
        let tolerant = Comparison {
            float_tolerance: Some(tolerance),
            ..comparison
        };
        accepts(tolerant, expected, actual)
    };

    // If the loosest tolerance fails then all of them do, and one comparison is enough.
    let [.., loosest] = TOLERANCES;
    if !passes_with(loosest) {
        return None;
    }
    TOLERANCES
        .into_iter()
        .find(|&tolerance| passes_with(tolerance))
}

/// A hash of a text's tokens that ignores their order. Unlike sorting, a sum needs no memory.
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
