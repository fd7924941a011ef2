//! Builds and runs the solution, which is the file that the user pastes into the site.

use super::failure::failure_of;
use super::helper::helper_limits;
use super::output_file::{self, RunWithFile};
use super::room::roomy_limits;
use super::unread;
use crate::files::{self, RunFolder};
use crate::language::rust::Rustc;
use crate::language::{BuildOptions, Compiled, Language, Lazy, Location, Profile, Source, Toolbox};
use crate::model::{Cause, Evaluation, Failure, Note, Outcome, Problem, Verdict};
use crate::os;
use crate::process::{Job, Limits, Run, Stream};
use crate::workspace::template;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::io::PipeReader;
use std::path::{Path, PathBuf};
use std::sync::Arc;

/// A way to compile and run a solution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Build {
    /// The checked build has the site's edition and `cfg`. It is optimised, but it keeps overflow
    /// checks and debug assertions.
    Checked,
    /// The roomy build is the checked build for a run with [`roomy_limits`]. It is a build of its
    /// own because some systems write the size of the stack into the executable.
    Roomy,
    /// The site's build has exactly the site's flags, and gets its input as the site gives it.
    Site,
    /// The traced build prints a backtrace, which shows the user's line behind a panic.
    Traced,
    /// The local build is the checked build without the site's `cfg`, so debug prints that are
    /// turned off for the site appear. It writes to the terminal.
    Local,
}

impl Build {
    const COUNT: usize = 5;

    /// The name under which the build is cached.
    fn name(self) -> &'static str {
        match self {
            Build::Checked => "checked",
            Build::Roomy => "roomy",
            Build::Site => "site",
            Build::Traced => "traced",
            Build::Local => "local",
        }
    }
}

/// What a solution reads in one run.
pub enum Input<'a> {
    Whole(Cow<'a, [u8]>),
    /// The input arrives through this pipe while the solution runs, as when the user types it.
    Live(PipeReader),
}

pub struct Solution {
    pub source: Source,
    /// The compiler of the site's build.
    pub site_rustc: Rustc,
    problem: Problem,
    toolbox: Arc<Toolbox>,
    /// The result of compiling each [`Build`], at the index of that variant.
    builds: [Lazy<Compiled>; Build::COUNT],
}

impl Solution {
    /// Reads the problem's solution. Each build is compiled when it is first needed.
    pub fn read(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Solution> {
        Ok(Solution {
            source: Source::read(problem.solution_file(), problem.solution_path())?,
            site_rustc: toolbox.rustc.clone(),
            problem: problem.clone(),
            toolbox: Arc::clone(toolbox),
            builds: Default::default(),
        })
    }

    /// Compiles a build on the first call. Later calls return the same program or errors.
    pub fn compile(&self, mut build: Build) -> Result<&Compiled> {
        // Only Rust has checks to turn off, so other languages need no separate site's build.
        if build == Build::Site && self.source.language != Language::Rust {
            build = Build::Checked;
        }
        if build == Build::Roomy && !os::is_stack_linked() {
            build = Build::Checked;
        }
        self.builds[build as usize].get(|| self.toolbox.build(&self.source, &self.options(build)))
    }

    /// The compiler and the settings of a build.
    pub fn options(&self, build: Build) -> BuildOptions<'_> {
        let site = self.problem.site;
        let rustc = match build {
            Build::Site => &self.site_rustc,
            Build::Checked | Build::Roomy | Build::Traced | Build::Local => &self.toolbox.rustc,
        };
        let profile = match build {
            Build::Checked | Build::Roomy | Build::Local => Profile::Incremental,
            Build::Site => Profile::Site(site.optimisation),
            Build::Traced => Profile::Traced,
        };
        let cfg = match build {
            Build::Local => None,
            Build::Checked | Build::Roomy | Build::Site | Build::Traced => site.cfg,
        };

        let usual_limits = self.problem.limits();
        let limits = match build {
            Build::Checked | Build::Site => usual_limits,
            Build::Roomy | Build::Local => roomy_limits(&usual_limits),
            Build::Traced => helper_limits(&usual_limits),
        };

        BuildOptions {
            rustc,
            name: build.name(),
            edition: self.problem.edition(),
            profile,
            cfg,
            sees_variables: build != Build::Site,
            is_helper: false,
            support: &[],
            stack_kib: limits.stack_kib.unwrap_or(limits.memory_kib),
        }
    }

    /// Runs a build on an input. The outcome tells only how the run ended, because the output is
    /// not compared here.
    pub fn run(&self, build: Build, input: Input, limits: Limits) -> Result<Evaluation> {
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = self.job(build, &folder, limits)?;

        if build == Build::Checked {
            unread::ask_for_report(&mut job, &folder);
        }
        let output_path = self.direct_output(&mut job, build, &folder);

        let input_path = self.input_path(&folder);
        let run = match input {
            Input::Whole(text) => {
                job.input = self.feed(text, build, &folder, &input_path)?;
                self.toolbox.runner.run(job)?
            }
            Input::Live(pipe) => {
                job.input = Stream::Live;
                self.toolbox.runner.run_live(job, pipe)?
            }
        };

        let RunWithFile { run, content } =
            output_file::read_after(&self.toolbox, run, &output_path)?;
        let mut outcome = self.outcome_of(&run, &limits, content.as_deref())?;

        if build == Build::Checked && outcome.passed() {
            let note = unread::note(&folder, &input_path);
            outcome.notes.extend(note);
        }
        if build == Build::Local {
            let note = self.own_folder_note(&folder, outcome.verdict());
            outcome.notes.extend(note);
        }

        Ok(Evaluation {
            output: content.unwrap_or_default(),
            stderr: run.stderr,
            stderr_cut_bytes: run.stderr_cut_bytes,
            ..outcome.into()
        })
    }

