//! Finds a Rust compiler, and reads its version.

use super::source::Language;
use super::tools::{self, Tool};
use anyhow::Result;
use std::env;
use std::path::{Path, PathBuf};
use std::process::Command;

/// A Rust compiler that is known to work.
#[derive(Clone)]
pub struct Rustc {
    pub(super) program: PathBuf,
    /// The folder to run the compiler in. rustup picks a toolchain by the working folder.
    pub(super) root: PathBuf,
    /// The output of `rustc -vV`.
    pub(super) identity: String,
}

impl Rustc {
    pub fn local(root: &Path) -> Result<Rustc> {
        let program = env::var_os("RUSTC").unwrap_or_else(|| "rustc".into());
        Rustc::at(Path::new(&program), root)
    }

    pub fn at(given: &Path, root: &Path) -> Result<Rustc> {
        let Tool { program, identity } = tools::identify(Language::Rust, given, root)?;
        Ok(Rustc {
            program,
            root: root.to_owned(),
            identity,
        })
    }

    /// Returns the path of the rustc with this version, if rustup has installed that version.
    pub fn path_of_installed(version: &str) -> Option<PathBuf> {
        // In old versions of rustup, `rustup which` downloads a toolchain that is missing. To avoid
        // a download, first check that the toolchain is in the list of installed toolchains.
        let toolchain = listed_toolchain(version)?;
        let path = ask_rustup(&["which", "--toolchain", &toolchain, "rustc"])?;
        Some(path.trim_end().into())
    }

    /// The compiler's version, such as "1.83.0".
    pub fn version(&self) -> &str {
        self.identity.split_whitespace().nth(1).unwrap_or("")
    }

    pub(super) fn is_for_windows(&self) -> bool {
        self.identity.contains("-windows-")
    }

    pub(super) fn is_msvc(&self) -> bool {
        self.identity.contains("-msvc")
    }
}

/// Returns `(1, 95)` for "1.95.0-nightly".
pub fn major_and_minor(version: &str) -> Option<(u32, u32)> {
    let mut numbers = version.split('.');
    let major = numbers.next()?.parse().ok()?;
    let minor = match numbers.next() {
        Some(number) => number.parse().ok()?,
        None => 0,
    };
    Some((major, minor))
}

/// Returns the full name of the installed rustup toolchain with this version. If "1.83.1" is not
/// installed, a toolchain "1.83.0" or "1.83" is accepted instead.
fn listed_toolchain(version: &str) -> Option<String> {
    let (major, minor) = major_and_minor(version)?;
    let prefixes = [
        format!("{version}-"),
        format!("{major}.{minor}.0-"),
        format!("{major}.{minor}-"),
    ];

    let listing = ask_rustup(&["toolchain", "list"])?;
    for prefix in &prefixes {
        let mut toolchains = listing.split_whitespace();
        if let Some(toolchain) = toolchains.find(|name| name.starts_with(prefix)) {
            return Some(toolchain.to_owned());
        }
    }
    None
}

fn ask_rustup(arguments: &[&str]) -> Option<String> {
    let output = Command::new("rustup")
        .args(arguments)
        .env("RUSTUP_AUTO_INSTALL", "0")
        .output()
        .ok()?;

    if !output.status.success() {
        return None;
    }
    String::from_utf8(output.stdout).ok()
}
