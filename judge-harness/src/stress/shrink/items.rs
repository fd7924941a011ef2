//! Deletes items from the lists in a generated input, by editing the generator's random numbers.
//!
//! The generator reports only a flat sequence of numbers, so the lists must be guessed. For
//! example, a generator chooses the number of tests `t`. For each test it chooses a size `n`, and
//! two lists `a` and `b` with `n` items each:
//!
//! ```text
//! index    0   1  2  3  4  5   6  7  8
//! column   t   n  a  a  b  b   n  a  b
//! value    2   2  5  6  7  8   1  3  4
//! ```
//!
//! A *size* is a number from `source.size(..)`, here `t` and `n`. A [`Column`] holds all numbers
//! from one place in the generator's code. The guess has one rule: if the sizes in a column add up
//! to the count of numbers in a later column, the sizes divide that later column into lists.
//!
//! - `t` is 2, and column `n` has 2 numbers. So `t` is the size of a list at the indices 1 and 6.
//! - The values of `n` add up to 3, and columns `a` and `b` have 3 numbers each. So the first `n`
//!   is the size of two lists, at the indices 2, 3 and 4, 5. The second `n` is the size of the
//!   lists at the indices 7 and 8.
//!
//! Deleting item 0 for the first `n` removes the values 5 and 7, and decreases that `n` to 1.
//! Deleting item 0 for `t` removes the first `n`, and with it the values 5, 6, 7 and 8.
//!
//! The rule is also tried with each size decreased by 1, because a tree has one edge less than it
//! has vertices.

use super::numbers::{Column, columns};
use crate::roles::generator::RandomNumber;
use std::collections::HashMap;
use std::ops::Range;

/// One list in the generated input. For each item, it holds the index of that item's random number.
type List = Vec<usize>;

pub struct Lists<'a> {
    numbers: &'a [RandomNumber],
    /// Maps the index of a size to all the lists that have that size.
    by_size_index: HashMap<usize, Vec<List>>,
}

impl<'a> Lists<'a> {
    pub fn guess(numbers: &'a [RandomNumber]) -> Lists<'a> {
        let mut lists = Lists {
            numbers,
            by_size_index: HashMap::new(),
        };

        let columns = columns(numbers);
        for (position, column) in columns.iter().enumerate() {
            if column.is_size {
                let later_columns = &columns[position + 1..];
                lists.add_matching_columns(column, later_columns, 0);
                // A tree with n vertices has n - 1 edges, so its list lacks one item.
                lists.add_matching_columns(column, later_columns, 1);
            }
        }
        lists
    }

    /// Divides each matching column into lists, one for each size in `sizes`, and records them.
    ///
    /// Each list has `missing_items` fewer items than its size says. Take the sizes 3 and 2. If
    /// `missing_items` is 0, a column of 5 numbers matches, and gives lists of 3 and 2 items. If it
    /// is 1, a column of 3 numbers matches, and gives lists of 2 and 1 items.
    fn add_matching_columns(
        &mut self,
        sizes: &Column,
        later_columns: &[Column],
        missing_items: usize,
    ) {
        let item_counts: Vec<usize> = sizes
            .indices
            .iter()
            .map(|&size_index| self.size_at(size_index).saturating_sub(missing_items))
            .collect();
        let total_items = item_counts.iter().copied().fold(0, usize::saturating_add);

        for column in later_columns {
            if column.indices.len() != total_items {
                continue;
            }

            let mut start = 0;
            for (&size_index, &item_count) in sizes.indices.iter().zip(&item_counts) {
                let list = column.indices[start..start + item_count].to_vec();
                self.by_size_index.entry(size_index).or_default().push(list);
                start += item_count;
            }
        }
    }

    pub fn is_size_of_a_list(&self, size_index: usize) -> bool {
        self.by_size_index.contains_key(&size_index)
    }

    /// Returns the random numbers that remain after some items are deleted.
    ///
    /// `size_index` is the index of a size, and selects all the lists that have that size. If
    /// `item_range` is `0..2`, each of those lists loses its first two items, and the size
    /// decreases by 2.
    pub fn numbers_after_deleting(
        &self,
        size_index: usize,
        item_range: Range<usize>,
    ) -> Vec<RandomNumber> {
        let mut numbers = self.numbers.to_vec();
        numbers[size_index].value -= item_range.len() as i64;

        let mut is_deleted = vec![false; numbers.len()];
        self.mark_deleted(size_index, item_range, &mut is_deleted);

        let mut remaining = Vec::new();
        for (index, number) in numbers.into_iter().enumerate() {
            if !is_deleted[index] {
                remaining.push(number);
            }
        }
        remaining
    }

    fn mark_deleted(&self, size_index: usize, item_range: Range<usize>, is_deleted: &mut [bool]) {
        let Some(lists) = self.by_size_index.get(&size_index) else {
            return;
        };

        for list in lists {
            // A list that lacks one item is assumed to lack item 0. For example, a tree with 4
            // vertices has numbers only for the vertices 1, 2 and 3, because the root has no
            // parent. The number for vertex 2 is then `list[1]`.
            let missing_items = self.size_at(size_index) - list.len();
            let start = item_range.start.saturating_sub(missing_items);

            for &index in list.iter().skip(start).take(item_range.len()) {
                if is_deleted[index] {
                    continue;
                }
                is_deleted[index] = true;

                // The deleted item may itself be a size, such as the `n` of one test. All the
                // items of its lists are then deleted too.
                if self.numbers[index].is_size {
                    self.mark_deleted(index, 0..self.size_at(index), is_deleted);
                }
            }
        }
    }

    fn size_at(&self, size_index: usize) -> usize {
        self.numbers[size_index].value as usize
    }
}
