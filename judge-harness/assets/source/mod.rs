//! Every choice that a generator makes. The harness adds these modules to `generate.rs`, and
//! talks with them over stdin and stdout; src/roles/generator.rs is the other end.
//!
//! A choice is a draw, known by the place of its call. When shrinking, each place replays draws
//! of its own, so that a shorter list does not shift what follows it.

mod graphs;
mod lists;
mod numbers;
mod taken;
mod trees;

use numbers::Style;
use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write;
use std::panic::Location;

/// Sizes grow by one every so many rounds, up to a cap that a quadratic brute force bears.
const ROUNDS_PER_SIZE: u64 = 8;
const LARGEST_SIZE: u64 = 1000;
/// For this many turns shapes come in order. Later they come at random, so that all mixes occur.
const ORDERLY_TURNS: u64 = 48;

/// A call's line and column, and which of its kinds of draw this is.
type Place = u64;

#[derive(Default)]
pub struct Source {
    state: u64,
    turn: u64,
    is_max: bool,
    /// How far a size may exceed its lower bound, unless `is_max`.
    room: u64,
    /// Under `--max`, a size that is held low to make room for those after it.
    held: Option<(Place, Hold)>,
    /// The sum of the sizes so far.
    volume: u64,
    previous: i128,
    calls: BTreeMap<Place, u64>,
    /// Of the rising and falling styles, for each range.
    steps: BTreeMap<(i128, i128), i128>,
    replay: Option<Replay>,
    /// Else only the first size of each place is reported.
    reports_all: bool,
    report: String,
}

#[derive(Clone, Copy)]
enum Hold {
    Low,
    Root,
}

struct Replay {
    draws: BTreeMap<Place, VecDeque<i64>>,
    /// An input with more draws is no simpler. This also ends a retry loop.
    left: i64,
}

pub fn serve(generate: impl Fn(&mut Source)) {
    let requests = std::io::read_to_string(std::io::stdin()).expect("no request");
    for request in requests.lines() {
        let mut source = Source::from_request(request);
        generate(&mut source);
        print!("\0{}\0", source.report);
        // If a later request hangs, the harness can tell which.
        std::io::Write::flush(&mut std::io::stdout()).expect("cannot write");
    }
}

#[track_caller]
fn place(part: u64) -> Place {
    let caller = Location::caller();
    u64::from(caller.line()) << 20 | u64::from(caller.column()) << 2 | part
}

impl Source {
    /// `MAX REPORT fresh SEED TURN HELD_PLACE HOLD [ROOM]` or `MAX REPORT replay MOST (PLACE VALUE)…`.
    pub fn from_request(request: &str) -> Source {
        let words: Vec<&str> = request.split(' ').collect();
        let numbers: Vec<i64> = words[3..]
            .iter()
            .map(|word| word.parse().expect("no number"))
            .collect();
        let mut source = Source {
            is_max: words[0] == "max",
            reports_all: words[1] == "all",
            ..Source::default()
        };
        if words[2] == "replay" {
            let mut draws: BTreeMap<Place, VecDeque<i64>> = BTreeMap::new();
            for pair in numbers[1..].chunks(2) {
                draws
                    .entry(pair[0] as Place)
                    .or_default()
                    .push_back(pair[1]);
            }
            source.replay = Some(Replay {
                draws,
                left: numbers[0],
            });
            return source;
        }
        (source.state, source.turn) = (numbers[0] as u64, numbers[1] as u64);
        source.state = source.between(0, u64::MAX.into()) as u64 ^ source.turn;
        let most_room = numbers
            .get(4)
            .map_or(LARGEST_SIZE, |&room| LARGEST_SIZE.min(room as u64));
        source.room = (1 + source.turn / ROUNDS_PER_SIZE).min(most_room);
        let hold = [None, Some(Hold::Low), Some(Hold::Root)][numbers[3] as usize];
        source.held = hold.map(|hold| (numbers[2] as Place, hold));
        source
    }

    pub fn is_max(&self) -> bool {
        self.is_max
    }

    /// What is replayed, or else `fresh`. It is always in range, which keeps shrunk inputs valid.
    fn wanted(&mut self, place: Place, low: i128, high: i128, fresh: i128) -> i128 {
        let Some(replay) = &mut self.replay else {
            return fresh.clamp(low, high);
        };
        replay.left -= 1;
        if replay.left < 0 {
            std::process::exit(0);
        }
        let replayed = replay.draws.get_mut(&place).and_then(VecDeque::pop_front);
        i128::from(replayed.unwrap_or(0)).clamp(low, high)
    }

    fn record(&mut self, place: Place, value: i128, simplest: i128) {
        if self.reports_all {
            let _ = writeln!(self.report, "value {place} {value} {simplest}");
        }
    }

    fn draw(&mut self, place: Place, low: i128, high: i128, fresh: i128) -> i128 {
        let value = self.wanted(place, low, high, fresh);
        self.record(place, value, 0.clamp(low, high));
        value
    }

    fn draw_size(&mut self, place: Place, low: usize, high: usize, fresh: usize) -> usize {
        let size = self.wanted(place, low as i128, high as i128, fresh as i128) as usize;
        if self.reports_all || self.calls.get(&place) == Some(&1) {
            let _ = writeln!(self.report, "size {place} {size} {low}");
        }
        self.volume = self.volume.saturating_add(size as u64);
        size
    }

    /// Counts `draws` more at a place, and tells whether it had far more than the sizes explain.
    /// It is then in a retry loop, which a style that repeats one value would never end.
    fn is_stuck(&mut self, place: Place, draws: usize) -> bool {
        let patience = if self.is_max { 1 << 22 } else { 1 << 11 };
        let earlier = self.calls.entry(place).or_default();
        *earlier += draws as u64;
        (*earlier - draws as u64) / 2 > self.volume.saturating_add(patience / 2)
    }

    fn style(&mut self, place: Place, draws: usize) -> Style {
        if self.is_stuck(place, draws) {
            Style::Uniform
        } else {
            Style::of_turn(self.turn)
        }
    }

    /// One of `count` shapes: the next with each turn, and with each call in a turn.
    fn shape(&mut self, place: Place, count: usize) -> usize {
        let calls = self.calls.entry(place).or_default();
        let turn = self.turn + *calls;
        *calls += 1;
        if self.turn < ORDERLY_TURNS {
            turn as usize % count
        } else {
            self.below(count)
        }
    }

    /// SplitMix64.
    fn between(&mut self, low: i128, high: i128) -> i128 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        low + (((bits ^ (bits >> 31)) as u128 * (high - low + 1) as u128) >> 64) as i128
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i128 - 1) as usize
    }

    fn shuffled<T>(&mut self, mut items: Vec<T>) -> Vec<T> {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
        items
    }
}
