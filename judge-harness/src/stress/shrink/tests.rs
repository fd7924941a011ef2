//! Tests the shrinker on lists of numbers. Ordinary functions simulate the generator and the
//! solution, so no program is compiled or run.

use super::{Oracle, shrink};
use crate::roles::generator::RandomNumber;
use proptest::prelude::*;

const AMPLE_BUDGET: usize = 1000;

/// Simulates a generator and a solution. The generated input is a list of 1 to 99 items, and each
/// item consists of `width` values in `-1000..=1000`.
struct ListOracle {
    width: usize,
    /// Returns whether the simulated solution fails on a list. The argument contains only the
    /// values, without the length before them.
    fails: fn(&[i64]) -> bool,
    attempts_left: usize,
}

impl ListOracle {
    /// Simulates a run of the generator with the given numbers: first the list's length, and then
    /// its values. As in a real generator, a missing number is 0, and each number is clamped to its
    /// range.
    fn generate(&self, proposed: &[i64]) -> Vec<RandomNumber> {
        let number_at = |index: usize| proposed.get(index).copied().unwrap_or(0);
        let size = RandomNumber {
            place: 0,
            value: number_at(0).clamp(1, 99),
            simplest: 1,
            is_size: true,
        };

        let mut numbers = vec![size];
        for index in 1..=size.value as usize * self.width {
            numbers.push(RandomNumber {
                place: 1,
                value: number_at(index).clamp(-1000, 1000),
                simplest: 0,
                is_size: false,
            });
        }
        numbers
    }
}

impl Oracle for ListOracle {
    fn attempt(
        &mut self,
        proposal: &[RandomNumber],
        is_simpler: &dyn Fn(&[RandomNumber]) -> bool,
    ) -> Option<Vec<RandomNumber>> {
        self.attempts_left = self.attempts_left.checked_sub(1).expect("over budget");

        let numbers = self.generate(&values_of(proposal));
        if is_simpler(&numbers) && (self.fails)(&values_of(&numbers[1..])) {
            Some(numbers)
        } else {
            None
        }
    }

    fn is_exhausted(&self) -> bool {
        self.attempts_left == 0
    }
}

fn values_of(numbers: &[RandomNumber]) -> Vec<i64> {
    numbers.iter().map(|number| number.value).collect()
}

/// Shrinks a list of values for which `fails` returns true. Returns the number of items in the
/// shrunk list, followed by its values.
fn shrink_list(values: &[i64], width: usize, fails: fn(&[i64]) -> bool, budget: usize) -> Vec<i64> {
    let mut oracle = ListOracle {
        width,
        fails,
        attempts_left: budget,
    };

    let size = (values.len() / width) as i64;
    let numbers = oracle.generate(&[&[size], values].concat());
    values_of(&shrink(numbers, &mut oracle))
}

#[test]
fn tied_values_are_lowered_together() {
    fn has_tie(values: &[i64]) -> bool {
        values
            .windows(2)
            .any(|pair| pair[0] == pair[1] && pair[0] != 0)
    }

    let values = [5, 900, 777, 777, 3];
    assert_eq!(shrink_list(&values, 1, has_tie, AMPLE_BUDGET), [2, 1, 1]);
}

#[test]
fn a_large_sum_ends_up_in_one_value() {
    fn has_large_sum(values: &[i64]) -> bool {
        values.iter().sum::<i64>() >= 900
    }

    assert_eq!(
        shrink_list(&[100; 10], 1, has_large_sum, AMPLE_BUDGET),
        [1, 900]
    );
}

#[test]
fn items_of_two_values_are_deleted_whole() {
    fn has_bad_pair(values: &[i64]) -> bool {
        values.chunks(2).any(|pair| pair[0] < -10 && pair[1] > 500)
    }

    let values = [1, 2, 3, 4, -70, 600, 5, 6];
    let result = shrink_list(&values, 2, has_bad_pair, AMPLE_BUDGET);
    assert_eq!(result, [1, -11, 501]);
}

#[test]
fn shrinking_stops_at_its_budget_with_a_list_that_still_fails() {
    let values: Vec<i64> = (1..=99).collect();
    let budget = 3;

    let result = shrink_list(&values, 1, |values| values.contains(&50), budget);
    assert!(result[1..].contains(&50));
}

fn has_large_value(values: &[i64]) -> bool {
    values.iter().any(|&value| value >= 700)
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 100, ..crate::seeded() })]

    #[test]
    fn one_bad_value_is_all_that_is_left(
        mut values in prop::collection::vec(-1000..1000i64, 1..99),
        position: prop::sample::Index,
    ) {
        *position.get_mut(&mut values) = 800;
        prop_assert_eq!(shrink_list(&values, 1, has_large_value, AMPLE_BUDGET), [1, 700]);
    }
}
