//! Lists, permutations and strings.

use super::taken::Taken;
use super::{Place, Source, Style, place};

impl Source {
    #[track_caller]
    pub fn list(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        assert!(
            low <= high || n == 0,
            "source.list({n}, {low}, {high}) has no values"
        );
        let (place, low, high) = (place(0), low.into(), high.into());
        let style = self.style(place, n);
        let wishes = self.fresh_list(style, n, low, high);
        wishes
            .into_iter()
            .map(|wish| self.draw(place, low, high, wish) as i64)
            .collect()
    }

    #[track_caller]
    pub fn distinct(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        let values = (i128::from(high) - i128::from(low) + 1).max(0);
        assert!(
            n as i128 <= values,
            "source.distinct({n}, {low}, {high}) has only {values} values"
        );
        let (place, low, high) = (place(0), i128::from(low), i128::from(high));
        let style = match self.style(place, n) {
            Style::Highest | Style::NearHighest => Style::Falling,
            style => style,
        };
        let mut taken = Taken::new(values as u128, n);
        let mut list = Vec::new();
        for wish in self.fresh_list(style, n, low, high) {
            let value =
                low + i128::from(taken.take((self.wanted(place, low, high, wish) - low) as u64));
            self.record(place, value, 0.clamp(low, high));
            list.push(value as i64);
        }
        list
    }

    fn fresh_list(&mut self, style: Style, n: usize, low: i128, high: i128) -> Vec<i128> {
        // Sorted, however few values there are.
        let step = |index: usize| index as i128 * (high - low + 1).min(n as i128) / n as i128;
        let value = |index: usize| match style {
            Style::Rising => low + step(index),
            Style::Falling => high - step(index),
            _ => self.fresh(style, low, high),
        };
        (0..n).map(value).collect()
    }

    /// Random, sorted, reversed, one long cycle, or sorted but for one swap.
    #[track_caller]
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let mut keys: Vec<usize> = (0..n).collect();
        match self.shape(place(0), 5) {
            0 => keys = self.shuffled(keys),
            1 => {}
            2 => keys.reverse(),
            3 => keys.rotate_left(n.min(1)),
            _ if n > 0 => keys.swap(self.below(n), self.below(n)),
            _ => {}
        }
        self.ranks(place(1), &keys)
    }

    /// 1 to n, in the order of drawn keys. Deleting a key leaves the others in their order, and
    /// equal keys give the sorted one.
    pub(super) fn ranks(&mut self, place: Place, wishes: &[usize]) -> Vec<usize> {
        let key = |&wish: &usize| self.draw(place, 0, i64::MAX.into(), wish as i128) as i64;
        let mut keys: Vec<(i64, usize)> = wishes.iter().map(key).zip(0..).collect();
        keys.sort_unstable();
        let mut ranks = vec![0; keys.len()];
        for (rank, (_, index)) in (1..).zip(keys) {
            ranks[index] = rank;
        }
        ranks
    }

    /// Random, one letter, a short period, a palindrome, two letters, or one letter but for one place.
    #[track_caller]
    pub fn string(&mut self, n: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        assert!(
            !letters.is_empty(),
            "source.string({n}, \"\") has no letters"
        );
        let (shape, count) = (self.shape(place(0), 6), letters.len());
        let (first, other) = (self.below(count), 1 + self.below((count - 1).max(1)));
        let (second, period, odd_place) = (
            (first + other) % count,
            2 + self.below(3),
            self.below(n.max(1)),
        );
        let mut wishes: Vec<usize> = Vec::new();
        for at in 0..n {
            wishes.push(match shape {
                1 => first,
                2 if at < 2 => [first, second][at],
                2 if at >= period => wishes[at - period],
                3 if 2 * at >= n => wishes[n - 1 - at],
                4 => [first, second][self.below(2)],
                5 => [first, second][usize::from(at == odd_place)],
                _ => self.below(count),
            });
        }
        let place = place(1);
        wishes
            .into_iter()
            .map(|wish| letters[self.draw(place, 0, count as i128 - 1, wish as i128) as usize])
            .collect()
    }
}
