//! What all the programs in `judge/` share, and the brute force.

use super::run_to_file;
use crate::files::{self, RunFolder};
use crate::language::{Diagnostic, Lazy, Program, Source, Toolbox, rust};
use crate::model::settings::Protocol;
use crate::model::{Failure, Problem, Role, Verdict};
use crate::process::{Job, Limits, OUTPUT_LIMIT, Run, Stream};
use crate::text;
use anyhow::{Error, Result, anyhow};
use std::sync::Arc;

const STACK_KIB: u64 = 1 << 20;

pub struct Helper {
    pub source: Source,
    pub toolbox: Arc<Toolbox>,
    pub role: Role,
    pub protocol: Protocol,
    pub limits: Limits,
    program: Lazy<Program>,
}

/// Roomier than the solution's, since helpers are written to be obvious and not fast.
pub fn limits(solution: &Limits) -> Limits {
    let cpu_ms = (2 * solution.cpu_ms).max(5000);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib: solution.memory_kib.max(2 << 20),
        stack_kib: Some(STACK_KIB),
        output_bytes: solution.output_bytes.max(OUTPUT_LIMIT),
        reserved_kib: None,
    }
}

impl Helper {
    /// `file` starts at the problem's folder. It is compiled when first needed.
    pub fn read(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        file: &str,
    ) -> Result<Helper> {
        let mut limits = limits(&problem.limits());
        if role == Role::Generate {
            // It makes many inputs in one run, or the largest one with its draws.
            (limits.cpu_ms, limits.output_bytes) = (3 * limits.cpu_ms, files::MAX_BYTES);
        }
        Ok(Helper {
            source: Source::read(problem.folder.join(file), problem.path(file))?,
            toolbox: Arc::clone(toolbox),
            role,
            protocol: problem.protocol(),
            limits,
            program: Lazy::default(),
        })
    }

    /// A helper never goes to a judge, so it gets a modern language and the files beside it.
    pub fn compile(&self) -> Result<&Program> {
        let options = rust::Options {
            rustc: &self.toolbox.rustc,
            name: "helper",
            edition: "2021",
            profile: rust::CHECKED,
            cfg: None,
            sees_variables: true,
            is_helper: true,
            stack_kib: STACK_KIB,
        };
        self.program.get(|| {
            self.toolbox.build(&self.source, &options)?.map_err(|errors| {
                self.error(format!(
                    "does not compile; correct it\n{}",
                    Diagnostic::first_few(&errors)
                ))
            })
        })
    }

    pub fn job(&self, folder: &RunFolder) -> Result<Job> {
        Ok(self.compile()?.job(folder, self.limits))
    }

    /// Gives its run and its output.
    pub fn run(&self, mut job: Job, folder: &RunFolder, input: &[u8]) -> Result<(Run, Vec<u8>)> {
        let stdout = folder.path("stdout");
        job.input = Stream::File(folder.put("stdin", input)?.into());
        job.output = Stream::File(stdout.clone().into());
        let (run, output) = run_to_file(&self.toolbox, job, &stdout)?;
        Ok((run, output.unwrap_or_default()))
    }

    pub fn failure(&self, run: &Run) -> Result<Option<Failure>> {
        Failure::of(run, &self.limits, self.source.language, &self.source.path)
    }

    /// A brute force's answer, or else the limit that the input was too large for.
    pub fn solve(&self, input: &[u8]) -> Result<Result<Vec<u8>, Failure>> {
        let folder = self.toolbox.scratch.run_folder()?;
        let (run, output) = self.run(self.job(&folder)?, &folder, input)?;
        match self.failure(&run)? {
            // As a saved answer will be read.
            None => text::decode(output)
                .map(Ok)
                .map_err(|cause| self.error(format!("printed what is no text: {cause}"))),
            Some(failure)
                if matches!(failure.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit) =>
            {
                Ok(Err(failure))
            }
            Some(failure) => {
                Err(self.error(format!("{failure}; correct it, or the input if that is invalid")))
            }
        }
    }

    /// `what` reads on from the helper's name.
    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        anyhow!("the {} {} {what}", self.role.noun(), self.source.path)
    }
}
