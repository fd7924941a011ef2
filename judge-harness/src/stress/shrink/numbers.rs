//! Measures how simple a generator's random numbers are, and groups them by the place in the
//! generator's code that asked for them.

use crate::roles::generator::RandomNumber;
use std::collections::HashMap;

/// A list of at most this many random numbers counts as short. Some ways to shrink an input need
/// many runs of the solution. They are used only on a short list, or only on the first numbers of a
/// longer list.
pub const SHORT_LIST: usize = 24;

/// A sort key for a list of random numbers, where a smaller key means a simpler input. A shorter
/// list is simpler. Two lists of equal length are compared element by element, and a number is
/// simpler if it is nearer to its simplest possible value.
#[derive(PartialEq, PartialOrd)]
pub struct Complexity {
    length: usize,
    steps: Vec<u64>,
}

impl Complexity {
    pub fn of(numbers: &[RandomNumber]) -> Complexity {
        Complexity {
            length: numbers.len(),
            steps: numbers.iter().map(steps_from_simplest).collect(),
        }
    }
}

/// Returns the distance of `number` from its simplest value. For a 7 from `3..=10`, this is 4.
pub fn steps_from_simplest(number: &RandomNumber) -> u64 {
    number.value.abs_diff(number.simplest)
}

/// Returns a copy of `number` that is `steps` nearer to its simplest possible value, but not past
/// that value. A negative number moves up: -7, lowered by 2 steps, is -5.
pub fn lowered(number: &RandomNumber, steps: u64) -> RandomNumber {
    let steps = steps.min(steps_from_simplest(number));
    let value = if number.value > number.simplest {
        number.value.wrapping_sub_unsigned(steps)
    } else {
        number.value.wrapping_add_unsigned(steps)
    };
    RandomNumber { value, ..*number }
}

/// All the random numbers from one place in the generator's code. For example, a `source.int(..)`
/// inside a loop gives one column, which may hold the weights of all edges of a graph.
pub struct Column {
    pub place: u64,
    pub is_size: bool,
    /// The position of each number of this column in the list of all random numbers. The positions
    /// are sorted, and there is at least one.
    pub indices: Vec<usize>,
}

/// The columns are sorted by the index of their first number.
pub fn columns(numbers: &[RandomNumber]) -> Vec<Column> {
    let mut by_place = HashMap::new();
    for (index, number) in numbers.iter().enumerate() {
        let column = by_place.entry(number.place).or_insert_with(|| Column {
            place: number.place,
            is_size: number.is_size,
            indices: Vec::new(),
        });
        column.indices.push(index);
    }

    let mut columns: Vec<Column> = by_place.into_values().collect();
    columns.sort_unstable_by_key(|column| column.indices[0]);
    columns
}
