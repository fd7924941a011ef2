//! Allocates numbers from a range, so that no number is used twice. Each allocation takes nearly
//! constant time.
//!
//! If the requested number is already taken, the next free number is used. Each taken number points
//! to a later number, and a search follows those pointers. If 3, 4 and 5 are taken, a request for 3
//! follows 3 → 4 → 5 → 6. The search also makes 3 point to 5, so that the next search is shorter.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The set of the numbers in `0..size` that are already in use.
pub struct Taken {
    size: u128,
    /// Maps each taken number to a later number that may be free.
    next: HashMap<u64, u64, BuildHasherDefault<FastHasher>>,
}

impl Taken {
    pub fn new(size: u128, capacity: usize) -> Taken {
        Taken {
            size,
            next: HashMap::with_capacity_and_hasher(capacity, Default::default()),
        }
    }

    /// Finds the first free number at or after `preferred`, marks it as taken, and returns it.
    pub fn take(&mut self, preferred: u64) -> u64 {
        let free = self.seek_free(preferred);

        let is_last = u128::from(free) + 1 == self.size;
        let following = if is_last { 0 } else { free + 1 };
        self.next.insert(free, following);
        free
    }

    /// Returns the first free number at or after `preferred`, without marking it as taken. At the
    /// end of the range, the search continues from 0. At least one number must be free.
    pub fn seek_free(&mut self, preferred: u64) -> u64 {
        let mut number = preferred;
        while let Some(&next) = self.next.get(&number) {
            let Some(&after_next) = self.next.get(&next) else {
                return next;
            };
            // Path halving, as in union-find: point two steps ahead, so the next search is shorter.
            self.next.insert(number, after_next);
            number = after_next;
        }
        number
    }
}

/// A hasher that needs only one multiplication. The standard hasher is slower because it resists
/// collision attacks, and it would take most of the time of generating an input.
#[derive(Default)]
struct FastHasher {
    state: u64,
}

impl Hasher for FastHasher {
    fn write(&mut self, bytes: &[u8]) {
        for &byte in bytes {
            self.write_u64(byte.into());
        }
    }

    fn write_u64(&mut self, number: u64) {
        self.state = (self.state ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        // A hash table uses the low bits, but multiplication mixes the high bits best. So XOR the
        // high bits into the low bits.
        self.state ^ (self.state >> 32)
    }
}
