//! Looks for an input that the solution fails, and shrinks it.

mod generator;
mod rounds;
mod shrink;

use crate::engine::Engine;
use crate::excerpt;
use crate::judge::Judge;
use crate::problem::{BRUTE, Problem};
use crate::run::{Limits, Usage};
use crate::verdict::{Finding, Verdict};
use anyhow::{Context, Result, anyhow, bail};
use generator::{Draw, Generated, Generator};
use rounds::Rounds;
use std::sync::Arc;
use std::time::{Duration, Instant};

/// Shrinking is bounded in attempts, so that a seed gives the same result on any machine. The
/// clock is a last resort, for programs that are slow on every attempt.
const SHRINK_ATTEMPTS: usize = 1200;
const ATTEMPTS_PER_TIMEOUT: usize = 30;
const SHRINK_TIME: Duration = Duration::from_secs(30);
/// The time limit while shrinking, where that is enough to tell a hang from a run.
const SHRINK_LIMIT_MS: u64 = 100;

pub struct Stress {
    pub judge: Judge,
    generator: Generator,
    /// Present under `--max`, where time counts as the site's build spends it.
    on_site: Option<Judge>,
}

pub struct Search {
    pub rounds: u64,
    /// Of the passing rounds.
    pub worst: Usage,
    pub counterexample: Option<Counterexample>,
}

#[derive(Clone)]
pub struct Counterexample {
    generated: Generated,
    pub usage: Usage,
    /// Whether it takes the site's build to fail.
    pub only_on_site: bool,
    /// The brute force's; `--max` has none.
    pub answer: Option<Vec<u8>>,
    pub finding: Finding,
}

impl Counterexample {
    pub fn input(&self) -> &[u8] {
        &self.generated.input
    }
}

enum Trial {
    Passed(Usage),
    Failed(Counterexample),
}

impl Stress {
    /// `largest` is `--max`.
    pub fn new(engine: &Arc<Engine>, problem: &Problem, largest: bool) -> Result<Stress> {
        let (judge, generator) =
            rayon::join(|| Judge::new(engine, problem), || Generator::new(engine, problem));
        let (judge, generator) = (judge?, generator?);
        let on_site = largest.then(|| judge.as_on_site(&engine.rustc)).transpose()?;
        if !largest {
            // Now, so that an error in one is not reported as some round's.
            for helper in judge.brute.iter().chain(&judge.checker) {
                helper.compile()?;
            }
        }
        Ok(Stress { judge, generator, on_site })
    }

    pub fn compile_error(&self) -> Option<Finding> {
        self.judge.compile_error().or_else(|| self.on_site.as_ref()?.compile_error())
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
        let largest = self.on_site.is_some();
        let rounds = Rounds::new(&self.generator, seed, largest, rounds, time);
        let workers = rayon::broadcast(|_| {
            let (mut passed, mut worst) = (0, Usage::default());
            while let Some((round, generated)) = rounds.take() {
                let failure = match generated
                    .and_then(|generated| self.trial(generated, self.judge.problem.limits))
                {
                    Ok(Trial::Passed(usage)) => {
                        (passed, worst) = (passed + 1, worst.max(usage));
                        on_round();
                        continue;
                    }
                    Ok(Trial::Failed(counterexample)) => Ok(counterexample),
                    Err(error) => Err(error.context(format!("round {} of seed {seed}", round + 1))),
                };
                rounds.stop();
                return (passed, worst, Some((round, failure)));
            }
            (passed, worst, None)
        });
        let passed = workers.iter().map(|(passed, ..)| passed).sum();
        let worst = workers.iter().fold(Usage::default(), |all, (_, worst, _)| all.max(*worst));
        let failures = workers.into_iter().filter_map(|(.., failure)| failure);
        Ok(match failures.min_by_key(|(round, _)| *round) {
            Some((round, failure)) => {
                Search { rounds: round + 1, worst, counterexample: Some(failure?) }
            }
            None => Search { rounds: passed, worst, counterexample: None },
        })
    }

