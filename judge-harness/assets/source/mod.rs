//! Defines `Source`. A generator of test inputs, if written in Rust, gets all its random values
//! from a `Source`.
//!
//! `judge` compiles these modules together with the user's `generate.rs`. It sends requests to the
//! resulting program on stdin, and reads the inputs from stdout. The code in `judge` that does this
//! is in `src/roles/generator.rs` and `src/roles/requests.rs`.
//!
//! These modules use the following terms:
//!
//! - A *draw* is one number that `Source` chooses for the generator. In `judge`, the type for a
//!   draw is `RandomNumber`.
//! - The *place* of a draw is the line and column in `generate.rs` that asked for the number.
//! - A *size* is a draw that gives a length or a count, as `Source::size` returns.
//! - A *shape* is a pattern for a tree, a string or a similar value, such as a path or a star.
//! - A *preferred* value is the new, usually random value that a draw normally returns.
//! - *Shrinking* is the search for a smaller input that still makes the solution fail. During
//!   shrinking, `judge` sends the values that the draws must return, and the preferred values are
//!   ignored. This is called *replaying*.
//!
//! Each place replays a separate list of values. So if `judge` shortens the list of one place, the
//! draws of the other places still get the same values.

mod graphs;
mod lists;
mod numbers;
mod taken;
mod trees;

use std::collections::{BTreeMap, VecDeque};
use std::fmt::Write as _;
use std::io::{self, Write as _};
use std::panic::Location;

/// Generated inputs start small and grow slowly. The limit on their sizes (`Source::size_budget`)
/// increases by one after this many inputs.
const INPUTS_PER_SIZE_STEP: u64 = 8;
/// The maximum amount by which a generated size exceeds its lower bound, except under `--max`. A
/// brute-force solution with quadratic time can still handle inputs of this size.
const MAX_SIZE_BUDGET: u64 = 1000;
/// The number of early inputs that use shapes in a fixed order. For a tree, the shapes are a path,
/// a star and so on. Later inputs get random shapes, so that all combinations occur.
const INPUTS_WITH_ORDERED_SHAPES: u64 = 48;

/// Provides the random numbers, lists, strings and graphs for one generated test input.
#[derive(Default)]
pub struct Source {
    random: Random,
    /// The number of this input among the inputs of one seed. It selects the sizes and shapes.
    input_number: u64,
    is_max: bool,
    /// The maximum amount by which the next generated size may exceed its lower bound. This limit
    /// is ignored under `--max`.
    size_budget: u64,
    /// Under `--max`, the one `size` call that must return a small value. Later sizes can then be
    /// larger. For example, with fewer tests in an input, each test can be longer.
    reduced: Option<ReducedSize>,
    /// The sum of all the sizes generated so far. It estimates how many values the input needs.
    size_sum: u64,
    /// The value that `choose_value` returned last. `Style::Repeating` uses this value again.
    previous_value: i128,
    /// How many times each place in the user's generator has been used. The count lets a place in a
    /// loop give different shapes. It also reveals a loop that retries until it gets a new value.
    uses: BTreeMap<Place, u64>,
    /// For each range `(low, high)`, how many values `Style::Rising` and `Style::Falling` have
    /// generated in that range.
    steps: BTreeMap<(i128, i128), i128>,
    replay: Option<Replay>,
    /// Whether every generated number is written to `report`. If this is false, `report` gets only
    /// the first size from each place in the user's generator.
    reports_all: bool,
    /// The list of generated numbers that is sent to `judge`, with one line for each number.
    report: String,
}

/// Identifies a method call in the user's `generate.rs` by its line and column. The lowest two bits
/// distinguish the kinds of number that the method generates, such as the two ends of an edge.
type Place = u64;

#[derive(Clone, Copy)]
struct ReducedSize {
    place: Place,
    reduction: Reduction,
}

#[derive(Clone, Copy)]
enum Reduction {
    /// The size is 1, or the allowed value that is nearest to 1.
    Low,
    /// The size is `low + sqrt(high - low)`, where `low..=high` is its allowed range.
    Root,
}

/// The values that `judge` sent for replaying. Each place has its own queue of remaining values.
struct Replay {
    values: BTreeMap<Place, VecDeque<i64>>,
    /// How many more numbers may be generated before the program gives up. An input that needs more
    /// numbers is not smaller than the failing input that `judge` already has. This limit also
    /// stops a generator that retries in an endless loop.
    draws_left: i64,
}

/// Runs `generate` once for each request line on stdin. The reply to each request is the generated
/// input, a NUL byte, the list of the generated numbers, and another NUL byte.
pub fn serve(generate: impl Fn(&mut Source)) {
    let requests = io::read_to_string(io::stdin()).expect("cannot read the requests from stdin");
    for request in requests.lines() {
        let mut source = Source::from_request(request);
        generate(&mut source);
        print!("\0{}\0", source.report);

        // Flush after each reply. If the generator hangs later, `judge` can then see which request
        // caused it.
        io::stdout().flush().expect("cannot write to stdout");
    }
}

/// Returns the line and column of the current call in the user's `generate.rs`, as a [`Place`].
/// One call can generate numbers for several purposes. Each purpose gets its own `kind`, 0 to 3.
///
/// Call this function directly from a public method that has `#[track_caller]`. From a closure or
/// an ordinary function, it would return a location inside `Source`, and not in `generate.rs`.
#[track_caller]
fn place(kind: u64) -> Place {
    let caller = Location::caller();
    let line = u64::from(caller.line());
    let column = u64::from(caller.column());
    (line << 20) | (column << 2) | kind
}

