//! Shrinks a failing input by deleting some of the random numbers that it was generated from.
//!
//! The *size* of a list is the random number that says how many items the list has. If 3 items are
//! deleted, the size must decrease by 3. There are two ways to find the size:
//!
//! - [`delete_items`] uses [`Lists`], which matches sizes with lists by counting numbers.
//! - [`delete_spans`] deletes a *span*, which is a range of neighbouring random numbers, and tries
//!   several earlier numbers as the size. This also works if the numbers have no regular pattern.

use super::items::Lists;
use super::numbers::{SHORT_LIST, lowered, steps_from_simplest};
use super::shrinker::Shrinker;
use crate::roles::generator::RandomNumber;
use std::ops::Range;

/// The length of the spans to delete is halved until it reaches this value. After that the length
/// decreases by 1: 16, 8, 4, 3, 2, 1.
const SHORT_SPAN: usize = 4;
/// If at least this many random numbers in a row come from one place in the generator's code, that
/// place may be in a loop that repeats until it gets a suitable number.
const SHORTEST_RETRY_SPAN: usize = SHORT_LIST / 2;
/// If a generator never calls `source.size(..)`, this many of its first random numbers are assumed
/// to be sizes of lists. Many inputs start with two sizes, `n` and `m`.
const ASSUMED_SIZES: usize = 2;
/// When a span is deleted, this many of the nearest sizes before the span are tried as the size of
/// its list.
const NEAREST_SIZES: usize = 2;

/// Tries to delete whole items from each list that [`Lists`] finds: first blocks of half of the
/// items, then blocks of a quarter, and so on. An item is, for example, one vertex of a tree, or
/// one test in an input that contains many tests.
pub fn delete_items(shrinker: &mut Shrinker) {
    let mut index = 0;
    while index < shrinker.best().len() && !shrinker.is_exhausted() {
        let numbers = shrinker.best();
        let number = &numbers[index];
        if number.is_size
            && steps_from_simplest(number) > 0
            && Lists::guess(numbers).is_size_of_a_list(index)
        {
            let mut block_length = (number.value as usize).div_ceil(2);
            while block_length > 0 {
                delete_blocks_of_items(shrinker, index, block_length);
                block_length /= 2;
            }
        }
        index += 1;
    }
}

/// Tries to delete each block of `block_length` items from the lists whose size is the random
/// number at `size_index`. It starts with the last block, so that a deletion does not move the
/// blocks that are still to be tried.
fn delete_blocks_of_items(shrinker: &mut Shrinker, size_index: usize, block_length: usize) {
    let mut end = usize::MAX;
    while !shrinker.is_exhausted() {
        // A successful deletion may change any of the random numbers, so the list's size is read
        // again in each iteration.
        let Some(size) = shrinker.best().get(size_index) else {
            return;
        };
        if !size.is_size || steps_from_simplest(size) < block_length as u64 {
            return;
        }

        end = end.min(size.value as usize);
        let Some(start) = end.checked_sub(block_length) else {
            return;
        };
        let proposal = Lists::guess(shrinker.best()).numbers_after_deleting(size_index, start..end);
        shrinker.propose(&proposal);
        end = start;
    }
}

/// Tries the longest spans first.
pub fn delete_spans(shrinker: &mut Shrinker) {
    let mut length = shrinker.best().len() / 2;
    while length > 0 {
        delete_spans_of_length(shrinker, length);
        if length > SHORT_SPAN {
            length = (length / 2).max(SHORT_SPAN);
        } else {
            length -= 1;
        }
    }
}

/// Tries the spans from the last to the first. If there are at most [`SHORT_LIST`] numbers, every
/// start position is tried. Otherwise the spans do not overlap, which needs fewer runs.
fn delete_spans_of_length(shrinker: &mut Shrinker, length: usize) {
    let mut end = shrinker.best().len();
    while end >= length && !shrinker.is_exhausted() {
        let was_deleted = delete_span(shrinker, end - length..end);

        let number_count = shrinker.best().len();
        if was_deleted || number_count > SHORT_LIST {
            end -= length;
        } else {
            end -= 1;
        }
        end = end.min(number_count);
    }
}

/// Tries to delete the random numbers at the indices in `span`. Returns whether that gave a simpler
/// input that still fails.
///
/// The deleted numbers are probably items of a list, so the list's size must decrease too. It is
/// not known how many numbers form one item. A span of 6 numbers may be 6 values, 3 edges, 2
/// weighted edges or 1 whole test. So each likely size is decreased by 6, 3, 2 and 1 in turn.
fn delete_span(shrinker: &mut Shrinker, span: Range<usize>) -> bool {
    let numbers = shrinker.best().to_vec();
    let mut remaining = numbers.clone();
    remaining.drain(span.clone());

    let length = span.len() as u64;
    for size_index in likely_size_indices(&numbers, span.start) {
        let size = &numbers[size_index];
        for numbers_per_item in [1, 2, 3, length] {
            let item_count = length / numbers_per_item;
            if !length.is_multiple_of(numbers_per_item) || item_count > steps_from_simplest(size) {
                continue;
            }

            let mut proposal = remaining.clone();
            proposal[size_index] = lowered(size, item_count);
            if shrinker.propose(&proposal) {
                return true;
            }
        }
    }

    // Decreasing a list's size did not help. Perhaps the numbers in `span` belong to no list, so
    // try to delete them and leave all other numbers unchanged.
    let looks_like_retries = span.len() >= SHORTEST_RETRY_SPAN
        && numbers[span.clone()]
            .iter()
            .all(|number| number.place == numbers[span.start].place);
    if numbers.len() <= SHORT_LIST || looks_like_retries {
        return shrinker.propose(&remaining);
    }
    false
}

/// Guesses which random number is the size of the list that contains the number at `span_start`.
/// Returns the indices of the candidates: the nearest sizes before the span, and then the first
/// size in the input, which is often the number of tests.
///
/// For example, if there are sizes at the indices 0, 1, 5 and 9, a span that starts at index 12
/// gives 9, 5 and 0.
fn likely_size_indices(numbers: &[RandomNumber], span_start: usize) -> Vec<usize> {
    let mut candidates: Vec<usize> = if numbers.iter().any(|number| number.is_size) {
        let earlier = 0..span_start;
        earlier.filter(|&index| numbers[index].is_size).collect()
    } else {
        (0..span_start.min(ASSUMED_SIZES)).collect()
    };

    candidates.reverse();
    if candidates.len() > NEAREST_SIZES + 1 {
        candidates.drain(NEAREST_SIZES..candidates.len() - 1);
    }
    candidates
}
