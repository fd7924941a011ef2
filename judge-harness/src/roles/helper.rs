//! What all the programs in `judge/` share, and the brute force.

use super::{run_to_file, support};
use crate::files::{self, RunFolder};
use crate::language::{
    BuildOptions, Diagnostic, Language, Lazy, Profile, Program, Source, Toolbox,
};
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
    /// The problem, for a brute force that was written as a solution of it.
    pub solves: Option<Problem>,
    support: Vec<(&'static str, String)>,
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
        let source = Source::read(problem.folder.join(file), problem.path(file))?;
        Ok(Helper::new(toolbox, problem, role, source))
    }

    pub fn new(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        mut source: Source,
    ) -> Helper {
        let mut limits = limits(&problem.limits());
        if role == Role::Generate {
            // It makes many inputs in one run, or the largest one with its draws.
            (limits.cpu_ms, limits.output_bytes) = (3 * limits.cpu_ms, files::MAX_BYTES);
        }
        let is_rust = source.language == Language::Rust;
        let support = if is_rust {
            support::add(role, &mut source.code)
        } else {
            Vec::new()
        };
        Helper {
            source,
            toolbox: Arc::clone(toolbox),
            role,
            protocol: if support.is_empty() {
                problem.protocol()
            } else {
                Protocol::Testlib
            },
            limits,
            solves: None,
            support,
            program: Lazy::default(),
        }
    }

    /// Whether it is an interactor that can leave an output for a checker.
    pub fn has_tout(&self) -> bool {
        self.protocol == Protocol::Testlib && self.support.is_empty()
    }

    /// A helper never goes to a judge, so it gets a modern language and the files beside it.
    pub fn compile(&self) -> Result<&Program> {
        let solves = self.solves.as_ref().filter(|_| self.support.is_empty());
        let options = BuildOptions {
            rustc: &self.toolbox.rustc,
            name: "helper",
            edition: solves.map_or("2021", Problem::edition),
            profile: Profile::Checked,
            cfg: solves.and_then(|problem| problem.site.cfg),
            support: &self.support,
            sees_variables: true,
            is_helper: true,
            stack_kib: STACK_KIB,
        };
        self.program.get(|| {
            self.toolbox
                .build(&self.source, &options)?
                .map_err(|errors| {
                    let errors = Diagnostic::first_few(&errors);
                    self.error(format!("does not compile; correct it\n{errors}"))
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
        super::failure_of(run, &self.limits, self.source.language, &self.source.path)
    }

    /// A brute force's answer, or else the limit that the input was too large for.
    pub fn solve(&self, input: &[u8]) -> Result<Result<Vec<u8>, Failure>> {
        let folder = self.toolbox.scratch.run_folder()?;
        let settings = self.solves.as_ref().map(|problem| &problem.settings);
        let in_folder = |name: &String| folder.working().join(name);
        let input_file = settings
            .and_then(|it| it.input_file.as_ref())
            .map(in_folder);
        let output_file = settings
            .and_then(|it| it.output_file.as_ref())
            .map(in_folder);
        input_file.map(|file| folder.put(file, input)).transpose()?;
        let (run, stdout) = self.run(self.job(&folder)?, &folder, input)?;
        let output = output_file
            .and_then(|file| std::fs::read(file).ok())
            .unwrap_or(stdout);
        let Some(failure) = self.failure(&run)? else {
            // As a saved answer will be read.
            let garbled = |cause| self.error(format!("printed what is no text: {cause}"));
            return text::decode(output).map(Ok).map_err(garbled);
        };
        match failure.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit => Ok(Err(failure)),
            _ => Err(self.error(format!(
                "{failure}; correct it, or the input if that is invalid"
            ))),
        }
    }

    /// `what` reads on from the helper's name.
    pub fn error(&self, what: impl std::fmt::Display) -> Error {
        anyhow!("the {} {} {what}", self.role.noun(), self.source.path)
    }
}
