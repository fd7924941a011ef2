//! The result of running a generator: an input, and the random numbers that it was made from.

/// The limit makes the result of [`Generated::size_excess`] fit in a `u32`.
const LARGEST_EXCESS: i64 = 1 << 20;

/// One random number that a Rust generator got from its `Source`, for example with
/// `source.int(1, 10)`. A failing input is shrunk by editing these numbers. The code in
/// `assets/source/` calls such a number a *draw*.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub struct RandomNumber {
    /// Identifies the place in the generator's code that asked for this number. It is computed from
    /// a line and a column, so all iterations of a loop have the same `place`.
    pub place: u64,
    pub value: i64,
    /// The simplest value that this random number could have: the value in its range that is
    /// nearest to zero. For `source.int(3, 10)` it is 3, and for `source.int(-5, 5)` it is 0.
    pub simplest: i64,
    /// Whether the number is a length or a count, such as a result of `source.size(..)`. Such a
    /// number decides how large the input is.
    pub is_size: bool,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// The random numbers that the generator reported for this input. For shrinking, it reports all
    /// of them. Otherwise it reports only the first result of each `source.size(..)` call in its
    /// code.
    pub numbers: Vec<RandomNumber>,
}

impl Generated {
    /// Returns the result of `source.size(low, high)` that is furthest above its `low`.
    pub fn largest_size(&self) -> Option<&RandomNumber> {
        self.numbers
            .iter()
            .filter(|number| number.is_size)
            .max_by_key(|size| size.value - size.simplest)
    }

    /// Returns the largest *excess* among the sizes, or 0 if there are no sizes. The excess of a
    /// size is the result of `source.size(low, high)` minus `low`. For example, if `size(1, 1000)`
    /// returned 21, the excess is 20.
    pub fn size_excess(&self) -> u32 {
        match self.largest_size() {
            Some(size) => (size.value - size.simplest).min(LARGEST_EXCESS) as u32,
            None => 0,
        }
    }
}

pub(super) fn parse_numbers(report: &[u8]) -> Option<Vec<RandomNumber>> {
    let report = str::from_utf8(report).ok()?;
    report.lines().map(parse_line).collect()
}

/// Parses a line that describes one random number: `KIND PLACE VALUE SIMPLEST`. `KIND` is the
/// word `size` or the word `value`, and the other three words are integers.
fn parse_line(line: &str) -> Option<RandomNumber> {
    let mut words = line.split(' ');
    let kind = words.next()?;
    let place: i64 = words.next()?.parse().ok()?;
    let value = words.next()?.parse().ok()?;
    let simplest = words.next()?.parse().ok()?;

    Some(RandomNumber {
        place: place as u64,
        value,
        simplest,
        is_size: kind == "size",
    })
}
