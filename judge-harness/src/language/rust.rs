//! `rustc` on one file in an empty folder, as on a judge; and what its programs' crashes say.

use super::{CompileError, Compiled, Crash, Error, Language, Place, Program, Source, Toolbox};
use crate::files::{self, Slot};
use crate::process::{Ending, Job, Limits};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const LIMITS: Limits = Limits {
    cpu_ms: 120_000,
    idle_ms: 120_000,
    memory_kib: 8 << 20,
    stack_kib: None,
    output_bytes: 2 << 30,
};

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
        // A bare name is looked up in PATH; a path must survive the change of folder.
        let absolute = std::path::absolute(given).ok().filter(|_| given.components().count() > 1);
        let path = absolute.unwrap_or_else(|| given.to_owned());
        let mut command = Command::new(&path);
        command.arg("-vV").current_dir(root).env("RUSTUP_AUTO_INSTALL", "0").stdin(Stdio::null());
        let (language, program) = (Language::Rust, given.display().to_string());
        match command.output() {
            Ok(output) if output.status.success() && output.stdout.starts_with(b"rustc ") => {
                let identity = String::from_utf8_lossy(&output.stdout).into_owned();
                Ok(Rustc { program: path, root: root.to_owned(), identity })
            }
            Ok(output) => {
                let stderr = String::from_utf8_lossy(&output.stderr).into_owned();
                Err(Error::WrongTool { language, program, stderr })
            }
            Err(error) => Err(Error::NoTool { language, program, cause: error.into() }),
        }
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

        let run = toolbox.runner.start(&self.job(source, flags, &folder)?)?.wait()?;
        let stderr = run.stderr.replace(&format!("{}/", folder.display()), "");
        match run.ending {
            Ending::Exit(0) => {}
            Ending::Exit(1) if !is_machine_trouble(&stderr) => {
                return Ok(Err(CompileError::Rejected(errors_in(&stderr))));
            }
            Ending::CpuLimit | Ending::MemoryLimit | Ending::OutputLimit => {
                return Ok(Err(CompileError::TooCostly));
            }
            _ => return Err(Error::Unfinished { path, stderr }),
        }
        // An absolute path in `include!` or `#[path]` escapes the empty folder.
        let dependencies = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        let files =
            dependencies.lines().filter(|line| line.ends_with(':') && !line.starts_with('#'));
        if files.count() > 1 {
            return Ok(Err(CompileError::IncludesFile { path }));
        }
        slot.store(&program.executable);
        Ok(Ok(program))
    }

    fn job(&self, source: &Source, flags: Vec<String>, folder: &Path) -> Result<Job, Error> {
        let copy = folder.join("main.rs");
        fs::write(&copy, &source.code).map_err(files::Error::writing(&copy))?;
        let mut remap = OsString::from("--remap-path-prefix=");
        remap.extend([copy.as_os_str(), "=".as_ref(), source.path.as_ref()]);
        let mut job = Job::new(&self.program, &self.root, LIMITS);
        job.arguments.extend(flags.into_iter().map(OsString::from));
        job.arguments.extend(["--emit=link,dep-info".into(), "--out-dir".into(), folder.into()]);
        job.arguments.extend([remap, copy.into()]);
        // Under `cargo run`, `env!("CARGO_…")` would compile here and not on the judge.
        let from_cargo =
            |name: &OsString| name != "CARGO_HOME" && name.as_encoded_bytes().starts_with(b"CARGO");
        job.environment.extend(env::vars_os().filter(|(name, _)| !from_cargo(name)));
        // No judge takes `#![feature]`; this makes a nightly compiler refuse it too.
        job.environment.push(("RUSTC_BOOTSTRAP".into(), "-1".into()));
        Ok(job)
    }
}

/// rustc exits 1 for these too, but they are no fault of the source.
fn is_machine_trouble(stderr: &str) -> bool {
    stderr
        .lines()
        .any(|line| line.starts_with("error: linker `") || line.contains("No space left on device"))
}

fn errors_in(stderr: &str) -> String {
    let is_error =
        |block: &&str| block.starts_with("error") && !block.starts_with("error: aborting");
    let errors: Vec<&str> = stderr.split("\n\n").filter(is_error).collect();
    if errors.is_empty() { stderr.trim().to_owned() } else { errors.join("\n\n") }
}

pub fn crash(stderr: &str) -> Option<Crash> {
    let refused = |line: &str| {
        let bytes = line.strip_prefix("memory allocation of ")?.split(' ').next()?.parse().ok()?;
        Some(Crash::AllocationRefused { bytes })
    };
    let overflowed = |line: &str| {
        let in_main = line.contains("thread 'main'");
        line.ends_with("has overflowed its stack").then_some(Crash::StackOverflow { in_main })
    };
    let mut last_words = stderr.lines().rev().take(4);
    last_words.find_map(|line| refused(line).or_else(|| overflowed(line))).or_else(|| panic(stderr))
}

/// The first panic, since a later one only reports it from another thread.
fn panic(stderr: &str) -> Option<Crash> {
    stderr.match_indices("thread '").find_map(|(at, _)| {
        let mut lines = stderr[at..].lines();
        let place = place(lines.next()?.split_once(" panicked at ")?.1.trim_end_matches(':'))?;
        let said = lines.take_while(|line| !line.is_empty() && !line.starts_with("note: "));
        let message = said.take(3).map(str::trim).collect::<Vec<&str>>().join(" ");
        Some(Crash::Panic { place, message })
    })
}

/// The places of a backtrace that lie in `path`, innermost first.
pub fn frames<'a>(stderr: &'a str, path: &'a str) -> impl Iterator<Item = Place> + 'a {
    let frames = stderr.split_once("stack backtrace:").map_or("", |(_, frames)| frames);
    frames.lines().filter_map(move |line| place(&line[line.find(&format!("{path}:"))?..]))
}

fn place(text: &str) -> Option<Place> {
    let mut parts = text.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place { path: parts.next()?.to_owned(), line, column })
}