/// Returns the value in `low..=high` that is nearest to zero. Shrinking moves each draw towards it.
fn simplest(low: i128, high: i128) -> i128 {
    0.clamp(low, high)
}

impl Source {
    /// Parses one request line. `src/roles/requests.rs` describes its two forms. The last number of
    /// a `fresh` request, the size budget, may be left out.
    pub fn from_request(request: &str) -> Source {
        let words: Vec<&str> = request.split(' ').collect();
        let [sizes, report, mode, arguments @ ..] = &words[..] else {
            panic!("the request is too short");
        };
        let numbers: Vec<i64> = arguments
            .iter()
            .map(|word| {
                word.parse()
                    .expect("an argument of the request is not a number")
            })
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

    fn fresh(numbers: &[i64]) -> Source {
        let seed = numbers[0] as u64;
        let input_number = numbers[1] as u64;
        let place = numbers[2] as Place;
        let reduction = match numbers[3] {
            0 => None,
            1 => Some(Reduction::Low),
            2 => Some(Reduction::Root),
            other => panic!("{other} is not a known way to reduce a size"),
        };
        let allowed_budget = numbers
            .get(4)
            .map_or(MAX_SIZE_BUDGET, |&size_budget| size_budget as u64);

        let budget_of_input = 1 + input_number / INPUTS_PER_SIZE_STEP;
        Source {
            random: Random::new(seed, input_number),
            input_number,
            size_budget: budget_of_input.min(allowed_budget).min(MAX_SIZE_BUDGET),
            reduced: reduction.map(|reduction| ReducedSize { place, reduction }),
            ..Source::default()
        }
    }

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

    /// Returns whether the user ran `judge stress --max`, which asks for the largest inputs.
    pub fn is_max(&self) -> bool {
        self.is_max
    }

    /// Returns one number for the generator, as [`Self::draw_unreported`] does. Also adds the
    /// number to the report that `judge` uses to shrink a failing input.
    fn draw(&mut self, place: Place, low: i128, high: i128, preferred: i128) -> i128 {
        let value = self.draw_unreported(place, low, high, preferred);
        self.report_value(place, value, simplest(low, high));
        value
    }

    fn draw_size(&mut self, place: Place, low: usize, high: usize, preferred: usize) -> usize {
        let size =
            self.draw_unreported(place, low as i128, high as i128, preferred as i128) as usize;
        self.size_sum = self.size_sum.saturating_add(size as u64);

        let is_first_of_place = self.uses.get(&place) == Some(&1);
        if self.reports_all || is_first_of_place {
            let _ = writeln!(self.report, "size {place} {size} {low}");
        }
        size
    }

    /// Returns `preferred`, unless `judge` has sent values to replay. In that case, returns the
    /// next of those values for `place`, or 0 if none is left. The returned value is always clamped
    /// to `low..=high`, so the input stays valid when `judge` changes the values.
    fn draw_unreported(&mut self, place: Place, low: i128, high: i128, preferred: i128) -> i128 {
        let Some(replay) = &mut self.replay else {
            return preferred.clamp(low, high);
        };

        replay.draws_left -= 1;
        if replay.draws_left < 0 {
            // The input needs too many numbers. Exit without a reply, so that `judge` discards it.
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

    /// Adds `count` to the number of uses of `place`, and returns the earlier number.
    fn add_uses(&mut self, place: Place, count: usize) -> u64 {
        let uses = self.uses.entry(place).or_default();
        let earlier_uses = *uses;
        *uses += count as u64;
        earlier_uses
    }

    /// Chooses one element of `shapes`, in the way of [`Self::next_variant`].
    fn next_shape<T: Copy>(&mut self, place: Place, shapes: &[T]) -> T {
        shapes[self.next_variant(place, shapes.len())]
    }

    /// Chooses one of `count` variants, as a number in `0..count`.
    ///
    /// The first few inputs use the variants in order, and later inputs get a random variant. If
    /// `place` is in a loop, each iteration also moves to the next variant. With `count` = 6, input
    /// 4 gets the variants 4, 5, 0 and so on.
    fn next_variant(&mut self, place: Place, count: usize) -> usize {
        let earlier_calls = self.add_uses(place, 1);
        if self.input_number < INPUTS_WITH_ORDERED_SHAPES {
            (self.input_number + earlier_calls) as usize % count
        } else {
            self.random.below(count)
        }
    }
}

/// The SplitMix64 random number generator. Adding, removing or reordering calls to it changes the
/// input that a seed generates.
#[derive(Default)]
struct Random {
    state: u64,
}

impl Random {
    fn new(seed: u64, input_number: u64) -> Random {
        // Scramble the seed before combining it with the input number. Otherwise, seeds such as 1
        // and 2 would give the same random sequences, only for different input numbers.
        let scrambled_seed = Random { state: seed }.next_bits();
        Random {
            state: scrambled_seed ^ input_number,
        }
    }

    fn next_bits(&mut self) -> u64 {
        self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
        let mut bits = self.state;
        bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
        bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
        bits ^ (bits >> 31)
    }

    /// Returns a random number in `low..=high`. The range may contain up to 2^64 numbers.
    fn between(&mut self, low: i128, high: i128) -> i128 {
        let count = (high - low + 1) as u128;
        // The 64 random bits, divided by 2^64, are a fraction in `0..1`. Multiply it by `count`.
        let offset = (u128::from(self.next_bits()) * count) >> 64;
        low + offset as i128
    }

    fn below(&mut self, count: usize) -> usize {
        self.between(0, count as i128 - 1) as usize
    }

    fn toss_coin(&mut self) -> bool {
        self.below(2) == 0
    }

    fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }
}
