//! The file that is pasted, and its builds.

use super::{Ran, helper, run_on_files};
use crate::language::rust::{self, Rustc};
use crate::language::{CompileError, Compiled, Crash, Place, Program, Source, Toolbox};
use crate::model::problem::SOLUTION;
use crate::model::{Failure, Fault, Problem, Result};
use crate::process::{Limits, Stream};
use crate::workspace::template;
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
        let (edition, sees_variables) = (self.problem.edition(), build != Build::Site);
        rust::Options {
            name,
            edition,
            profile,
            cfg: site.cfg.filter(|_| build != Build::Local),
            sees_variables,
        }
    }

    pub fn compile(&self, build: Build) -> Result<std::result::Result<&Program, &CompileError>> {
        let rustc = if build == Build::Site { &self.site_rustc } else { &self.toolbox.rustc };
        let compile = || Ok(rustc.compile(&self.toolbox, &self.source, &self.options(build))?);
        let compiled = self.builds[build as usize].get_or_init(compile);
        compiled.as_ref().map(Compiled::as_ref).map_err(Fault::clone)
    }

    pub fn run(
        &self,
        program: &Program,
        build: Build,
        input: impl AsRef<[u8]>,
        limits: Limits,
    ) -> Result<Ran> {
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = program.job(&folder, limits);
        if build == Build::Traced {
            job.environment.push(("RUST_BACKTRACE".into(), "1".into()));
        }
        let (run, output) = if build == Build::Site && self.problem.site.crlf_input {
            let lines: Vec<&[u8]> = input.as_ref().split(|&byte| byte == b'\n').collect();
            run_on_files(&self.toolbox, job, &folder, lines.join(&b"\r\n"[..]))?
        } else {
            run_on_files(&self.toolbox, job, &folder, input)?
        };
        Ok(Ran { failure: Failure::of(&run, &limits, self.source.language), run, output })
    }

    /// With stdout and stderr passed through, and without `input` stdin too.
    pub fn run_on_terminal(
        &self,
        program: &Program,
        input: Option<&[u8]>,
        limits: Limits,
    ) -> Result<Ran> {
        let folder = self.toolbox.scratch.run_folder()?;
        let mut job = program.job(&folder, limits);
        let file = input.map(|input| folder.put("stdin", input)).transpose()?;
        job.input = file.map_or(Stream::Terminal, |path| Stream::File(path.into()));
        (job.output, job.shows_stderr) = (Stream::Terminal, true);
        let run = self.toolbox.runner.start(&job)?.wait()?;
        Ok(Ran {
            failure: Failure::of(&run, &limits, self.source.language),
            run,
            output: Vec::new(),
        })
    }

    /// Some panics, such as an overflow in `sum`, name a line of std or of the I/O block. A
    /// backtrace finds the solution's own; it is too slow to take on every run.
    pub fn trace(&self, failure: &mut Failure, input: &[u8]) {
        let io_block = template::io_block(&self.source.code);
        let is_own =
            |place: &Place| place.path == self.source.path && !io_block.contains(&place.line);
        if let Failure::Crashed { crash: Crash::Panic { place, .. }, .. } = failure
            && !is_own(place)
            && let Ok(Ok(program)) = self.compile(Build::Traced)
            && let Ok(ran) =
                self.run(program, Build::Traced, input, helper::limits(&self.problem.limits()))
            && let Some(own) = rust::frames(&ran.run.stderr, &self.source.path).find(is_own)
        {
            *place = own;
        }
    }
}