    /// An error is a helper's fault.
    fn trial(&self, generated: Generated, limits: Limits) -> Result<Trial> {
        let input = &generated.input;
        let with_input = |error: anyhow::Error| {
            anyhow!("{error:#}\n  input\n{}", excerpt::head(input, 6).join("\n"))
        };
        // The brute force goes first, so that an invalid input is not blamed on the solution.
        let answer =
            self.on_site.is_none().then(|| self.answer(input)).transpose().map_err(with_input)?;
        let run = self.judge.run(input, limits)?;
        let mut usage = run.usage;
        let mut failure = Finding::of_run(&run, &limits);
        if let (None, Some(answer)) = (&failure, &answer) {
            let finding =
                self.judge.against(&self.judge.problem.path(BRUTE), answer, input, &run.stdout);
            failure = Some(finding.map_err(with_input)?).filter(|finding| !finding.passed());
        }
        let only_on_site = failure.is_none();
        if let (None, Some(on_site)) = (&failure, &self.on_site) {
            let run = on_site.run(input, limits)?;
            usage = run.usage;
            failure = Finding::of_run(&run, &limits).map(|mut finding| {
                finding.message +=
                    &format!(", built as {} builds it", self.judge.problem.site.name);
                finding
            });
        }
        Ok(match failure {
            Some(finding) => {
                Trial::Failed(Counterexample { generated, usage, only_on_site, answer, finding })
            }
            None => Trial::Passed(usage),
        })
    }

    fn answer(&self, input: &[u8]) -> Result<Vec<u8>> {
        match self.judge.brute.as_ref().context("there is no brute force")?.solve(input)? {
            Ok(answer) => Ok(answer),
            Err(failure) => bail!(
                "the brute force {} {}; correct it, or have the generator keep its sizes small unless `source.is_max()`",
                self.judge.problem.path(BRUTE),
                failure.message
            ),
        }
    }

    /// A simpler input with the same verdict, or the same one.
    pub fn shrink(&self, found: Counterexample, on_attempt: &dyn Fn()) -> Counterexample {
        let full = self.judge.problem.limits;
        let timed_out = found.finding.verdict == Verdict::TimeLimit;
        let needed_ms = if timed_out { 0 } else { 4 * found.usage.cpu_ms };
        let cpu_ms = needed_ms.max(SHRINK_LIMIT_MS).min(full.cpu_ms);
        let mut attempts = Attempts {
            stress: self,
            on_attempt,
            limits: Limits { cpu_ms, idle_ms: cpu_ms, ..full },
            best: found.clone(),
            left: SHRINK_ATTEMPTS,
            start: Instant::now(),
        };
        shrink::shrink(found.generated.draws.clone(), &mut attempts);
        if !timed_out {
            return attempts.best;
        }
        // The short limit may have caught an input that is only slowish.
        match self.trial(attempts.best.generated, full) {
            Ok(Trial::Failed(confirmed)) => confirmed,
            _ => found,
        }
    }
}

struct Attempts<'a> {
    stress: &'a Stress,
    on_attempt: &'a dyn Fn(),
    limits: Limits,
    best: Counterexample,
    left: usize,
    start: Instant,
}

impl shrink::Oracle for Attempts<'_> {
    fn attempt(&mut self, values: &[i64], simpler: &dyn Fn(&[Draw]) -> bool) -> Option<Vec<Draw>> {
        self.left -= 1;
        (self.on_attempt)();
        // A helper that fails on a proposal rules it out; the failure in hand still stands.
        let generated = self
            .stress
            .generator
            .replay(values)
            .ok()
            .filter(|generated| simpler(&generated.draws))?;
        if generated.input == self.best.generated.input {
            self.best.generated = generated;
            return Some(self.best.generated.draws.clone());
        }
        let Ok(Trial::Failed(failed)) = self.stress.trial(generated, self.limits) else {
            return None;
        };
        if matches!(
            failed.finding.verdict,
            Verdict::TimeLimit | Verdict::MemoryLimit | Verdict::OutputLimit
        ) {
            self.left = self.left.saturating_sub(ATTEMPTS_PER_TIMEOUT);
        }
        (failed.finding.verdict == self.best.finding.verdict).then(|| {
            self.best = failed;
            self.best.generated.draws.clone()
        })
    }

    fn is_exhausted(&self) -> bool {
        self.left == 0 || self.start.elapsed() > SHRINK_TIME
    }
}
