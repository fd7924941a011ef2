//! Single numbers, and sizes.

use super::{Hold, Source, place};

/// Half of all sizes stay within this of their lower bound.
const TINY_ROOM: u64 = 6;

/// One style holds for a whole input, since bugs hide in inputs that uniform draws never make.
#[derive(Clone, Copy, PartialEq)]
pub enum Style {
    Uniform,
    Highest,
    Lowest,
    Rising,
    Falling,
    Bounds,
    Tiny,
    NearHighest,
    AnyMagnitude,
    Repeating,
    Mixed,
}

/// The first six are what `--max` needs soonest.
const STYLES: [Style; 15] = {
    use Style::*;
    [
        Uniform,
        Highest,
        Lowest,
        Rising,
        Falling,
        Bounds,
        Tiny,
        Mixed,
        AnyMagnitude,
        Repeating,
        NearHighest,
        Tiny,
        Uniform,
        AnyMagnitude,
        Mixed,
    ]
};

impl Style {
    pub fn of_turn(turn: u64) -> Style {
        STYLES[(turn % STYLES.len() as u64) as usize]
    }
}

impl Source {
    #[track_caller]
    pub fn size(&mut self, low: usize, high: usize) -> usize {
        assert!(low <= high, "source.size({low}, {high}) has no values");
        let (place, high) = (place(0), high.min(i64::MAX as usize));
        let retries = self.calls.get(&place).copied().unwrap_or(0);
        // Its own draws add to the volume, so they cannot tell whether this is a retry loop.
        let is_stuck = retries > if self.is_max { 1 << 21 } else { 1 << 11 };
        self.calls.insert(place, retries + 1);
        let fresh = match self.held.filter(|&(held, _)| held == place) {
            _ if is_stuck => low + self.below((high - low).min(super::LARGEST_SIZE as usize) + 1),
            Some((_, Hold::Low)) => 1,
            Some((_, Hold::Root)) => low + ((high - low) as f64).sqrt() as usize,
            None => self.fresh_size(low, high),
        };
        self.draw_size(place, low, high, fresh)
    }

    #[track_caller]
    pub fn int(&mut self, low: i64, high: i64) -> i64 {
        assert!(low <= high, "source.int({low}, {high}) has no values");
        let (place, low, high) = (place(0), low.into(), high.into());
        let style = self.style(place, 1);
        let fresh = self.fresh(style, low, high);
        self.draw(place, low, high, fresh) as i64
    }

    #[track_caller]
    pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
        assert!(!options.is_empty(), "source.pick has no options");
        options[self.int(0, options.len() as i64 - 1) as usize].clone()
    }

    /// Sizes of tests whose sum is bounded: one large, many small, or a mix.
    #[track_caller]
    pub fn split(&mut self, total: usize, most: usize) -> Vec<usize> {
        assert!(
            total > 0 && most > 0,
            "source.split({total}, {most}) has no room for a part"
        );
        let total = total.min(i64::MAX as usize);
        let whole = self.fresh_size(1, total);
        let many = most.min(whole);
        let ends: Vec<usize> = match self.shape(place(0), 3) {
            0 => vec![whole],
            1 => (1..=many)
                .map(|part| (whole as u128 * part as u128 / many as u128) as usize)
                .collect(),
            _ => {
                let cuts = 2 + self.below((many as f64).sqrt() as usize);
                let mut ends: Vec<usize> = (1..cuts.min(many))
                    .map(|_| 1 + self.below(whole))
                    .chain([whole])
                    .collect();
                ends.sort_unstable();
                ends.dedup();
                ends
            }
        };
        // So that each shape of what follows meets each of these three.
        self.turn /= 3;

        let count = self.draw_size(place(1), 1, most.min(total), ends.len());
        let (mut parts, mut sum) = (Vec::new(), 0);
        for part in 0..count {
            let fresh = ends.get(part).map_or(1, |end| end.saturating_sub(sum));
            parts.push(self.draw_size(place(2), 1, total - sum - (count - part - 1), fresh));
            sum += parts[part];
        }
        parts
    }

    fn fresh_size(&mut self, low: usize, high: usize) -> usize {
        if self.is_max {
            return high;
        }
        let reach = if self.below(2) == 0 {
            self.room
        } else {
            self.room.min(TINY_ROOM)
        };
        let extra = self.below((high - low).min(reach as usize) + 1);
        // Sizes often multiply, as tests × rows × columns, so they share the room.
        self.room = (self.room / (extra as u64 + 1)).max(self.room.min(TINY_ROOM));
        low + extra
    }

    pub(super) fn fresh(&mut self, style: Style, low: i128, high: i128) -> i128 {
        let simplest = 0.clamp(low, high);
        let near_simplest = |source: &mut Source, reach: i128| {
            source.between(low.max(simplest - reach), high.min(simplest + reach))
        };
        self.previous = match style {
            Style::Highest => high,
            Style::Lowest => low,
            Style::Rising => low + self.step(low, high),
            Style::Falling => high - self.step(low, high),
            Style::Bounds => low + (high - low) * self.between(0, 1),
            Style::NearHighest => high - self.between(0, 3),
            Style::Repeating if self.below(2) == 0 => self.previous,
            Style::Uniform | Style::Repeating => self.between(low, high),
            Style::Tiny => near_simplest(self, 3),
            Style::AnyMagnitude => {
                let bits = self.between(0, (128 - (high - low).leading_zeros()).into());
                near_simplest(self, 1 << bits)
            }
            Style::Mixed => {
                let style = STYLES[self.below(STYLES.len())];
                self.fresh(style, low, high)
            }
        };
        self.previous
    }

    /// Each range has its own count, which starts again at the range's end.
    fn step(&mut self, low: i128, high: i128) -> i128 {
        let steps = self.steps.entry((low, high)).or_default();
        *steps += 1;
        (*steps - 1) % (high - low + 1)
    }
}
