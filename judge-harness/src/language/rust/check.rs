//! Checks a Rust source without building an executable.

use super::job::{self, Variables};
use crate::files;
use crate::language::compiler;
use crate::language::diagnostics::Diagnostic;
use crate::language::rustc::Rustc;
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::{Result, bail};
use std::fs;
use std::path::Path;

/// The clippy lint that reports items of std which are newer than a given version of Rust.
const TOO_NEW_LINT: &str = "clippy::incompatible_msrv";

impl Rustc {
    /// Type-checks a source as the site would see it. Returns the errors, or the warnings if there
    /// is no error.
    pub fn check(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        flags: Vec<String>,
    ) -> Result<Vec<Diagnostic>> {
        let folder = toolbox.scratch.temporary_folder()?;
        self.check_in(folder.path(), toolbox, source, flags)
    }

    /// Type-checks a copy of the source in `folder`. Clippy reads its settings from there too.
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

        compiler::run(toolbox, job, source, |stderr| {
            Diagnostic::from_rustc(stderr, &source.path)
        })
    }
}

/// Finds where a source uses items that std has gained since `version`. Returns the line of each
/// use, and the version of Rust that added the item.
///
/// Clippy does the search, so the result is `None` if clippy is not installed.
pub fn uses_newer_than(
    version: &str,
    toolbox: &Toolbox,
    source: &Source,
    mut flags: Vec<String>,
) -> Result<Option<Vec<(usize, String)>>> {
    let Ok(clippy) = Rustc::at(Path::new("clippy-driver"), &toolbox.root) else {
        return Ok(None);
    };

    let folder = toolbox.scratch.temporary_folder()?;
    let settings = folder.path().join("clippy.toml");
    fs::write(&settings, format!("msrv = {version:?}")).map_err(files::write_error(&settings))?;
    flags.push("--cap-lints=allow".to_owned());
    flags.push(format!("--force-warn={TOO_NEW_LINT}"));

    let diagnostics = clippy.check_in(folder.path(), toolbox, source, flags)?;
    if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
        bail!(
            "clippy cannot check {}; update it with `rustup update`\n{}",
            source.path,
            error.text
        );
    }

    let uses = diagnostics
        .iter()
        .filter(|warning| warning.code == TOO_NEW_LINT)
        .map(|warning| (warning.line.unwrap_or(1), version_needed(warning)))
        .collect();
    Ok(Some(uses))
}

/// The version of Rust that a [`TOO_NEW_LINT`] warning ends with, in backticks.
fn version_needed(warning: &Diagnostic) -> String {
    warning.message.rsplit('`').nth(1).unwrap_or("").to_owned()
}
