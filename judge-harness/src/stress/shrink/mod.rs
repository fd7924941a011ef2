//! Makes a failing list of draws as short and as small as it can.
//!
//! A *draw* is one number that the generator took from its `Source`, and the draw's *place* is the
//! call that took it. The shrinker knows nothing about the format of an input. It proposes an
//! edited list of draws, and the generator turns that proposal into a valid input. The shrinker
//! keeps the edit if the new draws are simpler and the input still fails. It repeats all its kinds
//! of edit until none of them helps.
//!
//! For example, a generator draws a size and then that many values, and the solution fails on any
//! value of 700 or more:
//!
//! | draws                | edit                                            | result |
//! |----------------------|-------------------------------------------------|--------|
//! | `4, 12, 85, 930, 41` | the failure that the search found               | fails  |
//! | `2, 12, 85`          | lower the size to 2, which cuts the list short  | passes |
//! | `3, 12, 85, 930`     | lower the size to 3                             | kept   |
//! | `2, 12, 930`         | delete an item, and lower its size to match     | kept   |
//! | `1, 930`             | delete another item                             | kept   |
//! | `1, 700`             | lower the value by bisection, until 699 passes  | kept   |

mod deleting;
mod draws;
mod items;
mod lowering;
mod shrinker;
#[cfg(test)]
mod tests;

pub use shrinker::Oracle;

use crate::roles::generator::Draw;
use shrinker::Shrinker;

/// Returns the simplest failing draws that it finds, starting from `draws`, which must fail.
pub fn shrink(draws: Vec<Draw>, oracle: &mut dyn Oracle) -> Vec<Draw> {
    let mut shrinker = Shrinker::new(draws, oracle);
    loop {
        let before = shrinker.best().to_vec();

        lowering::lower_sizes(&mut shrinker);
        lowering::clear_columns(&mut shrinker);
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
