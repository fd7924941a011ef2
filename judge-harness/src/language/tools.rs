//! Finds compilers and interpreters on this machine, and checks that they work.

use super::source::Language;
use crate::{os, text};
use anyhow::{Result, anyhow, ensure};
use std::env;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

/// A compiler or an interpreter that is known to work.
#[derive(Clone)]
pub struct Tool {
    pub program: PathBuf,
    /// What the tool printed about itself: a compiler's version, or the path of Python.
    pub identity: String,
}

pub fn find_cpp_compiler(root: &Path) -> Result<Tool> {
    find(Language::Cpp, "CXX", &["c++", "g++", "clang++"], root)
}

/// Finds Python's real executable.
///
/// The `python` in `PATH` may be a version manager's shim, which is slow and needs the user's
/// environment variables.
pub fn find_python(root: &Path) -> Result<PathBuf> {
    let python = find(Language::Python, "PYTHON", os::PYTHON_NAMES, root)?;
    Ok(python.identity.trim().into())
}

/// Finds the tool that an environment variable names. If the variable is not set, the first of
/// `usual_names` that works is taken.
fn find(language: Language, variable: &str, usual_names: &[&str], root: &Path) -> Result<Tool> {
    if let Some(given) = env::var_os(variable)
        && !given.is_empty()
    {
        return identify(language, Path::new(&given), root);
    }

    let first_error = match identify(language, Path::new(usual_names[0]), root) {
        Ok(tool) => return Ok(tool),
        Err(error) => error,
    };
    for name in &usual_names[1..] {
        if let Ok(tool) = identify(language, Path::new(name), root) {
            return Ok(tool);
        }
    }
    Err(first_error)
}

/// Runs a tool in the workspace root and asks it to identify itself, to see that it works.
pub fn identify(language: Language, given: &Path, root: &Path) -> Result<Tool> {
    let program = usable_from_any_folder(given);
    let shown = given.display();
    let remedy = how_to_install(language);

    let output = Command::new(&program)
        .args(identity_arguments(language))
        .current_dir(root)
        .env("RUSTUP_AUTO_INSTALL", "0")
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| anyhow!("cannot run `{shown}`: {cause}; {remedy}"))?;

    let identity = text::from_bytes(&output.stdout);
    let stderr = text::from_bytes(&output.stderr);
    ensure!(
        output.status.success() && is_plausible_identity(language, &identity),
        "`{shown}` did not tell its version; {remedy}\n{stderr}"
    );

    Ok(Tool { program, identity })
}

/// Makes a program's path absolute. A bare name stays as it is, because it is looked up in `PATH`.
fn usable_from_any_folder(program: &Path) -> PathBuf {
    let is_bare_name = program.components().count() <= 1;
    if is_bare_name {
        return program.to_owned();
    }
    path::absolute(program).unwrap_or_else(|_| program.to_owned())
}

/// The arguments that make a language's tool print its [`Tool::identity`].
fn identity_arguments(language: Language) -> &'static [&'static str] {
    match language {
        Language::Rust => &["-vV"],
        Language::Cpp => &["--version"],
        Language::Python => &["-X", "utf8", "-c", "import sys; print(sys.executable)"],
    }
}

fn is_plausible_identity(language: Language, identity: &str) -> bool {
    match language {
        Language::Rust => identity.starts_with("rustc "),
        Language::Cpp | Language::Python => !identity.is_empty(),
    }
}

fn how_to_install(language: Language) -> &'static str {
    match language {
        Language::Rust => "install Rust (https://rustup.rs) or correct the compiler's path",
        Language::Cpp => "C++ needs g++ or clang++; install one, or name it in CXX",
        Language::Python => "Python 3.8 or newer is needed; install it, or name it in PYTHON",
    }
}
