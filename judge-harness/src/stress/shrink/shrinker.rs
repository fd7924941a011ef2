//! Stores the simplest random numbers so far that generate a failing input, and replaces them when
//! an edited list of numbers is simpler and still fails.

use super::numbers::Complexity;
use crate::roles::generator::RandomNumber;
use std::collections::HashSet;
use std::hash::{DefaultHasher, Hash, Hasher};

/// Tests whether the solution still fails after the generator's random numbers have been edited. It
/// is a trait so that unit tests can shrink without running any program.
pub trait Oracle {
    /// Generates an input from the random numbers in `proposal`, and tests the solution on it.
    ///
    /// The generator may use other numbers than the proposed ones, for example if a number is out
    /// of range. Returns the numbers that it really used, if `is_simpler` accepts them and the
    /// solution still fails. Otherwise returns `None`.
    fn attempt(
        &mut self,
        proposal: &[RandomNumber],
        is_simpler: &dyn Fn(&[RandomNumber]) -> bool,
    ) -> Option<Vec<RandomNumber>>;

    /// Returns whether shrinking has used all of its time or all of its attempts.
    fn is_exhausted(&self) -> bool;
}

pub struct Shrinker<'a> {
    best: Vec<RandomNumber>,
    oracle: &'a mut dyn Oracle,
    /// A hash of each list of random numbers that has been tried, so that no list is tested twice.
    tried: HashSet<u64>,
}

impl<'a> Shrinker<'a> {
    pub fn new(failing: Vec<RandomNumber>, oracle: &'a mut dyn Oracle) -> Self {
        Shrinker {
            best: failing,
            oracle,
            tried: HashSet::new(),
        }
    }

    /// Returns the simplest random numbers so far that generate a failing input. The list may get
    /// shorter with each call of [`Shrinker::propose`], so an older index may be out of range.
    pub fn best(&self) -> &[RandomNumber] {
        &self.best
    }

    pub fn is_exhausted(&self) -> bool {
        self.oracle.is_exhausted()
    }

    /// Tests the input that is generated from the random numbers in `proposal`. If it is simpler
    /// than the best input so far and the solution still fails, it becomes the best input. Returns
    /// whether that happened.
    pub fn propose(&mut self, proposal: &[RandomNumber]) -> bool {
        if self.is_exhausted() {
            return false;
        }
        let mut hasher = DefaultHasher::new();
        proposal.hash(&mut hasher);
        let is_new = self.tried.insert(hasher.finish());
        if !is_new {
            return false;
        }

        let to_beat = Complexity::of(&self.best);
        let is_simpler = |numbers: &[RandomNumber]| Complexity::of(numbers) < to_beat;
        let Some(simpler) = self.oracle.attempt(proposal, &is_simpler) else {
            return false;
        };
        self.best = simpler;
        true
    }
}
