//! Single numbers, and sizes.

use super::{Hold, LARGEST_ROOM, Place, Source, place, simplest};

/// Half of all sizes stay within this distance of their lower bound.
const TINY_ROOM: u64 = 6;
/// How far a value may be from its target, in the styles `Tiny` and `NearHighest`.
const NEAR: i128 = 3;

/// A place that has drawn more sizes than this is taken to be in a retry loop.
const SIZE_PATIENCE: u64 = 1 << 11;
/// A place is taken to be in a retry loop if it has drawn values for this many more items than the
/// sizes explain.
const VALUE_PATIENCE: u64 = 1 << 10;
/// The patience for both sizes and values under `--max`, where inputs are far larger.
const PATIENCE_UNDER_MAX: u64 = 1 << 21;

/// A way to choose values. One style holds for a whole input, since bugs hide in inputs that
/// uniform draws never make.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Uniform,
    Highest,
    Lowest,
    /// The values count up from the lower bound.
    Rising,
    /// The values count down from the upper bound.
    Falling,
    /// Each value is one of the two bounds.
    Bounds,
    /// The values are near zero, or near the bound that is closest to zero.
    Tiny,
    NearHighest,
    /// Values with few digits are about as likely as values with many digits.
    AnyMagnitude,
    /// Half of the values repeat the value before them.
    Repeating,
    /// Each value has a random style of its own.
    Mixed,
}

/// The styles in the order of their turns. `--max` has time for only a few turns, so the six styles
/// that it needs most come first. A style that is listed twice is used twice as often.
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

