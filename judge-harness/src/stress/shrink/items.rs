//! Finds out which of a generator's random numbers are the lengths of which lists. The shrinker can
//! then delete one item from several lists of the same length at once.
//!
//! All numbers from one call in the generator's code form a [`Column`]. A *size* is a number from
//! `source.size(..)`. If the sizes in one column add up to the length of a later column, they are
//! assumed to be the lengths of the lists in that later column. The sum is also tried with each
//! size reduced by 1, because a tree with n vertices has n - 1 edges.
//!
//! For example, a generator chooses the number of tests `t`. For each test it chooses a size `n`,
//! and two lists `a` and `b` of that length:
//!
//! ```text
//! t   n  a  a  b  b   n  a  b
//! 2   2  5  6  7  8   1  3  4
//! ```
//!
//! Column `n` has two numbers, so `t` is its length. Columns `a` and `b` have 2 + 1 numbers each,
//! so `n` gives the lengths of both. Deleting item 0 of the first test's lists removes the 5 and
//! the 7. Deleting the whole first test removes its `n`, and the numbers 5, 6, 7 and 8.

use super::numbers::{Column, columns};
use crate::roles::generator::RandomNumber;
use std::collections::HashMap;
use std::ops::Range;

/// One list in the generated input. Each element is the index of one item among all the generator's
/// random numbers.
type List = Vec<usize>;

pub struct Items<'a> {
    numbers: &'a [RandomNumber],
    /// Maps the index of a random number to the lists whose length is given by that number.
    lists: HashMap<usize, Vec<List>>,
}

impl<'a> Items<'a> {
    pub fn new(numbers: &'a [RandomNumber]) -> Items<'a> {
        let mut items = Items {
            numbers,
            lists: HashMap::new(),
        };

        let columns = columns(numbers);
        for (position, column) in columns.iter().enumerate() {
            if column.is_size {
                for shortfall in [0, 1] {
                    items.add_lists(column, &columns[position + 1..], shortfall);
                }
            }
        }
        items
    }

    /// Finds the lists whose lengths are the numbers in `sizes`, and records them. With sizes 2 and
    /// 1, each later [`Column`] of 3 numbers is split into a list of 2 and a list of 1. `shortfall`
    /// is first subtracted from each size. It is 1 for lists such as the n - 1 edges of a tree.
    fn add_lists(&mut self, sizes: &Column, later_columns: &[Column], shortfall: usize) {
        let lengths: Vec<usize> = sizes
            .indices
            .iter()
            .map(|&size_index| self.item_count(size_index).saturating_sub(shortfall))
            .collect();
        let total = lengths.iter().copied().fold(0, usize::saturating_add);

        for column in later_columns {
            if column.indices.len() != total {
                continue;
            }

            let mut start = 0;
            for (&size_index, &length) in sizes.indices.iter().zip(&lengths) {
                let list = column.indices[start..start + length].to_vec();
                self.lists.entry(size_index).or_default().push(list);
                start += length;
            }
        }
    }

    /// Returns whether the random number at `size_index` is the length of at least one list.
    pub fn counts_anything(&self, size_index: usize) -> bool {
        self.lists.contains_key(&size_index)
    }

    /// Returns the random numbers that remain after a deletion. The positions `items` are deleted
    /// from every list whose length is the number at `size_index`, and that length is decreased to
    /// match.
    pub fn without(&self, size_index: usize, items: Range<usize>) -> Vec<RandomNumber> {
        let mut numbers = self.numbers.to_vec();
        numbers[size_index].value -= items.len() as i64;

        let mut is_deleted = vec![false; numbers.len()];
        self.mark_deleted(size_index, items, &mut is_deleted);

        let mut remaining = Vec::new();
        for (index, number) in numbers.into_iter().enumerate() {
            if !is_deleted[index] {
                remaining.push(number);
            }
        }
        remaining
    }

    /// Sets `is_deleted` for the positions `items` of every list whose length is the random number
    /// at `size_index`. If a deleted number is itself the length of other lists, those whole lists
    /// are deleted too.
    fn mark_deleted(&self, size_index: usize, items: Range<usize>, is_deleted: &mut [bool]) {
        let Some(lists) = self.lists.get(&size_index) else {
            return;
        };

        for list in lists {
            // A list of n - 1 numbers is assumed to have no number for item 0, as the root of a
            // tree has no parent. The positions in such a list are shifted by one.
            let shortfall = self.item_count(size_index) - list.len();
            let start = items.start.saturating_sub(shortfall);

            for &index in list.iter().skip(start).take(items.len()) {
                if is_deleted[index] {
                    continue;
                }
                is_deleted[index] = true;
                if self.numbers[index].is_size {
                    self.mark_deleted(index, 0..self.item_count(index), is_deleted);
                }
            }
        }
    }

    fn item_count(&self, size_index: usize) -> usize {
        self.numbers[size_index].value as usize
    }
}
