//! Reads, compiles and runs a [`Helper`].

use super::failure::failure_of;
use super::library::LibraryLink;
use super::output_file;
use super::protocol::accepting_code;
use super::support::{self, SupportFile};
use crate::files::{self, RunFolder};
use crate::language::{
    BuildOptions, Diagnostic, Language, Lazy, Profile, Program, Source, Toolbox,
};
use crate::model::settings::Protocol;
use crate::model::{Failure, Problem, Role};
use crate::process::{Ending, Job, Limits, OUTPUT_LIMIT, Run, Stream};
use anyhow::{Error, Result, anyhow};
use std::fmt::Display;
use std::sync::Arc;

/// A helper's time limit is this many times the solution's limit.
const TIME_FACTOR: u64 = 2;
/// A generator's time limit is this many times the limit of the other helpers.
const GENERATOR_TIME_FACTOR: u64 = 3;
const LEAST_CPU_MS: u64 = 5000;
const LEAST_MEMORY_KIB: u64 = 2 << 20;
const STACK_KIB: u64 = 1 << 20;
/// A brute force that was written as a solution uses the edition of its problem instead.
pub(super) const EDITION: &str = "2021";

/// A program that is used to test the solution: a checker, interactor, validator, brute force or
/// generator.
pub struct Helper {
    pub source: Source,
    pub toolbox: Arc<Toolbox>,
    pub role: Role,
    pub protocol: Protocol,
    pub limits: Limits,
    /// The problem that this helper solves, if it is a brute force that was written as a solution.
    /// The brute force then uses the compiler settings of that problem, and its input and output
    /// files.
    pub solves: Option<Problem>,
    /// The cached result of testing that this helper works.
    pub trust: Lazy<()>,
    /// The command-line arguments from the problem's settings. They come after the arguments that
    /// the protocol requires.
    pub(super) arguments: Vec<String>,
    pub(super) version: Lazy<u128>,
    /// The extra source files that supply `main`, if the user wrote only one function such as
    /// `check`. The list is empty if the user wrote a whole program.
    support: Vec<SupportFile>,
    pub(super) library: LibraryLink,
    program: Lazy<Program>,
}

pub(super) struct HelperRun {
    pub run: Run,
    pub stdout: Vec<u8>,
}

/// A helper's limits are higher than the solution's, because a helper is usually simple code that
/// is not optimised.
pub fn helper_limits(solution_limits: &Limits) -> Limits {
    let cpu_ms = (TIME_FACTOR * solution_limits.cpu_ms).max(LEAST_CPU_MS);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib: solution_limits.memory_kib.max(LEAST_MEMORY_KIB),
        stack_kib: Some(STACK_KIB),
        output_bytes: solution_limits.output_bytes.max(OUTPUT_LIMIT),
        reserved_kib: None,
        keeps_all_stderr: false,
    }
}

impl Helper {
    /// `file` is relative to the problem's folder.
    pub fn read(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        file: &str,
    ) -> Result<Helper> {
        let source = Source::read(problem.folder.join(file), problem.path(file))?;
        Ok(Helper::new(toolbox, problem, role, source))
    }

    /// The helper is not compiled until it is needed.
    pub fn new(
        toolbox: &Arc<Toolbox>,
        problem: &Problem,
        role: Role,
        mut source: Source,
    ) -> Helper {
        let mut limits = helper_limits(&problem.limits());
        if role == Role::Generate {
            // A generator needs more time and output than other helpers. One run prints many
            // inputs, or one very large input and all the random numbers that were used for it.
            limits.cpu_ms *= GENERATOR_TIME_FACTOR;
            limits.output_bytes = files::MAX_FILE_BYTES;
        }

        let support = if source.language == Language::Rust {
            support::add(role, &mut source.code)
        } else {
            Vec::new()
        };
        // The `main` that `judge` supplies always uses testlib's arguments and exit codes, so the
        // problem's `protocol` setting does not apply.
        let protocol = if support.is_empty() {
            problem.protocol()
        } else {
            Protocol::Testlib
        };

        let settings = &problem.settings;
        let arguments = match (role, protocol) {
            (Role::Check, _) | (Role::Interact, Protocol::Kattis) => &settings.checker_arguments,
            (Role::Validate, _) => &settings.validator_arguments,
            _ => &None,
        };

        Helper {
            source,
            toolbox: Arc::clone(toolbox),
            role,
            protocol,
            limits,
            solves: None,
            trust: Lazy::default(),
            arguments: arguments.clone().unwrap_or_default(),
            version: Lazy::default(),
            support,
            library: LibraryLink::new(problem),
            program: Lazy::default(),
        }
    }

