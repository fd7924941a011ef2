//! The compiler, the runner and their scratch space, shared by all problems of one command.

use crate::compile::{Build, Compiled, Program, Rustc, Source};
use crate::run::{Job, Limits, OUTPUT_LIMIT, Run, Runner};
use crate::scratch::Scratch;
use crate::site::{self, Site};
use crate::verdict;
use anyhow::{Context, Result, anyhow};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{env, fs};

pub struct Engine {
    pub rustc: Rustc,
    runner: Runner,
    scratch: Scratch,
}

impl Engine {
    pub fn start(root: &Path) -> Result<Arc<Engine>> {
        // The link holds even when Cargo replaces the binary under a long `watch`.
        let link = PathBuf::from("/proc/self/exe");
        let judge = if link.exists() { link } else { env::current_exe()? };
        Engine::with_binary(root, judge)
    }

    /// For a process that is not `judge` itself.
    pub fn with_binary(root: &Path, judge: PathBuf) -> Result<Arc<Engine>> {
        Ok(Arc::new(Engine {
            rustc: Rustc::local(root)?,
            runner: Runner::new(judge),
            scratch: Scratch::open(root)?,
        }))
    }

    pub fn compile(
        &self,
        rustc: &Rustc,
        source: &Source,
        site: &Site,
        build: Build,
    ) -> Result<Compiled> {
        rustc.compile(source, site, build, &self.scratch, &self.runner)
    }

    /// Helpers never go to a judge, so they get modern Rust whatever the site.
    pub fn compile_helper(&self, source: &Source) -> Result<Program> {
        self.compile(&self.rustc, source, &site::OTHER, Build::Checked)?.map_err(|stderr| {
            anyhow!(
                "{} does not compile; correct it\n{}",
                source.path,
                verdict::compiler_errors(&stderr)
            )
        })
    }

    /// Runs `job` in a fresh folder. Each of `files` is written there and given as an argument.
    pub fn run(&self, mut job: Job, input: &[u8], files: &[(&str, &[u8])]) -> Result<Run> {
        let folder = self.scratch.folder()?;
        for (name, content) in files {
            let path = folder.path().join(name);
            fs::write(&path, content)
                .with_context(|| format!("cannot write {}", path.display()))?;
            job.arguments.push(path.into());
        }
        self.runner.run(&job, input, folder.path())
    }
}

/// Roomier than the solution's, since helpers are written to be obvious and not fast.
pub fn helper_limits(solution: &Limits) -> Limits {
    let cpu_ms = (2 * solution.cpu_ms).max(5000);
    let memory_kib = solution.memory_kib.max(2 << 20);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib,
        stack_kib: Some(1 << 20),
        output_bytes: OUTPUT_LIMIT,
    }
}
