//! Works out which draws each size counts, so that an item can be deleted from all its lists at
//! once.
//!
//! The draws of one place make a column. A column of sizes counts a later column if the sizes add
//! up to that column's length. The sizes may also add up with one less for each size, since a tree
//! of n vertices has n - 1 edges.
//!
//! For example, a generator draws `t`, and then for each test a size `n` and lists `a` and `b`:
//!
//! ```text
//! t   n  a  a  b  b   n  a  b
//! 2   2  5  6  7  8   1  3  4
//! ```
//!
//! Column `n` has two draws, so `t` counts it. Columns `a` and `b` have 2 + 1 draws each, so `n`
//! counts both. Deleting item 0 of the first `n` removes the 5 and the 7. Deleting item 0 of `t`
//! removes the first `n`, and with it all four draws that this `n` counts.

use super::draws::{Column, columns};
use crate::roles::generator::Draw;
use std::collections::HashMap;
use std::ops::Range;

/// The indices of the draws that make up one list, with one draw for each item.
type List = Vec<usize>;

pub struct Items<'a> {
    draws: &'a [Draw],
    /// The lists that each size counts, by the index of the size.
    lists: HashMap<usize, Vec<List>>,
}

impl<'a> Items<'a> {
    pub fn new(draws: &'a [Draw]) -> Items<'a> {
        let mut items = Items {
            draws,
            lists: HashMap::new(),
        };

        let columns = columns(draws);
        for (position, column) in columns.iter().enumerate() {
            if column.is_size {
                for shortfall in [0, 1] {
                    items.add_lists(column, &columns[position + 1..], shortfall);
                }
            }
        }
        items
    }

    /// Finds the later columns that `sizes` counts, and divides each of them into one list for each
    /// size. Each list has `shortfall` fewer draws than its size says.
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

    /// Whether any list was found for the size at `size_index`.
    pub fn counts_anything(&self, size_index: usize) -> bool {
        self.lists.contains_key(&size_index)
    }

    /// The draws that are left when `items` are deleted from every list that the size at
    /// `size_index` counts. That size is lowered to match.
    pub fn without(&self, size_index: usize, items: Range<usize>) -> Vec<Draw> {
        let mut draws = self.draws.to_vec();
        draws[size_index].value -= items.len() as i64;

        let mut is_deleted = vec![false; draws.len()];
        self.mark_deleted(size_index, items, &mut is_deleted);

        let mut remaining = Vec::new();
        for (index, draw) in draws.into_iter().enumerate() {
            if !is_deleted[index] {
                remaining.push(draw);
            }
        }
        remaining
    }

    /// Marks the draws of some items of one size. If a marked draw is a size too, everything that
    /// it counts is marked as well.
    fn mark_deleted(&self, size_index: usize, items: Range<usize>, is_deleted: &mut [bool]) {
        let Some(lists) = self.lists.get(&size_index) else {
            return;
        };

        for list in lists {
            // A list that is one draw short has no draw for the first item, such as a tree's root.
            let shortfall = self.item_count(size_index) - list.len();
            let start = items.start.saturating_sub(shortfall);

            for &index in list.iter().skip(start).take(items.len()) {
                if is_deleted[index] {
                    continue;
                }
                is_deleted[index] = true;
                if self.draws[index].is_size {
                    self.mark_deleted(index, 0..self.item_count(index), is_deleted);
                }
            }
        }
    }

    fn item_count(&self, size_index: usize) -> usize {
        self.draws[size_index].value as usize
    }
}
