//! Shrinks a failing input by deleting some of the random numbers that it was generated from.
//!
//! If 3 items of a list are deleted, the number that gives the list's length must decrease by 3.
//! [`delete_items`] computes which number is the length of which list. [`delete_spans`] only
//! guesses this, so it also works for generators whose numbers have no regular pattern.

use super::items::Items;
use super::numbers::{SHORT_LIST, lowered, steps_from_simplest};
use super::shrinker::Shrinker;
use crate::roles::generator::RandomNumber;
use std::ops::Range;

/// When neighbouring random numbers are deleted together, the length of the deleted range is halved
/// until it reaches this value. After that the length decreases by 1: 16, 8, 4, 3, 2, 1.
const SHORT_SPAN: usize = 4;
/// If one call in the generator returns at least this many random numbers in a row, the call may be
/// in a loop that repeats until it gets a suitable number.
const SHORTEST_RETRY_SPAN: usize = SHORT_LIST / 2;
/// If a generator never calls `source.size(..)`, this many of its first random numbers are assumed
/// to be lengths of lists. Many inputs start with two such numbers, `n` and `m`.
const LEADING_COUNTS: usize = 2;
/// After a range of list items is deleted, the list's length must be decreased, but it is not known
/// which earlier number is that length. This many of the nearest candidates are tried.
const NEAREST_COUNTS: usize = 2;

/// Tries to delete whole items, such as the tests of an input or the vertices of a tree. It works
/// on each list for which [`Items`] can find the random number that gives the list's length.
pub fn delete_items(shrinker: &mut Shrinker) {
    let mut index = 0;
    while index < shrinker.best().len() && !shrinker.is_exhausted() {
        let numbers = shrinker.best();
        let number = &numbers[index];
        if number.is_size
            && steps_from_simplest(number) > 0
            && Items::new(numbers).counts_anything(index)
        {
            delete_items_of_size(shrinker, index);
        }
        index += 1;
    }
}

/// Tries to delete items from the lists whose length is the random number at `size_index`. It first
/// tries blocks of half of the items, then blocks of a quarter, and so on.
fn delete_items_of_size(shrinker: &mut Shrinker, size_index: usize) {
    let item_count = shrinker.best()[size_index].value as usize;
    let mut block_length = item_count.div_ceil(2);
    while block_length > 0 {
        delete_blocks_of_items(shrinker, size_index, block_length);
        block_length /= 2;
    }
}

/// Tries to delete each block of `block_length` items from the lists whose length is the random
/// number at `size_index`. It starts with the last block, so that a deletion does not change the
/// positions of the remaining blocks.
fn delete_blocks_of_items(shrinker: &mut Shrinker, size_index: usize, block_length: usize) {
    let mut end = usize::MAX;
    while !shrinker.is_exhausted() {
        // A successful deletion may change any of the random numbers, so the list's length is read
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
        let proposal = Items::new(shrinker.best()).without(size_index, start..end);
        shrinker.propose(&proposal);
        end = start;
    }
}

/// Tries to delete ranges of neighbouring random numbers. The longest ranges are tried first.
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

/// Tries to delete ranges of `length` neighbouring random numbers, from the last range to the
/// first. If there are at most [`SHORT_LIST`] numbers, every start position is tried. Otherwise the
/// ranges do not overlap, which needs fewer runs of the solution.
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
/// The deleted numbers are probably items of a list, so the list's length must decrease too. It is
/// not known which earlier number is that length, or how many numbers form one item. The likely
/// combinations are tried.
fn delete_span(shrinker: &mut Shrinker, span: Range<usize>) -> bool {
    let numbers = shrinker.best().to_vec();
    let mut remaining = numbers.clone();
    remaining.drain(span.clone());

    let length = span.len() as u64;
    for count_index in likely_counts(&numbers, span.start) {
        let count = &numbers[count_index];
        for numbers_per_item in [1, 2, 3, length] {
            let item_count = length / numbers_per_item;
            if !length.is_multiple_of(numbers_per_item) || item_count > steps_from_simplest(count) {
                continue;
            }

            let mut proposal = remaining.clone();
            proposal[count_index] = lowered(count, item_count);
            if shrinker.propose(&proposal) {
                return true;
            }
        }
    }

    // The numbers may not be items of any list, so try to delete them without changing a length.
    if numbers.len() <= SHORT_LIST || looks_like_retries(&numbers[span]) {
        return shrinker.propose(&remaining);
    }
    false
}

/// Guesses which random number is the length of the list that contains the number at `span_start`.
/// Returns the indices of the candidates: first the nearest lengths before `span_start`, and then
/// the first length in the whole input.
fn likely_counts(numbers: &[RandomNumber], span_start: usize) -> Vec<usize> {
    let mut counts: Vec<usize> = if numbers.iter().any(|number| number.is_size) {
        let earlier = 0..span_start;
        earlier.filter(|&index| numbers[index].is_size).collect()
    } else {
        (0..span_start.min(LEADING_COUNTS)).collect()
    };

    counts.reverse();
    if counts.len() > NEAREST_COUNTS + 1 {
        counts.drain(NEAREST_COUNTS..counts.len() - 1);
    }
    counts
}

/// Returns whether these random numbers probably come from a loop in the generator that repeats one
/// call until it gets a suitable number.
fn looks_like_retries(span: &[RandomNumber]) -> bool {
    span.len() >= SHORTEST_RETRY_SPAN
        && span
            .iter()
            .all(|number| number.call_site == span[0].call_site)
}
