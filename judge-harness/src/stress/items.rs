//! Finds which draws a size counts, so that an item can be deleted from all of its lists at once.
//!
//! The draws of one place make a column. A column of sizes counts a later column if their sum is
//! its length, or is that with one less for each size, as with a tree's edges.

use crate::roles::generator::Draw;
use std::collections::HashMap;
use std::ops::Range;

pub struct Items<'a> {
    draws: &'a [Draw],
    /// For the index of each size: the indices of each list that it counts.
    lists: HashMap<usize, Vec<Vec<usize>>>,
}

/// The indices of each place's draws, in the order of the places' first.
pub fn columns(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut by_place: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, draw) in draws.iter().enumerate() {
        by_place.entry(draw.place).or_default().push(at);
    }
    let mut columns: Vec<Vec<usize>> = by_place.into_values().collect();
    columns.sort_unstable_by_key(|column| column[0]);
    columns
}

impl<'a> Items<'a> {
    pub fn new(draws: &'a [Draw]) -> Items<'a> {
        let (columns, mut lists) = (columns(draws), HashMap::<usize, Vec<Vec<usize>>>::new());
        for (index, sizes) in
            columns.iter().enumerate().filter(|(_, column)| draws[column[0]].is_size)
        {
            for fewer in [0, 1] {
                let length = |at: &usize| (draws[*at].value as usize).saturating_sub(fewer);
                let total = sizes.iter().map(length).fold(0, usize::saturating_add);
                for column in columns[index + 1..].iter().filter(|column| column.len() == total) {
                    let mut rest = column.iter().copied();
                    for at in sizes {
                        lists
                            .entry(*at)
                            .or_default()
                            .push(rest.by_ref().take(length(at)).collect());
                    }
                }
            }
        }
        Items { draws, lists }
    }

    pub fn counts_anything(&self, size: usize) -> bool {
        self.lists.contains_key(&size)
    }

    /// The draws without these items of the size at index `size`.
    pub fn without(&self, size: usize, items: Range<usize>) -> Vec<Draw> {
        let (mut draws, mut stays) = (self.draws.to_vec(), vec![true; self.draws.len()]);
        draws[size].value -= items.len() as i64;
        self.strike(size, items, &mut stays);
        draws.into_iter().zip(stays).filter(|&(_, stays)| stays).map(|(draw, _)| draw).collect()
    }

    fn strike(&self, size: usize, items: Range<usize>, stays: &mut [bool]) {
        for list in self.lists.get(&size).into_iter().flatten() {
            // A list that is one short lacks the first item.
            let start = items.start.saturating_sub(self.draws[size].value as usize - list.len());
            for &at in list.iter().skip(start).take(items.len()) {
                if std::mem::take(&mut stays[at]) && self.draws[at].is_size {
                    self.strike(at, 0..self.draws[at].value as usize, stays);
                }
            }
        }
    }
}
