//! Compiles and runs the solution, which is the file that the user submits to the site.

mod site_rules;
mod stand_in;
mod unix_functions;

use super::failure::failure_of;
use super::helper::helper_limits;
use super::higher_limits::roomy_limits;
use super::output_file::{self, RunWithFile};
use super::unread::UnreadInput;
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
use std::sync::{Arc, OnceLock};

/// A way to compile and run a solution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Build {
    /// The *checked build* is for ordinary tests. It is optimised, but has overflow checks and
    /// debug assertions. It uses the site's Rust edition and `--cfg` flag.
    Checked,
    /// The same as `Checked`, but for a run with the much higher limits of [`roomy_limits`]. It is
    /// a separate build because some operating systems store the stack size in the executable.
    Roomy,
    /// The *site's build* has exactly the site's compiler flags. Its input has CRLF line ends if
    /// the site uses them.
    Site,
    /// The build that prints a backtrace. It is used to find the line of the user's code that
    /// caused a panic.
    Traced,
    /// The same as `Checked`, but without the site's `--cfg` flag, such as `ONLINE_JUDGE`. So debug
    /// output that this flag would disable is printed. The program writes directly to the terminal.
    Local,
}

impl Build {
    pub const COUNT: usize = 5;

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

pub enum Input<'a> {
    /// The whole input is known before the solution starts.
    Whole(Cow<'a, [u8]>),
    /// The input arrives through this pipe while the solution runs, as when the user types it.
    Live(PipeReader),
}

pub struct Solution {
    pub source: Source,
    /// The compiler for [`Build::Site`].
    pub site_rustc: Rustc,
    problem: Problem,
    toolbox: Arc<Toolbox>,
    /// The index is `build as usize`.
    builds: [Lazy<Compiled>; Build::COUNT],
    stand_in: OnceLock<Option<Source>>,
    /// Caches the result of `find_bans` for each [`Build`], because it searches the whole source.
    bans: [OnceLock<Vec<&'static str>>; Build::COUNT],
}

impl Solution {
    pub fn read(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Solution> {
        Ok(Solution {
            source: Source::read(problem.solution_file(), problem.solution_path())?,
            site_rustc: toolbox.rustc.clone(),
            problem: problem.clone(),
            toolbox: Arc::clone(toolbox),
            builds: Default::default(),
            stand_in: OnceLock::new(),
            bans: Default::default(),
        })
    }

    /// Only the first call for a build compiles. Later calls return the same program or errors.
    pub fn compile(&self, mut build: Build) -> Result<&Compiled> {
        // `Site` and `Checked` are compiled differently only for Rust. A solution in another
        // language is compiled once for both builds.
        if build == Build::Site && self.source.language != Language::Rust {
            build = Build::Checked;
        }
        // `Roomy` needs its own executable only if the stack size is stored in the executable.
        if build == Build::Roomy && !os::is_stack_linked() {
            build = Build::Checked;
        }
        self.builds[build as usize].get(|| {
            let compiled = self.compile_shared_or_own(build)?;
            let Ok(program) = &compiled else {
                return Ok(compiled);
            };

            let errors = self.link_errors(build, program)?;
            Ok(if errors.is_empty() {
                compiled
            } else {
                Err(errors)
            })
        })
    }

    /// Errors are not reported here. A later call of [`Solution::compile`] returns them.
    pub fn compile_checked_and_site(&self) {
        let _ = rayon::join(
            || self.compile(Build::Checked),
            || self.compile(Build::Site),
        );
    }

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
        let (cfg, defines) = match build {
            Build::Local => (None, [].as_slice()),
            Build::Checked | Build::Roomy | Build::Site | Build::Traced => (site.cfg, site.defines),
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
            defines,
            sees_variables: build != Build::Site,
            is_helper: false,
            support: &[],
            library: None,
            stack_kib: limits.stack_kib.unwrap_or(limits.memory_kib),
        }
    }

    /// Returns the options of the site's build, but with the local compiler. The site's compiler
    /// may be too old to list the calls of a program.
    pub fn options_for_listing_calls(&self) -> BuildOptions<'_> {
        BuildOptions {
            rustc: &self.toolbox.rustc,
            ..self.options(Build::Site)
        }
    }

