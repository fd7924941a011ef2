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
    /// The text that identifies the tool. For a compiler, this is its version message. For Python,
    /// it is the path of the interpreter.
    pub identity: String,
}

pub fn find_cpp_compiler(root: &Path) -> Result<Tool> {
    find(Language::Cpp, "CXX", &["c++", "g++", "clang++"], root)
}

/// Finds the path of the real Python interpreter.
///
/// The `python` in `PATH` may be only a wrapper script from a version manager such as pyenv. Such a
/// script is slow, and needs the user's environment variables.
pub fn find_python(root: &Path) -> Result<PathBuf> {
    let python = find(Language::Python, "PYTHON", os::PYTHON_NAMES, root)?;
    Ok(python.identity.trim().into())
}

/// Takes the program in the environment variable `variable`, or else the first of `usual_names`
/// that works.
fn find(language: Language, variable: &str, usual_names: &[&str], root: &Path) -> Result<Tool> {
    if let Some(given) = env::var_os(variable)
        && !given.is_empty()
    {
        return identify(language, Path::new(&given), root);
    }

    // If no program works, report the error for the first name, which is the most common name.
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

/// Checks that a compiler or an interpreter works, by making it print its version or its path.
/// `given` is the name or the path of the tool, and `root` is the folder to run the tool in.
pub fn identify(language: Language, given: &Path, root: &Path) -> Result<Tool> {
    // The system searches `PATH` for a name without a folder, such as `g++`.
    let is_bare_name = given.components().count() <= 1;
    let program = match path::absolute(given) {
        Ok(absolute) if !is_bare_name => absolute,
        _ => given.to_owned(),
    };

    let arguments: &[&str] = match language {
        Language::Rust => &["-vV"],
        Language::Cpp => &["--version"],
        Language::Python => &["-X", "utf8", "-c", "import sys; print(sys.executable)"],
    };
    let remedy = match language {
        Language::Rust => "install Rust (https://rustup.rs) or correct the compiler's path",
        Language::Cpp => "install g++ or clang++, or set CXX to the path of a C++ compiler",
        Language::Python => "install Python 3.8 or newer, or set PYTHON to its path",
    };
    let name_in_errors = given.display();

    let output = Command::new(&program)
        .args(arguments)
        .current_dir(root)
        .env("RUSTUP_AUTO_INSTALL", "0")
        .stdin(Stdio::null())
        .output()
        .map_err(|cause| anyhow!("cannot run `{name_in_errors}`: {cause}; {remedy}"))?;

    let identity = text::from_bytes(&output.stdout);
    let stderr = text::from_bytes(&output.stderr);
    let is_plausible = match language {
        Language::Rust => identity.starts_with("rustc "),
        Language::Cpp | Language::Python => !identity.is_empty(),
    };
    ensure!(
        output.status.success() && is_plausible,
        "`{name_in_errors}` does not work: it did not print its version; {remedy}\n{stderr}"
    );

    Ok(Tool { program, identity })
}
