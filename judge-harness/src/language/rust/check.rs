//! Checks a Rust source without building an executable.

use super::job::{self, Variables};
use crate::files;
use crate::language::diagnostics::Diagnostic;
use crate::language::rustc::Rustc;
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

/// The clippy lint that reports each use of a `std` item that is newer than a given Rust version.
const TOO_NEW_LINT: &str = "clippy::incompatible_msrv";

impl Rustc {
    /// Type-checks `code` as if it were the content of `source`, and returns the compile errors.
    pub fn errors_in(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        code: &[u8],
        flags: Vec<String>,
    ) -> Result<Vec<Diagnostic>> {
        let source = Source {
            code: code.to_vec(),
            ..source.clone()
        };
        let folder = toolbox.scratch.temporary_folder()?;

        let mut diagnostics = self.check_in(folder.path(), toolbox, &source, flags)?;
        diagnostics.retain(|diagnostic| diagnostic.is_error);
        Ok(diagnostics)
    }

    /// Copies the source file into `folder`, and type-checks it there. If this compiler is clippy,
    /// it reads `clippy.toml` from the same folder.
    pub(super) fn check_in(
        &self,
        folder: &Path,
        toolbox: &Toolbox,
        source: &Source,
        mut flags: Vec<String>,
    ) -> Result<Vec<Diagnostic>> {
        flags.push("--emit=metadata".to_owned());
        let mut job = job::prepare(self, source, flags, Variables::OnlyEssential, folder)?;
        job.environment
            .push(("CLIPPY_CONF_DIR".into(), folder.into()));

        job::run(toolbox, job, source)
    }
}

/// A use of syntax or of an item of std that an older version of Rust does not have.
pub struct NewUse {
    pub line: usize,
    /// The item as the source spells it, such as `is_none_or`.
    pub name: String,
    /// The version of Rust that added the item.
    pub since: String,
}

/// Finds each use of a `std` item that was added after the Rust version `version`.
///
/// Clippy does the search, so the result is `None` if clippy is not installed.
pub fn uses_newer_than(
    version: &str,
    toolbox: &Toolbox,
    source: &Source,
    mut flags: Vec<String>,
) -> Result<Option<Vec<NewUse>>> {
    let Ok(clippy) = Rustc::at(Path::new("clippy-driver"), &toolbox.root) else {
        return Ok(None);
    };

    let folder = toolbox.scratch.temporary_folder()?;
    // `msrv` (minimum supported Rust version) is the version that the lint compares with.
    let settings = folder.path().join("clippy.toml");
    fs::write(&settings, format!("msrv = {version:?}")).map_err(files::write_error(&settings))?;
    flags.push("--cap-lints=allow".to_owned());
    flags.push(format!("--force-warn={TOO_NEW_LINT}"));

    let diagnostics = clippy.check_in(folder.path(), toolbox, source, flags)?;
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
        bail!(
            "clippy cannot check {}; update clippy with `rustup update`\n{}",
            source.path,
            error.text
        );
    }

    let uses = diagnostics
        .iter()
        .filter(|warning| warning.code == TOO_NEW_LINT)
        .map(|warning| NewUse {
            line: warning.line.unwrap_or(1),
            name: name_of_new_item(warning, source),
            // The message ends with "this item is stable since `1.73.0`".
            since: warning.message.rsplit('`').nth(1).unwrap_or("").to_owned(),
        })
        .collect();
    Ok(Some(uses))
}

/// Returns the name or path in the source that a [`TOO_NEW_LINT`] warning points at. The warning's
/// own message does not say which item is too new.
fn name_of_new_item(warning: &Diagnostic, source: &Source) -> String {
    let code = String::from_utf8_lossy(&source.code);
    let line_index = warning.line.unwrap_or(1) - 1;
    let line = code.lines().nth(line_index).unwrap_or("");

    // The warning's text has a location such as `--> main.rs:7:15`.
    let location = warning.text.lines().find(|line| line.contains("--> "));
    let column: Option<usize> = location.and_then(|text| text.rsplit(':').next()?.parse().ok());

    // Take the path that starts at the warning's column, such as `is_none_or` or `u32::ilog2`. If
    // no path starts there, use the whole line.
    let name: String = line
        .chars()
        .skip(column.unwrap_or(1) - 1)
        .take_while(|&letter| letter.is_alphanumeric() || "_:<>".contains(letter))
        .collect();
    if name.is_empty() {
        line.trim().to_owned()
    } else {
        name
    }
}
