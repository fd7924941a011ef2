//! `rustc` on one file in an empty folder, as on a judge.

use super::{
    BuildOptions, Compiled, Diagnostic, Language, Profile, Program, Source, Toolbox, compiler,
};
use crate::files::{self, BuildInfo, Dependency, Incremental, Slot};
use crate::os;
use crate::process::{Job, OsText};
use anyhow::{Result, bail};
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use walkdir::WalkDir;

/// The folder beside a source's copy that holds the files which the harness supplies.
pub const SUPPORT: &str = ".judge";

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

    pub fn at(given: &Path, root: &Path) -> Result<Rustc> {
        let (program, identity) = compiler::ask(Language::Rust, given, &["-vV"], root)?;
        Ok(Rustc {
            program,
            root: root.to_owned(),
            identity,
        })
    }

    /// Where rustup keeps this version, if it has it.
    pub fn installed(version: &str) -> Option<PathBuf> {
        let rustup = |arguments: &[&str]| {
            let mut rustup = Command::new("rustup");
            let output = rustup
                .args(arguments)
                .env("RUSTUP_AUTO_INSTALL", "0")
                .output()
                .ok()?;
            String::from_utf8(output.stdout)
                .ok()
                .filter(|_| output.status.success())
        };
        // Only a listed toolchain is asked for, since an old rustup installs any other.
        let (major, minor) = release(version)?;
        let names = [
            format!("{version}-"),
            format!("{major}.{minor}.0-"),
            format!("{major}.{minor}-"),
        ];
        let listed = rustup(&["toolchain", "list"])?;
        let find = |name: &String| {
            listed
                .split_whitespace()
                .find(|word| word.starts_with(name))
        };
        let toolchain = names.iter().find_map(find)?;
        Some(
            rustup(&["which", "--toolchain", toolchain, "rustc"])?
                .trim_end()
                .into(),
        )
    }

    /// Such as "1.83.0".
    pub fn version(&self) -> &str {
        self.identity.split_whitespace().nth(1).unwrap_or("")
    }

    pub(super) fn compile(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        options: &BuildOptions,
    ) -> Result<Compiled> {
        let (mut flags, path) = (options.flags(), &source.path);
        let is_msvc = self.identity.contains("-msvc");
        if let Some(argument) = os::stack_argument(options.stack_kib, is_msvc) {
            flags.push(format!(
                "-Clink-arg={}{argument}",
                if is_msvc { "" } else { "-Wl," }
            ));
        }
        if options.is_helper && os::can_link_statically() {
            // Loading shared libraries is a third of a short run.
            flags.push("-Ctarget-feature=+crt-static".to_owned());
        }
        let mut recipe =
            format!("{:?}", (&self.identity, &flags, path, options.support)).into_bytes();
        recipe.extend(&source.code);
        let name = format!("{path}-{}", options.name);
        let slot = Slot::open(&toolbox.scratch, &name, &recipe)?;
        let program = Program::unbuilt(toolbox)?;
        if let Some(build_info) = slot.fetch(&program.executable) {
            toolbox.note_files_read(source, build_info.files());
            return Ok(Ok(Program {
                build_info,
                ..program
            }));
        }

        let (folder, beside) = (program.folder.path(), source.file.with_file_name(""));
        // A brute force may lie anywhere, and any other folder may be huge.
        if options.is_helper && beside.ends_with("judge") {
            copy_files(&beside, folder)?;
        }
        let support = folder.join(SUPPORT);
        for (name, text) in options.support {
            let written =
                fs::create_dir_all(&support).and_then(|()| fs::write(support.join(name), text));
            written.map_err(files::writing(&support))?;
        }
        flags.push("--emit=link,dep-info".to_owned());
        let is_incremental = options.profile == Profile::Incremental;
        let work = is_incremental
            .then(|| Incremental::open(&toolbox.scratch, &name))
            .flatten();
        let place = work
            .as_ref()
            .map_or(folder.to_owned(), Incremental::build_folder);
        let mut job = self.job(source, flags, &place)?;
        if let Some(work) = &work {
            let flag = OsString::from_iter(["-Cincremental=".as_ref(), work.folder.as_os_str()]);
            job.add_arguments([flag]);
        }
        job.environment = environment(options.sees_variables);
        let diagnostics = compiler::run(toolbox, job, source, |stderr| {
            Diagnostic::from_rustc(stderr, path)
        })?;
        if let Some(work) = work {
            work.finish(folder)?;
        }
        let rules = fs::read_to_string(folder.join("main.d")).unwrap_or_default();
        // An absolute path in `include!` or `#[path]` escapes the empty folder.
        let original = |copy: PathBuf| {
            copy.strip_prefix(folder)
                .map_or(copy.clone(), |inside| beside.join(inside))
        };
        let others = compiler::files_read(&rules)
            .skip(1)
            .filter(|file| !file.starts_with(&support));
        let others: Vec<PathBuf> = others.map(original).collect();
        toolbox.note_files_read(source, others.clone());
        if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
            return Ok(Err(diagnostics));
        }
        if !others.is_empty() && !options.is_helper {
            return Ok(Err(compiler::includes_a_file(source)));
        }
        let mut dependencies: Vec<Dependency> = others.into_iter().map(Dependency::File).collect();
        let variables = rules
            .lines()
            .filter_map(|line| line.strip_prefix("# env-dep:")?.split('=').next());
        dependencies.extend(variables.map(|name| Dependency::Variable(name.to_owned())));
        // How things are named is never the bug.
        let warnings = diagnostics
            .into_iter()
            .filter(|warning| !warning.code.starts_with("non_"));
        let warnings = warnings
            .filter_map(|warning| Some((warning.line?, warning.message)))
            .collect();
        let build_info = BuildInfo {
            dependencies,
            warnings,
        };
        if options.profile != Profile::Traced || !os::DEBUG_INFO_IS_APART {
            slot.store(&program.executable, &build_info);
        }
        Ok(Ok(Program {
            build_info,
            ..program
        }))
    }

    /// Type-checks a source as the site would see it. Gives its errors, or else its warnings.
    pub fn check(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        flags: Vec<String>,
    ) -> Result<Vec<Diagnostic>> {
        self.check_in(toolbox, source, flags, toolbox.scratch.folder()?.path())
    }

    fn check_in(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        mut flags: Vec<String>,
        folder: &Path,
    ) -> Result<Vec<Diagnostic>> {
        flags.push("--emit=metadata".to_owned());
        let mut job = self.job(source, flags, folder)?;
        job.environment = environment(false);
        job.environment
            .push(("CLIPPY_CONF_DIR".into(), folder.into()));
        compiler::run(toolbox, job, source, |stderr| {
            Diagnostic::from_rustc(stderr, &source.path)
        })
    }

    /// Compiles a copy of the source in `folder`.
    fn job(&self, source: &Source, flags: Vec<String>, folder: &Path) -> Result<Job> {
        let copy = folder.join("main.rs");
        fs::write(&copy, &source.code).map_err(files::writing(&copy))?;
        let remap = |from: &Path, to: &str| {
            let to = format!("={to}");
            OsString::from_iter([
                "--remap-path-prefix=".as_ref(),
                from.as_os_str(),
                to.as_ref(),
            ])
        };
        let shown_folder = source
            .path
            .rsplit_once('/')
            .map_or("", |(folder, _)| folder);
        let mut job = Job::new(&self.program, &self.root, compiler::LIMITS);
        job.add_arguments(flags);
        job.add_arguments(["--error-format=json".as_ref(), "--out-dir".as_ref(), folder]);
        job.add_arguments([
            remap(folder, shown_folder),
            remap(&folder.join(SUPPORT), "<harness>"),
        ]);
        job.add_arguments([remap(&copy, &source.path), copy.into()]);
        Ok(job)
    }
}

