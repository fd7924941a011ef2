//! Type-checks a Rust source file as if it were compiled for Windows. No Windows toolchain needs to
//! be installed.
//!
//! Two things differ on Windows, and this module simulates both:
//!
//! - The `cfg` conditions. rustc has no flag that turns `unix` off, so such conditions are renamed
//!   in a copy of the source. `#[cfg(unix)]` becomes `#[cfg(un1x)]`, which is false. `target_os`
//!   becomes `target_0s`, which is set to `"windows"`. A variable named `unix` is also renamed, but
//!   this is harmless, because every use of the variable gets the same new name.
//! - The module `std::os`. The source is checked against `assets/windows_std.rs` instead of `std`.

use super::calls::{self, Call};
use crate::language::diagnostics::Diagnostic;
use crate::language::options::BuildOptions;
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::{Result, bail};
use std::path::Path;

const WINDOWS_STD: &str = include_str!("../../../assets/windows_std.rs");

/// The `cfg` names that would reveal the local operating system, each with its replacement.
///
/// The names are replaced everywhere, even inside strings. Each replacement has the same length as
/// the original, because the length of a byte string such as `b"unix"` is part of its type.
const RENAMED_CONDITIONS: [(&str, &str); 4] = [
    ("unix", "un1x"),
    ("target_os", "target_0s"),
    ("target_family", "target_fam1ly"),
    ("target_vendor", "target_vend0r"),
];

/// The rustc flags that set `cfg(windows)`, and give the `cfg` names from [`RENAMED_CONDITIONS`]
/// their Windows values.
const WINDOWS_FLAGS: [&str; 5] = [
    "--cfg=windows",
    "--cfg=target_0s=\"windows\"",
    "--cfg=target_fam1ly=\"windows\"",
    "--cfg=target_vend0r=\"pc\"",
    "--allow=explicit_builtin_cfgs_in_flags",
];

/// Words which show that a source file may depend on the operating system. The check for Windows is
/// skipped if the file contains none of these words and no name from [`RENAMED_CONDITIONS`].
const OTHER_SYSTEM_WORDS: [&str; 2] = ["os", "windows"];

/// Returns the compile errors that a source file would have on Windows. The caller must already
/// have checked that the file compiles on this machine with `flags`.
pub fn errors_on_windows(
    toolbox: &Toolbox,
    source: &Source,
    mut flags: Vec<String>,
) -> Result<Vec<Diagnostic>> {
    let code = String::from_utf8_lossy(&source.code);
    if toolbox.rustc.is_for_windows() || !code.split(is_separator).any(may_depend_on_system) {
        return Ok(Vec::new());
    }

    let folder = toolbox.scratch.temporary_folder()?;
    flags.extend(windows_flags(toolbox, source, folder.path())?);

    let renamed = rename_conditions(&code);
    toolbox
        .rustc
        .errors_in(toolbox, source, renamed.as_bytes(), flags)
}

impl Source {
    /// Lists the calls that `main` can reach if this Rust source is built for Windows.
    pub fn calls_on_windows(&self, toolbox: &Toolbox, options: &BuildOptions) -> Result<Vec<Call>> {
        if options.rustc.is_for_windows() {
            return calls::reachable_calls(toolbox, self, options);
        }

        let folder = toolbox.scratch.temporary_folder()?;
        let flags = windows_flags(toolbox, self, folder.path())?;
        let copy = Source {
            code: rename_conditions(&String::from_utf8_lossy(&self.code)).into(),
            ..self.clone()
        };
        calls::reachable_with_flags(toolbox, &copy, options, flags)
    }
}

/// Compiles `assets/windows_std.rs`, an imitation of the standard library for Windows, in `folder`.
/// Returns the flags that compile `solution` against that library. The caller must also apply
/// [`rename_conditions`] to the solution's code.
fn windows_flags(toolbox: &Toolbox, solution: &Source, folder: &Path) -> Result<Vec<String>> {
    let source = Source {
        code: WINDOWS_STD.into(),
        ..solution.clone()
    };
    let flags = [
        "--edition=2021",
        "--crate-type=lib",
        "--crate-name=windows",
        "--emit=link",
    ];
    let flags = flags.map(str::to_owned).to_vec();

    let diagnostics = toolbox.rustc.check_in(folder, toolbox, &source, flags)?;
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
        bail!(
            "this version of rustc cannot check {} for Windows: {}; \
             try another version of Rust",
            solution.path,
            error.message
        );
    }

    let library = folder.join("libwindows.rlib");
    let mut flags = WINDOWS_FLAGS.map(str::to_owned).to_vec();
    flags.push(format!("--extern=std={}", library.display()));
    Ok(flags)
}

fn may_depend_on_system(word: &str) -> bool {
    OTHER_SYSTEM_WORDS.contains(&word) || replacement_for(word).is_some()
}

/// Replaces each whole word that is in [`RENAMED_CONDITIONS`]. For example, `cfg(unix)` becomes
/// `cfg(un1x)`, but `unix_time` does not change.
fn rename_conditions(code: &str) -> String {
    let mut renamed = String::new();
    for piece in code.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let separator = &piece[word.len()..];

        renamed.push_str(replacement_for(word).unwrap_or(word));
        renamed.push_str(separator);
    }
    renamed
}

fn replacement_for(word: &str) -> Option<&'static str> {
    let (_, new_name) = RENAMED_CONDITIONS.iter().find(|(name, _)| *name == word)?;
    Some(new_name)
}

fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}
