//! Tells which looser rule a wrong answer would pass by.

use super::compare::{Comparison, Mode};
use super::tokens;
use xxhash_rust::xxh3::xxh3_64;

/// Those that statements give.
const TOLERANCES: [f64; 8] = [1e-9, 1e-8, 1e-7, 1e-6, 1e-5, 1e-4, 1e-3, 1e-2];

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NearMiss {
    Tolerance(f64),
    Case,
    Blanks,
    Order,
}

pub fn near_miss(comparison: Comparison, expected: &[u8], actual: &[u8]) -> Option<NearMiss> {
    let passes = |looser: Comparison| looser.first_mismatch(expected, actual).is_none();
    let differing = || tokens(expected).zip(tokens(actual)).filter(|(a, b)| a != b);
    // A tolerance would also pass a large integer that is off by one.
    let is_real = |token: &[u8]| token.iter().any(|byte| b".eE".contains(byte));
    let within = |&tolerance: &f64| {
        passes(Comparison {
            float_tolerance: Some(tolerance),
            ..comparison
        })
    };
    if passes(Comparison {
        mode: Mode::Tokens,
        ..comparison
    }) {
        Some(NearMiss::Blanks)
    } else if passes(Comparison {
        ignore_case: true,
        ..comparison
    }) {
        Some(NearMiss::Case)
    } else if differing().all(|(a, b)| is_real(a) || is_real(b))
        && TOLERANCES.last().is_some_and(within)
    {
        TOLERANCES.into_iter().find(within).map(NearMiss::Tolerance)
    } else {
        // A sum of hashes ignores the order, and needs no memory.
        let bag = |text| tokens(text).map(xxh3_64).fold(0, u64::wrapping_add);
        (bag(expected) == bag(actual)).then_some(NearMiss::Order)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_rule_that_would_pass_is_named() {
        let lines = Comparison {
            mode: Mode::Lines,
            ignore_case: false,
            float_tolerance: None,
        };
        for (expected, actual, miss) in [
            ("0.5 x", "0.5000004 x", Some(NearMiss::Tolerance(1e-6))),
            ("2.000", "2", Some(NearMiss::Tolerance(1e-9))),
            ("YES", "Yes", Some(NearMiss::Case)),
            ("1 2", "1\n2", Some(NearMiss::Blanks)),
            ("1 2 2", "2 1 2", Some(NearMiss::Order)),
            ("1 2 2", "2 1 1", None),
            ("1000000007", "1000000008", None),
            ("0.5", "0.7", None),
            ("0.5 1", "0.5000004", None),
        ] {
            assert_eq!(
                near_miss(lines, expected.as_bytes(), actual.as_bytes()),
                miss,
                "{actual}"
            );
        }
    }
}