    /// Describes a run of a build in `folder`. The caller connects its stdin and its stdout.
    pub(super) fn job(&self, build: Build, folder: &RunFolder, limits: Limits) -> Result<Job> {
        let Ok(program) = self.compile(build)? else {
            bail!("{} does not compile", self.source.path)
        };
        let mut job = program.job(folder, limits);

        if let Some((name, value)) = self.problem.site.variable
            && build != Build::Local
        {
            job.environment.push((name.into(), value.into()));
        }
        match build {
            Build::Traced => job.environment.push(("RUST_BACKTRACE".into(), "1".into())),
            Build::Local => job.stderr = Stream::Terminal,
            Build::Checked | Build::Roomy | Build::Site => {}
        }
        Ok(job)
    }

    /// Tells why a run of the solution did not end with exit code 0 inside its limits.
    pub(super) fn failure(&self, run: &Run, limits: &Limits) -> Result<Option<Failure>> {
        failure_of(run, limits, self.source.language, "the solution")
    }

    /// Whether a location is in the user's own code, and not in std or in the I/O block.
    pub fn is_users_code(&self, location: &Location) -> bool {
        if location.path != self.source.path {
            return false;
        }
        let code = String::from_utf8_lossy(&self.source.code);
        !template::io_block(&code).contains(&location.line)
    }

    /// The file that holds a run's input: the problem's input file, or the file behind stdin.
    fn input_path(&self, folder: &RunFolder) -> PathBuf {
        match &self.problem.settings.input_file {
            Some(name) => folder.working_folder().join(name),
            None => folder.path("stdin"),
        }
    }

    /// Writes the input to `path`, and returns what the solution gets as its stdin.
    ///
    /// The input is taken by value so that it is freed before the output and the answer are read.
    /// All three may be large.
    fn feed(
        &self,
        mut input: Cow<[u8]>,
        build: Build,
        folder: &RunFolder,
        path: &Path,
    ) -> Result<Stream> {
        if build == Build::Site && self.problem.site.crlf_input {
            input = Cow::Owned(with_crlf(&input));
        }
        let file = folder.put(path, &input)?;

        if self.problem.settings.input_file.is_some() {
            Ok(Stream::Nothing)
        } else {
            Ok(Stream::File(file.into()))
        }
    }

    /// Tells the job where its output goes. Returns the file to read after the run: the problem's
    /// output file, or the file behind stdout.
    fn direct_output(&self, job: &mut Job, build: Build, folder: &RunFolder) -> PathBuf {
        let stdout_path = folder.path("stdout");
        job.output = if build == Build::Local {
            Stream::Terminal
        } else {
            Stream::File(stdout_path.clone().into())
        };

        let Some(name) = &self.problem.settings.output_file else {
            return stdout_path;
        };
        let output_path = folder.working_folder().join(name);
        job.output_file = Some(output_path.clone().into());
        output_path
    }

    /// Judges how a run ended. `output` is `None` if the run did not create its output file.
    fn outcome_of(&self, run: &Run, limits: &Limits, output: Option<&[u8]>) -> Result<Outcome> {
        let mut outcome = if let Some(failure) = self.failure(run, limits)? {
            Outcome::new(Cause::Failed(failure))
        } else if let Some(name) = &self.problem.settings.output_file
            && output.is_none()
        {
            Outcome::new(Cause::NoOutputFile(name.clone()))
        } else {
            Outcome::accepted()
        };

        outcome.usage = Some(run.usage);
        Ok(outcome)
    }

    /// Makes a note that each run has a folder of its own, if the solution seems to expect the
    /// user's folder. The signs are that it left files behind, or that it may have missed a file.
    fn own_folder_note(&self, folder: &RunFolder, verdict: Verdict) -> Option<Note> {
        let settings = &self.problem.settings;
        let mut left_files = files::names_in(&folder.working_folder());
        left_files.retain(|name| {
            Some(name) != settings.input_file.as_ref()
                && Some(name) != settings.output_file.as_ref()
        });

        // The run's stderr went to the terminal, so only the source can hint at a missing file.
        let code = String::from_utf8_lossy(&self.source.code);
        let opens_files = code.contains("open(") || code.contains("fs::read");
        let may_have_missed_file = opens_files && verdict == Verdict::RuntimeError;

        if left_files.is_empty() && !may_have_missed_file {
            return None;
        }
        Some(Note::RanInTemporaryFolder(left_files))
    }
}

/// Turns each line end into CR LF, as on a site that runs Windows.
fn with_crlf(text: &[u8]) -> Vec<u8> {
    let lines: Vec<&[u8]> = text.split(|&byte| byte == b'\n').collect();
    lines.join(b"\r\n".as_slice())
}
