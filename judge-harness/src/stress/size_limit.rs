//! Restricts the search to smaller inputs after the brute force has run out of time or memory.
//!
//! A brute force that is too slow for a large input is not broken, so the search continues with
//! smaller inputs. There are two ways to get them:
//!
//! - A Rust generator chooses lengths and counts with `source.size(low, high)`, and the harness
//!   can limit the results. If `size(1, 1000)` returned 21, which is 20 above `low`, then later
//!   calls return at most 15 above `low`.
//! - The sizes of a generator in another language cannot be limited, and sizes that are already
//!   tiny cannot get smaller. In both cases the search skips every input that has at least as many
//!   bytes as the input that was too large.

use crate::roles::generator::Generated;

/// The *excess* of a result of `source.size(low, high)` is its distance from `low`. The search
/// lowers the sizes only if one of them has at least this excess.
const LEAST_EXCESS_TO_LOWER: u32 = 2;

#[derive(Clone, Copy)]
pub struct SizeLimit {
    /// In the generator, `source.size(low, high)` returns at most `low` plus this number.
    pub size_budget: u32,
    most_bytes: usize,
}

impl SizeLimit {
    pub const UNLIMITED: SizeLimit = SizeLimit {
        size_budget: u32::MAX,
        most_bytes: usize::MAX,
    };

    pub fn allows(self, generated: &Generated) -> bool {
        generated.input.len() <= self.most_bytes
    }

    /// Returns a stricter limit, which excludes inputs as large as `too_large`. Returns `None` if
    /// that limit would force every `source.size(low, high)` in the generator to return `low`.
    pub fn below(mut self, too_large: &Generated) -> Option<SizeLimit> {
        if has_size_to_lower(too_large) {
            self.size_budget = self.size_budget.min(too_large.size_excess()) * 3 / 4;
        } else {
            self.most_bytes = too_large.input.len() - 1;
        }

        if self.size_budget == 0 {
            None
        } else {
            Some(self)
        }
    }
}

/// Returns whether some result of `source.size(low, high)` in `generated` is well above its `low`.
/// If so, limiting the sizes can make the generator print a smaller input.
pub fn has_size_to_lower(generated: &Generated) -> bool {
    generated.size_excess() >= LEAST_EXCESS_TO_LOWER
}