/// The major and the minor number of a version such as "1.83" or "1.95.0-nightly".
pub fn release(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.split('.').map(|number| number.parse().ok());
    Some((numbers.next()??, numbers.next().unwrap_or(Some(0))?))
}

/// The uses of what std has gained since `version`, each with its line and the version that
/// brought it. `None` if clippy, which knows them, is not installed.
pub fn newer_than(
    version: &str,
    toolbox: &Toolbox,
    source: &Source,
    mut flags: Vec<String>,
) -> Result<Option<Vec<(usize, String)>>> {
    const LINT: &str = "clippy::incompatible_msrv";
    let Ok(clippy) = Rustc::at(Path::new("clippy-driver"), &toolbox.root) else {
        return Ok(None);
    };
    let folder = toolbox.scratch.folder()?;
    let settings = folder.path().join("clippy.toml");
    fs::write(&settings, format!("msrv = {version:?}")).map_err(files::writing(&settings))?;
    flags.extend([
        "--cap-lints=allow".to_owned(),
        format!("--force-warn={LINT}"),
    ]);
    let found = clippy.check_in(toolbox, source, flags, folder.path())?;
    if let Some(error) = found.iter().find(|it| it.is_error) {
        bail!(
            "clippy cannot check {}; update it with `rustup update`\n{}",
            source.path,
            error.text
        );
    }
    // Each message ends with the version, in backticks.
    let since = |it: &Diagnostic| it.message.rsplit('`').nth(1).unwrap_or("").to_owned();
    Ok(Some(
        found
            .iter()
            .filter(|it| it.code == LINT)
            .map(|it| (it.line.unwrap_or(1), since(it)))
            .collect(),
    ))
}

fn copy_files(from: &Path, to: &Path) -> Result<()> {
    for entry in WalkDir::new(from).follow_links(true).into_iter().flatten() {
        let copy = to.join(entry.path().strip_prefix(from).unwrap_or(entry.path()));
        let copied = match entry.file_type() {
            kind if kind.is_dir() => fs::create_dir_all(&copy),
            kind if kind.is_file() => {
                fs::read(entry.path()).map_or(Ok(()), |content| fs::write(&copy, content))
            }
            _ => Ok(()),
        };
        copied.map_err(files::writing(&copy))?;
    }
    Ok(())
}

fn environment(sees_variables: bool) -> Vec<(OsText, OsText)> {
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
    rustup_home
        .into_iter()
        .chain(passed)
        .chain([stable_only])
        .collect()
}
