//! The methods of `Source` that generate single numbers, and sizes such as the length of a list.

use super::{MAX_SIZE_BUDGET, Place, Reduction, Source, place, simplest};

/// Half of the generated sizes exceed their lower bound by at most this much, so that very small
/// inputs stay common.
const TINY_SIZE_BUDGET: u64 = 6;
/// `Style::Tiny` generates values that differ from zero by at most this much. `Style::NearHighest`
/// does the same for the upper bound.
const NEAR: i128 = 3;

/// If one place in the user's generator has produced more sizes than this, the generator is assumed
/// to be in a loop that retries until it gets a different size.
const SIZE_RETRY_THRESHOLD: u64 = 1 << 11;
/// Helps to detect a generator that retries in a loop until it gets a different value. Such a loop
/// is assumed if one place has produced more than `2 * (sum of all sizes + this threshold)` values.
const VALUE_RETRY_THRESHOLD: u64 = 1 << 10;
/// Replaces `SIZE_RETRY_THRESHOLD` and `VALUE_RETRY_THRESHOLD` under `--max`. Inputs are far larger
/// then, so a high number of calls is normal and does not indicate a retry loop.
const RETRY_THRESHOLD_UNDER_MAX: u64 = 1 << 21;

/// A strategy for choosing values. A whole input uses the same style, because many bugs appear only
/// on special inputs, such as all values equal. Uniform random values almost never give those.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Uniform,
    Highest,
    Lowest,
    /// The values count up from the lower bound.
    Rising,
    /// The values count down from the upper bound.
    Falling,
    /// Each value is either the lower bound or the upper bound.
    Bounds,
    /// The values are near zero, or near the bound that is closest to zero.
    Tiny,
    NearHighest,
    /// Values with few digits are about as likely as values with many digits.
    AnyMagnitude,
    /// Each value equals the previous value with probability 1/2.
    Repeating,
    /// For each value, one of the other styles is chosen at random.
    Mixed,
}

/// Each generated input takes the next style from this list, which starts again after its end. So a
/// style that is listed twice is used twice as often.
///
/// The first six styles are the most useful ones for large inputs. They come first because
/// `judge stress --max` has time for only a few inputs.
const STYLES: [Style; 15] = [
    Style::Uniform,
    Style::Highest,
    Style::Lowest,
    Style::Rising,
    Style::Falling,
    Style::Bounds,
    Style::Tiny,
    Style::Mixed,
    Style::AnyMagnitude,
    Style::Repeating,
    Style::NearHighest,
    Style::Tiny,
    Style::Uniform,
    Style::AnyMagnitude,
    Style::Mixed,
];

/// A way to divide a total size, such as "the sum of n over all tests", among the tests of an
/// input.
#[derive(Clone, Copy)]
enum SplitShape {
    OneLarge,
    ManySmall,
    Uneven,
}

const SPLIT_SHAPES: [SplitShape; 3] = [
    SplitShape::OneLarge,
    SplitShape::ManySmall,
    SplitShape::Uneven,
];

impl Source {
    /// Returns a length in `low..=high`. It is near `low` in the first inputs, and grows in later
    /// inputs. Under `--max`, it is normally `high`.
    #[track_caller]
    pub fn size(&mut self, low: usize, high: usize) -> usize {
        assert!(low <= high, "source.size({low}, {high}) needs low <= high");
        let place = place(0);
        // `judge` stores each generated number as an `i64`, so a size must fit in that type.
        let high = high.min(i64::MAX as usize);

        // Detect a generator that calls `size` in a loop until it gets a different result. The
        // threshold cannot depend on `size_sum`, because such a loop makes `size_sum` grow too.
        let is_in_retry_loop = self.add_uses(place, 1) > self.retry_threshold(SIZE_RETRY_THRESHOLD);
        let preferred = if is_in_retry_loop {
            let max_excess = (high - low).min(MAX_SIZE_BUDGET as usize);
            low + self.random.below(max_excess + 1)
        } else {
            match self.reduction_at(place) {
                Some(Reduction::Low) => 1,
                Some(Reduction::Root) => low + square_root(high - low),
                None => self.choose_size(low, high),
            }
        };
        self.draw_size(place, low, high, preferred)
    }

