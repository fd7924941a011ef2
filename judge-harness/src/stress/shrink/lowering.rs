//! The edits that move draws towards their simplest values.

use super::draws::{SHORT_LIST, columns, distance, lowered};
use super::shrinker::Shrinker;
use crate::roles::generator::Draw;

/// Most values end up tiny, so the distances up to this one are tried in turn before bisecting.
const LARGEST_TINY_DISTANCE: u64 = 3;

/// Lowers each size that is the only draw of its place. That cuts lists short, which is the
/// quickest way down from a large input.
pub fn lower_sizes(shrinker: &mut Shrinker) {
    for column in columns(shrinker.best()) {
        if column.is_size && column.indices.len() == 1 {
            lower_where(shrinker, |draw| draw.place == column.place);
        }
    }
}

/// Gives all draws of one place their simplest value at once. For example, this undoes the
/// shuffling of a tree's labels.
pub fn clear_columns(shrinker: &mut Shrinker) {
    for place in places_to_lower(shrinker.best()) {
        let mut proposal = shrinker.best().to_vec();
        for draw in &mut proposal {
            if draw.place == place {
                draw.value = draw.simplest;
            }
        }
        shrinker.propose(&proposal);
    }
}

/// Lowers values in groups, which keeps the ties and differences that the bug may need.
pub fn lower_together(shrinker: &mut Shrinker) {
    lower_where(shrinker, |draw| !draw.is_size);

    for place in places_to_lower(shrinker.best()) {
        lower_where(shrinker, |draw| draw.place == place);
    }

    // Equal draws may come from different places, as when one vertex is in several edges.
    for index in 0..shrinker.best().len().min(SHORT_LIST) {
        if let Some(&model) = shrinker.best().get(index) {
            lower_where(shrinker, |draw| is_equal_apart_from_place(draw, &model));
        }
    }
}

/// Lowers each draw by itself.
pub fn lower_each(shrinker: &mut Shrinker) {
    for index in 0..shrinker.best().len() {
        if shrinker.best().get(index).is_some_and(can_be_lowered) {
            lower_group(shrinker, &[index]);
        }
    }
}

/// Adds each value to the next value, so that `400, 500` becomes `0, 900`. This helps with a bug
/// that needs a large sum, because the zero can then be deleted.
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

/// Lowers the chosen draws as one group. Draws that are already at their simplest stay out of it.
fn lower_where(shrinker: &mut Shrinker, is_chosen: impl Fn(&Draw) -> bool) {
    let mut group = Vec::new();
    for (index, draw) in shrinker.best().iter().enumerate() {
        if is_chosen(draw) && can_be_lowered(draw) {
            group.push(index);
        }
    }
    lower_group(shrinker, &group);
}

/// Lowers the draws at the indices in `group`, all by the same number of steps, as far as the input
/// still fails.
///
/// The group's distance is that of the member nearest to its simplest value. So `10, 14` has
/// distance 10, and at distance 1 it becomes `1, 5`.
fn lower_group(shrinker: &mut Shrinker, group: &[usize]) {
    if shrinker.is_exhausted() {
        return;
    }
    let start = shrinker.best().to_vec();
    let Some(start_distance) = group.iter().map(|&index| distance(&start[index])).min() else {
        return;
    };

    search_least_distance(start_distance, |new_distance| {
        let mut proposal = start.clone();
        for &index in group {
            proposal[index] = lowered(&start[index], start_distance - new_distance);
        }
        shrinker.propose(&proposal)
    });
}

/// Looks for the least distance that still fails, given that the distance `failing` does.
/// `try_distance` makes one attempt, and returns whether the input still failed.
fn search_least_distance(mut failing: u64, mut try_distance: impl FnMut(u64) -> bool) {
    for tiny in 0..failing.min(LARGEST_TINY_DISTANCE + 1) {
        if try_distance(tiny) {
            return;
        }
    }

    let mut passing = LARGEST_TINY_DISTANCE;
    while passing + 1 < failing {
        let middle = passing + (failing - passing) / 2;
        if try_distance(middle) {
            failing = middle;
        } else {
            passing = middle;
        }
    }
}

/// The places with a draw that is not a size and can still be lowered.
fn places_to_lower(draws: &[Draw]) -> Vec<u64> {
    let mut places = Vec::new();
    for column in columns(draws) {
        let mut members = column.indices.iter().map(|&index| &draws[index]);
        if members.any(|draw| !draw.is_size && can_be_lowered(draw)) {
            places.push(column.place);
        }
    }
    places
}

fn can_be_lowered(draw: &Draw) -> bool {
    distance(draw) > 0
}

fn is_equal_apart_from_place(a: &Draw, b: &Draw) -> bool {
    a.value == b.value && a.simplest == b.simplest && a.is_size == b.is_size
}
