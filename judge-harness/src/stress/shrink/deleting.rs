//! The edits that delete draws.
//!
//! When the items of a list are deleted, the size that counts them must fall by as many.
//! [`delete_items`] works out which size counts which draws. [`delete_spans`] only guesses, so it
//! also helps where the draws follow no clear pattern.

use super::draws::{SHORT_LIST, distance, lowered};
use super::items::Items;
use super::shrinker::Shrinker;
use crate::roles::generator::Draw;
use std::ops::Range;

/// Every length of span up to this one is tried. Longer lengths are reached by halving.
const SHORT_SPAN: usize = 4;
/// A span of at least this many draws from one place may be what a retry loop rejected.
const SHORTEST_RETRY_SPAN: usize = SHORT_LIST / 2;
/// If a generator draws no sizes, this many of its first values may serve as counts, like n and m.
const LEADING_COUNTS: usize = 2;
/// This many of the counts just before a span are tried as the count of that span.
const NEAREST_COUNTS: usize = 2;

/// Deletes whole items, such as tests or vertices, from each list whose size is known.
pub fn delete_items(shrinker: &mut Shrinker) {
    let mut index = 0;
    while index < shrinker.best().len() && !shrinker.is_exhausted() {
        let draws = shrinker.best();
        let draw = &draws[index];
        if draw.is_size && distance(draw) > 0 && Items::new(draws).counts_anything(index) {
            delete_items_of_size(shrinker, index);
        }
        index += 1;
    }
}

/// Deletes the items that one size counts: half of them at a time, then a quarter, and so on.
fn delete_items_of_size(shrinker: &mut Shrinker, size_index: usize) {
    let item_count = shrinker.best()[size_index].value as usize;
    let mut block_length = item_count.div_ceil(2);
    while block_length > 0 {
        delete_blocks_of_items(shrinker, size_index, block_length);
        block_length /= 2;
    }
}

/// Tries to delete each block of `block_length` items. It goes from the last block to the first, so
/// that a deletion does not move the blocks that are still to be tried.
fn delete_blocks_of_items(shrinker: &mut Shrinker, size_index: usize, block_length: usize) {
    let mut end = usize::MAX;
    while !shrinker.is_exhausted() {
        // A deletion that was kept may have changed any draw, so the size is looked up again.
        let Some(size) = shrinker.best().get(size_index) else {
            return;
        };
        if !size.is_size || distance(size) < block_length as u64 {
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

/// Deletes spans of neighbouring draws, long spans first.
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

/// Tries to delete spans of one length, from the end of the list to its start. In a short list the
/// spans overlap, so that every position is tried.
fn delete_spans_of_length(shrinker: &mut Shrinker, length: usize) {
    let mut end = shrinker.best().len();
    while end >= length && !shrinker.is_exhausted() {
        let was_deleted = delete_span(shrinker, end - length..end);

        let draw_count = shrinker.best().len();
        if was_deleted || draw_count > SHORT_LIST {
            end -= length;
        } else {
            end -= 1;
        }
        end = end.min(draw_count);
    }
}

/// Tries to delete one span, and returns whether the deletion was kept.
///
/// The span probably holds items of some list, so an earlier count must fall to match. It is not
/// known which count that is, or how many draws make one item, so the likely choices are tried.
fn delete_span(shrinker: &mut Shrinker, span: Range<usize>) -> bool {
    let draws = shrinker.best().to_vec();
    let mut remaining = draws.clone();
    remaining.drain(span.clone());

    let length = span.len() as u64;
    for count_index in likely_counts(&draws, span.start) {
        let count = &draws[count_index];
        for draws_per_item in [1, 2, 3, length] {
            let item_count = length / draws_per_item;
            if !length.is_multiple_of(draws_per_item) || item_count > distance(count) {
                continue;
            }

            let mut proposal = remaining.clone();
            proposal[count_index] = lowered(count, item_count);
            if shrinker.propose(&proposal) {
                return true;
            }
        }
    }

    // Perhaps nothing counts the span.
    if draws.len() <= SHORT_LIST || looks_like_retries(&draws[span]) {
        return shrinker.propose(&remaining);
    }
    false
}

/// The indices of the draws that most likely count a span which starts at `span_start`. These are
/// the nearest counts before the span, and then the first count of the whole input.
fn likely_counts(draws: &[Draw], span_start: usize) -> Vec<usize> {
    let mut counts: Vec<usize> = if draws.iter().any(|draw| draw.is_size) {
        let earlier = 0..span_start;
        earlier.filter(|&index| draws[index].is_size).collect()
    } else {
        (0..span_start.min(LEADING_COUNTS)).collect()
    };

    counts.reverse();
    if counts.len() > NEAREST_COUNTS + 1 {
        counts.drain(NEAREST_COUNTS..counts.len() - 1);
    }
    counts
}

/// Whether a span looks like the work of a loop that draws until it likes the result.
fn looks_like_retries(span: &[Draw]) -> bool {
    span.len() >= SHORTEST_RETRY_SPAN && span.iter().all(|draw| draw.place == span[0].place)
}
