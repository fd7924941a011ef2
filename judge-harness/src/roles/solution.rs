//! The file that is pasted, and its builds.

use super::run_to_file;
use crate::files::{self, RunFolder};
use crate::language::rust::Rustc;
use crate::language::{BuildOptions, Compiled, Language, Lazy, Location, Profile, Source, Toolbox};
use crate::model::{Cause, Evaluation, Failure, Note, Outcome, Problem, Settings, Verdict};
use crate::process::{Job, Limits, Run, Stream};
use crate::text::{self, excerpt};
use crate::workspace::template;
use anyhow::{Result, bail};
use std::borrow::Cow;
use std::fs::File;
use std::io::{Read, Seek, SeekFrom};
use std::path::Path;
use std::sync::Arc;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Build {
    /// The site's language, optimised, with overflow checks and debug assertions.
    Checked,
    /// Exactly the site's flags, and fed as the site will.
    Site,
    /// For finding the line of a panic.
    Traced,
    /// `Checked` without the site's `cfg`, so that prints that are off for the judge show.
    Local,
}

pub struct Solution {
    pub source: Source,
    /// The compiler of the site's build.
    pub site_rustc: Rustc,
    problem: Problem,
    toolbox: Arc<Toolbox>,
    /// By `Build`, each made when first needed.
    builds: [Lazy<Compiled>; 4],
}

impl Solution {
    pub fn read(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Solution> {
        Ok(Solution {
            source: Source::read(problem.solution_file(), problem.solution_path())?,
            site_rustc: toolbox.rustc.clone(),
            problem: problem.clone(),
            toolbox: Arc::clone(toolbox),
            builds: Default::default(),
        })
    }

    pub fn options(&self, build: Build) -> BuildOptions<'_> {
        let site = self.problem.site;
        let (name, profile) = match build {
            Build::Checked => ("checked", Profile::Incremental),
            Build::Site => ("site", Profile::Site(site.optimisation)),
            Build::Local => ("local", Profile::Incremental),
            Build::Traced => ("traced", Profile::Traced),
        };
        let mut limits = self.problem.limits();
        if build == Build::Traced {
            limits = super::helper_limits(&limits);
        }
        BuildOptions {
            rustc: if build == Build::Site {
                &self.site_rustc
            } else {
                &self.toolbox.rustc
            },
            name,
            edition: self.problem.edition(),
            profile,
            cfg: site.cfg.filter(|_| build != Build::Local),
            sees_variables: build != Build::Site,
            is_helper: false,
            support: &[],
            stack_kib: limits.stack_kib.unwrap_or(limits.memory_kib),
        }
    }

