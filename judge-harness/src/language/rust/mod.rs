//! `rustc` on one file in an empty folder, as on a judge.

mod crash;
mod diagnostics;

pub use crash::{crash, frames};

use super::{CompileError, Compiled, Error, Language, Program, Source, Toolbox, compiler};
use crate::files::{self, Need, Slot};
use crate::os;
use crate::process::{Job, Word};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use walkdir::WalkDir;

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
    /// Then it may use the files beside it, and need not be linked as on a judge.
    pub is_helper: bool,
    pub stack_kib: Option<u64>,
}

impl Options<'_> {
    pub fn helper(stack_kib: Option<u64>) -> Self {
        Options {
            name: "helper",
            edition: "2021",
            profile: CHECKED,
            cfg: None,
            sees_variables: true,
            is_helper: true,
            stack_kib,
        }
    }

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
        let (mut flags, path) = (options.flags(), source.path.clone());
        let is_msvc = self.identity.contains("-msvc");
        let stack = options.stack_kib.and_then(|kib| os::stack_argument(kib, is_msvc));
        flags.extend(
            stack.map(|it| format!("-Clink-arg={}{it}", if is_msvc { "" } else { "-Wl," })),
        );
        // Loading shared libraries is a third of a short run.
        flags.extend(
            (options.is_helper && os::can_link_statically())
                .then(|| "-Ctarget-feature=+crt-static".to_owned()),
        );
        let recipe =
            [format!("{:?}", (&self.identity, &flags, &path)).as_bytes(), &source.code].concat();
        let slot = Slot::open(&toolbox.scratch, &format!("{path}-{}", options.name), &recipe)?;
        let program = Program::unbuilt(toolbox)?;
        if slot.fetch(&program.executable) {
            return Ok(Ok(program));
        }

        let (folder, beside) = (program.folder.path(), source.file.with_file_name(""));
        if options.is_helper {
            copy_files(&beside, folder)?;
        }
        let mut job = self.job(source, flags, folder)?;
        job.environment = environment(options.sees_variables);
        let rejection = |stderr: &str| {
            diagnostics::rejection(&stderr.replace(&folder.join("").display().to_string(), ""))
        };
        if let Some(error) = compiler::run(toolbox, job, source, rejection)? {
            return Ok(Err(error));
        }
        let rules = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        // An absolute path in `include!` or `#[path]` escapes the empty folder.
        let others = compiler::files_read(&rules).into_iter().skip(1);
        let original = |copy: PathBuf| {
            copy.strip_prefix(folder).map_or(copy.clone(), |inside| beside.join(inside))
        };
        let mut needs: Vec<Need> = others.map(original).map(Need::File).collect();
        if !needs.is_empty() && !options.is_helper {
            return Ok(Err(CompileError::IncludesFile { path }));
        }
        let variables =
            rules.lines().filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        needs.extend(variables.map(|name| Need::Variable(name.to_owned())));
        if options.profile != TRACED || !os::DEBUG_INFO_IS_APART {
            slot.store(&program.executable, &needs);
        }
        Ok(Ok(program))
    }

    fn job(&self, source: &Source, flags: Vec<String>, folder: &Path) -> Result<Job, Error> {
        let copy = folder.join("main.rs");
        fs::write(&copy, &source.code).map_err(files::Error::writing(&copy))?;
        let remap = |from: &Path, to: &str| {
            OsString::from_iter([
                "--remap-path-prefix=".as_ref(),
                from.as_os_str(),
                "=".as_ref(),
                to.as_ref(),
            ])
        };
        let shown_folder = source.path.rsplit_once('/').map_or("", |(folder, _)| folder);
        let mut job = Job::new(&self.program, &self.root, compiler::LIMITS);
        job.arguments.extend(flags.into_iter().map(Word::from));
        job.arguments.extend(["--emit=link,dep-info".into(), "--out-dir".into(), folder.into()]);
        job.arguments.extend(
            [remap(folder, shown_folder), remap(&copy, &source.path), copy.into()].map(Word::from),
        );
        Ok(job)
    }
}

fn copy_files(from: &Path, to: &Path) -> Result<(), Error> {
    for entry in WalkDir::new(from).follow_links(true).into_iter().flatten() {
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&copy),
            kind if kind.is_file() => {
                fs::read(entry.path()).map_or(Ok(()), |content| fs::write(&copy, content))
            }
            _ => Ok(()),
        };
        copied.map_err(files::Error::writing(&copy))?;
    }
    Ok(())
}

fn environment(sees_variables: bool) -> Vec<(Word, Word)> {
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
    let passed = env::vars_os()
        .filter(|(name, _)| is_passed(name))
        .map(|(name, value)| (name.into(), value.into()));
    rustup_home.into_iter().chain(passed).chain([stable_only]).collect()
}
