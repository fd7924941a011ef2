//! Hands out each number below a size once, in nearly constant time.

use std::collections::HashMap;

pub struct Taken {
    size: u128,
    /// For each number that is taken, a later one that may be free.
    next: HashMap<u64, u64>,
}

impl Taken {
    pub fn new(size: u128) -> Taken {
        Taken { size, next: HashMap::new() }
    }

    /// The first free number from `wish` on, round the end if need be. One must be free.
    pub fn first_free(&mut self, wish: u64) -> u64 {
        let mut at = wish;
        while let Some(&next) = self.next.get(&at) {
            // Halves the path for the next search.
            let after = self.next.get(&next).copied().unwrap_or(next);
            self.next.insert(at, after);
            at = after;
        }
        at
    }

    pub fn take(&mut self, wish: u64) -> u64 {
        let free = self.first_free(wish);
        self.next.insert(free, ((u128::from(free) + 1) % self.size) as u64);
        free
    }
}