    pub fn compile(&self, build: Build) -> Result<&Compiled> {
        // Only Rust has checks to turn off.
        let is_alike = self.source.language != Language::Rust && build == Build::Site;
        let build = if is_alike { Build::Checked } else { build };
        self.builds[build as usize].get(|| self.toolbox.build(&self.source, &self.options(build)))
    }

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
            Build::Checked | Build::Site => {}
        }
        Ok(job)
    }

    pub(super) fn failure(&self, run: &Run, limits: &Limits) -> Result<Option<Failure>> {
        super::failure_of(run, limits, self.source.language, "the solution")
    }

    /// Compares nothing. Without `input`, it reads `judge`'s own stdin. The local build writes to
    /// the terminal.
    pub fn run(
        &self,
        build: Build,
        input: Option<Cow<[u8]>>,
        limits: Limits,
    ) -> Result<Evaluation> {
        let Settings {
            input_file,
            output_file,
            ..
        } = &self.problem.settings;
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = self.job(build, &folder, limits)?;
        // The input is dropped here, as it may be the largest of three large texts.
        let fed = input_file
            .as_ref()
            .map_or(folder.path("stdin"), |name| folder.working().join(name));
        job.input = match input
            .map(|input| folder.put(&fed, &self.as_fed(input, build)))
            .transpose()?
        {
            Some(_) if input_file.is_some() => Stream::Nothing,
            Some(file) => Stream::File(file.into()),
            None => Stream::Terminal,
        };
        if build == Build::Checked {
            job.environment
                .push(("JUDGE_COUNTS_UNREAD".into(), "1".into()));
        }
        let stdout = folder.path("stdout");
        job.output = if build == Build::Local {
            Stream::Terminal
        } else {
            Stream::File(stdout.clone().into())
        };
        let file = output_file.as_ref().map(|name| folder.working().join(name));
        job.output_file = file.clone().map(Into::into);

        let (mut run, output) = run_to_file(&self.toolbox, job, file.as_ref().unwrap_or(&stdout))?;
        let unread_bytes = take_unread_bytes(&mut run.stderr);
        let mut outcome = match (self.failure(&run, &limits)?, output_file) {
            (Some(failure), _) => Outcome::new(Cause::Failed(failure)),
            (None, Some(name)) if output.is_none() => {
                Outcome::new(Cause::NoOutputFile(name.clone()))
            }
            (None, _) => Outcome::pass(),
        };
        outcome.usage = Some(run.usage);
        if outcome.passed() {
            outcome
                .notes
                .extend(unread_bytes.and_then(|bytes| unread_input(&fed, bytes)));
        }
        if build == Build::Local {
            let mut left = files::names_in(&folder.working());
            left.retain(|name| ![input_file, output_file].contains(&&Some(name.clone())));
            // Its stderr went to the terminal, so only the source tells that it may have missed a file.
            let code = String::from_utf8_lossy(&self.source.code);
            let opens_files = code.contains("open(") || code.contains("fs::read");
            if !left.is_empty() || opens_files && outcome.verdict() == Verdict::RuntimeError {
                outcome.notes.push(Note::OwnFolder(left));
            }
        }
        let Run {
            stderr, stderr_cut, ..
        } = run;
        Ok(Evaluation {
            output: output.unwrap_or_default(),
            stderr,
            stderr_cut,
            ..outcome.into()
        })
    }

    fn as_fed<'a>(&self, input: Cow<'a, [u8]>, build: Build) -> Cow<'a, [u8]> {
        if build != Build::Site || !self.problem.site.crlf_input {
            return input;
        }
        Cow::Owned(
            input
                .split(|&byte| byte == b'\n')
                .collect::<Vec<&[u8]>>()
                .join(&b"\r\n"[..]),
        )
    }

    /// Whether it is in the solution, and not in std or in the I/O block.
    pub fn is_own(&self, location: &Location) -> bool {
        location.path == self.source.path
            && !template::io_block(&String::from_utf8_lossy(&self.source.code))
                .contains(&location.line)
    }
}

/// When asked to, `Io` ends by telling on stderr how much of its input is left.
fn take_unread_bytes(stderr: &mut String) -> Option<usize> {
    const MARK: &str = "unread bytes: ";
    let start = stderr.rfind(MARK)?;
    let (number, _) = stderr[start + MARK.len()..].split_once('\n')?;
    let (bytes, length) = (number.parse().ok()?, MARK.len() + number.len() + 1);
    stderr.drain(start..start + length);
    Some(bytes)
}

/// A note, unless the last bytes of the input are blank.
fn unread_input(input: &Path, bytes: usize) -> Option<Note> {
    let (mut file, mut rest) = (File::open(input).ok()?, Vec::new());
    let start = file.seek(SeekFrom::End(-(bytes as i64))).ok()? as usize;
    file.read_to_end(&mut rest).ok()?;
    let first_line = text::lines(rest.trim_ascii_start())
        .next()?
        .trim_ascii_end();
    let offset = start + rest.len() - rest.trim_ascii_start().len();
    let line = text::line_number(std::fs::read(input).ok()?.get(..offset)?, offset);
    Some(Note::UnreadInput {
        line,
        text: excerpt::clip(first_line, 40),
    })
}
