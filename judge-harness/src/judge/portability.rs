//! Finds what keeps a Rust source that compiles here from compiling on the site.
//!
//! The site may have an older compiler, or it may run Windows.

use super::Judge;
use crate::language::{Source, rust};
use crate::model::Note;
use crate::roles::Build;
use anyhow::Result;

/// The words that name Unix, in a `cfg` condition or as a module of `std::os`.
const UNIX_WORDS: [&str; 4] = ["unix", "linux", "macos", "fd"];
/// The suffix that turns a word for Unix into a name that the compiler does not know.
const MISSPELLING: &str = "_lacking";
/// The `cfg` conditions that are true on Windows.
const WINDOWS_CONDITIONS: [&str; 3] = [
    "windows",
    "target_os=\"windows\"",
    "target_family=\"windows\"",
];

/// What is known about whether a source will compile on the site.
#[derive(Default)]
pub struct Portability {
    /// A note for each line that will not compile on the site.
    pub obstacles: Vec<Note>,
    /// A note that tells what could not be checked about the site's version of Rust.
    pub caveat: Option<Note>,
}

/// Checks a Rust solution against the site's version of Rust and the site's operating system.
pub fn portability(judge: &Judge) -> Result<Portability> {
    let flags = judge.solution.options(Build::Site).flags();
    let mut portability = check_rust_version(judge, &flags)?;

    if judge.problem.site.is_on_windows {
        for line in unix_only_lines(judge, flags)? {
            portability.obstacles.push(Note::UnixOnly { line });
        }
    }

    portability.obstacles.dedup();
    Ok(portability)
}

/// Looks for uses of std that are newer than the site's compiler. Only clippy can find them.
fn check_rust_version(judge: &Judge, flags: &[String]) -> Result<Portability> {
    let local_version = judge.solution.site_rustc.version();
    let source = &judge.solution.source;

    let new_uses = match judge.problem.rustc_version() {
        // A newer compiler builds everything that an older compiler builds.
        Some(site_version)
            if rust::major_and_minor(local_version) <= rust::major_and_minor(site_version) =>
        {
            return Ok(Portability::default());
        }
        Some(site_version) => {
            rust::uses_newer_than(site_version, &judge.toolbox, source, flags.to_vec())?
        }
        None => None,
    };

    let caveat = Note::VersionUnchecked {
        local: local_version.to_owned(),
        has_clippy: new_uses.is_some(),
    };
    let obstacles = new_uses
        .unwrap_or_default()
        .into_iter()
        .map(|(line, since)| Note::TooNew { line, since })
        .collect();
    Ok(Portability {
        obstacles,
        caveat: Some(caveat),
    })
}

/// Finds the lines that use a part of `std::os` which Windows lacks, unless a `cfg` turns those
/// lines off on Windows.
///
/// This needs no compiler for Windows. The local compiler checks a copy in which each word for Unix
/// is misspelt. `#[cfg(unix_lacking)]` is false, so the code under it is left out, as on Windows.
/// Each `std::os::unix_lacking` that remains is an error, and the error tells its line.
fn unix_only_lines(judge: &Judge, mut flags: Vec<String>) -> Result<Vec<usize>> {
    let source = &judge.solution.source;
    let code = misspell_unix_words(&String::from_utf8_lossy(&source.code));
    if !code.contains(MISSPELLING) {
        return Ok(Vec::new());
    }

    for condition in WINDOWS_CONDITIONS {
        flags.push(format!("--cfg={condition}"));
    }
    flags.push("--cap-lints=allow".to_owned());

    let copy = Source {
        code: code.into(),
        ..source.clone()
    };
    let errors = judge.toolbox.rustc.check(&judge.toolbox, &copy, flags)?;

    // The compiler says, for example, "could not find `unix_lacking` in `os`".
    let missing_module = format!("{MISSPELLING}` in `os`");
    let lines = errors
        .into_iter()
        .filter(|error| error.text.contains(&missing_module))
        .filter_map(|error| error.line);
    Ok(lines.collect())
}

fn misspell_unix_words(code: &str) -> String {
    let mut misspelt = String::new();
    for piece in code.split_inclusive(is_separator) {
        let word = piece.trim_end_matches(is_separator);
        let separator = &piece[word.len()..];

        misspelt.push_str(word);
        if UNIX_WORDS.contains(&word) {
            misspelt.push_str(MISSPELLING);
        }
        misspelt.push_str(separator);
    }
    misspelt
}

/// Whether a character cannot be part of a Rust name.
fn is_separator(character: char) -> bool {
    !character.is_alphanumeric() && character != '_'
}
