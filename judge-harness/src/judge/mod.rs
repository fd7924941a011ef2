//! From a problem and an input to an outcome. Every command, stress and `cargo test` decide in
//! [`Trial::evaluate`].

pub mod batch;
pub mod compare;
mod evidence;
pub mod locate;
pub mod record;
pub mod rehearsal;

pub use batch::{Batch, JudgedCase};
pub use compare::Answer;

use crate::cases::Case;
use crate::language::{Crash, Language, Lazy, Toolbox, crash};
use crate::model::{Cause, Evaluation, Failure, Note, Outcome, Problem, Role, Verdict};
use crate::process::{Limits, OnLine};
use crate::roles::{self, Build, Helper, Solution, helper_limits};
use crate::workspace::helpers::Helpers;
use crate::workspace::template;
use anyhow::{Result, anyhow};
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::Arc;

/// How many time limits the checked build gets, once the site's build has met one.
const ROOM_FOR_CHECKS: u64 = 10;
/// How often the site's build must pass where the checked one never ends, which a hang may mimic.
const CONFIRMING_RUNS: usize = 5;
/// No limit, and still safe to add to.
const ENDLESS: u64 = u64::MAX >> 16;

/// A problem's programs, as their sources were when it was made.
pub struct Judge {
    pub problem: Problem,
    pub solution: Solution,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    pub validator: Option<Helper>,
    /// False while the solution is still its template.
    pub is_started: bool,
    brute: Lazy<Option<Helper>>,
    toolbox: Arc<Toolbox>,
}

/// One question to a judge.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub judge: &'a Judge,
    pub subject: Subject<'a>,
    pub build: Build,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Case(&'a Case),
    /// `origin` tells where the text is from.
    Input {
        text: &'a [u8],
        origin: &'a str,
        answer: Answer<'a>,
    },
}

impl<'a> Subject<'a> {
    /// A case's is read anew each time, as it may be the largest of three large texts.
    fn input(self) -> Result<Cow<'a, [u8]>> {
        match self {
            Subject::Case(case) => case.input.read().map(Cow::Owned),
            Subject::Input { text, .. } => Ok(Cow::Borrowed(text)),
        }
    }
}

/// The problem's helper for a role, if it has one.
pub fn find_helper(
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    role: Role,
) -> Result<Option<Helper>> {
    let file = Helpers::of(problem).find(role)?;
    file.map(|file| Helper::read(toolbox, problem, role, &file))
        .transpose()
}

