//! A problem and a case to a verdict. Every command and `cargo test` decide here.

use crate::case::{Case, CaseFile};
use crate::compile::{Build, Compiled, Program, Rustc, Source};
use crate::engine::Engine;
use crate::helper::{self, Helper};
use crate::problem::{BRUTE, CHECKER, Problem, SOLUTION};
use crate::run::{Job, Limits, Run};
use crate::verdict::{Exhibit, Finding, Outcome, Verdict};
use crate::{excerpt, hint, snapshot};
use anyhow::{Context, Result, bail};
use std::sync::{Arc, OnceLock};

/// One build of a problem's solution, ready to be judged.
pub struct Judge {
    pub problem: Problem,
    pub source: Source,
    pub checker: Option<Helper>,
    pub brute: Option<Helper>,
    engine: Arc<Engine>,
    build: Build,
    solution: Compiled,
    traced: OnceLock<Option<Program>>,
}

/// An outcome, with what is needed to record a snapshot.
pub struct Judged {
    pub outcome: Outcome,
    pub standing: Standing,
    pub output: Vec<u8>,
}

/// How an output stands with the case's snapshot.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Standing {
    /// The case failed before its snapshot mattered, so nothing may be recorded.
    Unfit,
    Missing,
    Agrees,
    Differs,
}

/// What the brute force says of an output that no `.out` vouches for.
pub enum Opinion {
    /// There is no brute force, or the case has a `.out`.
    NotAsked,
    Confirmed,
    TooSlow,
    Objection(Finding),
}

impl Judge {
    /// With the overflow-checked build of the source as it is now.
    pub fn new(engine: &Arc<Engine>, problem: &Problem) -> Result<Judge> {
        Judge::built(engine, problem, problem.source(SOLUTION)?, &engine.rustc, Build::Checked)
    }

    /// The same source, built and fed as the site will.
    pub fn as_on_site(&self, rustc: &Rustc) -> Result<Judge> {
        Judge::built(&self.engine, &self.problem, self.source.clone(), rustc, Build::Site)
    }

    fn built(
        engine: &Arc<Engine>,
        problem: &Problem,
        source: Source,
        rustc: &Rustc,
        build: Build,
    ) -> Result<Judge> {
        let optional = |file: &str| problem.has(file).then(|| Helper::new(engine, problem, file));
        Ok(Judge {
            solution: engine.compile(rustc, &source, problem.site, build)?,
            problem: problem.clone(),
            source,
            engine: Arc::clone(engine),
            build,
            traced: OnceLock::new(),
            checker: optional(CHECKER).transpose()?,
            brute: optional(BRUTE).transpose()?,
        })
    }

    pub fn compile_error(&self) -> Option<Finding> {
        let mut finding = Finding::compile_error(self.solution.as_ref().err()?);
        let site = self.problem.site;
        if site.edition != "2021" {
            finding.advice = Some(format!("{} builds Rust as edition {}", site.name, site.edition));
        }
        Some(finding)
    }

    pub fn case(&self, case: &Case) -> Judged {
        let mut judged = Judged {
            outcome: Outcome {
                problem: self.problem.name.clone(),
                case: case.name.clone(),
                id: case.id.clone(),
                usage: None,
                limits: self.problem.limits,
                finding: Finding::new(Verdict::Fail, ""),
            },
            standing: Standing::Unfit,
            output: Vec::new(),
        };
        let finding = self.compile_error().map_or_else(|| self.run_case(case, &mut judged), Ok);
        judged.outcome.finding = finding.unwrap_or_else(|error| Finding::fail(&error));
        judged
    }

    fn run_case(&self, case: &Case, judged: &mut Judged) -> Result<Finding> {
        // The input is not kept, as it may be the largest of three large texts.
        let input = case.input.read()?;
        let shown_input = Exhibit::input(&case.input, &input);
        let run = self.run(input, self.problem.limits)?;
        judged.outcome.usage = Some(run.usage);
        let mut finding = match Finding::of_run(&run, &self.problem.limits) {
            Some(crash) if crash.verdict == Verdict::RuntimeError => {
                self.trace(crash, &case.input.read()?)
            }
            Some(failure) => failure,
            None => {
                judged.output = run.stdout;
                self.against_case(case, judged)?
            }
        };
        if finding.passed() {
            return Ok(finding);
        }
        if finding.verdict != Verdict::RuntimeError {
            finding = finding.with("stderr", excerpt::tail(&run.stderr, 2));
        }
        Ok(finding.after(shown_input))
    }

    /// Answers come first: a snapshot only tells what the solution once printed.
    fn against_case(&self, case: &Case, judged: &mut Judged) -> Result<Finding> {
        let Judged { output, standing, .. } = judged;
        let mut passed = None;
        for answer in &case.answers {
            let finding = self.against_stored(case, answer, &answer.read()?, output)?;
            if !finding.passed() {
                return Ok(finding);
            }
            passed = Some(finding);
        }
        let Some(file) = &case.snapshot else {
            *standing = Standing::Missing;
            return Ok(passed.unwrap_or_else(|| nothing_to_compare(case, output)));
        };
        let update = || hint::quoted(&["accept", "--update", &case.id]);
        let Some(recorded) = snapshot::parse(file.read_raw()?) else {
            *standing = Standing::Differs;
            bail!(
                "{file} is not an insta snapshot; restore it, or record it anew with {}",
                update()
            );
        };
        let mut finding = self.against_stored(case, file, &recorded, output)?;
        if finding.passed() {
            *standing = Standing::Agrees;
        } else {
            *standing = Standing::Differs;
            finding.advice =
                Some(format!("if the new output is right, record it with {}", update()));
        }
        Ok(finding)
    }

