//! Makes a failing list of draws as short and as small as it can. It knows nothing of inputs:
//! the generator turns each proposal into a valid one.

use crate::roles::generator::Draw;
use std::collections::{HashMap, HashSet};
use std::hash::{DefaultHasher, Hash, Hasher};
use std::ops::Range;

pub trait Oracle {
    /// Generates from `proposal`. If the draws that this really makes are `simpler` and their
    /// input still fails, returns them.
    fn attempt(
        &mut self,
        proposal: &[Draw],
        simpler: &dyn Fn(&[Draw]) -> bool,
    ) -> Option<Vec<Draw>>;

    fn is_exhausted(&self) -> bool;
}

/// Passes that try pairs of draws run only on lists this short.
const SHORT: usize = 24;

pub fn shrink(draws: Vec<Draw>, oracle: &mut dyn Oracle) -> Vec<Draw> {
    let mut shrinker = Shrinker {
        best: draws,
        oracle,
        tried: HashSet::new(),
    };
    loop {
        let before = shrinker.best.clone();
        shrinker.lower_sizes();
        shrinker.clear_columns();
        shrinker.delete_items();
        shrinker.delete_runs();
        shrinker.lower_together();
        shrinker.lower_each();
        shrinker.merge_neighbours();
        if shrinker.best == before || shrinker.oracle.is_exhausted() {
            return shrinker.best;
        }
    }
}

/// Fewer draws come first, then smaller ones from the left.
fn complexity(draws: &[Draw]) -> (usize, Vec<u64>) {
    (draws.len(), draws.iter().map(distance).collect())
}

fn distance(draw: &Draw) -> u64 {
    draw.value.abs_diff(draw.simplest)
}

/// The draw, `steps` nearer to its simplest.
fn lowered(draw: &Draw, steps: u64) -> Draw {
    let steps = steps.min(distance(draw));
    let value = if draw.value > draw.simplest {
        draw.value.wrapping_sub_unsigned(steps)
    } else {
        draw.value.wrapping_add_unsigned(steps)
    };
    Draw { value, ..*draw }
}

struct Shrinker<'a> {
    best: Vec<Draw>,
    oracle: &'a mut dyn Oracle,
    tried: HashSet<u64>,
}