/// A way to divide a total among tests.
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
    /// A length in `low..=high`. It is near `low` in the first turns, and `high` under `--max`.
    #[track_caller]
    pub fn size(&mut self, low: usize, high: usize) -> usize {
        assert!(low <= high, "source.size({low}, {high}) has no values");
        let place = place(0);
        // The harness keeps each draw in an `i64`.
        let high = high.min(i64::MAX as usize);

        // Sizes add to the volume, so the volume cannot show that a size is in a retry loop.
        let is_in_retry_loop = self.add_uses(place, 1) > self.patience(SIZE_PATIENCE);
        let wish = if is_in_retry_loop {
            let room = (high - low).min(LARGEST_ROOM as usize);
            low + self.random.below(room + 1)
        } else {
            match self.hold_at(place) {
                Some(Hold::Low) => 1,
                Some(Hold::Root) => low + square_root(high - low),
                None => self.wish_for_size(low, high),
            }
        };
        self.draw_size(place, low, high, wish)
    }

    /// A number in `low..=high`.
    #[track_caller]
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "source.int({low}, {high}) has no values");
        let place = place(0);
        let low = i128::from(low);
        let high = i128::from(high);

        let style = self.next_style(place, 1);
        let wish = self.wish_for_value(style, low, high);
        self.draw(place, low, high, wish) as i64
    }

    /// One of the options. Shrinking prefers the first option.
    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "source.pick has no options");
        let index = self.int(0, options.len() as i64 - 1);
        options[index as usize].clone()
    }

    /// The sizes of 1 to `most` tests. Each size is at least 1, and their sum is at most `total`.
    #[track_caller]
    pub fn split(&mut self, total: usize, most: usize) -> Vec<usize> {
        assert!(
            total > 0 && most > 0,
            "source.split({total}, {most}) has no room for a part"
        );
        let shape_place = place(0);
        let count_place = place(1);
        let part_place = place(2);
        let total = total.min(i64::MAX as usize);

        let wished_sum = self.wish_for_size(1, total);
        let shape = self.next_shape(shape_place, &SPLIT_SHAPES);
        let ends = self.wish_for_ends(shape, wished_sum, most.min(wished_sum));
        // Later calls keep each shape for several turns, so that it meets every shape of split.
        self.turn /= SPLIT_SHAPES.len() as u64;

        let count = self.draw_size(count_place, 1, most.min(total), ends.len());
        let mut parts = Vec::new();
        let mut sum = 0;
        for index in 0..count {
            // Each later part needs at least 1.
            let later_parts = count - index - 1;
            let largest = total - sum - later_parts;
            let wish = ends.get(index).map_or(1, |end| end.saturating_sub(sum));

            let part = self.draw_size(part_place, 1, largest, wish);
            parts.push(part);
            sum += part;
        }
        parts
    }

    /// Cuts `sum` into at most `most` parts, and returns where each part ends. For example, the
    /// parts 2, 5 and 3 end at 2, 7 and 10.
    fn wish_for_ends(&mut self, shape: SplitShape, sum: usize, most: usize) -> Vec<usize> {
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

    /// How `--max` holds down the size of this place, if it does.
    fn hold_at(&self, place: Place) -> Option<Hold> {
        match self.held {
            Some(held) if held.place == place => Some(held.hold),
            _ => None,
        }
    }

    /// Chooses a size, and takes its share from the room that is left for later sizes.
    fn wish_for_size(&mut self, low: usize, high: usize) -> usize {
        if self.is_max {
            return high;
        }

        let tiny_room = self.room.min(TINY_ROOM);
        let room = if self.random.toss_coin() {
            self.room
        } else {
            tiny_room
        };
        let excess = self.random.below((high - low).min(room as usize) + 1);

        // Sizes often multiply, as in tests × rows × columns, so this size divides the room.
        self.room = tiny_room.max(self.room / (excess as u64 + 1));
        low + excess
    }

    /// Chooses the style for the next `count` values of a place, and counts those values as uses.
    ///
    /// A place that has drawn far more values than the sizes explain is in a retry loop. A style
    /// that repeats one value would never end that loop, so such a place gets uniform values.
    pub(super) fn next_style(&mut self, place: Place, count: usize) -> Style {
        let earlier_uses = self.add_uses(place, count);
        let patience = self.patience(VALUE_PATIENCE);

        // Each item may take two values from one place, as an edge does.
        let is_in_retry_loop = earlier_uses / 2 > self.volume.saturating_add(patience);
        if is_in_retry_loop {
            Style::Uniform
        } else {
            STYLES[(self.turn % STYLES.len() as u64) as usize]
        }
    }

    /// The patience that applies to this input: `usual`, or a far larger one under `--max`.
    fn patience(&self, usual: u64) -> u64 {
        if self.is_max {
            PATIENCE_UNDER_MAX
        } else {
            usual
        }
    }

    /// Chooses a value in one style. The value may lie outside `low..=high`, since drawing it
    /// brings it into range.
    pub(super) fn wish_for_value(&mut self, style: Style, low: i128, high: i128) -> i128 {
        let wish = match style {
            Style::Uniform => self.random.between(low, high),
            Style::Highest => high,
            Style::Lowest => low,
            Style::Rising => low + self.next_step(low, high),
            Style::Falling => high - self.next_step(low, high),
            Style::Bounds => low + (high - low) * self.random.between(0, 1),
            Style::Tiny => self.wish_near_simplest(low, high, NEAR),
            Style::NearHighest => high - self.random.between(0, NEAR),
            Style::AnyMagnitude => {
                let bits_of_range = i128::BITS - (high - low).leading_zeros();
                let bits = self.random.between(0, bits_of_range.into());
                self.wish_near_simplest(low, high, 1 << bits)
            }
            Style::Repeating => {
                if self.random.toss_coin() {
                    self.previous_wish
                } else {
                    self.random.between(low, high)
                }
            }
            Style::Mixed => {
                let style = STYLES[self.random.below(STYLES.len())];
                self.wish_for_value(style, low, high)
            }
        };
        self.previous_wish = wish;
        wish
    }

    /// Chooses a value in `low..=high` that is at most `reach` away from the simplest value.
    fn wish_near_simplest(&mut self, low: i128, high: i128, reach: i128) -> i128 {
        let centre = simplest(low, high);
        let near_low = low.max(centre - reach);
        let near_high = high.min(centre + reach);
        self.random.between(near_low, near_high)
    }

    /// Gives 0, 1, 2 and so on, and starts again once every value of the range has been used. Each
    /// range has a count of its own.
    fn next_step(&mut self, low: i128, high: i128) -> i128 {
        let steps = self.steps.entry((low, high)).or_default();
        let step = *steps % (high - low + 1);
        *steps += 1;
        step
    }
}

/// The square root, rounded down. It may be slightly off for a huge number.
fn square_root(number: usize) -> usize {
    (number as f64).sqrt() as usize
}