    /// Runs the solution on an input, and returns its output. The verdict only says whether the
    /// solution crashed or exceeded a limit. The caller must still check that the output is right.
    pub fn run(&self, build: Build, input: Input, limits: Limits) -> Result<Evaluation> {
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = self.job(build, &folder, limits)?;

        let output_path = self.redirect_output(&mut job, build, &folder);

        let input_path = self.input_path(&folder);
        let run = match input {
            Input::Whole(text) => {
                job.input = self.write_input(text, build, &folder, &input_path)?;
                self.toolbox.runner.run(job)?
            }
            Input::Live(pipe) => {
                job.input = Stream::Live;
                self.toolbox.runner.run_live(job, pipe)?
            }
        };

        let RunWithFile { mut run, content } =
            output_file::read_after(&self.toolbox, run, &output_path)?;
        self.restore_own_path(&mut run.stderr);
        let unread = UnreadInput::take_from(&mut run.stderr);
        let mut outcome = self.outcome_of(&run, &limits, content.as_deref())?;

        if build == Build::Checked && outcome.passed() {
            let note = unread.and_then(|unread| unread.note(&input_path));
            outcome.notes.extend(note);
        }
        if build == Build::Local {
            let note = self.temporary_folder_note(&folder, outcome.verdict());
            outcome.notes.extend(note);
        }

        Ok(Evaluation {
            output: content.unwrap_or_default(),
            stderr: run.stderr,
            stderr_cut_bytes: run.stderr_cut_bytes,
            ..outcome.into()
        })
    }

    pub(super) fn job(&self, build: Build, folder: &RunFolder, limits: Limits) -> Result<Job> {
        let Ok(program) = self.compile(build)? else {
            bail!("{} does not compile", self.source.path)
        };
        let mut job = program.job(folder, limits);

        self.apply_site_rules(&mut job, build, folder)?;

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

    pub(super) fn failure(&self, run: &Run, limits: &Limits) -> Result<Option<Failure>> {
        if let Some(failure) = self.broken_site_rule(run, limits)? {
            return Ok(Some(failure));
        }
        failure_of(run, limits, &self.source, "the solution")
    }

    /// Returns whether `location` is in code that the user wrote. Returns false for the standard
    /// library, and for the input and output code that the template puts into each solution.
    pub fn is_users_code(&self, location: &Location) -> bool {
        if location.path != self.source.path {
            return false;
        }
        let code = String::from_utf8_lossy(&self.source.code);
        !template::io_block(&code).contains(&location.line)
    }

    fn input_path(&self, folder: &RunFolder) -> PathBuf {
        match &self.problem.settings.input_file {
            Some(name) => folder.working_folder().join(name),
            None => folder.path("stdin"),
        }
    }

    /// `input` is taken by value, so that its memory is freed before the solution's output and the
    /// answer are read. All three may be large.
    fn write_input(
        &self,
        mut input: Cow<[u8]>,
        build: Build,
        folder: &RunFolder,
        path: &Path,
    ) -> Result<Stream> {
        if build == Build::Site && self.problem.site.crlf_input {
            let lines: Vec<&[u8]> = input.split(|&byte| byte == b'\n').collect();
            input = Cow::Owned(lines.join(b"\r\n".as_slice()));
        }
        let file = folder.put(path, &input)?;

        if self.problem.settings.input_file.is_some() {
            Ok(Stream::Nothing)
        } else {
            Ok(Stream::File(file.into()))
        }
    }

    /// Sets where the solution's stdout goes. Returns the file to read the output from after the
    /// run: the named output file if the problem has one, and otherwise the file that receives
    /// stdout.
    fn redirect_output(&self, job: &mut Job, build: Build, folder: &RunFolder) -> PathBuf {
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

    /// Does not check the content of the output. `output` is `None` if there is no output file.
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

    /// Tells the user that the solution ran in a temporary folder, if it created files there, or if
    /// a missing file may have made it crash.
    fn temporary_folder_note(&self, folder: &RunFolder, verdict: Verdict) -> Option<Note> {
        let settings = &self.problem.settings;
        let mut created_files = files::names_in(&folder.working_folder());
        created_files.retain(|name| {
            Some(name) != settings.input_file.as_ref()
                && Some(name) != settings.output_file.as_ref()
        });

        // The solution's stderr went to the terminal, so it cannot be searched for a "file not
        // found" error. Instead, the source code is searched for calls that open files.
        let code = String::from_utf8_lossy(&self.source.code);
        let opens_files = code.contains("open(") || code.contains("fs::read");
        let may_have_missed_file = opens_files && verdict == Verdict::RuntimeError;

        if created_files.is_empty() && !may_have_missed_file {
            return None;
        }
        Some(Note::RanInTemporaryFolder(created_files))
    }
}
