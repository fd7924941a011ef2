// The harness appends this file to a problem's judge/generate.rs, so that line numbers hold.
// The two talk over stdin and stdout; src/stress/generator.rs is the other end.

use judge_source::Source;

fn main() {
    let requests = std::io::read_to_string(std::io::stdin()).expect("no request");
    for request in requests.lines() {
        let mut source = Source::from_request(request);
        generate(&mut source);
        source.print_draws();
    }
}

#[allow(dead_code)]
mod judge_source {
    /// Sizes grow by one every so many rounds, up to a cap that a quadratic brute force bears.
    const ROUNDS_PER_SIZE: u64 = 8;
    const LARGEST_SIZE: u64 = 1000;

    /// Every choice that a generator makes.
    pub struct Source {
        /// The draws to repeat, when the harness is shrinking.
        replay: Option<std::vec::IntoIter<i64>>,
        draws: String,
        count: i128,
        previous: i128,
        state: u64,
        style: Style,
        /// How far a size may exceed its lower bound; `None` under `--max`.
        room: Option<u64>,
    }

    /// One style holds for a whole input, since bugs hide in inputs that uniform draws never make.
    #[derive(Clone, Copy)]
    enum Style {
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

    impl Source {
        #[track_caller]
        pub fn size(&mut self, low: usize, high: usize) -> usize {
            assert!(low <= high, "source.size({low}, {high}) has no values");
            let (low, high) = (low as i128, high.min(i64::MAX as usize) as i128);
            let fresh = match self.room {
                None => high,
                Some(room) => {
                    let reach = if self.between(0, 1) == 0 {
                        room
                    } else {
                        room.min(6)
                    };
                    let extra = self.between(0, (high - low).min(reach as i128));
                    // Sizes often multiply, as tests × rows × columns, so they share the room.
                    self.room = Some((room / (extra as u64 + 1)).max(room.min(6)));
                    low + extra
                }
            };
            self.draw('s', low, high, fresh) as usize
        }

        #[track_caller]
        pub fn int(&mut self, low: i64, high: i64) -> i64 {
            assert!(low <= high, "source.int({low}, {high}) has no values");
            let (low, high) = (low as i128, high as i128);
            self.previous = self.fresh(self.style, low, high);
            self.count += 1;
            self.draw('i', low, high, self.previous) as i64
        }

        #[track_caller]
        pub fn pick<T: Clone>(&mut self, options: &[T]) -> T {
            options[self.int(0, options.len() as i64 - 1) as usize].clone()
        }

        pub fn is_max(&self) -> bool {
            self.room.is_none()
        }

        /// Whatever is replayed, the result is in range: that keeps shrunk inputs valid.
        fn draw(&mut self, kind: char, low: i128, high: i128, fresh: i128) -> i128 {
            let replayed = self.replay.as_mut().map(|draws| draws.next().unwrap_or(0));
            let value = replayed.map_or(fresh, i128::from).clamp(low, high);
            if !self.is_max() {
                self.draws += &format!("{kind} {value} {}\n", 0.clamp(low, high));
            }
            value
        }

        fn fresh(&mut self, style: Style, low: i128, high: i128) -> i128 {
            let simplest = 0.clamp(low, high);
            let reach = match style {
                Style::Uniform => return self.between(low, high),
                Style::Highest => return high,
                Style::Lowest => return low,
                Style::Rising => return low + self.count,
                Style::Falling => return high - self.count,
                Style::Bounds => return low + (high - low) * self.between(0, 1),
                Style::NearHighest => return high - self.between(0, 3),
                Style::Repeating if self.count > 0 && self.between(0, 1) == 0 => {
                    return self.previous;
                }
                Style::Repeating => return self.between(low, high),
                Style::Mixed => {
                    let style = STYLES[self.between(0, STYLES.len() as i128 - 1) as usize];
                    return self.fresh(style, low, high);
                }
                Style::Tiny => 3,
                Style::AnyMagnitude => {
                    1 << self.between(0, 128 - (high - low).leading_zeros() as i128)
                }
            };
            self.between(low.max(simplest - reach), high.min(simplest + reach))
        }

        /// SplitMix64.
        fn between(&mut self, low: i128, high: i128) -> i128 {
            self.state = self.state.wrapping_add(0x9e37_79b9_7f4a_7c15);
            let mut bits = self.state;
            bits = (bits ^ (bits >> 30)).wrapping_mul(0xbf58_476d_1ce4_e5b9);
            bits = (bits ^ (bits >> 27)).wrapping_mul(0x94d0_49bb_1331_11eb);
            low + (((bits ^ (bits >> 31)) as u128 * (high - low + 1) as u128) >> 64) as i128
        }

        /// `small SEED ROUND`, `max SEED ROUND` or `replay DRAW…`.
        pub(super) fn from_request(request: &str) -> Source {
            let mut words = request.split_whitespace();
            let mode = words.next();
            let numbers: Vec<i64> = words.map(|word| word.parse().expect("no number")).collect();
            let [seed, round] = [0, 1].map(|at| numbers.get(at).map_or(0, |&number| number as u64));
            let mut source = Source {
                replay: (mode == Some("replay")).then(|| numbers.into_iter()),
                draws: String::new(),
                count: 0,
                previous: 0,
                state: seed,
                style: STYLES[(round % STYLES.len() as u64) as usize],
                room: Some((1 + round / ROUNDS_PER_SIZE).min(LARGEST_SIZE)),
            };
            source.state = source.between(0, u64::MAX as i128) as u64 ^ round;
            if mode == Some("max") {
                source.room = None;
            }
            source
        }

        pub(super) fn print_draws(&self) {
            print!("\0{}\0", self.draws);
        }
    }

    /// Rounds take these in turn. The first six are what `--max` needs soonest.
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
}
