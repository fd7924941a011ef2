//! Looks for an input that the solution fails, and shrinks it.

mod attempts;
mod rounds;
mod shrink;

use crate::judge::{Against, Judge, Subject, Trial};
use crate::model::{Note, Outcome, Result};
use crate::process::{Limits, Usage};
use crate::roles::generator::Generated;
use crate::roles::{Build, Generator};
use rounds::Rounds;
use std::time::Duration;

const ROUNDS_PER_SITE_ROUND: u64 = 4;

pub struct Stress {
    pub judge: Judge,
    pub generator: Generator,
    /// `--max`.
    pub largest: bool,
}

pub struct Search {
    pub rounds: u64,
    /// Of the passing rounds.
    pub worst: Usage,
    /// What the last round found, or its generator's fault.
    pub found: Option<Result<Attempt>>,
}

/// An input, and how it went.
#[derive(Clone)]
pub struct Attempt {
    pub generated: Generated,
    pub build: Build,
    pub answer: Option<Vec<u8>>,
    pub outcome: Outcome,
}

impl Stress {
    /// Compiles now, so that an error is not reported as some round's.
    pub fn compile_error(&self) -> Result<Option<Outcome>> {
        if !self.largest {
            let helpers = self.judge.brute.iter().map(|brute| &brute.0);
            for helper in helpers.chain(self.judge.checker.iter().map(|checker| &checker.0)) {
                helper.compile()?;
            }
        }
        match self.judge.compile_error(Build::Checked)? {
            None => self.judge.compile_error(Build::Site),
            error => Ok(error),
        }
    }

    /// Rounds are handed out in order and every earlier one is finished, so the first failure
    /// is the same on any number of cores.
    pub fn search(
        &self,
        seed: u64,
        rounds: u64,
        time: Option<Duration>,
        on_round: impl Fn() + Sync,
    ) -> Search {
        let rounds = Rounds::new(&self.generator, seed, self.largest, rounds, time);
        let workers = rayon::broadcast(|_| {
            let (mut passed, mut worst) = (0, Usage::default());
            while let Some((round, generated)) = rounds.take() {
                match generated.map(|generated| self.round(round, generated)) {
                    Ok(Attempt { outcome, .. }) if outcome.passed() => {
                        (passed, worst) =
                            (passed + 1, worst.max(outcome.usage.unwrap_or_default()));
                        on_round();
                    }
                    failure => {
                        rounds.stop();
                        return (passed, worst, Some((round, failure)));
                    }
                }
            }
            (passed, worst, None)
        });
        let passed = workers.iter().map(|(passed, ..)| passed).sum();
        let worst = workers.iter().fold(Usage::default(), |all, (_, worst, _)| all.max(*worst));
        let failures = workers.into_iter().filter_map(|(.., failure)| failure);
        match failures.min_by_key(|(round, _)| *round) {
            Some((round, failure)) => Search { rounds: round + 1, worst, found: Some(failure) },
            None => Search { rounds: passed, worst, found: None },
        }
    }

    /// Some rounds take the site's build, which has no debug assertions and may get CRLF. Under
    /// `--max` all take both, and time counts as the site's build spends it.
    fn round(&self, round: u64, generated: Generated) -> Attempt {
        let attempt = |generated: Generated, build: Build| {
            self.attempt(generated, build, self.judge.problem.limits())
        };
        if self.largest {
            let checked = attempt(generated, Build::Checked);
            return if checked.outcome.passed() {
                attempt(checked.generated, Build::Site)
            } else {
                checked
            };
        }
        if round % ROUNDS_PER_SITE_ROUND != 1 {
            return attempt(generated, Build::Checked);
        }
        let on_site = attempt(generated, Build::Site);
        if on_site.outcome.passed() {
            return on_site;
        }
        // The checked build says more, and is the one that `test` runs.
        let checked = attempt(on_site.generated.clone(), Build::Checked);
        if checked.outcome.passed() { on_site } else { checked }
    }

    fn attempt(&self, generated: Generated, build: Build, limits: Limits) -> Attempt {
        let evaluation =
            self.judge.evaluate(Trial { subject: self.subject(&generated), build, limits });
        let mut outcome = evaluation.outcome;
        outcome
            .notes
            .extend((build == Build::Site).then_some(Note::OnSiteBuild(self.judge.problem.site)));
        Attempt { generated, build, answer: evaluation.answer, outcome }
    }

    pub fn subject<'a>(&'a self, generated: &'a Generated) -> Subject<'a> {
        let against = if self.largest { Against::Nothing } else { Against::Brute };
        Subject::Generated {
            input: &generated.input,
            origin: &self.generator.0.source.path,
            against,
        }
    }
}
