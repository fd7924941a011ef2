//! From a problem and an input to an outcome. Every command, stress and `cargo test` decide in
//! [`Judge::evaluate`].

pub mod batch;
mod comparing;
mod compile_error;
mod evidence;
mod record;
mod rehearsal;
mod showing;
mod talking;

pub use batch::Batch;
pub use record::{Consent, Recording};

use crate::language::{Crash, Toolbox};
use crate::model::{
    Case, CaseOutcome, Cause, Failure, Note, Outcome, Problem, Result, Role, Verdict,
};
use crate::process::{Limits, Transcript};
use crate::roles::{Brute, Build, Checker, Interactor, Ran, Solution, Validator, helper_limits};
use crate::workspace::{helpers, template};
use rayon::prelude::*;
use std::borrow::Cow;
use std::sync::Arc;

/// How many time limits the checked build gets, once the site's build has met one.
const ROOM_FOR_CHECKS: u64 = 10;

/// A problem's programs, as their sources were when it was made.
pub struct Judge {
    pub problem: Problem,
    pub solution: Solution,
    pub checker: Option<Checker>,
    pub brute: Option<Brute>,
    pub interactor: Option<Interactor>,
    pub validator: Option<Validator>,
    is_started: bool,
}

/// One question to a judge.
#[derive(Clone, Copy)]
pub struct Trial<'a> {
    pub subject: Subject<'a>,
    pub build: Build,
    pub limits: Limits,
}

#[derive(Clone, Copy)]
pub enum Subject<'a> {
    Case(&'a Case),
    /// `origin` names the generator.
    Generated {
        input: &'a [u8],
        origin: &'a str,
        against: Against,
    },
}

/// What the output for a generated input is held to.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Against {
    Brute,
    /// The checker gets the output as the answer too.
    Itself,
    Nothing,
}

/// An outcome, with what is needed to store a snapshot or a case.
pub struct Evaluation {
    pub outcome: Outcome,
    pub output: Vec<u8>,
    pub stderr: String,
    pub talk: Option<Transcript>,
    /// The brute force's, if it was asked.
    pub answer: Option<Vec<u8>>,
    pub snapshot: SnapshotState,
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum SnapshotState {
    /// The case was decided before its snapshot mattered, so nothing may be recorded.
    Irrelevant,
    Missing,
    /// It was made from another input or answer.
    Outdated,
    Agrees,
    Differs,
}

impl<'a> Subject<'a> {
    /// A case's is read anew each time, as it may be the largest of three large texts.
    fn input(self) -> Result<Cow<'a, [u8]>> {
        match self {
            Subject::Case(case) => case.input.read().map(Cow::Owned),
            Subject::Generated { input, .. } => Ok(Cow::Borrowed(input)),
        }
    }
}

