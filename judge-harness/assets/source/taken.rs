//! Hands out each number below a size once, in nearly constant time.

use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

pub struct Taken {
    size: u128,
    /// For each number that is taken, a later one that may be free.
    next: HashMap<u64, u64, BuildHasherDefault<Scatter>>,
}

impl Taken {
    /// `count` of them will be taken.
    pub fn new(size: u128, count: usize) -> Taken {
        Taken {
            size,
            next: HashMap::with_capacity_and_hasher(count, Default::default()),
        }
    }

    /// The first free number from `wish` on, round the end if need be. One must be free.
    pub fn first_free(&mut self, wish: u64) -> u64 {
        let mut at = wish;
        while let Some(&next) = self.next.get(&at) {
            let Some(&after) = self.next.get(&next) else {
                return next;
            };
            // Halves the path for the next search.
            self.next.insert(at, after);
            at = after;
        }
        at
    }

    pub fn take(&mut self, wish: u64) -> u64 {
        let free = self.first_free(wish);
        let is_last = u128::from(free) + 1 == self.size;
        self.next.insert(free, if is_last { 0 } else { free + 1 });
        free
    }
}

/// std's hasher withstands attacks, and would take most of the time here.
#[derive(Default)]
struct Scatter(u64);

impl Hasher for Scatter {
    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    fn write_u64(&mut self, number: u64) {
        self.0 = (self.0 ^ number).wrapping_mul(0x9e37_79b9_7f4a_7c15);
    }

    fn finish(&self) -> u64 {
        self.0 ^ self.0 >> 32
    }
}
