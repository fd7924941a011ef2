//! Runs the generator, and gives its inputs to the worker threads in order.
//!
//! The *index* of an input is its position in the search, counted from 0.

use super::reduced_sizes;
use super::size_limit::SizeLimit;
use crate::roles::generator::{GenerateRequest, Generated, Generator, ReducedSize};
use anyhow::Result;
use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::Instant;

/// How many inputs one run of a Rust generator makes. They are made together because starting a
/// process takes much longer than making a small input.
const BATCH_SIZE: u64 = 128;

/// A queue of generated inputs, from which all worker threads take the next input to test.
pub struct Inputs<'a> {
    generator: &'a Generator,
    /// The requests for later inputs are copies of this one, with another `input_number` and
    /// `reduced_size`.
    first_request: GenerateRequest,
    /// The size reductions that the inputs use in turn. Without `--max`, the only element is
    /// `None`.
    reduced_sizes: Vec<Option<ReducedSize>>,
    size_limit: SizeLimit,
    deadline: Option<Instant>,
    queue: Mutex<Queue>,
}

struct Queue {
    /// The indices of the inputs that no worker thread has taken yet.
    untaken: Range<u64>,
    /// Inputs that are already generated and wait to be tested. The front one has the index
    /// `untaken.start`.
    ready: VecDeque<Generated>,
    /// Whether one run of the generator makes many inputs. If not, each worker thread runs the
    /// generator once for each input.
    makes_batches: bool,
    /// The inputs up to and including this index are tested even after the deadline. The index
    /// starts at 0, so that at least one input is tested. If the generator fails in the middle of a
    /// batch, the index moves to the failed input. That input is then generated again, so the
    /// deadline cannot hide the failure.
    last_required: u64,
}

impl<'a> Inputs<'a> {
    pub fn new(
        generator: &'a Generator,
        seed: u64,
        indices: Range<u64>,
        size_limit: SizeLimit,
        deadline: Option<Instant>,
    ) -> Self {
        let first_request = GenerateRequest {
            seed,
            input_number: 0,
            reduced_size: None,
            size_budget: size_limit.size_budget,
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
            reduced_sizes: reduced_sizes::choose(generator, first_request),
            size_limit,
            deadline,
            queue: Mutex::new(queue),
        }
    }

    /// Returns the request that makes the generator print the input at `index`.
    ///
    /// Each `input_number` is used once with each element of `reduced_sizes`. If there are 3
    /// elements, the indices 0, 1 and 2 get input number 0, and the indices 3, 4 and 5 get 1.
    pub fn request(&self, index: u64) -> GenerateRequest {
        let variant_count = self.reduced_sizes.len() as u64;
        GenerateRequest {
            input_number: index / variant_count,
            reduced_size: self.reduced_sizes[(index % variant_count) as usize],
            ..self.first_request
        }
    }

    /// Returns the next input to test, with its index. Inputs that exceed the [`SizeLimit`] are
    /// skipped. Returns `None` if no inputs are left, if the time is over, or if [`Inputs::stop`]
    /// was called.
    pub fn take(&self) -> Option<(u64, Result<Generated>)> {
        loop {
            let (index, result) = self.take_of_any_size()?;
            if let Ok(generated) = &result
                && !self.size_limit.allows(generated)
            {
                continue;
            }
            return Some((index, result));
        }
    }

    /// Makes every later call of [`Inputs::take`] return `None`, on all threads.
    pub fn stop(&self) {
        self.lock_queue().close();
    }

    fn take_of_any_size(&self) -> Option<(u64, Result<Generated>)> {
        let mut queue = self.lock_queue();
        let index = queue.untaken.next()?;
        let is_past_deadline = self.deadline.is_some_and(|end| Instant::now() > end);
        if index > queue.last_required && is_past_deadline {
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

        // The lock is released before the generator runs, so that several threads can run the
        // generator at the same time.
        drop(queue);
        Some((index, self.generator.generate(self.request(index))))
    }

    /// Adds up to [`BATCH_SIZE`] inputs to the queue, from the index `start` on. Returns an error
    /// only if the first of these inputs fails.
    fn make_batch(&self, start: u64, queue: &mut Queue) -> Result<()> {
        let end = queue.untaken.end.min(start + BATCH_SIZE);
        let requests: Vec<_> = (start..end).map(|index| self.request(index)).collect();

        for (index, result) in (start..end).zip(self.generator.generate_many(&requests)) {
            match result {
                Ok(generated) => queue.ready.push_back(generated),
                Err(error) if index == start => return Err(error),
                Err(_) => {
                    // The generator may have exceeded its limits only because it had to make many
                    // inputs in one run. So from this input on, it runs once for each input.
                    queue.makes_batches = false;
                    queue.last_required = index;
                    break;
                }
            }
        }
        Ok(())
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