    /// [`Judge::against`], for what one of a case's files holds.
    pub fn against_stored(
        &self,
        case: &Case,
        file: &CaseFile,
        answer: &[u8],
        output: &[u8],
    ) -> Result<Finding> {
        let input = if self.checker.is_some() { case.input.read()? } else { Vec::new() };
        self.against(&file.to_string(), answer, &input, output)
    }

    /// Runs the solution. [`Finding::of_run`] tells whether that went well.
    pub fn run(&self, input: impl AsRef<[u8]>, limits: Limits) -> Result<Run> {
        let program = self.solution.as_ref().ok().context("the solution does not compile")?;
        let job = Job::new(&program.path, limits);
        if self.build == Build::Site && self.problem.site.crlf_input {
            let lines: Vec<&[u8]> = input.as_ref().split(|&byte| byte == b'\n').collect();
            return self.engine.run(job, lines.join(&b"\r\n"[..]), &[]);
        }
        self.engine.run(job, input, &[])
    }

    /// Some panics, such as an overflow in `sum`, name a line of std or of the I/O block. A
    /// backtrace finds the solution's own; it is too slow to take on every run.
    pub fn trace(&self, mut failure: Finding, input: &[u8]) -> Finding {
        let own = format!("{}:", self.source.path);
        let code = String::from_utf8_lossy(&self.source.code);
        let divider = code.lines().position(|line| line.starts_with("// ---- Input and output"));
        let is_own = |place: &str| {
            let line =
                place.strip_prefix(&own).and_then(|rest| rest.split(':').next()?.parse().ok());
            line.is_some_and(|line: usize| divider.is_none_or(|divider| line <= divider))
        };
        let own_line = || {
            let Judge { engine, source, problem, .. } = self;
            let compile = || engine.compile(&engine.rustc, source, problem.site, Build::Traced);
            let traced = self.traced.get_or_init(|| compile().ok()?.ok()).as_ref()?;
            let mut job = Job::new(&traced.path, helper::limits(&problem.limits));
            job.environment.push(("RUST_BACKTRACE".into(), "1".into()));
            let stderr = engine.run(job, input, &[]).ok()?.stderr;
            let frames = stderr.split_once("stack backtrace:")?.1;
            let mut places = frames.lines().filter_map(|line| Some(&line[line.find(&own)?..]));
            places.find(|place| is_own(place)).map(str::to_owned)
        };
        if let Some(place_and_cause) = failure.message.strip_prefix("panicked at ")
            && !is_own(place_and_cause)
            && let Some((_, cause)) = place_and_cause.split_once(": ")
            && let Some(line) = own_line()
        {
            failure.message = format!("panicked at {line}: {cause}");
        }
        failure
    }

    /// Holds an output to an answer, by the checker if there is one. `origin` names the answer.
    pub fn against(
        &self,
        origin: &str,
        answer: &[u8],
        input: &[u8],
        output: &[u8],
    ) -> Result<Finding> {
        if let Some(checker) = &self.checker {
            return checker.check(origin, answer, input, output);
        }
        Ok(match self.problem.comparison.first_mismatch(answer, output) {
            Some(mismatch) => Finding::mismatch(origin, answer, output, mismatch),
            None => Finding::new(Verdict::Accepted, ""),
        })
    }

    pub fn second_opinion(&self, case: &Case, judged: &Judged) -> Opinion {
        let Some(brute) = self.brute.as_ref().filter(|_| case.answers.is_empty()) else {
            return Opinion::NotAsked;
        };
        let (input, output) = match case.input.read() {
            Ok(input) => (input, &judged.output),
            Err(error) => return Opinion::Objection(Finding::fail(&error)),
        };
        let finding = match brute.solve(&input) {
            Ok(Ok(answer)) => self.against(&brute.source.path, &answer, &input, output),
            Ok(Err(_)) => return Opinion::TooSlow,
            Err(error) => Err(error),
        };
        let objection = match finding {
            Ok(finding) if finding.passed() => return Opinion::Confirmed,
            Ok(finding) => Finding {
                message: format!("the brute force disagrees: {}", finding.message),
                ..finding
            },
            Err(error) => Finding::fail(&error),
        };
        let objection = objection.advising("no snapshot was recorded".to_owned());
        Opinion::Objection(objection.after(Exhibit::input(&case.input, &input)))
    }
}

fn nothing_to_compare(case: &Case, output: &[u8]) -> Finding {
    let (accept, answer) = (hint::quoted(&["accept", &case.id]), case.sibling("out"));
    Finding::new(Verdict::New, "there is no .out and no snapshot to compare with")
        .with("output", excerpt::head(output, 10))
        .advising(format!("if the output is right, record it with {accept}; or write {answer}"))
}
