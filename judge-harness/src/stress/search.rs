//! Tests generated inputs on all cores, until one fails.
//!
//! A search is a series of sweeps. A sweep tests inputs in order under one [`Ceiling`], and stops
//! at the first input that does not pass. Usually that ends the search. But if the brute force was
//! only too slow for the input, another sweep starts at the next input, under a lower ceiling.

use super::ceiling::{self, Ceiling};
use super::inputs::Inputs;
use super::{Search, Stress, Tested};
use crate::process::Usage;
use crate::roles::generator::Generated;
use crate::text;
use anyhow::{Context, Result};
use std::time::{Duration, Instant};

impl Stress<'_> {
    /// Tests up to `most_inputs` inputs, for no longer than `time`. `on_pass` is called after each
    /// input that passes.
    pub fn search(
        &self,
        seed: u64,
        most_inputs: u64,
        time: Option<Duration>,
        on_pass: impl Fn() + Sync,
    ) -> Result<Search> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let mut search = Search::default();
        let mut passed = Vec::new();
        let mut untested = 0..most_inputs;
        let mut ceiling = Ceiling::UNLIMITED;

        loop {
            let inputs = Inputs::new(&self.generator, seed, untested, ceiling, deadline);
            let sweep = self.sweep(&inputs, &on_pass);
            passed.extend(sweep.passed);

            let Some(FailedInput { index, result }) = sweep.failed else {
                // The inputs or the time ran out. A brute force that was too slow earlier is
                // forgiven, unless no input passed at all.
                if !passed.is_empty() {
                    search.rounds = passed.len() as u64;
                    search.failure = None;
                }
                break;
            };

            search.rounds = index + 1;
            let tested = result.with_context(|| format!("round {} of seed {seed}", index + 1))?;
            let generated = tested.generated.clone();
            let next_ceiling = self.ceiling_after(&tested, ceiling, &passed);
            search.failure = Some((inputs.request(index), tested));

            let Some(lower_ceiling) = next_ceiling else {
                break;
            };
            search.too_large = Some(generated);
            ceiling = lower_ceiling;
            untested = index + 1..most_inputs;
        }

        for input in &passed {
            search.add_to_totals(input);
        }
        Ok(search)
    }

    /// The ceiling for the sweep that follows a failure, or `None` if the failure ends the search.
    fn ceiling_after(
        &self,
        failure: &Tested,
        ceiling: Ceiling,
        passed: &[PassedInput],
    ) -> Option<Ceiling> {
        if !failure.is_too_large {
            return None;
        }
        // A brute force that is too slow even for the smallest inputs is broken.
        if !self.may_have_smaller_inputs(&failure.generated, passed) {
            return None;
        }
        ceiling.below(&failure.generated)
    }

    /// Whether there is reason to think that the generator makes inputs smaller than `too_large`.
    fn may_have_smaller_inputs(&self, too_large: &Generated, passed: &[PassedInput]) -> bool {
        let bytes = too_large.input.len();
        let shorter_input_passed = passed.iter().any(|input| input.bytes < bytes);
        // Only a Rust generator starts with its smallest inputs. Another may start with any size.
        let sizes_are_unknown = !self.generator.is_rust() && passed.is_empty();

        ceiling::has_size_to_lower(too_large) || shorter_input_passed || sizes_are_unknown
    }

    /// Tests inputs on all cores, up to the first that does not pass.
    ///
    /// The result is the same on any number of cores. Inputs are handed out in order, and each
    /// worker finishes the input that it has, so every input before a failure is tested. Whatever
    /// was tested after the earliest failure is ignored.
    fn sweep(&self, inputs: &Inputs, on_pass: &(impl Fn() + Sync)) -> Sweep {
        let mut passed = Vec::new();
        let mut failures = Vec::new();
        for share in rayon::broadcast(|_| self.sweep_on_one_core(inputs, on_pass)) {
            passed.extend(share.passed);
            failures.extend(share.failed);
        }

        let failed = failures.into_iter().min_by_key(|failure| failure.index);
        if let Some(earliest) = &failed {
            passed.retain(|input| input.index < earliest.index);
        }
        Sweep { passed, failed }
    }

    /// Does one worker's share of a sweep. A failure stops the other workers too.
    fn sweep_on_one_core(&self, inputs: &Inputs, on_pass: &impl Fn()) -> Sweep {
        let mut passed = Vec::new();
        while let Some((index, generated)) = inputs.take() {
            let result = generated.map(|generated| self.test_in_search(index, generated));
            if let Ok(tested) = &result
                && tested.outcome.passed()
            {
                passed.push(PassedInput::new(index, tested));
                on_pass();
            } else {
                inputs.stop();
                let failed = Some(FailedInput { index, result });
                return Sweep { passed, failed };
            }
        }
        Sweep {
            passed,
            failed: None,
        }
    }
}

impl Search {
    fn add_to_totals(&mut self, input: &PassedInput) {
        self.worst = self.worst.max(input.usage);
        self.most_tokens = self.most_tokens.max(input.tokens);
        self.inputs.insert(input.fingerprint);
    }
}

/// The result of a sweep, or of one worker's share of a sweep.
struct Sweep {
    passed: Vec<PassedInput>,
    /// The input that ended the sweep, or `None` if the inputs or the time ran out.
    failed: Option<FailedInput>,
}

struct FailedInput {
    /// The position of the input in the search, counted from 0.
    index: u64,
    /// How the input failed, or the generator's error if the input could not be made.
    result: Result<Tested>,
}

/// The figures that are kept about an input that passed. Its text would take too much memory.
struct PassedInput {
    /// The position of the input in the search, counted from 0.
    index: u64,
    usage: Usage,
    fingerprint: u128,
    bytes: usize,
    tokens: usize,
}

impl PassedInput {
    fn new(index: u64, tested: &Tested) -> PassedInput {
        let input = &tested.generated.input;
        PassedInput {
            index,
            usage: tested.outcome.usage.unwrap_or_default(),
            fingerprint: text::fingerprint(input),
            bytes: input.len(),
            tokens: text::tokens(input).count(),
        }
    }
}
