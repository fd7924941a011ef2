//! Follows the paths on which the blocks of a function can run.

use super::ir::{Call, Function};
use std::collections::{HashMap, HashSet};
use std::iter;

/// A block is identified by its index in [`Function::blocks`].
pub struct Flow<'a> {
    function: &'a Function,
    /// For each block that can run, the block before it on one path from the function's start.
    previous: HashMap<usize, Option<usize>>,
}

impl<'a> Flow<'a> {
    pub fn of(function: &'a Function) -> Flow<'a> {
        let mut previous = HashMap::new();
        let mut pending = vec![(0, None)];
        while let Some((index, before)) = pending.pop() {
            if !previous.contains_key(&index)
                && let Some(block) = function.blocks.get(index)
            {
                previous.insert(index, before);
                pending.extend(block.next.iter().map(|&next| (next, Some(index))));
            }
        }
        Flow { function, previous }
    }

    /// Returns the blocks that can run if nothing panics.
    pub fn blocks_without_panic(&self) -> impl Iterator<Item = usize> {
        self.previous.keys().copied()
    }

    /// Follows every path from the call at index `start` in `block`. For each path, returns the
    /// first call for which `is_wanted` is true, or `None` if there is no such call.
    ///
    /// A path ends where a loop around `block` starts again. Otherwise a call that ran before this
    /// point would also count as a call after it.
    pub fn next_calls(
        &self,
        block: usize,
        start: usize,
        is_wanted: impl Fn(&Call) -> bool,
    ) -> Vec<Option<&'a Call>> {
        let earlier: HashSet<usize> =
            iter::successors(Some(block), |index| self.previous[index]).collect();

        let mut found = Vec::new();
        let mut seen = HashSet::new();
        let mut pending = vec![(block, start)];
        while let Some((index, start)) = pending.pop() {
            let block = &self.function.blocks[index];
            let wanted = block.calls[start..].iter().find(|call| is_wanted(call));
            if wanted.is_some() || block.next.is_empty() {
                found.push(wanted);
                continue;
            }

            for &next in &block.next {
                if earlier.contains(&next) {
                    found.push(None);
                } else if seen.insert(next) {
                    pending.push((next, 0));
                }
            }
        }
        found
    }
}
