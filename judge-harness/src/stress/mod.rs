//! Looks for an input that the solution fails, and shrinks it.

mod attempts;
mod inputs;
mod shrink;

pub use attempts::minimize;

use crate::judge::{Answer, Judge, Subject, Trial};
use crate::model::{Note, Outcome, Verdict};
use crate::process::{Limits, Usage};
use crate::roles::generator::{GenerateRequest, Generated};
use crate::roles::{self, Build, Generator, Helper};
use crate::text;
use anyhow::{Context, Result, bail};
use inputs::Inputs;
use rayon::prelude::*;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const ROUNDS_PER_SITE_ROUND: u64 = 4;

pub struct Stress<'a> {
    pub judge: &'a Judge,
    pub generator: Generator,
    /// `None` under `--max`, whose inputs are too large for it.
    pub brute: Option<&'a Helper>,
}

#[derive(Default)]
pub struct Search {
    pub rounds: u64,
    /// Of the passing rounds.
    pub worst: Usage,
    /// The fingerprints of their inputs.
    pub inputs: HashSet<u128>,
    pub most_tokens: usize,
    /// The smallest input that the brute force was too slow for.
    pub too_large: Option<Generated>,
    /// What the last round asked for, and how that failed.
    pub failure: Option<(GenerateRequest, Tested)>,
}

/// An input, and how it went.
#[derive(Clone)]
pub struct Tested {
    pub generated: Generated,
    pub build: Build,
    /// The brute force's.
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
    /// For the brute force, whose error the outcome then is.
    is_too_large: bool,
}

/// What is kept of a round that passed.
struct PassedInput {
    round: u64,
    usage: Usage,
    fingerprint: u128,
    bytes: usize,
    tokens: usize,
}

impl PassedInput {
    fn new(round: u64, input: &[u8], outcome: &Outcome) -> PassedInput {
        let (usage, tokens) = (
            outcome.usage.unwrap_or_default(),
            text::tokens(input).count(),
        );
        PassedInput {
            round,
            usage,
            fingerprint: text::fingerprint(input),
            bytes: input.len(),
            tokens,
        }
    }
}

impl Search {
    fn with(mut self, passes: &[PassedInput]) -> Search {
        for pass in passes {
            (self.worst, self.most_tokens) = (
                self.worst.max(pass.usage),
                self.most_tokens.max(pass.tokens),
            );
            self.inputs.insert(pass.fingerprint);
        }
        self
    }
}

