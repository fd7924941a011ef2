//! The command line and the environment that rustc runs with.

use crate::language::compiler;
use crate::language::rustc::Rustc;
use crate::language::source::Source;
use crate::process::{Job, OsText};
use crate::{files, os};
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::{env, fs};

/// The name of the folder for files that the harness supplies. It lies beside a source's copy.
pub const SUPPORT_FOLDER: &str = ".judge";

/// Which of the user's environment variables rustc gets. `env!` can read exactly these.
#[derive(Clone, Copy)]
pub enum Variables {
    /// rustc gets every variable, except those that Cargo sets for the programs that it runs.
    /// Under `cargo run`, `env!("CARGO_…")` would otherwise compile here and fail on the site.
    AllButCargos,
    /// rustc gets only the variables that it cannot work without.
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

/// Writes a copy of the source into `folder`, and returns a job that compiles the copy there.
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

    // Errors and panics must name the user's files and not the copies. If several of these flags
    // match a path, rustc uses the last one.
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

/// The flag that makes rustc print `shown` wherever a path starts with `real`.
fn remap_flag(real: &Path, shown: &str) -> OsString {
    let mut flag = OsString::from("--remap-path-prefix=");
    flag.push(real);
    flag.push("=");
    flag.push(shown);
    flag
}

/// The whole environment of rustc. A later entry overrides an earlier entry with the same name.
fn environment(variables: Variables) -> Vec<(OsText, OsText)> {
    let mut environment = Vec::new();

    // rustup would find its default folder through a variable that rustc may not get.
    if let Some(home) = env::home_dir() {
        environment.push(("RUSTUP_HOME".into(), home.join(".rustup").into()));
    }

    for (name, value) in env::vars_os() {
        if variables.includes(&name) {
            environment.push((name.into(), value.into()));
        }
    }

    // No site accepts `#![feature]`. This value makes a nightly compiler refuse it too.
    environment.push(("RUSTC_BOOTSTRAP".into(), "-1".into()));

    environment
}
