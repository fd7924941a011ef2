//! `rustc` on one file in an empty folder, as on a judge.

mod crash;
mod diagnostics;

pub use crash::{crash, frames};

use super::{CompileError, Compiled, Error, Language, Program, Source, Toolbox, compiler};
use crate::files::{self, Need, Slot};
use crate::os;
use crate::process::Job;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

/// Optimised, with overflow checks and debug assertions.
pub const CHECKED: &[&str] =
    &["-O", "-Coverflow-checks=on", "-Cdebug-assertions=on", "-Cstrip=debuginfo"];
/// Not optimised, since that merges calls, and with line tables: it traces a panic.
pub const TRACED: &[&str] = &["-Cdebuginfo=1"];

pub struct Options<'a> {
    /// Tells a file's builds apart in the cache.
    pub name: &'a str,
    pub edition: &'a str,
    pub profile: &'a [&'a str],
    pub cfg: Option<&'a str>,
    /// Whether `env!` finds the user's environment variables.
    pub sees_variables: bool,
}

impl Options<'_> {
    pub fn flags(&self) -> Vec<String> {
        // 2015 is what rustc does unasked.
        let edition = (self.edition != "2015").then(|| format!("--edition={}", self.edition));
        let profile = self.profile.iter().map(|&flag| flag.to_owned());
        let cfg = self.cfg.map(|cfg| format!("--cfg={cfg}"));
        edition.into_iter().chain(profile).chain(cfg).collect()
    }
}

#[derive(Clone)]
pub struct Rustc {
    program: PathBuf,
    /// rustup picks a toolchain by the working folder.
    root: PathBuf,
    /// What `rustc -vV` says.
    identity: String,
}

impl Rustc {
    pub fn local(root: &Path) -> Result<Rustc, Error> {
        let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        Rustc::at(Path::new(&program), root)
    }

    pub fn at(given: &Path, root: &Path) -> Result<Rustc, Error> {
        let (program, identity) = compiler::ask(Language::Rust, given, &["-vV"], root)?;
        if !identity.starts_with("rustc ") {
            let program = given.display().to_string();
            return Err(Error::WrongTool { language: Language::Rust, program, stderr: identity });
        }
        Ok(Rustc { program, root: root.to_owned(), identity })
    }

    /// Where rustup keeps this version, if it has it.
    pub fn installed(version: &str) -> Option<PathBuf> {
        let rustup = |arguments: &[&str]| {
            let mut rustup = Command::new("rustup");
            let output = rustup.args(arguments).env("RUSTUP_AUTO_INSTALL", "0").output().ok()?;
            String::from_utf8(output.stdout).ok().filter(|_| output.status.success())
        };
        // Only a listed toolchain is asked for, since an old rustup installs any other.
        let names = [format!("{version}-"), format!("{}-", version.trim_end_matches(".0"))];
        let listed = rustup(&["toolchain", "list"])?;
        let find = |name: &String| listed.split_whitespace().find(|word| word.starts_with(name));
        let toolchain = names.iter().find_map(find)?;
        Some(rustup(&["which", "--toolchain", toolchain, "rustc"])?.trim_end().into())
    }

    /// Such as "1.83.0".
    pub fn version(&self) -> &str {
        self.identity.split_whitespace().nth(1).unwrap_or("")
    }

    pub fn compile(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        options: &Options,
    ) -> Result<Compiled, Error> {
        let (flags, path) = (options.flags(), source.path.clone());
        let recipe =
            [format!("{:?}", (&self.identity, &flags, &path)).as_bytes(), &source.code].concat();
        let slot = Slot::open(&toolbox.scratch, &format!("{path}-{}", options.name), &recipe)?;
        let scratch = toolbox.scratch.folder()?;
        let folder = scratch.path().to_owned();
        let program = Program { executable: folder.join("main"), _folder: scratch };
        if slot.fetch(&program.executable) {
            return Ok(Ok(program));
        }

        let mut job = self.job(source, flags, &folder)?;
        job.environment = environment(options.sees_variables);
        let rejection = |stderr: &str| {
            diagnostics::rejection(&stderr.replace(&folder.join("").display().to_string(), ""))
        };
        if let Some(error) = compiler::run(toolbox, &job, source, rejection)? {
            return Ok(Err(error));
        }
        let rules = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        // An absolute path in `include!` or `#[path]` escapes the empty folder.
        if compiler::files_read(&rules).len() > 1 {
            return Ok(Err(CompileError::IncludesFile { path }));
        }
        let variables =
            rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        let needs: Vec<Need> = variables.map(|name| Need::Variable(name.to_owned())).collect();
        slot.store(&program.executable, &needs);
        Ok(Ok(program))
    }

    fn job(&self, source: &Source, flags: Vec<String>, folder: &Path) -> Result<Job, Error> {
        let copy = folder.join("main.rs");
        fs::write(&copy, &source.code).map_err(files::Error::writing(&copy))?;
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([copy.as_os_str(), "=".as_ref(), source.path.as_ref()]);
        let mut job = Job::new(&self.program, &self.root, compiler::LIMITS);
        job.arguments.extend(flags.into_iter().map(OsString::from));
        job.arguments.extend(["--emit=link,dep-info".into(), "--out-dir".into(), folder.into()]);
        job.arguments.extend([remap, copy.into()]);
        Ok(job)
    }
}

fn environment(sees_variables: bool) -> Vec<(OsString, OsString)> {
    let is_passed = |name: &OsString| {
        let name = name.to_string_lossy().to_uppercase();
        match sees_variables {
            // Under `cargo run`, `env!("CARGO_…")` would compile here and not on the judge.
            true => name == "CARGO_HOME" || !name.starts_with("CARGO"),
            false => name.starts_with("RUSTUP_") || os::TOOL_VARIABLES.contains(&name.as_str()),
        }
    };
    // rustup would find this through a variable that may not be passed.
    let rustup_home =
        env::home_dir().map(|home| ("RUSTUP_HOME".into(), home.join(".rustup").into()));
    // No judge takes `#![feature]`; this makes a nightly compiler refuse it too.
    let stable_only = ("RUSTC_BOOTSTRAP".into(), "-1".into());
    let passed = env::vars_os().filter(|(name, _)| is_passed(name));
    rustup_home.into_iter().chain(passed).chain([stable_only]).collect()
}
