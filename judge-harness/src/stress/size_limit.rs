//! Restricts the search to smaller inputs after the brute force has run out of time or memory.
//!
//! A brute force that is too slow for a large input is not broken, so the search continues with
//! smaller inputs. There are two ways to get them:
//!
//! - A Rust generator chooses lengths and counts with `source.size(low, high)`, and the harness
//!   can limit the results. If `size(1, 1000)` returned 21, which is 20 above `low`, then later
//!   calls return at most 15 above `low`.
//! - That is not possible for a generator in another language, and it does not help if the results
//!   were already tiny. The search then skips every input that has at least as many bytes as the
//!   input that was too large.

use crate::roles::generator::Generated;

/// A result of `source.size(low, high)` must be at least this far above `low` to count as the
/// reason why an input was too large for the brute force.
const LEAST_EXCESS_TO_LOWER: u32 = 2;

/// An upper limit on the generated inputs, which keeps them small enough for the brute force.
#[derive(Clone, Copy)]
pub struct SizeLimit {
    /// In the generator, `source.size(low, high)` returns at most `low` plus this number.
    pub max_size_excess: u32,
    /// A generated input with more bytes than this is skipped, and not tested.
    most_bytes: usize,
}

impl SizeLimit {
    /// The limit at the start of a search. It allows inputs of any size.
    pub const UNLIMITED: SizeLimit = SizeLimit {
        max_size_excess: u32::MAX,
        most_bytes: usize::MAX,
    };

    pub fn allows(self, generated: &Generated) -> bool {
        generated.input.len() <= self.most_bytes
    }

    /// Returns a stricter limit, which excludes inputs as large as `too_large`. Returns `None` if
    /// that limit would force every `source.size(low, high)` in the generator to return `low`.
    pub fn below(mut self, too_large: &Generated) -> Option<SizeLimit> {
        if has_size_to_lower(too_large) {
            self.max_size_excess = self.max_size_excess.min(too_large.size_excess()) * 3 / 4;
        } else {
            self.most_bytes = too_large.input.len() - 1;
        }

        if self.max_size_excess == 0 {
            None
        } else {
            Some(self)
        }
    }
}

/// Returns whether the generator could make a smaller input than this one, if its calls of
/// `source.size(low, high)` returned smaller numbers.
pub fn has_size_to_lower(generated: &Generated) -> bool {
    generated.size_excess() >= LEAST_EXCESS_TO_LOWER
}
