//! `Source`, from which a Rust generator takes every choice.
//!
//! The harness compiles these modules together with `generate.rs`, and talks with the program over
//! stdin and stdout. The other end of that talk is src/roles/generator.rs.
//!
//! Each number that is chosen is a *draw*, and the call in `generate.rs` that chose it is the
//! draw's *place*. A draw starts as a *wish*, which is a fresh random value. While the harness is
//! shrinking, wishes are ignored and the harness's own values are *replayed*. Each place replays
//! a list of its own, so that making one list shorter does not shift the draws after it.
//!
//! A *turn* is the number of an input in the search. Styles and shapes change with each turn.

mod graphs;
mod lists;
mod numbers;
mod taken;
mod trees;

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::panic::Location;

/// The room for sizes grows by one after each so many turns.
const TURNS_PER_SIZE: u64 = 8;
/// The room for sizes stops growing here, which a quadratic brute force can still handle.
const LARGEST_ROOM: u64 = 1000;
/// For this many turns, shapes come in order. Later they come at random, so that all mixes occur.
const ORDERLY_TURNS: u64 = 48;

/// The choices for one input.
#[derive(Default)]
pub struct Source {
    random: Random,
    turn: u64,
    is_max: bool,
    /// How far a size may exceed its lower bound. `--max` ignores this limit.
    room: u64,
    /// The size that `--max` holds down, to make room for the sizes after it.
    held: Option<HeldSize>,
    /// The sum of all sizes so far, which tells roughly how many values the input needs.
    volume: u64,
    /// The latest wish for a number, for the style that repeats values.
    previous_wish: i128,
    /// How often each place has been used, to vary its shapes and to notice a retry loop.
    uses: BTreeMap<Place, u64>,
    /// How many rising or falling values each range `(low, high)` has given.
    steps: BTreeMap<(i128, i128), i128>,
    /// The values to replay, if the harness is shrinking.
    replay: Option<Replay>,
    /// Whether every draw is reported. Otherwise only the first size of each place is reported.
    reports_all: bool,
    /// The text that tells the harness about the draws, with one line for each draw.
    report: String,
}

/// The line and column of a call in `generate.rs`, and which of the call's kinds of draw this is.
type Place = u64;

#[derive(Clone, Copy)]
struct HeldSize {
    place: Place,
    hold: Hold,
}

#[derive(Clone, Copy)]
enum Hold {
    /// The size is 1, or as near to 1 as its bounds allow.
    Low,
    /// The size exceeds its lower bound by the square root of its range.
    Root,
}

struct Replay {
    /// The values that each place has still to replay.
    values: BTreeMap<Place, VecDeque<i64>>,
    /// How many more draws are allowed. An input that needs more is not simpler than the one that
    /// the harness already has. This limit also ends a retry loop.
    draws_left: i64,
}

/// Answers each line of stdin with an input, a NUL byte, a report of the draws, and a NUL byte.
pub fn serve(generate: impl Fn(&mut Source)) {
    let requests = io::read_to_string(io::stdin()).expect("no request");
    for request in requests.lines() {
        let mut source = Source::from_request(request);
        generate(&mut source);
        print!("\0{}\0", source.report);

        // Each answer is sent at once, so that the harness can tell which request hangs.
        io::stdout().flush().expect("cannot write");
    }
}

/// The place for one kind of draw of the current call. A call may number its kinds from 0 to 3.
///
/// Call this directly from a public method that has `#[track_caller]`. Inside a closure or an
/// ordinary function it would give a line of this folder, and not a line of `generate.rs`.
#[track_caller]
fn place(kind: u64) -> Place {
    let caller = Location::caller();
    let line = u64::from(caller.line());
    let column = u64::from(caller.column());
    (line << 20) | (column << 2) | kind
}

/// The value in `low..=high` that is nearest to zero. Shrinking moves a draw towards this value.
fn simplest(low: i128, high: i128) -> i128 {
    0.clamp(low, high)
}

impl Source {
    /// Reads one request of the harness, which has one of two forms:
    ///
    /// ```text
    /// SIZES REPORT fresh SEED TURN HELD_PLACE HOLD [ROOM]
    /// SIZES REPORT replay MOST_DRAWS [PLACE VALUE]...
    /// ```
    ///
    /// `SIZES` is `max` or `small`, and `REPORT` is `all` or `sizes`.
    pub fn from_request(request: &str) -> Source {
        let words: Vec<&str> = request.split(' ').collect();
        let [sizes, report, mode, arguments @ ..] = &words[..] else {
            panic!("the request is too short");
        };
        let numbers: Vec<i64> = arguments
            .iter()
            .map(|word| word.parse().expect("no number"))
            .collect();

        let mut source = if *mode == "replay" {
            Source::replaying(&numbers)
        } else {
            Source::fresh(&numbers)
        };
        source.is_max = *sizes == "max";
        source.reports_all = *report == "all";
        source
    }

