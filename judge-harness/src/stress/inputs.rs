//! Runs the generator, and hands its inputs to the workers in order.
//!
//! An input is known by its index, which is its position in the search, counted from 0.

use super::ceiling::Ceiling;
use super::holds;
use crate::roles::generator::{GenerateRequest, Generated, Generator, Hold};
use anyhow::Result;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// How many inputs one run of a Rust generator makes. Starting a process costs far more than
/// making a small input.
const BATCH_SIZE: u64 = 128;

/// The inputs of one sweep, shared by all workers.
pub struct Inputs<'a> {
    generator: &'a Generator,
    /// The request for the input at index 0. Other requests differ only in their turn and hold.
    first_request: GenerateRequest,
    /// The holds that the inputs take in turn.
    holds: Vec<Hold>,
    ceiling: Ceiling,
    deadline: Option<Instant>,
    queue: Mutex<Queue>,
}

struct Queue {
    /// The indices that no worker has taken yet.
    untaken: Range<u64>,
    /// Inputs that a batch has already made, for the first of the untaken indices.
    ready: VecDeque<Generated>,
    /// Whether inputs are made in batches. Otherwise each worker runs the generator for itself.
    makes_batches: bool,
    /// The inputs up to this index are handed out even after the deadline. So the first input is
    /// always tested, and so is an input on which the generator may be stuck.
    last_required: u64,
}

impl<'a> Inputs<'a> {
    pub fn new(
        generator: &'a Generator,
        seed: u64,
        indices: Range<u64>,
        ceiling: Ceiling,
        deadline: Option<Instant>,
    ) -> Self {
        let first_request = GenerateRequest {
            seed,
            turn: 0,
            hold: Hold::None,
            room: ceiling.room,
        };
        let queue = Queue {
            untaken: indices,
            ready: VecDeque::new(),
            makes_batches: generator.is_rust() && !generator.is_max,
            last_required: 0,
        };
        Inputs {
            generator,
            first_request,
            holds: holds::choose(generator, first_request),
            ceiling,
            deadline,
            queue: Mutex::new(queue),
        }
    }

    /// The request that makes the generator print the input at `index`.
    pub fn request(&self, index: u64) -> GenerateRequest {
        let hold_count = self.holds.len() as u64;
        GenerateRequest {
            turn: index / hold_count,
            hold: self.holds[(index % hold_count) as usize],
            ..self.first_request
        }
    }

    /// Takes the next input that the ceiling allows, with its index. Returns `None` once the inputs
    /// or the time have run out, or a worker has called [`Inputs::stop`].
    pub fn take(&self) -> Option<(u64, Result<Generated>)> {
        loop {
            let (index, result) = self.take_of_any_size()?;
            if let Ok(generated) = &result
                && !self.ceiling.allows(generated)
            {
                continue;
            }
            return Some((index, result));
        }
    }

    /// Hands out no more inputs, to any worker.
    pub fn stop(&self) {
        self.lock_queue().close();
    }

    fn take_of_any_size(&self) -> Option<(u64, Result<Generated>)> {
        let mut queue = self.lock_queue();
        let index = queue.untaken.next()?;
        if index > queue.last_required && self.is_past_deadline() {
            return None;
        }

        if queue.makes_batches
            && queue.ready.is_empty()
            && let Err(error) = self.make_batch(index, &mut queue)
        {
            queue.close();
            return Some((index, Err(error)));
        }
        if let Some(generated) = queue.ready.pop_front() {
            return Some((index, Ok(generated)));
        }

        // The lock is released first, so that several workers can run the generator at once.
        drop(queue);
        Some((index, self.generator.generate(self.request(index))))
    }

    /// Fills the empty queue with the inputs from index `start` on, in one run of the generator.
    /// Fails only if the generator cannot make the first of these inputs.
    fn make_batch(&self, start: u64, queue: &mut Queue) -> Result<()> {
        let end = queue.untaken.end.min(start + BATCH_SIZE);
        let requests: Vec<_> = (start..end).map(|index| self.request(index)).collect();

        for (index, result) in (start..end).zip(self.generator.generate_many(&requests)) {
            match result {
                Ok(generated) => queue.ready.push_back(generated),
                Err(error) if index == start => return Err(error),
                Err(_) => {
                    // Perhaps only the batch as a whole was too much for the generator's limits.
                    // This input and all later inputs get a run of their own.
                    queue.makes_batches = false;
                    queue.last_required = index;
                    break;
                }
            }
        }
        Ok(())
    }

    fn is_past_deadline(&self) -> bool {
        self.deadline
            .is_some_and(|deadline| Instant::now() > deadline)
    }

    fn lock_queue(&self) -> MutexGuard<'_, Queue> {
        self.queue.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Queue {
    fn close(&mut self) {
        self.untaken = 0..0;
    }
}
