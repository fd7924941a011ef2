//! Shrinks a failing input by *lowering* the random numbers that it was generated from. To lower a
//! number means to move it towards zero, as far as its range allows.

use super::numbers::{SHORT_LIST, columns, lowered, steps_from_simplest};
use super::shrinker::Shrinker;
use crate::roles::generator::RandomNumber;

/// The solution often still fails on a tiny value. So the values that are at most this many steps
/// from the simplest value are tried one by one, before a binary search starts.
const MOST_STEPS_TRIED_IN_ORDER: u64 = 3;

/// Tries to lower each `source.size(..)` that the generator ran only once, such as the one for `n`.
/// A smaller `n` removes the ends of lists, which shrinks a large input fastest.
pub fn lower_single_sizes(shrinker: &mut Shrinker) {
    for column in columns(shrinker.best()) {
        if column.is_size && column.indices.len() == 1 {
            lower_where(shrinker, |number| number.place == column.place);
        }
    }
}

/// For each place in the generator's code, tries to set all the random numbers from that place to
/// their simplest values at once. For example, this undoes the shuffling of a tree's vertices.
pub fn simplify_columns(shrinker: &mut Shrinker) {
    for place in places_to_lower(shrinker.best()) {
        let mut proposal = shrinker.best().to_vec();
        for number in &mut proposal {
            if number.place == place {
                number.value = number.simplest;
            }
        }
        shrinker.propose(&proposal);
    }
}

/// Tries to move several random numbers towards zero by the same amount. The solution may fail only
/// if two numbers are equal, or differ by a certain amount. Changing one number at a time would
/// then never succeed.
pub fn lower_together(shrinker: &mut Shrinker) {
    lower_where(shrinker, |number| !number.is_size);

    for place in places_to_lower(shrinker.best()) {
        lower_where(shrinker, |number| number.place == place);
    }

    // Also lower equal numbers together when they come from different places in the generator. For
    // example, one vertex may be the start of one edge and the end of another edge.
    for index in 0..shrinker.best().len().min(SHORT_LIST) {
        if let Some(&reference) = shrinker.best().get(index) {
            lower_where(shrinker, |number| {
                number.value == reference.value
                    && number.simplest == reference.simplest
                    && number.is_size == reference.is_size
            });
        }
    }
}

pub fn lower_each(shrinker: &mut Shrinker) {
    for index in 0..shrinker.best().len() {
        if shrinker.best().get(index).is_some_and(can_be_lowered) {
            lower_group(shrinker, &[index]);
        }
    }
}

/// Tries to move the value of each random number into the next number, so that `400, 500` becomes
/// `0, 900`. If the solution fails only on a large sum, the zero can be deleted afterwards.
pub fn merge_neighbours(shrinker: &mut Shrinker) {
    for index in 1..shrinker.best().len().min(SHORT_LIST) {
        let Some(&[giver, taker]) = shrinker.best().get(index - 1..=index) else {
            continue;
        };
        if giver.is_size || taker.is_size {
            continue;
        }

        let amount = giver.value.saturating_sub(giver.simplest);
        let mut proposal = shrinker.best().to_vec();
        proposal[index - 1].value = giver.simplest;
        proposal[index].value = taker.value.saturating_add(amount);
        shrinker.propose(&proposal);
    }
}

fn lower_where(shrinker: &mut Shrinker, is_chosen: impl Fn(&RandomNumber) -> bool) {
    let mut group = Vec::new();
    for (index, number) in shrinker.best().iter().enumerate() {
        if is_chosen(number) && can_be_lowered(number) {
            group.push(index);
        }
    }
    lower_group(shrinker, &group);
}

/// Moves the random numbers at the indices in `group` towards zero, all by the same amount. It
/// looks for the largest amount with which the solution still fails.
///
/// No number may move past its simplest value, so the number nearest to that value sets the limit.
/// For example, `10, 14` with the simplest value 0 has `start_steps` = 10. The search then tries
/// `0, 4` (0 steps left), `1, 5` (1 step left), and so on.
fn lower_group(shrinker: &mut Shrinker, group: &[usize]) {
    if shrinker.is_exhausted() {
        return;
    }
    let start = shrinker.best().to_vec();
    let Some(start_steps) = group
        .iter()
        .map(|&index| steps_from_simplest(&start[index]))
        .min()
    else {
        return;
    };

    search_fewest_steps(start_steps, |new_steps| {
        let mut proposal = start.clone();
        for &index in group {
            proposal[index] = lowered(&start[index], start_steps - new_steps);
        }
        shrinker.propose(&proposal)
    });
}

/// Searches for the smallest `steps` for which `still_fails(steps)` returns true.
/// `still_fails(failing)` is already known to be true. Nothing is returned, because `still_fails`
/// itself records each improvement.
fn search_fewest_steps(mut failing: u64, mut still_fails: impl FnMut(u64) -> bool) {
    for tiny in 0..failing.min(MOST_STEPS_TRIED_IN_ORDER + 1) {
        if still_fails(tiny) {
            return;
        }
    }

    let mut passing = MOST_STEPS_TRIED_IN_ORDER;
    while passing + 1 < failing {
        let middle = passing + (failing - passing) / 2;
        if still_fails(middle) {
            failing = middle;
        } else {
            passing = middle;
        }
    }
}

/// Returns each place in the generator's code that has a number to lower. Sizes are ignored.
fn places_to_lower(numbers: &[RandomNumber]) -> Vec<u64> {
    let mut places = Vec::new();
    for column in columns(numbers) {
        let mut members = column.indices.iter().map(|&index| &numbers[index]);
        if members.any(|number| !number.is_size && can_be_lowered(number)) {
            places.push(column.place);
        }
    }
    places
}

fn can_be_lowered(number: &RandomNumber) -> bool {
    steps_from_simplest(number) > 0
}
