//! The command line and the environment that rustc runs with.

use crate::language::compiler;
use crate::language::diagnostics::Diagnostic;
use crate::language::rustc::Rustc;
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use crate::process::{Job, OsText};
use crate::{files, os};
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::{env, fs};

/// The name of the folder for the extra modules that a helper program is compiled with. It is
/// created in the temporary build folder, next to `main.rs`.
pub const SUPPORT_FOLDER: &str = ".judge";

/// Selects which of the user's environment variables are passed to rustc. The `env!` macro in the
/// compiled source can read only those variables.
#[derive(Clone, Copy)]
pub enum Variables {
    /// rustc gets every variable except the `CARGO_…` variables that `cargo run` sets. If rustc got
    /// them, `env!("CARGO_PKG_NAME")` would compile here but fail on the online judge.
    AllButCargos,
    OnlyEssential,
}

impl Variables {
    fn includes(self, name: &OsStr) -> bool {
        let name = name.to_string_lossy().to_uppercase();
        match self {
            Variables::AllButCargos => name == "CARGO_HOME" || !name.starts_with("CARGO"),
            Variables::OnlyEssential => {
                name.starts_with("RUSTUP_") || os::TOOL_VARIABLES.contains(&name.as_str())
            }
        }
    }
}

/// Copies the source file into `folder`, and returns the rustc command that compiles it there.
pub fn prepare(
    rustc: &Rustc,
    source: &Source,
    flags: Vec<String>,
    variables: Variables,
    folder: &Path,
) -> Result<Job> {
    let copy = folder.join("main.rs");
    fs::write(&copy, &source.code).map_err(files::write_error(&copy))?;

    let mut job = Job::new(&rustc.program, &rustc.root, compiler::LIMITS);
    job.environment = environment(variables);
    job.add_arguments(flags);
    job.add_arguments(["--error-format=json", "--out-dir"]);
    job.add_arguments([folder]);

    // rustc compiles temporary copies of the user's files, but errors and panics must show the
    // original paths. The order of these flags matters: rustc uses the last one that matches.
    let shown_folder = match source.path.rsplit_once('/') {
        Some((parent, _)) => parent,
        None => "",
    };
    job.add_arguments([
        remap_flag(folder, shown_folder),
        remap_flag(&folder.join(SUPPORT_FOLDER), "<harness>"),
        remap_flag(&copy, &source.path),
    ]);

    job.add_arguments([copy]);
    Ok(job)
}

/// Runs a command from [`prepare`]. Returns the errors, or the warnings if there is no error.
pub fn run(toolbox: &Toolbox, job: Job, source: &Source) -> Result<Vec<Diagnostic>> {
    compiler::run(toolbox, job, source, |stderr| {
        Diagnostic::from_rustc(stderr, &source.path)
    })
}

/// Makes rustc print `shown` in place of `real` at the start of a path.
fn remap_flag(real: &Path, shown: &str) -> OsString {
    let mut flag = OsString::from("--remap-path-prefix=");
    flag.push(real);
    flag.push("=");
    flag.push(shown);
    flag
}

/// If a variable occurs twice in the result, rustc gets the later value.
fn environment(variables: Variables) -> Vec<(OsText, OsText)> {
    let mut environment = Vec::new();

    // By default, rustup looks for its toolchains in the user's home folder. rustc may run without
    // the variable that gives the home folder, so the location is set explicitly.
    if let Some(home) = env::home_dir() {
        environment.push(("RUSTUP_HOME".into(), home.join(".rustup").into()));
    }

    for (name, value) in env::vars_os() {
        if variables.includes(&name) {
            environment.push((name.into(), value.into()));
        }
    }

    // No online judge accepts `#![feature]`. With this value, a nightly compiler rejects it too.
    environment.push(("RUSTC_BOOTSTRAP".into(), "-1".into()));

    environment
}