    /// Returns a number in `low..=high`.
    #[track_caller]
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "source.int({low}, {high}) needs low <= high");
        let place = place(0);
        let low = i128::from(low);
        let high = i128::from(high);

        let style = self.next_style(place, 1);
        let preferred = self.choose_value(style, low, high);
        self.draw(place, low, high, preferred) as i64
    }

    /// Returns one of `options`. When `judge` simplifies a failing input, it tries to replace the
    /// choice with the first option.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "source.pick needs at least one option");
        let index = self.int(0, options.len() as i64 - 1);
        options[index as usize].clone()
    }

    /// Returns the sizes of the tests in an input that contains several tests. The number of tests
    /// is between 1 and `most`. Each size is at least 1, and their sum is at most `total`.
    #[track_caller]
    pub fn split(&mut self, total: usize, most: usize) -> Vec<usize> {
        assert!(
            total > 0 && most > 0,
            "source.split({total}, {most}) needs both arguments to be at least 1"
        );
        let shape_place = place(0);
        let count_place = place(1);
        let part_place = place(2);
        let total = total.min(i64::MAX as usize);

        let preferred_sum = self.choose_size(1, total);
        let shape = self.next_shape(shape_place, &SPLIT_SHAPES);
        let ends = self.choose_ends(shape, preferred_sum, most.min(preferred_sum));
        // The input number selects both the shape of this split and later shapes, such as that of a
        // `tree`. Without this division, a tree that is a path would always be combined with
        // `OneLarge`. With the division, the inputs 0, 1 and 2 combine a path with each of the
        // three shapes of split.
        self.input_number /= SPLIT_SHAPES.len() as u64;

        let count = self.draw_size(count_place, 1, most.min(total), ends.len());
        let mut parts = Vec::new();
        let mut sum = 0;
        for index in 0..count {
            // Each of the later parts needs a size of at least 1.
            let later_parts = count - index - 1;
            let largest = total - sum - later_parts;
            let preferred = ends.get(index).map_or(1, |end| end.saturating_sub(sum));

            let part = self.draw_size(part_place, 1, largest, preferred);
            parts.push(part);
            sum += part;
        }
        parts
    }

    /// Divides `sum` into at most `most` parts, and returns where each part ends. For example, the
    /// parts 2, 5 and 3 end at 2, 7 and 10.
    fn choose_ends(&mut self, shape: SplitShape, sum: usize, most: usize) -> Vec<usize> {
        match shape {
            SplitShape::OneLarge => vec![sum],
            SplitShape::ManySmall => (1..=most)
                .map(|part| (sum as u128 * part as u128 / most as u128) as usize)
                .collect(),
            SplitShape::Uneven => {
                let part_count = 2 + self.random.below(square_root(most));
                let mut ends = vec![sum];
                for _ in 1..part_count.min(most) {
                    ends.push(1 + self.random.below(sum));
                }
                ends.sort_unstable();
                ends.dedup();
                ends
            }
        }
    }

    fn reduction_at(&self, place: Place) -> Option<Reduction> {
        match self.reduced {
            Some(reduced) if reduced.place == place => Some(reduced.reduction),
            _ => None,
        }
    }

    /// Chooses a size in `low..=high`. A large result lowers `size_budget`, so that the later sizes
    /// in the same input are smaller.
    fn choose_size(&mut self, low: usize, high: usize) -> usize {
        if self.is_max {
            return high;
        }

        let tiny_budget = self.size_budget.min(TINY_SIZE_BUDGET);
        let size_budget = if self.random.toss_coin() {
            self.size_budget
        } else {
            tiny_budget
        };
        let excess = self
            .random
            .below((high - low).min(size_budget as usize) + 1);

        // The total size of an input is often a product, such as tests × rows × columns. To keep
        // that product small, divide the budget for later sizes. For example, with a budget of 100,
        // a size that is 9 above `low` leaves a budget of 10.
        self.size_budget = tiny_budget.max(self.size_budget / (excess as u64 + 1));
        low + excess
    }

    /// Chooses the [`Style`] for the next `count` values from `place`, and records those uses of
    /// `place`.
    ///
    /// If a place has produced far more values than the input's sizes require, the generator is
    /// probably retrying until it gets a different value. A style that always gives the same value
    /// would make that loop endless, so `Style::Uniform` is used instead.
    pub(super) fn next_style(&mut self, place: Place, count: usize) -> Style {
        let earlier_uses = self.add_uses(place, count);
        let retry_threshold = self.retry_threshold(VALUE_RETRY_THRESHOLD);

        // Divide by 2, because one item may need two values from the same place. For example, an
        // edge needs two vertices.
        let is_in_retry_loop = earlier_uses / 2 > self.size_sum.saturating_add(retry_threshold);
        if is_in_retry_loop {
            Style::Uniform
        } else {
            STYLES[(self.input_number % STYLES.len() as u64) as usize]
        }
    }

    fn retry_threshold(&self, usual: u64) -> u64 {
        if self.is_max {
            RETRY_THRESHOLD_UNDER_MAX
        } else {
            usual
        }
    }

    /// Chooses a value according to `style`. The value may be outside `low..=high`, so the caller
    /// must clamp it. [`Self::draw`] does that.
    pub(super) fn choose_value(&mut self, style: Style, low: i128, high: i128) -> i128 {
        let preferred = match style {
            Style::Uniform => self.random.between(low, high),
            Style::Highest => high,
            Style::Lowest => low,
            Style::Rising => low + self.next_step(low, high),
            Style::Falling => high - self.next_step(low, high),
            Style::Bounds => low + (high - low) * self.random.between(0, 1),
            Style::Tiny => self.choose_near_simplest(low, high, NEAR),
            Style::NearHighest => high - self.random.between(0, NEAR),
            Style::AnyMagnitude => {
                let bits_of_range = i128::BITS - (high - low).leading_zeros();
                let bits = self.random.between(0, bits_of_range.into());
                self.choose_near_simplest(low, high, 1 << bits)
            }
            Style::Repeating => {
                if self.random.toss_coin() {
                    self.previous_value
                } else {
                    self.random.between(low, high)
                }
            }
            Style::Mixed => {
                let style = STYLES[self.random.below(STYLES.len())];
                self.choose_value(style, low, high)
            }
        };
        self.previous_value = preferred;
        preferred
    }

    /// Returns a random value that differs from `simplest(low, high)` by at most `reach`.
    fn choose_near_simplest(&mut self, low: i128, high: i128, reach: i128) -> i128 {
        let centre = simplest(low, high);
        let near_low = low.max(centre - reach);
        let near_high = high.min(centre + reach);
        self.random.between(near_low, near_high)
    }

    /// Returns 0, 1, 2 and so on in successive calls, and starts again at 0 after `high - low`.
    /// Each range `low..=high` has a separate counter.
    fn next_step(&mut self, low: i128, high: i128) -> i128 {
        let steps = self.steps.entry((low, high)).or_default();
        let step = *steps % (high - low + 1);
        *steps += 1;
        step
    }
}

/// Returns the square root, rounded down. The result may be slightly wrong for a huge number.
fn square_root(number: usize) -> usize {
    (number as f64).sqrt() as usize
}
