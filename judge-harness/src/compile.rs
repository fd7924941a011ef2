//! Source to executable: `rustc` on one file in an empty folder, as on a judge, with a cache.

use crate::run::{Ending, Job, Limits, Runner};
use crate::scratch::{self, Scratch};
use crate::site::Site;
use anyhow::{Context, Result, bail, ensure};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};
use tempfile::TempDir;
use xxhash_rust::xxh3::xxh3_128;

const LIMITS: Limits = Limits {
    cpu_ms: 120_000,
    idle_ms: 120_000,
    memory_kib: 8 << 20,
    stack_kib: None,
    output_bytes: 2 << 30,
};

/// How a file is compiled.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Build {
    /// The site's language, optimised, with overflow checks and debug assertions.
    Checked,
    /// Not optimised, since that merges calls, and with line tables: it traces a panic.
    Traced,
    /// Exactly the site's flags.
    Site,
}

impl Build {
    pub fn flags(self, site: &Site) -> Vec<String> {
        let mut flags = Vec::new();
        // 2015 is what rustc does unasked.
        if site.edition != "2015" {
            flags.push(format!("--edition={}", site.edition));
        }
        let checked = ["-O", "-Coverflow-checks=on", "-Cdebug-assertions=on"];
        let rest: Vec<&str> = match self {
            Build::Checked => [&checked[..], &["-Cstrip=debuginfo"]].concat(),
            Build::Traced => vec!["-Cdebuginfo=1"],
            Build::Site => site.optimisation.into_iter().collect(),
        };
        flags.extend(rest.into_iter().map(str::to_owned));
        flags.extend(site.cfg.map(|cfg| format!("--cfg={cfg}")));
        flags
    }
}

#[derive(Debug, Clone)]
pub struct Source {
    /// From the workspace root; errors and panics show it.
    pub path: String,
    pub code: Vec<u8>,
}

/// An executable that stays put while this value lives, whatever happens to the cache.
pub struct Program {
    pub path: PathBuf,
    _folder: TempDir,
}

/// A program, or the compiler's errors.
pub type Compiled = Result<Program, String>;

#[derive(Clone)]
pub struct Rustc {
    program: PathBuf,
    /// rustup picks a toolchain by the working folder.
    root: PathBuf,
    /// What `rustc -vV` says.
    identity: String,
}

impl Rustc {
    pub fn local(root: &Path) -> Result<Rustc> {
        let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        Rustc::at(Path::new(&program), root)
    }

    pub fn at(program: &Path, root: &Path) -> Result<Rustc> {
        let shown = program.display();
        let remedy = "install Rust (https://rustup.rs) or correct the compiler's path";
        // A bare name is looked up in PATH; a path must survive the change of folder.
        let program = match program.components().count() {
            1 => program.to_owned(),
            _ => std::path::absolute(program)?,
        };
        let mut command = Command::new(&program);
        command.arg("-vV").current_dir(root).env("RUSTUP_AUTO_INSTALL", "0");
        let output = match command.stdin(Stdio::null()).output() {
            Ok(output) => output,
            Err(error) => bail!("cannot run `{shown}`: {error}; {remedy}"),
        };
        let identity = String::from_utf8_lossy(&output.stdout).into_owned();
        ensure!(
            output.status.success() && identity.starts_with("rustc "),
            "`{shown} -vV` gave no rustc version; {remedy}\n{}",
            String::from_utf8_lossy(&output.stderr).trim()
        );
        Ok(Rustc { program, root: root.to_owned(), identity })
    }

    /// Such as "1.83.0".
    pub fn version(&self) -> &str {
        self.identity.split_whitespace().nth(1).unwrap_or("")
    }

    /// The cache holds one executable per file and build, so edits do not grow it.
    pub fn compile(
        &self,
        source: &Source,
        site: &Site,
        build: Build,
        scratch: &Scratch,
        runner: &Runner,
    ) -> Result<Compiled> {
        let flags = build.flags(site);
        let recipe =
            format!("{:?}", (&self.identity, &flags, &source.path, xxh3_128(&source.code)));
        let slot = scratch.cache.join(format!("{}-{build:?}", source.path.replace('/', "-")));
        let cached = slot.join(format!("{:032x}", xxh3_128(recipe.as_bytes())));
        let unusable = || format!("cannot use the build cache {}; delete it", slot.display());
        fs::create_dir_all(&slot).with_context(unusable)?;
        let _lock = scratch::lock(&slot).with_context(unusable)?;

        let folder = scratch.folder()?;
        let path = folder.path().join("main");
        if !cached.exists() {
            if let Some(errors) = self.run(source, &flags, folder.path(), runner)? {
                return Ok(Err(errors));
            }
            for outdated in fs::read_dir(&slot).with_context(unusable)?.flatten() {
                let _ = fs::remove_file(outdated.path());
            }
            // Only a finished executable ever has a name in the cache.
            fs::rename(&path, &cached).with_context(unusable)?;
        }
        fs::hard_link(&cached, &path)
            .or_else(|_| fs::copy(&cached, &path).map(drop))
            .with_context(unusable)?;
        Ok(Ok(Program { path, _folder: folder }))
    }

    /// Leaves `main` in `folder`, or returns what is wrong with the source.
    fn run(
        &self,
        source: &Source,
        flags: &[String],
        folder: &Path,
        runner: &Runner,
    ) -> Result<Option<String>> {
        let copy = folder.join("main.rs");
        fs::write(&copy, &source.code)
            .with_context(|| format!("cannot write {}", copy.display()))?;
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([copy.as_os_str(), "=".as_ref(), source.path.as_ref()]);
        let mut job = Job::new(&self.program, LIMITS);
        job.arguments.extend(flags.iter().map(OsString::from));
        job.arguments.extend(["--emit=link,dep-info".into(), "--out-dir".into(), folder.into()]);
        job.arguments.extend([remap, copy.into()]);
        job.working_folder = Some(self.root.clone().into());
        // Under `cargo run`, `env!("CARGO_…")` would compile here and not on the judge.
        let from_cargo =
            |name: &OsString| name != "CARGO_HOME" && name.as_encoded_bytes().starts_with(b"CARGO");
        job.environment.extend(env::vars_os().filter(|(name, _)| !from_cargo(name)));
        // No judge takes `#![feature]`; this makes a nightly compiler refuse it too.
        job.environment.push(("RUSTC_BOOTSTRAP".into(), "-1".into()));

        let run = runner.run(&job, b"", folder)?;
        let path = &source.path;
        let stderr = run.stderr.replace(&format!("{}/", folder.display()), "");
        match run.ending {
            Ending::Exit(0) => {}
            Ending::Exit(1) if !is_machine_trouble(&stderr) => return Ok(Some(stderr)),
            Ending::CpuLimit | Ending::MemoryLimit | Ending::OutputLimit => {
                return Ok(Some("error: compiling takes too much time or space".to_owned()));
            }
            _ => bail!(
                "rustc could not finish {path}; check the Rust installation and the free disk space\n{}",
                stderr.trim()
            ),
        }
        // An absolute path in `include!` or `#[path]` escapes the empty folder.
        let dependencies = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        let files =
            dependencies.lines().filter(|line| line.ends_with(':') && !line.starts_with('#'));
        Ok((files.count() > 1).then(|| format!("error: {path} includes another file, which the judge will not have; paste its text in")))
    }
}

/// rustc exits 1 for these too, but they are no fault of the source.
fn is_machine_trouble(stderr: &str) -> bool {
    stderr
        .lines()
        .any(|line| line.starts_with("error: linker `") || line.contains("No space left on device"))
}
