//! The file that is pasted, and its builds.

use super::{Ran, run_to_file};
use crate::files::RunFolder;
use crate::language::rust::{self, Rustc};
use crate::language::{CompileError, Compiled, Place, Program, Source, Toolbox};
use crate::model::problem::SOLUTION;
use crate::model::{Failure, Fault, Problem, Result, Settings};
use crate::process::{Job, Limits, Stream};
use crate::workspace::template;
use std::borrow::Cow;
use std::sync::{Arc, OnceLock};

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
    builds: [OnceLock<Result<Compiled>>; 4],
}

impl Solution {
    pub fn read(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Solution> {
        Ok(Solution {
            source: problem.source(SOLUTION)?,
            site_rustc: toolbox.rustc.clone(),
            problem: problem.clone(),
            toolbox: Arc::clone(toolbox),
            builds: Default::default(),
        })
    }

    pub fn options(&self, build: Build) -> rust::Options<'_> {
        let site = self.problem.site;
        let (name, profile) = match build {
            Build::Checked => ("checked", rust::CHECKED),
            Build::Site => ("site", site.optimisation),
            Build::Local => ("local", rust::CHECKED),
            Build::Traced => ("traced", rust::TRACED),
        };
        let limits = self.problem.limits();
        let stack_kib = if build == Build::Traced {
            super::helper::limits(&limits).stack_kib
        } else {
            limits.stack_kib
        };
        let (edition, sees_variables) = (self.problem.edition(), build != Build::Site);
        rust::Options {
            name,
            edition,
            profile,
            cfg: site.cfg.filter(|_| build != Build::Local),
            sees_variables,
            is_helper: false,
            stack_kib,
        }
    }

    pub fn compile(&self, build: Build) -> Result<std::result::Result<&Program, &CompileError>> {
        let rustc = if build == Build::Site { &self.site_rustc } else { &self.toolbox.rustc };
        let compile = || Ok(rustc.compile(&self.toolbox, &self.source, &self.options(build))?);
        let compiled = self.builds[build as usize].get_or_init(compile);
        compiled.as_ref().map(Compiled::as_ref).map_err(Fault::clone)
    }

    pub fn job(&self, program: &Program, build: Build, folder: &RunFolder, limits: Limits) -> Job {
        let mut job = program.job(folder, limits);
        job.environment
            .extend((build == Build::Traced).then(|| ("RUST_BACKTRACE".into(), "1".into())));
        job.shows_stderr = build == Build::Local;
        job
    }

    /// Without `input`, it reads `judge`'s own stdin. The local build writes to the terminal.
    pub fn run(
        &self,
        program: &Program,
        build: Build,
        input: Option<Cow<[u8]>>,
        limits: Limits,
    ) -> Result<Ran> {
        let Settings { input_file, output_file, .. } = &self.problem.settings;
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = self.job(program, build, &folder, limits);
        // The input is dropped here, as it may be the largest of three large texts.
        job.input = match (input.map(|input| self.as_fed(input, build)), input_file) {
            (Some(input), Some(name)) => folder.give(name, &input).map(|_| Stream::Nothing)?,
            (Some(input), None) => Stream::File(folder.put("stdin", &input)?.into()),
            (None, _) => Stream::Terminal,
        };
        let stdout = folder.path("stdout");
        job.output = if build == Build::Local {
            Stream::Terminal
        } else {
            Stream::File(stdout.clone().into())
        };
        let file = output_file.as_ref().map(|name| folder.working().join(name));
        job.output_file = file.clone().map(Into::into);

        let (run, output) = run_to_file(&self.toolbox, job, file.as_ref().unwrap_or(&stdout))?;
        Ok(Ran {
            failure: Failure::of(&run, &limits, self.source.language),
            run,
            missing_file: output_file.clone().filter(|_| output.is_none()),
            output: output.unwrap_or_default(),
        })
    }

    fn as_fed<'a>(&self, input: Cow<'a, [u8]>, build: Build) -> Cow<'a, [u8]> {
        if build != Build::Site || !self.problem.site.crlf_input {
            return input;
        }
        Cow::Owned(input.split(|&byte| byte == b'\n').collect::<Vec<&[u8]>>().join(&b"\r\n"[..]))
    }

    /// Whether a place is in the solution, and not in std or in the I/O block.
    pub fn is_own(&self, place: &Place) -> bool {
        place.path == self.source.path
            && !template::io_block(&self.source.code).contains(&place.line)
    }

    /// The innermost such place in the stderr of a traced run.
    pub fn own_place(&self, stderr: &str) -> Option<Place> {
        rust::frames(stderr, &self.source.path).find(|place| self.is_own(place))
    }
}