    /// A source that makes a new input, given the numbers of a `fresh` request.
    fn fresh(numbers: &[i64]) -> Source {
        let seed = numbers[0] as u64;
        let turn = numbers[1] as u64;
        let place = numbers[2] as Place;
        let hold = [None, Some(Hold::Low), Some(Hold::Root)][numbers[3] as usize];
        let allowed_room = numbers.get(4).map_or(LARGEST_ROOM, |&room| room as u64);

        let room_of_turn = 1 + turn / TURNS_PER_SIZE;
        Source {
            random: Random::new(seed, turn),
            turn,
            room: room_of_turn.min(allowed_room).min(LARGEST_ROOM),
            held: hold.map(|hold| HeldSize { place, hold }),
            ..Source::default()
        }
    }

    /// A source that replays the harness's values, given the numbers of a `replay` request.
    fn replaying(numbers: &[i64]) -> Source {
        let draws_left = numbers[0];
        let mut values: BTreeMap<Place, VecDeque<i64>> = BTreeMap::new();
        for pair in numbers[1..].chunks(2) {
            let place = pair[0] as Place;
            values.entry(place).or_default().push_back(pair[1]);
        }

        Source {
            replay: Some(Replay { values, draws_left }),
            ..Source::default()
        }
    }

    /// Whether the harness runs with `--max`, and so wants the largest inputs.
    pub fn is_max(&self) -> bool {
        self.is_max
    }

    /// Draws a value in `low..=high`, and reports it.
    fn draw(&mut self, place: Place, low: i128, high: i128, wish: i128) -> i128 {
        let value = self.draw_unreported(place, low, high, wish);
        self.report_value(place, value, simplest(low, high));
        value
    }

    /// Draws a size in `low..=high`, and reports it if the harness wants to know it.
    fn draw_size(&mut self, place: Place, low: usize, high: usize, wish: usize) -> usize {
        let size = self.draw_unreported(place, low as i128, high as i128, wish as i128) as usize;
        self.volume = self.volume.saturating_add(size as u64);

        let is_first_of_place = self.uses.get(&place) == Some(&1);
        if self.reports_all || is_first_of_place {
            let _ = writeln!(self.report, "size {place} {size} {low}");
        }
        size
    }

    /// Takes the next replayed value of a place, or the wish if the harness is not shrinking. The
    /// result is always in `low..=high`, which keeps shrunk inputs valid.
    fn draw_unreported(&mut self, place: Place, low: i128, high: i128, wish: i128) -> i128 {
        let Some(replay) = &mut self.replay else {
            return wish.clamp(low, high);
        };

        replay.draws_left -= 1;
        if replay.draws_left < 0 {
            // The harness gets no answer, and so drops this proposal.
            std::process::exit(0);
        }

        let replayed = replay.values.get_mut(&place).and_then(VecDeque::pop_front);
        i128::from(replayed.unwrap_or(0)).clamp(low, high)
    }

    fn report_value(&mut self, place: Place, value: i128, simplest: i128) {
        if self.reports_all {
            let _ = writeln!(self.report, "value {place} {value} {simplest}");
        }
    }

    /// Counts `count` more uses of a place, and returns how many uses the place had before.
    fn add_uses(&mut self, place: Place, count: usize) -> u64 {
        let uses = self.uses.entry(place).or_default();
        let earlier_uses = *uses;
        *uses += count as u64;
        earlier_uses
    }

    /// Chooses one of `shapes`, in the way that `next_variant` chooses a number.
    fn next_shape<T: Copy>(&mut self, place: Place, shapes: &[T]) -> T {
        shapes[self.next_variant(place, shapes.len())]
    }

    /// Chooses a number below `count`. In the first turns, the number goes up by one with each turn
    /// and with each call from the same place. In later turns it is random.
    fn next_variant(&mut self, place: Place, count: usize) -> usize {
        let earlier_calls = self.add_uses(place, 1);
        if self.turn < ORDERLY_TURNS {
            (self.turn + earlier_calls) as usize % count
        } else {
            self.random.below(count)
        }
    }
}

/// The SplitMix64 generator of random numbers. What a seed gives depends on the order of all calls.
#[derive(Default)]
struct Random {
    state: u64,
}

impl Random {
    fn new(seed: u64, turn: u64) -> Random {
        // The seed is scrambled first, so that nearby seeds do not share their inputs.
        let scrambled_seed = Random { state: seed }.next_bits();
        Random {
            state: scrambled_seed ^ turn,
        }
    }

    fn next_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// A number in `low..=high`. The range may hold up to 2^64 numbers.
    fn between(&mut self, low: i128, high: i128) -> i128 {
        let count = (high - low + 1) as u128;
        let offset = (u128::from(self.next_bits()) * count) >> 64;
        low + offset as i128
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i128 - 1) as usize
    }

    /// Returns true half of the time.
    fn toss_coin(&mut self) -> bool {
        self.below(2) == 0
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