impl Stress<'_> {
    /// Compiles now, so that an error is not reported as some round's.
    pub fn compile_error(&self) -> Result<Option<Outcome>> {
        let (helpers, builds) = (
            [self.brute, Some(&self.generator.helper)],
            [Build::Checked, Build::Site],
        );
        let (built, ()) = rayon::join(
            || {
                helpers
                    .par_iter()
                    .flatten()
                    .try_for_each(|helper| helper.compile().map(drop))
            },
            || {
                builds
                    .par_iter()
                    .for_each(|&build| drop(self.judge.solution.compile(build)))
            },
        );
        built.and(self.judge.build_helpers())?;
        Ok(self
            .judge
            .compile_error(Build::Checked)?
            .or(self.judge.compile_error(Build::Site)?))
    }

    /// Where the brute force is too slow, the search goes on with smaller inputs.
    pub fn search(
        &self,
        seed: u64,
        rounds: u64,
        time: Option<Duration>,
        on_round: impl Fn() + Sync,
    ) -> Result<Search> {
        let deadline = time.and_then(|time| Instant::now().checked_add(time));
        let (mut search, mut passes) = (Search::default(), Vec::new());
        let (mut first, mut room, mut most_bytes) = (0, u32::MAX, usize::MAX);
        loop {
            let inputs = Inputs::new(&self.generator, seed, first..rounds, room, deadline);
            let Some((round, failure)) = self.play(&inputs, most_bytes, &mut passes, &on_round)
            else {
                break;
            };
            let tested = failure.with_context(|| format!("round {} of seed {seed}", round + 1))?;
            let (generated, excess) = (tested.generated.clone(), tested.generated.size_excess());
            // A brute force that is too slow for the smallest inputs is broken.
            let is_smallest = excess < 2
                && passes
                    .iter()
                    .all(|pass| pass.bytes >= generated.input.len());
            let may_get_smaller = !self.generator.is_rust() && passes.is_empty();
            if tested.is_too_large && excess >= 2 {
                room = excess.min(room) * 3 / 4;
            } else {
                most_bytes = generated.input.len() - 1;
            }
            let goes_on = tested.is_too_large && room > 0 && (!is_smallest || may_get_smaller);
            (search.rounds, search.failure) = (round + 1, Some((inputs.request(round), tested)));
            if !goes_on {
                return Ok(search.with(&passes));
            }
            (first, search.too_large) = (round + 1, Some(generated));
        }
        // With no pass at all, the brute force's last failure stands.
        if !passes.is_empty() {
            (search.rounds, search.failure) = (passes.len() as u64, None);
        }
        Ok(search.with(&passes))
    }

    /// Plays up to the first failure. Rounds are handed out in order and every earlier one is
    /// finished, so that is the same on any number of cores.
    fn play(
        &self,
        inputs: &Inputs,
        most_bytes: usize,
        passes: &mut Vec<PassedInput>,
        on_round: &(impl Fn() + Sync),
    ) -> Option<(u64, Result<Tested>)> {
        let workers = rayon::broadcast(|_| {
            let mut passes = Vec::new();
            while let Some((round, generated)) = inputs.take() {
                if generated
                    .as_ref()
                    .is_ok_and(|it| it.input.len() > most_bytes)
                {
                    continue;
                }
                match generated.map(|generated| self.play_round(round, generated)) {
                    Ok(it) if it.outcome.passed() => {
                        passes.push(PassedInput::new(round, &it.generated.input, &it.outcome))
                    }
                    failure => {
                        inputs.stop();
                        return (passes, Some((round, failure)));
                    }
                }
                on_round();
            }
            (passes, None)
        });
        let (passed, failures): (Vec<Vec<PassedInput>>, Vec<_>) = workers.into_iter().unzip();
        let failure = failures
            .into_iter()
            .flatten()
            .min_by_key(|(round, _)| *round);
        let end = failure.as_ref().map_or(u64::MAX, |(round, _)| *round);
        passes.extend(passed.into_iter().flatten().filter(|pass| pass.round < end));
        failure
    }

    /// Some rounds take the site's build, which has no debug assertions and may get CRLF. Under
    /// `--max` all take both, and time counts as the site's build spends it.
    fn play_round(&self, round: u64, generated: Generated) -> Tested {
        let test = |generated: Generated, build: Build| {
            self.test(generated, build, self.judge.problem.limits())
        };
        if self.generator.is_max {
            let checked = test(generated, Build::Checked);
            let has_passed = checked.outcome.passed();
            return if has_passed {
                test(checked.generated, Build::Site)
            } else {
                checked
            };
        }
        if round % ROUNDS_PER_SITE_ROUND != 1 {
            return test(generated, Build::Checked);
        }
        let blames_solution =
            |it: &Tested| !matches!(it.outcome.verdict(), Verdict::Accepted | Verdict::Fail);
        let on_site = test(generated, Build::Site);
        if !blames_solution(&on_site) {
            return on_site;
        }
        // The checked build says more, and is the one that `test` runs.
        let checked = test(on_site.generated.clone(), Build::Checked);
        if blames_solution(&checked) {
            checked
        } else {
            on_site
        }
    }

    fn test(&self, generated: Generated, build: Build, limits: Limits) -> Tested {
        let outcome = Outcome::pass();
        let mut tested = Tested {
            generated,
            build,
            answer: None,
            outcome,
            is_too_large: false,
        };
        tested.outcome = match self.ask_helpers(&mut tested) {
            Ok(()) => {
                Trial {
                    limits,
                    ..self.trial(&tested)
                }
                .evaluate()
                .outcome
            }
            Err(error) => {
                self.trial(&tested)
                    .with_evidence(Outcome::error(error).into())
                    .outcome
            }
        };
        if build == Build::Site {
            tested
                .outcome
                .notes
                .push(Note::OnSiteBuild(self.judge.problem.site));
        }
        tested
    }

    /// The helpers go first, so that an invalid input is not blamed on the solution.
    fn ask_helpers(&self, tested: &mut Tested) -> Result<()> {
        let input = &tested.generated.input;
        if let Some(validator) = &self.judge.validator
            && let Some(objection) = roles::validate(validator, input)?
        {
            bail!(
                self.generator
                    .helper
                    .error(format!("made an invalid input\n{objection}"))
            );
        }
        let Some(brute) = self.brute else {
            return Ok(());
        };
        let answer = brute.solve(input)?;
        tested.is_too_large = answer.is_err();
        let remedy = "correct it, or have the generator make smaller inputs";
        tested.answer =
            Some(answer.map_err(|failure| brute.error(format!("{failure}; {remedy}")))?);
        Ok(())
    }

    /// It takes the best evidence at hand. An interactor has its say in any case.
    pub fn trial<'a>(&'a self, tested: &'a Tested) -> Trial<'a> {
        let answer = match self.brute.zip(tested.answer.as_deref()) {
            Some((brute, text)) => Answer::Known {
                text,
                origin: &brute.source.path,
            },
            None if self.generator.is_max => Answer::Unchecked,
            None => Answer::OwnOutput,
        };
        let origin = &self.generator.helper.source.path;
        self.judge.trial(
            Subject::Input {
                text: &tested.generated.input,
                origin,
                answer,
            },
            tested.build,
        )
    }
}
