//! Shrinks a failing input by editing the random numbers that the generator made it from.
//!
//! The shrinker knows nothing about the format of an input. It only sees the list of
//! [`RandomNumber`]s that the generator used. It proposes an edited list, and the generator runs
//! again with those numbers, so the new input is always valid. The shrinker keeps the edit if the
//! new numbers are simpler and the solution still fails. It repeats all kinds of edit until none of
//! them succeeds.
//!
//! For example, a generator chooses a length and then that many values, and the solution fails on
//! any value of 700 or more:
//!
//! | random numbers       | edit                                         | solution | edit kept |
//! |----------------------|----------------------------------------------|----------|-----------|
//! | `4, 12, 85, 930, 41` | none: the input that the search found        | fails    |           |
//! | `2, 12, 85`          | decrease the length to 2                     | passes   | no        |
//! | `3, 12, 85, 930`     | decrease the length to 3                     | fails    | yes       |
//! | `2, 12, 930`         | delete an item, and decrease the length by 1 | fails    | yes       |
//! | `1, 930`             | delete another item                          | fails    | yes       |
//! | `1, 700`             | decrease the value with a binary search      | fails    | yes       |

mod deleting;
mod items;
mod lowering;
mod numbers;
mod shrinker;
#[cfg(test)]
mod tests;

pub use shrinker::Oracle;

use crate::roles::generator::RandomNumber;
use shrinker::Shrinker;

/// Returns the simplest random numbers that it can find for which the solution still fails.
pub fn shrink(numbers: Vec<RandomNumber>, oracle: &mut dyn Oracle) -> Vec<RandomNumber> {
    let mut shrinker = Shrinker::new(numbers, oracle);
    loop {
        let before = shrinker.best().to_vec();

        lowering::lower_single_sizes(&mut shrinker);
        lowering::simplify_columns(&mut shrinker);
        deleting::delete_items(&mut shrinker);
        deleting::delete_spans(&mut shrinker);
        lowering::lower_together(&mut shrinker);
        lowering::lower_each(&mut shrinker);
        lowering::merge_neighbours(&mut shrinker);

        if shrinker.best() == before || shrinker.is_exhausted() {
            return shrinker.best().to_vec();
        }
    }
}
