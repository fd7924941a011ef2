//! The methods of `Source` that generate lists, permutations and strings.

use super::numbers::Style;
use super::taken::Taken;
use super::{Place, Source, place, simplest};

#[derive(Clone, Copy)]
enum PermutationShape {
    Random,
    Sorted,
    Reversed,
    /// The permutation is `2, 3, ..., n, 1`.
    OneCycle,
    /// The permutation is sorted, apart from one swap.
    OneSwap,
}

const PERMUTATION_SHAPES: [PermutationShape; 5] = [
    PermutationShape::Random,
    PermutationShape::Sorted,
    PermutationShape::Reversed,
    PermutationShape::OneCycle,
    PermutationShape::OneSwap,
];

#[derive(Clone, Copy)]
enum StringShape {
    Random,
    OneLetter,
    /// A block of two to four letters is repeated, as in `abcabcab`.
    Periodic,
    Palindrome,
    TwoLetters,
    /// All the letters are the same except one, as in `aaabaa`.
    OneOddLetter,
}

const STRING_SHAPES: [StringShape; 6] = [
    StringShape::Random,
    StringShape::OneLetter,
    StringShape::Periodic,
    StringShape::Palindrome,
    StringShape::TwoLetters,
    StringShape::OneOddLetter,
];

impl Source {
    /// Returns `n` numbers in `low..=high`.
    #[track_caller]
    pub fn list(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        assert!(
            low <= high || n == 0,
            "source.list({n}, {low}, {high}) needs low <= high"
        );
        let place = place(0);
        let low = i128::from(low);
        let high = i128::from(high);

        let style = self.next_style(place, n);
        let values = self.choose_list(style, n, low, high);
        values
            .into_iter()
            .map(|preferred| self.draw(place, low, high, preferred) as i64)
            .collect()
    }

    /// Returns `n` different numbers in `low..=high`.
    #[track_caller]
    pub fn distinct(&mut self, n: usize, low: i64, high: i64) -> Vec<i64> {
        let place = place(0);
        let low = i128::from(low);
        let high = i128::from(high);
        let value_count = (high - low + 1).max(0);
        assert!(
            n as i128 <= value_count,
            "source.distinct({n}, {low}, {high}) needs {n} different values, \
             but the range has only {value_count}"
        );

        // A duplicate is replaced with the next higher unused value, and after `high` comes `low`.
        // So a style that repeats high values would in fact give low values. `Falling` is used
        // instead, because it gives high values without duplicates.
        let style = match self.next_style(place, n) {
            Style::Highest | Style::NearHighest => Style::Falling,
            style => style,
        };

        let mut taken = Taken::new(value_count as u128, n);
        let mut list = Vec::new();
        for preferred in self.choose_list(style, n, low, high) {
            let drawn = self.draw_unreported(place, low, high, preferred);
            let free_offset = taken.take((drawn - low) as u64);
            let value = low + i128::from(free_offset);
            self.report_value(place, value, simplest(low, high));
            list.push(value as i64);
        }
        list
    }

    fn choose_list(&mut self, style: Style, n: usize, low: i128, high: i128) -> Vec<i128> {
        let length = n as i128;
        // If the range has fewer than `n` values, a rising or falling list repeats each value, so
        // that the list is still sorted. For example, 6 rising values in `1..=3` are `1 1 2 2 3 3`.
        let different_values = length.min(high - low + 1);

        let mut values = Vec::with_capacity(n);
        for index in 0..length {
            values.push(match style {
                Style::Rising => low + index * different_values / length,
                Style::Falling => high - index * different_values / length,
                _ => self.choose_value(style, low, high),
            });
        }
        values
    }

    /// Returns the numbers 1 to `n`, in some order.
    #[track_caller]
    pub fn permutation(&mut self, n: usize) -> Vec<usize> {
        let shape_place = place(0);
        let key_place = place(1);

        let mut keys: Vec<usize> = (0..n).collect();
        match self.next_shape(shape_place, &PERMUTATION_SHAPES) {
            _ if n == 0 => {}
            PermutationShape::Random => self.random.shuffle(&mut keys),
            PermutationShape::Sorted => {}
            PermutationShape::Reversed => keys.reverse(),
            PermutationShape::OneCycle => keys.rotate_left(1),
            PermutationShape::OneSwap => keys.swap(self.random.below(n), self.random.below(n)),
        }
        self.draw_ranks(key_place, &keys)
    }

    /// Generates a permutation from sort keys. The result is the rank of each key, counted from 1.
    /// For example, the keys 40, 7 and 9 give 3, 1 and 2.
    ///
    /// The keys are normally `preferred_keys`. `judge` changes and deletes keys when it simplifies
    /// a failing input. That is safe, because any list of keys gives a valid permutation. Deleting
    /// a key keeps the order of the other keys, and equal keys give the sorted permutation.
    pub(super) fn draw_ranks(&mut self, place: Place, preferred_keys: &[usize]) -> Vec<usize> {
        let mut keys = Vec::with_capacity(preferred_keys.len());
        for (index, &preferred) in preferred_keys.iter().enumerate() {
            let key = self.draw(place, 0, i64::MAX.into(), preferred as i128) as i64;
            keys.push((key, index));
        }
        keys.sort_unstable();

        let mut ranks = vec![0; keys.len()];
        for (rank, (_key, index)) in (1..).zip(keys) {
            ranks[index] = rank;
        }
        ranks
    }

    /// Returns a string of `n` letters from `alphabet`.
    #[track_caller]
    pub fn string(&mut self, n: usize, alphabet: &str) -> String {
        let letters: Vec<char> = alphabet.chars().collect();
        assert!(
            !letters.is_empty(),
            "source.string({n}, \"\") needs at least one letter in the alphabet"
        );
        let shape_place = place(0);
        let letter_place = place(1);

        let shape = self.next_shape(shape_place, &STRING_SHAPES);
        let last_letter = letters.len() as i128 - 1;
        let mut text = String::with_capacity(n);
        for preferred in self.choose_string(shape, n, letters.len()) {
            let letter = self.draw(letter_place, 0, last_letter, preferred as i128);
            text.push(letters[letter as usize]);
        }
        text
    }

    fn choose_string(&mut self, shape: StringShape, n: usize, letter_count: usize) -> Vec<usize> {
        let first = self.random.below(letter_count);
        // The second letter differs from the first, unless the alphabet has only one letter.
        let shift = 1 + self.random.below((letter_count - 1).max(1));
        let second = (first + shift) % letter_count;
        let period = 2 + self.random.below(3);
        let odd_index = self.random.below(n.max(1));

        let mut values: Vec<usize> = Vec::new();
        for index in 0..n {
            let letter = match shape {
                StringShape::OneLetter => first,
                StringShape::Periodic if index == 0 => first,
                StringShape::Periodic if index == 1 => second,
                StringShape::Periodic if index >= period => values[index - period],
                StringShape::Palindrome if 2 * index >= n => values[n - 1 - index],
                StringShape::TwoLetters => [first, second][self.random.below(2)],
                StringShape::OneOddLetter if index == odd_index => second,
                StringShape::OneOddLetter => first,
                StringShape::Random | StringShape::Periodic | StringShape::Palindrome => {
                    self.random.below(letter_count)
                }
            };
            values.push(letter);
        }
        values
    }
}
