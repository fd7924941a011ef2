//! Narrows the search when the brute force is too slow, or needs too much memory.
//!
//! A brute force that times out on a large input is not broken, so the search goes on under a
//! lower ceiling. There are two ways to lower the ceiling:
//!
//! - A Rust generator can be asked for smaller sizes. If `size(1, 1000)` gave 21, which is 20 above
//!   its lower bound, then later sizes may be at most 15 above their lower bounds.
//! - Other generators report no sizes, and a size that is already tiny cannot be the cause. The
//!   search then skips every input that has as many bytes as the slow one, or more.

use crate::roles::generator::Generated;

/// A size is worth lowering only if it is at least this far above its lower bound.
const LEAST_EXCESS_TO_LOWER: u32 = 2;

/// How large the inputs of a search may be.
#[derive(Clone, Copy)]
pub struct Ceiling {
    /// How far the generator may take a size above the size's lower bound.
    pub room: u32,
    /// Inputs that are longer than this are skipped.
    most_bytes: usize,
}

impl Ceiling {
    /// The ceiling that a search starts with, which allows every input.
    pub const UNLIMITED: Ceiling = Ceiling {
        room: u32::MAX,
        most_bytes: usize::MAX,
    };

    pub fn allows(self, generated: &Generated) -> bool {
        generated.input.len() <= self.most_bytes
    }

    /// A lower ceiling that keeps out inputs like `too_large`, or `None` if sizes would have no
    /// room left.
    pub fn below(mut self, too_large: &Generated) -> Option<Ceiling> {
        if has_size_to_lower(too_large) {
            self.room = self.room.min(too_large.size_excess()) * 3 / 4;
        } else {
            self.most_bytes = too_large.input.len() - 1;
        }

        if self.room == 0 { None } else { Some(self) }
    }
}

/// Whether the generator could make an input like this one smaller, by drawing a smaller size.
pub fn has_size_to_lower(generated: &Generated) -> bool {
    generated.size_excess() >= LEAST_EXCESS_TO_LOWER
}