impl Shrinker<'_> {
    fn propose(&mut self, proposal: Vec<Draw>) -> bool {
        let mut hasher = DefaultHasher::new();
        proposal.hash(&mut hasher);
        if self.oracle.is_exhausted() || !self.tried.insert(hasher.finish()) {
            return false;
        }
        let to_beat = complexity(&self.best);
        let improved = self
            .oracle
            .attempt(&proposal, &|draws| complexity(draws) < to_beat);
        improved.map(|draws| self.best = draws).is_some()
    }

    /// Cuts lists short, which is the quickest way down from a large input.
    fn lower_sizes(&mut self) {
        let mut only_sizes = columns(&self.best);
        only_sizes.retain(|column| column.len() == 1 && self.best[column[0]].is_size);
        for place in Vec::from_iter(only_sizes.iter().map(|column| self.best[column[0]].place)) {
            self.lower(&|_, draw| draw.place == place);
        }
    }

    /// Tries the simplest value for all of a place's draws, such as those that shuffle labels.
    fn clear_columns(&mut self) {
        for place in self.places() {
            let clear = |draw: &Draw| lowered(draw, if draw.place == place { u64::MAX } else { 0 });
            self.propose(self.best.iter().map(clear).collect());
        }
    }

    /// Of the values that can still be lowered.
    fn places(&self) -> Vec<u64> {
        let can_fall = |column: &Vec<usize>| {
            column
                .iter()
                .any(|&at| !self.best[at].is_size && distance(&self.best[at]) > 0)
        };
        let falling = columns(&self.best).into_iter().filter(can_fall);
        falling.map(|column| self.best[column[0]].place).collect()
    }

    /// Deletes whole tests, vertices and the like, many at a time first.
    fn delete_items(&mut self) {
        let mut size = 0;
        while size < self.best.len() && !self.oracle.is_exhausted() {
            if self.best[size].is_size
                && distance(&self.best[size]) > 0
                && Items::new(&self.best).counts_anything(size)
            {
                self.delete_items_of(size);
            }
            size += 1;
        }
    }

    fn delete_items_of(&mut self, size: usize) {
        let mut length = (self.best[size].value as usize).div_ceil(2);
        while length > 0 {
            let mut end = usize::MAX;
            while let Some(draw) = self
                .best
                .get(size)
                .filter(|draw| draw.is_size && length as u64 <= distance(draw))
                && let Some(start) = end.min(draw.value as usize).checked_sub(length)
                && !self.oracle.is_exhausted()
            {
                self.propose(Items::new(&self.best).without(size, start..start + length));
                end = start;
            }
            length /= 2;
        }
    }

    /// Deletes runs of draws, long ones first.
    fn delete_runs(&mut self) {
        let mut length = self.best.len() / 2;
        while length > 0 {
            let mut end = self.best.len();
            while end >= length && !self.oracle.is_exhausted() {
                let deleted = self.delete(end - length, end);
                let step = if deleted || self.best.len() > SHORT {
                    length
                } else {
                    1
                };
                end = (end - step).min(self.best.len());
            }
            length = if length > 4 {
                (length / 2).max(4)
            } else {
                length - 1
            };
        }
    }

    /// The run was items of some list, so an earlier count must fall by as many. Which count,
    /// and how many draws make an item, is unknown: try the likely ones.
    fn delete(&mut self, start: usize, end: usize) -> bool {
        let best = self.best.clone();
        let mut rest = best.clone();
        rest.drain(start..end);
        let has_sizes = best.iter().any(|draw| draw.is_size);
        let may_count = |&at: &usize| if has_sizes { best[at].is_size } else { at < 2 };
        let mut counts: Vec<usize> = (0..start).rev().filter(may_count).collect();
        if counts.len() > 3 {
            counts.drain(2..counts.len() - 1);
        }
        let length = (end - start) as u64;
        for at in counts {
            for per_item in [1, 2, 3, length] {
                if length.is_multiple_of(per_item) && length / per_item <= distance(&best[at]) {
                    let mut proposal = rest.clone();
                    proposal[at] = lowered(&best[at], length / per_item);
                    if self.propose(proposal) {
                        return true;
                    }
                }
            }
        }
        // A retry loop leaves a long run that nothing counts.
        let is_one_place = best[start..end]
            .iter()
            .all(|draw| draw.place == best[start].place);
        (best.len() <= SHORT || is_one_place && end - start >= SHORT / 2) && self.propose(rest)
    }

    /// Lowers values as a group, which keeps ties and differences that the bug may need.
    fn lower_together(&mut self) {
        self.lower(&|_, draw| !draw.is_size);
        for place in self.places() {
            self.lower(&|_, draw| draw.place == place);
        }
        // Equal values of any place, such as one vertex in several edges.
        for at in 0..self.best.len().min(SHORT) {
            if let Some(&tied) = self.best.get(at) {
                self.lower(&|_, draw| {
                    Draw {
                        place: tied.place,
                        ..*draw
                    } == tied
                });
            }
        }
    }

    fn lower_each(&mut self) {
        for at in 0..self.best.len() {
            if self.best.get(at).is_some_and(|draw| distance(draw) > 0) {
                self.lower(&|position, _| position == at);
            }
        }
    }

    /// Moves the chosen draws toward their simplest, all by the same number of steps.
    fn lower(&mut self, chosen: &dyn Fn(usize, &Draw) -> bool) {
        if self.oracle.is_exhausted() {
            return;
        }
        let start = self.best.clone();
        let moves = |at: usize| chosen(at, &start[at]) && distance(&start[at]) > 0;
        let moving = (0..start.len()).filter(|&at| moves(at));
        let Some(room) = moving.map(|at| distance(&start[at])).min() else {
            return;
        };
        let mut fails_at = |left: u64| {
            let steps = |at: usize| if moves(at) { room - left } else { 0 };
            self.propose(
                (0..start.len())
                    .map(|at| lowered(&start[at], steps(at)))
                    .collect(),
            )
        };
        // Most values end up tiny, so try those before bisecting.
        if (0..room.min(4)).any(&mut fails_at) {
            return;
        }
        let (mut passing, mut failing) = (3, room);
        while failing.saturating_sub(passing) > 1 {
            let middle = passing + (failing - passing) / 2;
            *if fails_at(middle) {
                &mut failing
            } else {
                &mut passing
            } = middle;
        }
    }

    /// Pours a value into the next, for bugs that need a large sum and not many values.
    fn merge_neighbours(&mut self) {
        for at in 1..self.best.len().min(SHORT) {
            if let Some(&[from, into]) = self.best.get(at - 1..=at)
                && !from.is_size
                && !into.is_size
            {
                let mut proposal = self.best.clone();
                proposal[at - 1].value = from.simplest;
                proposal[at].value = into
                    .value
                    .saturating_add(from.value.saturating_sub(from.simplest));
                self.propose(proposal);
            }
        }
    }
}

/// Which draws each size counts, so that an item can be deleted from all of its lists at once.
///
/// The draws of one place make a column. A column of sizes counts a later column if their sum is
/// its length, or is that with one less for each size, as with a tree's edges.
struct Items<'a> {
    draws: &'a [Draw],
    /// For the index of each size: the indices of each list that it counts.
    lists: HashMap<usize, Vec<Vec<usize>>>,
}

/// The indices of each place's draws, in the order of the places' first.
fn columns(draws: &[Draw]) -> Vec<Vec<usize>> {
    let mut by_place: HashMap<u64, Vec<usize>> = HashMap::new();
    for (at, draw) in draws.iter().enumerate() {
        by_place.entry(draw.place).or_default().push(at);
    }
    let mut columns: Vec<Vec<usize>> = by_place.into_values().collect();
    columns.sort_unstable_by_key(|column| column[0]);
    columns
}