impl Judge {
    pub fn new(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Judge> {
        let (solution, helpers) = (Solution::read(toolbox, problem)?, Helpers::of(problem));
        let find = |role: Role| {
            helpers
                .find(role)?
                .map(|file| Helper::read(toolbox, problem, role, &file))
                .transpose()
        };
        Ok(Judge {
            problem: problem.clone(),
            is_started: !template::is_untouched(problem, &solution.source.code),
            solution,
            checker: find(Role::Check)?,
            interactor: find(Role::Interact)?,
            validator: find(Role::Validate)?,
            brute: Lazy::default(),
            toolbox: Arc::clone(toolbox),
        })
    }

    /// Takes this brute force in place of the problem's own.
    pub fn with_brute(self, brute: Helper) -> Judge {
        let _ = self.brute.get(|| Ok(Some(brute)));
        self
    }

    /// Few commands need it, so it is looked for only now.
    pub fn brute(&self) -> Result<Option<&Helper>> {
        Ok(self
            .brute
            .get(|| find_helper(&self.toolbox, &self.problem, Role::Brute))?
            .as_ref())
    }

    /// Builds the helpers that every trial needs. Their errors show in each one too.
    pub fn build_helpers(&self) -> Result<()> {
        let helpers = [&self.checker, &self.interactor, &self.validator];
        let built = helpers
            .par_iter()
            .flat_map(|it| it.as_ref())
            .map(Helper::compile);
        // The first in order, and not the first to fail.
        built
            .collect::<Vec<_>>()
            .into_iter()
            .try_for_each(|program| program.map(drop))
    }

    /// The outcome of every trial of this build, if it does not compile.
    pub fn compile_error(&self, build: Build) -> Result<Option<Outcome>> {
        let errors = self.solution.compile(build)?.as_ref().err();
        Ok(errors.map(|errors| evidence::compile_error(self, errors)))
    }

    pub fn trial<'a>(&'a self, subject: Subject<'a>, build: Build) -> Trial<'a> {
        Trial {
            judge: self,
            subject,
            build,
            limits: self.problem.limits(),
        }
    }

    /// Validates a case, and judges it.
    pub fn case(&self, case: &Case, build: Build) -> Evaluation {
        let trial = self.trial(Subject::Case(case), build);
        let validate = |validator| {
            roles::validate(validator, &case.input.read()?)?.map_or(Ok(()), |why| Err(anyhow!(why)))
        };
        if let Err(error) = self.validator.iter().try_for_each(validate) {
            return trial.with_evidence(Outcome::error(error).into());
        }
        let mut evaluation = trial.evaluate();
        trial.trace(&mut evaluation.outcome);
        if evaluation.outcome.cause == Cause::NoAnswer && case.is_from_stress() {
            record::judge_by_helpers(self, case, &mut evaluation);
        }
        evaluation
    }

    /// A run for the user to watch, with nothing compared. Without a subject, the solution reads
    /// `judge`'s own stdin. The output is that of the problem's output file.
    pub fn show(
        &self,
        subject: Option<Subject>,
        has_limits: bool,
        on_line: OnLine,
    ) -> Result<Evaluation> {
        // The user may type slowly, and debug prints take time.
        let mut limits = self.problem.limits();
        (limits.cpu_ms, limits.idle_ms) = (ROOM_FOR_CHECKS * limits.cpu_ms, ENDLESS);
        if !has_limits {
            (limits.cpu_ms, limits.memory_kib, limits.output_bytes) = (ENDLESS, ENDLESS, ENDLESS);
            limits.stack_kib = helper_limits(&self.problem.limits()).stack_kib;
        }
        match (&self.interactor, subject) {
            (Some(interactor), Some(subject)) => {
                let trial = Trial {
                    judge: self,
                    subject,
                    build: Build::Local,
                    limits,
                };
                let evaluation = compare::by_interactor(trial, interactor, Some(on_line))?;
                Ok(Evaluation {
                    output: Vec::new(),
                    ..evaluation
                })
            }
            _ => self.solution.run(
                Build::Local,
                subject.map(Subject::input).transpose()?,
                limits,
            ),
        }
    }
}

impl Trial<'_> {
    /// A failure that was seen stands, unless it is only the slowness of our overflow checks.
    pub fn evaluate(self) -> Evaluation {
        let mut first = self.run_once();
        let has_checks =
            self.build == Build::Checked && self.judge.solution.source.language == Language::Rust;
        if !has_checks || !first.outcome.ran_out_of_time() {
            return first;
        }
        // They can slow a loop sevenfold, so the site's build decides on time.
        let has_failed =
            |run: &Evaluation| !matches!(run.outcome.verdict(), Verdict::Accepted | Verdict::New);
        let on_site = || {
            Trial {
                build: Build::Site,
                ..self
            }
            .run_once()
        };
        let mut passing = on_site();
        if has_failed(&passing) {
            return if passing.outcome.ran_out_of_time() {
                first
            } else {
                passing
            };
        }
        let limits = Limits {
            cpu_ms: ROOM_FOR_CHECKS * self.limits.cpu_ms,
            ..self.limits
        };
        let checked = Trial { limits, ..self }.run_once();
        let usage = checked
            .outcome
            .usage
            .filter(|_| !checked.outcome.ran_out_of_time());
        let checked_ms = usage.map(|used| used.cpu_ms);
        let checks_are_the_cause = match checked_ms {
            Some(_) if has_failed(&checked) => return checked,
            Some(ms) => 2 * ms >= self.limits.cpu_ms,
            None => (0..CONFIRMING_RUNS).all(|_| !has_failed(&on_site())),
        };
        if !checks_are_the_cause {
            first.outcome.notes.push(Note::RunsDiffer);
            return first;
        }
        passing.outcome.notes.push(Note::SlowChecks { checked_ms });
        passing
    }

    fn run_once(self) -> Evaluation {
        let evaluation = self
            .run_and_compare()
            .unwrap_or_else(|error| Outcome::error(error).into());
        match evaluation.outcome.verdict() {
            Verdict::Accepted | Verdict::CompileError => evaluation,
            _ => self.with_evidence(evaluation),
        }
    }

    fn run_and_compare(self) -> Result<Evaluation> {
        if let Some(error) = self.judge.compile_error(self.build)? {
            return Ok(error.into());
        }
        if let Some(interactor) = &self.judge.interactor {
            return compare::by_interactor(self, interactor, None);
        }
        let mut evaluation =
            self.judge
                .solution
                .run(self.build, Some(self.subject.input()?), self.limits)?;
        if evaluation.outcome.passed() {
            let compared = match self.subject {
                Subject::Case(case) => compare::with_case(self, case, &mut evaluation),
                Subject::Input { answer, .. } => {
                    compare::with_answer(self, answer, &evaluation.output)
                }
            };
            evaluation.conclude(compared.unwrap_or_else(Outcome::error));
        }
        Ok(evaluation)
    }

    pub fn with_evidence(self, mut evaluation: Evaluation) -> Evaluation {
        evidence::add(self, &mut evaluation);
        evaluation
    }

    /// Some panics, such as an overflow in `sum`, name a line of std or of the I/O block. A
    /// backtrace finds the solution's own; it is too slow to take on every run.
    pub fn trace(self, outcome: &mut Outcome) {
        let solution = &self.judge.solution;
        if let Cause::Failed(Failure::Crashed {
            crash: Crash::Panic { location, .. },
            ..
        }) = &mut outcome.cause
            && !solution.is_own(location)
            && let limits = helper_limits(&self.limits)
            && let Ok(traced) = (Trial {
                build: Build::Traced,
                limits,
                ..self
            })
            .run_and_compare()
            && let Some(own) =
                crash::frames(&traced.stderr, &solution.source.path).find(|it| solution.is_own(it))
        {
            *location = own;
        }
    }
}
