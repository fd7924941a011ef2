//! The compiler, the runner and their scratch space, shared by all problems of one command.

use crate::compile::{Build, Compiled, Rustc, Source};
use crate::run::{Job, Run, Runner};
use crate::scratch::Scratch;
use crate::site::Site;
use anyhow::{Context, Result};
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

    /// Runs `job` in a fresh folder. Each of `files` is written there and given as an argument.
    pub fn run(
        &self,
        mut job: Job,
        input: impl AsRef<[u8]>,
        files: &[(&str, &[u8])],
    ) -> Result<Run> {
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
