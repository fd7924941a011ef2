//! A problem's own programs in `judge/`: the brute force, the checker and the generator.

use crate::compile::{Build, Program, Source};
use crate::engine::Engine;
use crate::excerpt;
use crate::problem::Problem;
use crate::run::{Ending, Job, Limits, OUTPUT_LIMIT, Run};
use crate::site;
use crate::verdict::{self, Finding, Verdict};
use anyhow::{Result, anyhow, bail};
use std::sync::{Arc, OnceLock};

pub struct Helper {
    pub source: Source,
    engine: Arc<Engine>,
    limits: Limits,
    program: OnceLock<Result<Program, String>>,
}

/// Roomier than the solution's, since helpers are written to be obvious and not fast.
pub fn limits(solution: &Limits) -> Limits {
    let cpu_ms = (2 * solution.cpu_ms).max(5000);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib: solution.memory_kib.max(2 << 20),
        stack_kib: Some(1 << 20),
        output_bytes: OUTPUT_LIMIT,
    }
}

impl Helper {
    /// It is compiled when first needed.
    pub fn new(engine: &Arc<Engine>, problem: &Problem, file: &str) -> Result<Helper> {
        Ok(Helper {
            source: problem.source(file)?,
            engine: Arc::clone(engine),
            limits: limits(&problem.limits),
            program: OnceLock::new(),
        })
    }

    /// Helpers never go to a judge, so they get modern Rust whatever the site.
    pub fn compile(&self) -> Result<&Program> {
        let Helper { engine, source, .. } = self;
        let compile = || match engine.compile(&engine.rustc, source, &site::OTHER, Build::Checked) {
            Ok(compiled) => compiled.map_err(|stderr| {
                let errors = verdict::compiler_errors(&stderr);
                format!("{} does not compile; correct it\n{errors}", source.path)
            }),
            Err(error) => Err(format!("{error:#}")),
        };
        self.program.get_or_init(compile).as_ref().map_err(|message| anyhow!("{message}"))
    }

    /// The run, and what went wrong with it.
    pub fn run(&self, input: &[u8], files: &[(&str, &[u8])]) -> Result<(Run, Option<Finding>)> {
        let run = self.engine.run(Job::new(&self.compile()?.path, self.limits), input, files)?;
        let failure = Finding::of_run(&run, &self.limits);
        Ok((run, failure))
    }

    /// As a brute force: its answer, or the limit that it broke. A crash is an error.
    pub fn solve(&self, input: &[u8]) -> Result<Result<Vec<u8>, Finding>> {
        let (run, failure) = self.run(input, &[])?;
        let Some(failure) = failure else {
            return Ok(Ok(run.stdout));
        };
        if matches!(failure.verdict, Verdict::TimeLimit | Verdict::MemoryLimit) {
            return Ok(Err(failure));
        }
        let (path, cause) = (&self.source.path, failure.message);
        bail!("the brute force {path} {cause}; correct it, or the input if that is invalid")
    }

    /// As a checker, by testlib's convention. `origin` names the answer.
    pub fn check(
        &self,
        origin: &str,
        answer: &[u8],
        input: &[u8],
        output: &[u8],
    ) -> Result<Finding> {
        let (run, failure) =
            self.run(b"", &[("input", input), ("output", output), ("answer", answer)])?;
        let said = run.stderr.split_whitespace().collect::<Vec<&str>>().join(" ");
        let Some(failure) = failure else {
            return Ok(Finding::new(Verdict::Accepted, &said));
        };
        if !matches!(run.ending, Ending::Exit(1 | 2)) {
            let (path, cause) = (&self.source.path, failure.message);
            bail!("the checker {path} {cause}; correct it, or {origin} if that is wrong");
        }
        let reason = if said.is_empty() { "rejected, with no message" } else { &said };
        Ok(Finding::new(Verdict::WrongAnswer, &format!("checker: {reason}"))
            .with(&format!("a right answer ({origin})"), excerpt::head(answer, 4))
            .with("actual", excerpt::head(output, 4)))
    }
}
