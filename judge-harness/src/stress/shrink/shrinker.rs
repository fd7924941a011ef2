//! Keeps the simplest failing draws so far, and decides whether a proposal replaces them.

use super::draws::Complexity;
use crate::roles::generator::Draw;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Tells the shrinker whether a proposal still fails.
pub trait Oracle {
    /// Generates an input from `proposal`, and returns the draws that the generator really made,
    /// which may differ from the proposal. Returns `None` unless `is_simpler` accepts those draws
    /// and the input still fails.
    fn attempt(
        &mut self,
        proposal: &[Draw],
        is_simpler: &dyn Fn(&[Draw]) -> bool,
    ) -> Option<Vec<Draw>>;

    /// Whether the budget for attempts has run out.
    fn is_exhausted(&self) -> bool;
}

pub struct Shrinker<'a> {
    best: Vec<Draw>,
    oracle: &'a mut dyn Oracle,
    /// A hash of each proposal so far, so that no proposal is paid for twice.
    tried: HashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(failing: Vec<Draw>, oracle: &'a mut dyn Oracle) -> Self {
        Shrinker {
            best: failing,
            oracle,
            tried: HashSet::new(),
        }
    }

    /// The simplest draws that are known to fail. Any proposal that is kept can change their
    /// number, so an index into them may be out of range afterwards.
    pub fn best(&self) -> &[Draw] {
        &self.best
    }

    pub fn is_exhausted(&self) -> bool {
        self.oracle.is_exhausted()
    }

    /// Tries a proposal, and keeps the result if it is a simpler failure. Returns whether the
    /// result was kept.
    pub fn propose(&mut self, proposal: &[Draw]) -> bool {
        if self.is_exhausted() {
            return false;
        }
        let is_new = self.tried.insert(hash(proposal));
        if !is_new {
            return false;
        }

        let to_beat = Complexity::of(&self.best);
        let is_simpler = |draws: &[Draw]| Complexity::of(draws) < to_beat;
        let Some(simpler) = self.oracle.attempt(proposal, &is_simpler) else {
            return false;
        };
        self.best = simpler;
        true
    }
}

fn hash(draws: &[Draw]) -> u64 {
    let mut hasher = DefaultHasher::new();
    draws.hash(&mut hasher);
    hasher.finish()
}
