//! What a generator gives back: an input, and the random numbers that the input was made from.

/// The most that [`Generated::size_excess`] reports.
const LARGEST_EXCESS: i64 = 1 << 20;

/// One number that a Rust generator drew.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub struct Draw {
    /// Identifies the call in the generator's source that drew the number.
    pub place: u64,
    pub value: i64,
    /// The value nearest to zero that the call could have drawn.
    pub simplest: i64,
    /// Whether the number is a size, such as the length of a list.
    pub is_size: bool,
}

/// An input that a generator made.
#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// The draws that the generator reported. Unless all draws were asked for, it reports only the
    /// first size of each place.
    pub draws: Vec<Draw>,
}

impl Generated {
    /// The drawn size that lies furthest above its lower bound.
    pub fn largest_size(&self) -> Option<&Draw> {
        self.draws
            .iter()
            .filter(|draw| draw.is_size)
            .max_by_key(|size| size.value - size.simplest)
    }

    /// How far the largest size lies above its lower bound. This is 0 if no size was drawn.
    pub fn size_excess(&self) -> u32 {
        match self.largest_size() {
            Some(size) => (size.value - size.simplest).min(LARGEST_EXCESS) as u32,
            None => 0,
        }
    }
}

/// Reads a generator's report of its draws. Returns `None` if the report is malformed.
pub(super) fn parse(report: &[u8]) -> Option<Vec<Draw>> {
    let report = str::from_utf8(report).ok()?;
    report.lines().map(parse_line).collect()
}

/// Reads one line of the form `KIND PLACE VALUE SIMPLEST`, where `KIND` is `size` or `value`.
fn parse_line(line: &str) -> Option<Draw> {
    let mut words = line.split(' ');
    let kind = words.next()?;
    let place: i64 = words.next()?.parse().ok()?;
    let value = words.next()?.parse().ok()?;
    let simplest = words.next()?.parse().ok()?;

    Some(Draw {
        place: place as u64,
        value,
        simplest,
        is_size: kind == "size",
    })
}
