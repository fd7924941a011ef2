//! Looks for an input that the solution fails, and shrinks it.

mod attempts;
mod inputs;
mod items;
mod shrink;

pub use attempts::minimize;

use crate::judge::{Answer, Judge, Subject, Trial};
use crate::model::{Note, Outcome};
use crate::process::{Limits, Usage};
use crate::roles::generator::{GenerateRequest, Generated};
use crate::roles::{self, Build, Generator, Helper};
use anyhow::{Context, Result, bail};
use inputs::Inputs;
use rayon::prelude::*;
use std::time::Duration;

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
}

impl Stress<'_> {
    /// Compiles now, so that an error is not reported as some round's.
    pub fn compile_error(&self) -> Result<Option<Outcome>> {
        let (helpers, builds) =
            ([self.brute, Some(&self.generator.helper)], [Build::Checked, Build::Site]);
        let (built, ()) = rayon::join(
            || helpers.par_iter().flatten().try_for_each(|helper| helper.compile().map(drop)),
            || builds.par_iter().for_each(|&build| drop(self.judge.solution.compile(build))),
        );
        built.and(self.judge.build_helpers())?;
        Ok(self.judge.compile_error(Build::Checked)?.or(self.judge.compile_error(Build::Site)?))
    }

    /// Rounds are handed out in order and every earlier one is finished, so the first failure
    /// is the same on any number of cores.
    pub fn search(
        &self,
        seed: u64,
        rounds: u64,
        time: Option<Duration>,
        on_round: impl Fn() + Sync,
    ) -> Result<Search> {
        let (inputs, mut search) =
            (Inputs::new(&self.generator, seed, rounds, time), Search::default());
        let workers = rayon::broadcast(|_| {
            let mut passed = Vec::new();
            while let Some((round, generated)) = inputs.take() {
                match generated.map(|generated| self.play_round(round, generated)) {
                    Ok(tested) if tested.outcome.passed() => passed.extend(tested.outcome.usage),
                    failure => {
                        inputs.stop();
                        return (passed, Some((round, failure)));
                    }
                }
                on_round();
            }
            (passed, None)
        });
        for &usage in workers.iter().flat_map(|(passed, _)| passed) {
            (search.rounds, search.worst) = (search.rounds + 1, search.worst.max(usage));
        }
        let failures = workers.into_iter().filter_map(|(_, failure)| failure);
        if let Some((round, failure)) = failures.min_by_key(|(round, _)| *round) {
            search.rounds = round + 1;
            let tested = failure.with_context(|| format!("round {} of seed {seed}", round + 1))?;
            search.failure = Some((inputs.request(round), tested));
        }
        Ok(search)
    }

    /// Some rounds take the site's build, which has no debug assertions and may get CRLF. Under
    /// `--max` all take both, and time counts as the site's build spends it.
    fn play_round(&self, round: u64, generated: Generated) -> Tested {
        let test = |generated: Generated, build: Build| {
            self.test(generated, build, self.judge.problem.limits())
        };
        if self.generator.is_max {
            let checked = test(generated, Build::Checked);
            return if checked.outcome.passed() {
                test(checked.generated, Build::Site)
            } else {
                checked
            };
        }
        if round % ROUNDS_PER_SITE_ROUND != 1 {
            return test(generated, Build::Checked);
        }
        let on_site = test(generated, Build::Site);
        if on_site.outcome.passed() {
            return on_site;
        }
        // The checked build says more, and is the one that `test` runs.
        let checked = test(on_site.generated.clone(), Build::Checked);
        if checked.outcome.passed() { on_site } else { checked }
    }

    fn test(&self, generated: Generated, build: Build, limits: Limits) -> Tested {
        let mut tested = Tested { generated, build, answer: None, outcome: Outcome::pass() };
        tested.outcome = match self.answer(&tested.generated.input) {
            Ok(answer) => {
                tested.answer = answer;
                Trial { limits, ..self.trial(&tested) }.evaluate().outcome
            }
            Err(error) => self.trial(&tested).with_evidence(Outcome::error(error).into()).outcome,
        };
        if build == Build::Site {
            tested.outcome.notes.push(Note::OnSiteBuild(self.judge.problem.site));
        }
        tested
    }

    /// The helpers go first, so that an invalid input is not blamed on the solution.
    fn answer(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        if let Some(validator) = &self.judge.validator
            && let Some(objection) = roles::validate(validator, input)?
        {
            bail!(self.generator.helper.error(format!("made an invalid input\n{objection}")));
        }
        let Some(brute) = self.brute else { return Ok(None) };
        let remedy =
            "correct it, or have the generator keep its sizes small unless `source.is_max()`";
        brute.solve(input)?.map(Some).map_err(|failure| brute.error(format!("{failure}; {remedy}")))
    }

    /// It takes the best evidence at hand. An interactor has its say in any case.
    pub fn trial<'a>(&'a self, tested: &'a Tested) -> Trial<'a> {
        let answer = match self.brute.zip(tested.answer.as_deref()) {
            Some((brute, text)) => Answer::Known { text, origin: &brute.source.path },
            None if self.generator.is_max => Answer::Unchecked,
            None => Answer::OwnOutput,
        };
        let origin = &self.generator.helper.source.path;
        self.judge
            .trial(Subject::Input { text: &tested.generated.input, origin, answer }, tested.build)
    }
}
