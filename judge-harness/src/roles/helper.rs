//! What all helpers share: how they are read, compiled and run, and under which limits.

use super::failure::failure_of;
use super::output_file;
use super::support::{self, SupportFile};
use crate::files::{self, RunFolder};
use crate::language::{
    BuildOptions, Diagnostic, Language, Lazy, Profile, Program, Source, Toolbox,
};
use crate::model::settings::Protocol;
use crate::model::{Failure, Problem, Role};
use crate::process::{Job, Limits, OUTPUT_LIMIT, Run, Stream};
use anyhow::{Error, Result, anyhow};
use std::fmt::Display;
use std::sync::Arc;

/// A helper gets this many times the solution's time limit.
const TIME_FACTOR: u64 = 2;
/// A generator gets this many times the time limit of the other helpers.
const GENERATOR_TIME_FACTOR: u64 = 3;
const LEAST_CPU_MS: u64 = 5000;
const LEAST_MEMORY_KIB: u64 = 2 << 20;
const STACK_KIB: u64 = 1 << 20;
/// The edition of a Rust helper, unless the helper was written as a solution.
const EDITION: &str = "2021";

/// A checker, interactor, validator, brute force or generator.
pub struct Helper {
    pub source: Source,
    pub toolbox: Arc<Toolbox>,
    pub role: Role,
    pub protocol: Protocol,
    pub limits: Limits,
    /// The problem that a brute force was written for, if it was written as a solution. The brute
    /// force is then built and fed as that problem's solution is.
    pub solves: Option<Problem>,
    /// The files that the harness compiles with a helper that is one function. The list is empty
    /// for a helper that is a whole program.
    support: Vec<SupportFile>,
    program: Lazy<Program>,
}

/// A helper's run that has ended.
pub(super) struct HelperRun {
    pub run: Run,
    pub stdout: Vec<u8>,
}

/// The limits of a helper. They are higher than the solution's, because a helper is written to be
/// obviously right and not to be fast.
pub fn helper_limits(solution_limits: &Limits) -> Limits {
    let cpu_ms = (TIME_FACTOR * solution_limits.cpu_ms).max(LEAST_CPU_MS);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib: solution_limits.memory_kib.max(LEAST_MEMORY_KIB),
        stack_kib: Some(STACK_KIB),
        output_bytes: solution_limits.output_bytes.max(OUTPUT_LIMIT),
        reserved_kib: None,
    }
}

impl Helper {
    /// Reads a helper from `file`, which is a path from the problem's folder.
    pub fn read(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        file: &str,
    ) -> Result<Helper> {
        let source = Source::read(problem.folder.join(file), problem.path(file))?;
        Ok(Helper::new(toolbox, problem, role, source))
    }

    /// Makes a helper of a source. The source is compiled when the helper is first needed.
    pub fn new(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        mut source: Source,
    ) -> Helper {
        let mut limits = helper_limits(&problem.limits());
        if role == Role::Generate {
            // One run of a generator makes many inputs, or the largest input with all its draws.
            limits.cpu_ms *= GENERATOR_TIME_FACTOR;
            limits.output_bytes = files::MAX_FILE_BYTES;
        }

        let support = if source.language == Language::Rust {
            support::add(role, &mut source.code)
        } else {
            Vec::new()
        };
        // The `main` that the harness supplies follows testlib, whatever the problem's setting is.
        let protocol = if support.is_empty() {
            problem.protocol()
        } else {
            Protocol::Testlib
        };

        Helper {
            source,
            toolbox: Arc::clone(toolbox),
            role,
            protocol,
            limits,
            solves: None,
            support,
            program: Lazy::default(),
        }
    }

    /// Whether this interactor can write testlib's `tout` file, which is then judged as the output.
    pub fn can_write_tout(&self) -> bool {
        self.protocol == Protocol::Testlib && self.has_own_main()
    }

    fn has_own_main(&self) -> bool {
        self.support.is_empty()
    }

    /// Compiles the helper on the first call. Later calls return the same program or error.
    pub fn compile(&self) -> Result<&Program> {
        self.program.get(|| {
            let compiled = self.toolbox.build(&self.source, &self.build_options())?;
            compiled.map_err(|errors| {
                let errors = Diagnostic::first_few(&errors);
                self.error(format!("does not compile; correct it\n{errors}"))
            })
        })
    }

    /// How to build the helper. A helper is never sent to a site, so it may use a modern edition
    /// and the files beside it.
    fn build_options(&self) -> BuildOptions<'_> {
        let mut options = BuildOptions {
            rustc: &self.toolbox.rustc,
            name: "helper",
            edition: EDITION,
            profile: Profile::Checked,
            cfg: None,
            support: &self.support,
            sees_variables: true,
            is_helper: true,
            stack_kib: STACK_KIB,
        };

        if let Some(problem) = &self.solves
            && self.has_own_main()
        {
            options.edition = problem.edition();
            options.cfg = problem.site.cfg;
        }
        options
    }

    /// Describes a run of the helper in `folder`, without arguments.
    pub(super) fn job(&self, folder: &RunFolder) -> Result<Job> {
        Ok(self.compile()?.job(folder, self.limits))
    }

    /// Runs a job of this helper, with `stdin` as its input.
    pub(super) fn run(&self, mut job: Job, folder: &RunFolder, stdin: &[u8]) -> Result<HelperRun> {
        let stdout_file = folder.path("stdout");
        job.input = Stream::File(folder.put("stdin", stdin)?.into());
        job.output = Stream::File(stdout_file.clone().into());

        let ended = output_file::run_and_read(&self.toolbox, job, &stdout_file)?;
        Ok(HelperRun {
            run: ended.run,
            stdout: ended.content.unwrap_or_default(),
        })
    }

    /// Tells why a run of this helper did not end with exit code 0 inside its limits.
    pub(super) fn failure(&self, run: &Run) -> Result<Option<Failure>> {
        failure_of(run, &self.limits, self.source.language, &self.source.path)
    }

    /// Makes an error that starts with the helper's role and path. `complaint` is the rest of the
    /// sentence, such as "does not compile".
    pub fn error(&self, complaint: impl Display) -> Error {
        anyhow!("the {} {} {complaint}", self.role.noun(), self.source.path)
    }
}
