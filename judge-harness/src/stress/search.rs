//! Tests the solution on generated inputs, on all CPU cores, until it fails on one.
//!
//! An input is skipped if the brute force runs out of time or memory on it, because the expected
//! answer is then unknown. The search continues from the next input with a stricter [`SizeLimit`].

use super::inputs::Inputs;
use super::size_limit::{self, SizeLimit};
use super::{Search, Stress, Tested};
use crate::process::Usage;
use crate::roles::generator::{GenerateRequest, Generated};
use crate::text;
use anyhow::{Context, Result};
use std::time::{Duration, Instant};

impl Stress<'_> {
    /// Tests the solution on generated inputs until it fails, until `most_inputs` inputs have been
    /// tried, or until `time` is over. `on_pass` is called after each input on which the solution
    /// is accepted.
    pub fn search(
        &self,
        seed: u64,
        most_inputs: u64,
        time: Option<Duration>,
        on_pass: impl Fn() + Sync,
    ) -> Result<Search> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let mut passed = Vec::new();
        let mut untested = 0..most_inputs;
        let mut size_limit = SizeLimit::UNLIMITED;
        let mut last_too_large = None;

        // The loop repeats only after an input that was too large for the brute force.
        let final_failure = loop {
            let inputs = Inputs::new(&self.generator, seed, untested, size_limit, deadline);
            let results = self.test_until_failure(&inputs, &on_pass);
            passed.extend(results.passed);
            let Some(FailedInput { index, result }) = results.failed else {
                break None;
            };

            let number = index + 1;
            let failure = NumberedFailure {
                number,
                request: inputs.request(index),
                tested: result.with_context(|| format!("input {number} of seed {seed}"))?,
            };
            let Some(stricter_limit) =
                self.limit_to_continue_with(&failure.tested, size_limit, &passed)
            else {
                break Some(failure);
            };

            last_too_large = Some(failure);
            size_limit = stricter_limit;
            untested = index + 1..most_inputs;
        };

        Ok(Search::summarize(&passed, final_failure, last_too_large))
    }

    /// If the input failed only because it was too large for the brute force, returns a stricter
    /// limit for the rest of the search. `None` ends the search.
    fn limit_to_continue_with(
        &self,
        failure: &Tested,
        size_limit: SizeLimit,
        passed: &[PassedInput],
    ) -> Option<SizeLimit> {
        if !failure.is_too_large {
            return None;
        }
        // If the generator has no smaller inputs, a stricter limit cannot help. The search ends,
        // and reports that the brute force is too slow.
        if !self.may_have_smaller_inputs(&failure.generated, passed) {
            return None;
        }
        size_limit.below(&failure.generated)
    }

    fn may_have_smaller_inputs(&self, too_large: &Generated, passed: &[PassedInput]) -> bool {
        let bytes = too_large.input.len();
        let shorter_input_passed = passed.iter().any(|input| input.bytes < bytes);
        // A Rust generator makes its smallest inputs first. A generator in another language may
        // make a large input first by chance, so nothing is known until one of its inputs has
        // passed.
        let sizes_are_unknown = !self.generator.is_rust() && passed.is_empty();

        size_limit::has_size_to_lower(too_large) || shorter_input_passed || sizes_are_unknown
    }

    /// Tests inputs on all CPU cores, and stops at the first input that does not pass.
    ///
    /// The result does not depend on the number of cores. The threads take the inputs in order, and
    /// each thread finishes its current input before it stops. So every input before the earliest
    /// failure is tested. The results of inputs after that failure are ignored.
    fn test_until_failure(&self, inputs: &Inputs, on_pass: &(impl Fn() + Sync)) -> TestResults {
        let mut passed = Vec::new();
        let mut failures = Vec::new();
        for thread_results in rayon::broadcast(|_| self.test_on_one_thread(inputs, on_pass)) {
            passed.extend(thread_results.passed);
            failures.extend(thread_results.failed);
        }

        let failed = failures.into_iter().min_by_key(|failure| failure.index);
        if let Some(earliest) = &failed {
            passed.retain(|input| input.index < earliest.index);
        }
        TestResults { passed, failed }
    }

    fn test_on_one_thread(&self, inputs: &Inputs, on_pass: &impl Fn()) -> TestResults {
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
                return TestResults { passed, failed };
            }
        }
        TestResults {
            passed,
            failed: None,
        }
    }
}

impl Search {
    /// `final_failure` is `None` if the search ran out of inputs or time.
    fn summarize(
        passed: &[PassedInput],
        final_failure: Option<NumberedFailure>,
        last_too_large: Option<NumberedFailure>,
    ) -> Search {
        let mut search = Search::default();
        for input in passed {
            search.worst = search.worst.max(input.usage);
            search.most_tokens = search.most_tokens.max(input.tokens);
            search.inputs.insert(input.fingerprint);
        }
        if let Some(skipped) = &last_too_large {
            search.too_large = Some(skipped.tested.generated.clone());
        }

        // If every input was too large for the brute force, the solution was never tested. That
        // must not look like a success, so the brute force's last error becomes the failure.
        let failure = if passed.is_empty() {
            final_failure.or(last_too_large)
        } else {
            final_failure
        };

        match failure {
            // The user is told which input failed, as in "input 4 of seed 1".
            Some(failure) => {
                search.rounds = failure.number;
                search.failure = Some((failure.request, failure.tested));
            }
            // The user is told how many inputs passed. Skipped inputs are not counted.
            None => search.rounds = passed.len() as u64,
        }
        search
    }
}

struct TestResults {
    passed: Vec<PassedInput>,
    failed: Option<FailedInput>,
}

struct FailedInput {
    index: u64,
    /// An error means that the generator failed to make the input.
    result: Result<Tested>,
}

struct NumberedFailure {
    /// The position of the input in the search, counted from 1. Skipped inputs are counted too.
    number: u64,
    request: GenerateRequest,
    tested: Tested,
}

/// The text of a passed input is not stored, because all the texts would use too much memory.
struct PassedInput {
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
