//! Looks for an input that the solution fails, and shrinks it.

mod attempts;
mod items;
mod rounds;
mod shrink;

use crate::judge::{Against, Judge, Subject, Trial};
use crate::model::{Note, Outcome, Result};
use crate::process::{Limits, Usage};
use crate::roles::generator::{Generated, Order};
use crate::roles::{Build, Generator};
use rayon::prelude::*;
use rounds::Rounds;
use std::time::Duration;

const ROUNDS_PER_SITE_ROUND: u64 = 4;

pub struct Stress {
    pub judge: Judge,
    pub generator: Generator,
}

pub struct Search {
    pub rounds: u64,
    /// Of the passing rounds.
    pub worst: Usage,
    /// The last round, and what it found or its generator's fault.
    pub found: Option<(Order, Result<Attempt>)>,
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
        let brute = self.judge.brute.as_ref().filter(|_| self.against() == Against::Brute);
        let helpers = brute
            .map(|brute| &brute.0)
            .into_iter()
            .chain([&self.generator.helper])
            .collect::<Vec<_>>();
        let builds = || {
            [Build::Checked, Build::Site]
                .par_iter()
                .for_each(|&build| drop(self.judge.compile_error(build)))
        };
        let (built, ()) = rayon::join(
            || helpers.par_iter().try_for_each(|helper| helper.compile().map(drop)),
            builds,
        );
        built.and(self.judge.build_helpers())?;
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
        let rounds = Rounds::new(&self.generator, seed, rounds, time);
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
            Some((round, failure)) => {
                Search { rounds: round + 1, worst, found: Some((rounds.order(round), failure)) }
            }
            None => Search { rounds: passed, worst, found: None },
        }
    }

    /// Some rounds take the site's build, which has no debug assertions and may get CRLF. Under
    /// `--max` all take both, and time counts as the site's build spends it.
    fn round(&self, round: u64, generated: Generated) -> Attempt {
        let attempt = |generated: Generated, build: Build| {
            self.attempt(generated, build, self.judge.problem.limits())
        };
        if self.generator.is_max {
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
        Subject::Generated {
            input: &generated.input,
            origin: &self.generator.helper.source.path,
            against: self.against(),
        }
    }

    /// The best evidence at hand. An interactor has its say in any case.
    pub fn against(&self) -> Against {
        match (&self.judge.brute, &self.judge.checker) {
            _ if self.generator.is_max => Against::Nothing,
            (Some(_), _) => Against::Brute,
            (None, Some(_)) => Against::Itself,
            (None, None) => Against::Nothing,
        }
    }
}