    /// Returns whether this interactor can write an output file, which testlib calls `tout`. The
    /// content of that file is then judged as the solution's output.
    pub fn can_write_tout(&self) -> bool {
        self.protocol == Protocol::Testlib && self.has_own_main()
    }

    pub(super) fn has_own_main(&self) -> bool {
        self.support.is_empty()
    }

    /// Only the first call compiles. Later calls return the same program or error.
    pub fn compile(&self) -> Result<&Program> {
        self.program.get(|| {
            let compiled = self.library.build(self, &self.build_options())?;
            compiled.map_err(|errors| {
                let errors = Diagnostic::first_few(&errors);
                self.error(format!("does not compile; fix these errors:\n{errors}"))
            })
        })
    }

    /// A helper is never submitted, so it may use a newer Rust edition than the site has. It may
    /// also use other files in its folder.
    pub fn build_options(&self) -> BuildOptions<'_> {
        let mut options = BuildOptions {
            rustc: &self.toolbox.rustc,
            name: "helper",
            edition: EDITION,
            profile: Profile::Checked,
            cfg: None,
            defines: &[],
            support: &self.support,
            library: None,
            sees_variables: true,
            is_helper: true,
            stack_kib: STACK_KIB,
        };

        if let Some(problem) = &self.solves
            && self.has_own_main()
        {
            options.edition = problem.edition();
            options.cfg = problem.site.cfg;
            options.defines = problem.site.defines;
        }
        options
    }

    pub(super) fn job(&self, folder: &RunFolder) -> Result<Job> {
        Ok(self.compile()?.job(folder, self.limits))
    }

    pub(super) fn run(&self, mut job: Job, folder: &RunFolder, stdin: &[u8]) -> Result<HelperRun> {
        let stdout_file = folder.path("stdout");
        job.input = Stream::File(folder.put("stdin", stdin)?.into());
        job.output = Stream::File(stdout_file.clone().into());

        let run = self.toolbox.runner.run(job)?;
        let mut ended = output_file::read_after(&self.toolbox, run, &stdout_file)?;
        self.library.correct_places(&mut ended.run.stderr);
        Ok(HelperRun {
            run: ended.run,
            stdout: ended.content.unwrap_or_default(),
        })
    }

    /// Returns why a run failed, or `None` if it exited with code 0 and exceeded no limit.
    pub(super) fn failure(&self, run: &Run) -> Result<Option<Failure>> {
        failure_of(run, &self.limits, &self.source, &self.source.path)
    }

    /// Returns whether a run ended with the accepting exit code. That code does not count after a
    /// panic in a thread, because the thread did not finish its checks.
    pub(super) fn has_said_yes(&self, run: &Run) -> bool {
        let as_success = Run {
            ending: Ending::Exit(0),
            stderr: run.stderr.clone(),
            ..*run
        };
        run.ending == Ending::Exit(accepting_code(self.protocol))
            && Failure::of(&as_success, &self.limits, &self.source).is_none()
    }

    /// Creates an error such as "the checker a/judge/check.rs does not compile". `complaint` is the
    /// part of the sentence after the path.
    pub fn error(&self, complaint: impl Display) -> Error {
        anyhow!("the {} {} {complaint}", self.role.noun(), self.source.path)
    }
}
