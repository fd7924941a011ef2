//! Builds `assets/site_rules.rs`, a shared library that enforces a site's rules on a running
//! solution.

use super::job::{self, Variables};
use crate::files::{self, BuildInfo, Slot};
use crate::language::source::{Language, Source};
use crate::language::toolbox::Toolbox;
use anyhow::{Result, bail};
use std::fs;

const CODE: &str = include_str!("../../../assets/site_rules.rs");

const FLAGS: [&str; 5] = [
    "--edition=2021",
    "--crate-type=cdylib",
    "-O",
    "-Cpanic=abort",
    "-Cstrip=symbols",
];

/// Returns the bytes of the compiled shared library. It works by replacing functions of the GNU C
/// library (glibc), so the result is `None` on a system without glibc.
pub fn build(toolbox: &Toolbox) -> Result<Option<Vec<u8>>> {
    let rustc = &toolbox.rustc;
    if !rustc.identity.contains("-linux-gnu") {
        return Ok(None);
    }

    let folder = toolbox.scratch.temporary_folder()?;
    let library = folder.path().join("libmain.so");
    let recipe = format!("{:?}", (&rustc.identity, FLAGS, CODE));
    let slot = Slot::open(&toolbox.scratch, "site-rules", recipe.as_bytes())?;

    if slot.fetch(&library).is_none() {
        let source = Source {
            path: "<harness>/site_rules.rs".to_owned(),
            file: folder.path().join("main.rs"),
            language: Language::Rust,
            code: CODE.into(),
        };
        let flags = FLAGS.map(str::to_owned).to_vec();
        let job = job::prepare(
            rustc,
            &source,
            flags,
            Variables::AllButCargos,
            folder.path(),
        )?;
        let diagnostics = job::run(toolbox, job, &source)?;

        if let Some(error) = diagnostics.iter().find(|diagnostic| diagnostic.is_error) {
            bail!(
                "Rust {} cannot build the code that applies the site's rules: {}; \
                 try a newer version of Rust",
                rustc.version(),
                error.message
            );
        }
        slot.store(&library, &BuildInfo::default());
    }

    let bytes = fs::read(&library).map_err(files::read_error(&library))?;
    Ok(Some(bytes))
}