impl<'a> Items<'a> {
    fn new(draws: &'a [Draw]) -> Items<'a> {
        let (columns, mut lists) = (columns(draws), HashMap::<usize, Vec<Vec<usize>>>::new());
        let of_sizes = columns
            .iter()
            .enumerate()
            .filter(|(_, column)| draws[column[0]].is_size);
        for (index, sizes) in of_sizes {
            for fewer in [0, 1] {
                let length = |at: &usize| (draws[*at].value as usize).saturating_sub(fewer);
                let total = sizes.iter().map(length).fold(0, usize::saturating_add);
                for column in columns[index + 1..]
                    .iter()
                    .filter(|column| column.len() == total)
                {
                    let mut rest = column.iter().copied();
                    for at in sizes {
                        let list = rest.by_ref().take(length(at)).collect();
                        lists.entry(*at).or_default().push(list);
                    }
                }
            }
        }
        Items { draws, lists }
    }

    fn counts_anything(&self, size: usize) -> bool {
        self.lists.contains_key(&size)
    }

    /// The draws without these items of the size at index `size`.
    fn without(&self, size: usize, items: Range<usize>) -> Vec<Draw> {
        let (mut draws, mut stays) = (self.draws.to_vec(), vec![true; self.draws.len()]);
        draws[size].value -= items.len() as i64;
        self.strike(size, items, &mut stays);
        draws
            .into_iter()
            .zip(stays)
            .filter(|&(_, stays)| stays)
            .map(|(draw, _)| draw)
            .collect()
    }

    fn strike(&self, size: usize, items: Range<usize>, stays: &mut [bool]) {
        for list in self.lists.get(&size).into_iter().flatten() {
            // A list that is one short lacks the first item.
            let start = items
                .start
                .saturating_sub(self.draws[size].value as usize - list.len());
            for &at in list.iter().skip(start).take(items.len()) {
                if std::mem::take(&mut stays[at]) && self.draws[at].is_size {
                    self.strike(at, 0..self.draws[at].value as usize, stays);
                }
            }
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    fn values(draws: &[Draw]) -> Vec<i64> {
        draws.iter().map(|draw| draw.value).collect()
    }

    /// Stands in for a generator of 1 to 99 items, each `width` values in -1000..=1000.
    struct List {
        width: usize,
        fails: fn(&[i64]) -> bool,
        attempts_left: usize,
    }

    impl List {
        fn generate(&self, values: &[i64]) -> Vec<Draw> {
            let value = |at: usize| values.get(at).copied().unwrap_or(0);
            let size = Draw {
                place: 0,
                value: value(0).clamp(1, 99),
                simplest: 1,
                is_size: true,
            };
            let item = |at| Draw {
                place: 1,
                value: value(at).clamp(-1000, 1000),
                simplest: 0,
                is_size: false,
            };
            [size]
                .into_iter()
                .chain((1..=size.value as usize * self.width).map(item))
                .collect()
        }
    }

    impl Oracle for List {
        fn attempt(
            &mut self,
            proposal: &[Draw],
            simpler: &dyn Fn(&[Draw]) -> bool,
        ) -> Option<Vec<Draw>> {
            self.attempts_left = self.attempts_left.checked_sub(1).expect("over budget");
            let draws = self.generate(&values(proposal));
            (simpler(&draws) && (self.fails)(&values(&draws[1..]))).then_some(draws)
        }

        fn is_exhausted(&self) -> bool {
            self.attempts_left == 0
        }
    }

    fn shrunk(
        items: &[i64],
        width: usize,
        fails: fn(&[i64]) -> bool,
        attempts_left: usize,
    ) -> Vec<i64> {
        let mut list = List {
            width,
            fails,
            attempts_left,
        };
        let draws = list.generate(&[&[(items.len() / width) as i64], items].concat());
        values(&shrink(draws, &mut list))
    }

    #[test]
    fn ties_sums_and_pairs_reach_their_minimum() {
        let tie = |items: &[i64]| {
            items
                .windows(2)
                .any(|pair| pair[0] == pair[1] && pair[0] != 0)
        };
        assert_eq!(shrunk(&[5, 900, 777, 777, 3], 1, tie, 1000), [2, 1, 1]);
        let sum = |items: &[i64]| items.iter().sum::<i64>() >= 900;
        assert_eq!(shrunk(&[100; 10], 1, sum, 1000), [1, 900]);
        let edge = |items: &[i64]| items.chunks(2).any(|pair| pair[0] < -10 && pair[1] > 500);
        assert_eq!(
            shrunk(&[1, 2, 3, 4, -70, 600, 5, 6], 2, edge, 1000),
            [1, -11, 501]
        );
    }

    #[test]
    fn it_stops_at_its_budget_with_a_list_that_still_fails() {
        let items: Vec<i64> = (1..=99).collect();
        assert!(shrunk(&items, 1, |items| items.contains(&50), 3)[1..].contains(&50));
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 100, ..crate::seeded() })]

        #[test]
        fn one_bad_value_is_all_that_is_left(mut items in prop::collection::vec(-1000..1000i64, 1..99), at: prop::sample::Index) {
            *at.get_mut(&mut items) = 800;
            prop_assert_eq!(shrunk(&items, 1, |items| items.iter().any(|&x| x >= 700), 1000), [1, 700]);
        }
    }
}
