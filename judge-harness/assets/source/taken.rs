//! Hands out each number of a range at most once, in nearly constant time.
//!
//! A wish for a number that is taken gets the next free number. Each taken number points to a later
//! number, and a search follows those pointers. If 3, 4 and 5 are taken, a wish for 3 follows
//! 3 → 4 → 5 → 6. On the way it makes 3 point to 5, so that the next search is shorter.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

/// The numbers in `0..size` that have been handed out.
pub struct Taken {
    size: u128,
    /// Maps each taken number to a later number that may be free.
    next: HashMap<u64, u64, BuildHasherDefault<FastHasher>>,
}

impl Taken {
    /// Starts with all of `0..size` free, and reserves memory for taking `capacity` numbers.
    pub fn new(size: u128, capacity: usize) -> Taken {
        Taken {
            size,
            next: HashMap::with_capacity_and_hasher(capacity, Default::default()),
        }
    }

    /// Takes the number that `seek_free` finds, and returns that number.
    pub fn take(&mut self, wish: u64) -> u64 {
        let free = self.seek_free(wish);

        let is_last = u128::from(free) + 1 == self.size;
        let following = if is_last { 0 } else { free + 1 };
        self.next.insert(free, following);
        free
    }

    /// Finds the first free number from `wish` on, and does not take it. After the end of the range
    /// the search goes on at 0. At least one number must be free.
    pub fn seek_free(&mut self, wish: u64) -> u64 {
        let mut number = wish;
        while let Some(&next) = self.next.get(&number) {
            let Some(&after_next) = self.next.get(&next) else {
                return next;
            };
            // Skipping one number halves the path for the next search.
            self.next.insert(number, after_next);
            number = after_next;
        }
        number
    }
}

/// A hasher that costs one multiplication. The standard hasher is built to withstand attacks, and
/// would take most of the generator's time.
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
        // The high bits are the best mixed, and a hash table looks at the low bits.
        self.state ^ (self.state >> 32)
    }
}
