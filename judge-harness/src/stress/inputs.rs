//! Hands the rounds' inputs to the workers, in order.

use crate::roles::generator::{GenerateRequest, Generated, Generator, Hold};
use anyhow::Result;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// Starting a process costs far more than a small input, so one makes this many.
const BATCH: u64 = 128;
/// How many of a generator's first sizes are tried for holding others down.
const OUTER_SIZES: usize = 3;

pub struct Inputs<'a> {
    generator: &'a Generator,
    /// The request of the first round.
    first: GenerateRequest,
    /// Rounds take these in turn.
    holds: Vec<Hold>,
    deadline: Option<Instant>,
    queue: Mutex<Queue>,
}

struct Queue {
    rounds: Range<u64>,
    /// The inputs of the next rounds.
    ready: VecDeque<Generated>,
    makes_batches: bool,
    /// Rounds up to this one are played however late it is: the first, and one that may be stuck.
    owed: u64,
}

impl<'a> Inputs<'a> {
    pub fn new(
        generator: &'a Generator,
        seed: u64,
        rounds: Range<u64>,
        room: u32,
        deadline: Option<Instant>,
    ) -> Self {
        let first = GenerateRequest {
            seed,
            turn: 0,
            hold: Hold::None,
            room,
        };
        let holds = if generator.is_rust() && generator.is_max {
            holds(generator, first)
        } else {
            vec![Hold::None]
        };
        let makes_batches = generator.is_rust() && !generator.is_max;
        let queue = Mutex::new(Queue {
            rounds,
            ready: VecDeque::new(),
            makes_batches,
            owed: 0,
        });
        Inputs {
            generator,
            first,
            holds,
            deadline,
            queue,
        }
    }

    pub fn request(&self, round: u64) -> GenerateRequest {
        let count = self.holds.len() as u64;
        GenerateRequest {
            turn: round / count,
            hold: self.holds[(round % count) as usize],
            ..self.first
        }
    }

    /// The next round and its input.
    pub fn take(&self) -> Option<(u64, Result<Generated>)> {
        let mut queue = self.queue();
        let round = queue.rounds.next()?;
        if round > queue.owed
            && self
                .deadline
                .is_some_and(|deadline| Instant::now() > deadline)
        {
            return None;
        }
        if queue.makes_batches && queue.ready.is_empty() {
            let rounds = round..queue.rounds.end.min(round + BATCH);
            for generated in self
                .generator
                .many(&Vec::from_iter(rounds.map(|round| self.request(round))))
            {
                match generated {
                    Ok(generated) => queue.ready.push_back(generated),
                    Err(error) if queue.ready.is_empty() => {
                        queue.rounds = 0..0;
                        return Some((round, Err(error)));
                    }
                    // The batch may only have been too long, so that round gets a run of its own.
                    Err(_) => {
                        (queue.makes_batches, queue.owed) =
                            (false, round + queue.ready.len() as u64);
                        break;
                    }
                }
            }
        }
        let ready = queue.ready.pop_front();
        drop(queue);
        Some((
            round,
            ready.map_or_else(|| self.generator.one(self.request(round)), Ok),
        ))
    }

    pub fn stop(&self) {
        self.queue().rounds = 0..0;
    }

    fn queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// With `t = size(1, 10_000); n = size(1, 200_000 / t)`, the largest `n` needs the smallest `t`.
/// So each size that lets another grow is also held low, and at its square root.
fn holds(generator: &Generator, first: GenerateRequest) -> Vec<Hold> {
    let sizes = |hold: Hold| {
        generator
            .one(GenerateRequest { hold, ..first })
            .map_or(Vec::new(), |it| it.draws)
    };
    let (free, mut holds) = (sizes(Hold::None), vec![Hold::None]);
    for outer in free
        .iter()
        .take(OUTER_SIZES.min(free.len().saturating_sub(1)))
    {
        let was = |place: u64| {
            free.iter()
                .find(|size| size.place == place)
                .map_or(0, |size| size.value)
        };
        if sizes(Hold::Low(outer.place))
            .iter()
            .any(|size| size.value > was(size.place))
        {
            holds.extend([Hold::Low(outer.place), Hold::Root(outer.place)]);
        }
    }
    holds
}