impl Judge {
    pub fn new(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Judge> {
        // Only stress runs it, but a misnamed one is a fault everywhere.
        helpers::find(problem, Role::Generate)?;
        let solution = Solution::read(toolbox, problem)?;
        Ok(Judge {
            problem: problem.clone(),
            is_started: !template::is_untouched(problem, &solution.source.code),
            solution,
            checker: Checker::find(toolbox, problem)?,
            brute: Brute::find(toolbox, problem)?,
            interactor: Interactor::find(toolbox, problem)?,
            validator: Validator::find(toolbox, problem)?,
        })
    }

    /// Builds the helpers that every trial needs. Their faults show in each one.
    pub fn build_helpers(&self) -> Result<()> {
        let helpers = [
            self.checker.as_ref().map(|it| &it.0),
            self.interactor.as_ref().map(|it| &it.0),
            self.validator.as_ref().map(|it| &it.0),
        ];
        helpers
            .par_iter()
            .flatten()
            .map(|helper| helper.compile().map(drop))
            .collect::<Vec<_>>()
            .into_iter()
            .collect()
    }

    /// The outcome of every trial of this build, if it does not compile.
    pub fn compile_error(&self, build: Build) -> Result<Option<Outcome>> {
        Ok(self.solution.compile(build)?.err().map(|error| self.does_not_compile(error)))
    }

    pub fn trial<'a>(&self, subject: Subject<'a>, build: Build) -> Trial<'a> {
        Trial { subject, build, limits: self.problem.limits() }
    }

    pub fn case(&self, case: &Case, build: Build) -> Evaluation {
        let subject = Subject::Case(case);
        let evaluation = self.evaluate(self.trial(subject, build));
        Evaluation { outcome: self.traced(evaluation.outcome, subject), ..evaluation }
    }

    pub fn label(&self, case: &Case, outcome: Outcome) -> CaseOutcome {
        let (problem, limits) = (self.problem.name.clone(), self.problem.limits());
        CaseOutcome {
            problem,
            case: case.name.clone(),
            id: case.id.clone(),
            limits,
            is_started: self.is_started,
            outcome,
        }
    }

    pub fn evaluate(&self, trial: Trial) -> Evaluation {
        if let Some(validator) = &self.validator
            && let Err(fault) = trial.subject.input().and_then(|input| validator.validate(&input))
        {
            let invalid = Evaluation::from(Outcome::from(fault));
            return self.with_evidence(trial.subject, &invalid, invalid.outcome.clone()).into();
        }
        let first = self.once(trial);
        if trial.build != Build::Checked || !first.ran_out_of_time() {
            return first;
        }
        // Our checks can slow a loop sevenfold, so the site's build decides on time.
        let mut on_site = self.once(Trial { build: Build::Site, ..trial });
        if on_site.ran_out_of_time() {
            return first;
        }
        let limits = Limits { cpu_ms: ROOM_FOR_CHECKS * trial.limits.cpu_ms, ..trial.limits };
        let checked = self.once(Trial { limits, ..trial });
        if !checked.ran_out_of_time()
            && !matches!(checked.outcome.verdict(), Verdict::Accepted | Verdict::New)
        {
            return checked;
        }
        let checked_ms =
            checked.outcome.usage.filter(|_| !checked.ran_out_of_time()).map(|used| used.cpu_ms);
        on_site.outcome.notes.push(Note::SlowChecks { checked_ms });
        on_site
    }

    fn once(&self, trial: Trial) -> Evaluation {
        let mut evaluation = self.decide(trial).unwrap_or_else(|fault| Outcome::from(fault).into());
        if !matches!(evaluation.outcome.verdict(), Verdict::Accepted | Verdict::CompileError) {
            evaluation.outcome =
                self.with_evidence(trial.subject, &evaluation, evaluation.outcome.clone());
        }
        evaluation
    }

    fn decide(&self, Trial { subject, build, limits }: Trial) -> Result<Evaluation> {
        let program = match self.solution.compile(build)? {
            Ok(program) => program,
            Err(error) => return Ok(self.does_not_compile(error).into()),
        };
        // The brute force goes first, so that an invalid input is not blamed on the solution.
        let answer = match (subject, &self.brute) {
            (Subject::Generated { input, against: Against::Brute, .. }, Some(brute)) => {
                Some(brute.solve(input)?)
            }
            _ => None,
        };
        if let Some(interactor) = &self.interactor {
            return self.talk(interactor, program, Trial { subject, build, limits }, answer);
        }
        let Ran { run, output, failure, missing_file } =
            self.solution.run(program, build, Some(subject.input()?), limits)?;
        let without_snapshot = |outcome: Outcome| (outcome, SnapshotState::Irrelevant);
        let (outcome, snapshot) =
            match (failure.map(Cause::Failed).or(missing_file.map(Cause::NoOutputFile)), subject) {
                (Some(cause), _) => without_snapshot(Outcome::new(cause)),
                (None, Subject::Case(case)) => self.against_case(case, &output),
                (None, Subject::Generated { against: Against::Itself, .. }) => {
                    without_snapshot(self.against_itself(subject, &output))
                }
                (None, _) => {
                    without_snapshot(self.against_brute(subject, answer.as_deref(), &output))
                }
            };
        let outcome = Outcome { usage: Some(run.usage), ..outcome };
        Ok(Evaluation { outcome, output, stderr: run.stderr, talk: None, answer, snapshot })
    }

    /// Some panics, such as an overflow in `sum`, name a line of std or of the I/O block. A
    /// backtrace finds the solution's own; it is too slow to take on every run.
    pub fn traced(&self, mut outcome: Outcome, subject: Subject) -> Outcome {
        let trial =
            Trial { subject, build: Build::Traced, limits: helper_limits(&self.problem.limits()) };
        if let Cause::Failed(Failure::Crashed { crash: Crash::Panic { place, .. }, .. }) =
            &mut outcome.cause
            && !self.solution.is_own(place)
            && let Some(own) =
                self.decide(trial).ok().and_then(|traced| self.solution.own_place(&traced.stderr))
        {
            *place = own;
        }
        outcome
    }
}

impl Evaluation {
    fn ran_out_of_time(&self) -> bool {
        matches!(self.outcome.cause, Cause::Failed(Failure::Cpu { .. }))
    }
}

impl From<Outcome> for Evaluation {
    fn from(outcome: Outcome) -> Evaluation {
        Evaluation {
            outcome,
            output: Vec::new(),
            stderr: String::new(),
            talk: None,
            answer: None,
            snapshot: SnapshotState::Irrelevant,
        }
    }
}
