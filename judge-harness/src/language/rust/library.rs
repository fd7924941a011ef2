//! Builds a library crate that a helper is linked with.

use super::job::{self, Variables};
use crate::files::{BuildInfo, Slot};
use crate::language::diagnostics::Diagnostic;
use crate::language::options::BuildOptions;
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use crate::text::fingerprint;
use anyhow::Result;
use std::ffi::OsString;
use std::path::PathBuf;
use tempfile::TempDir;

/// A compiled library crate. Its file is deleted when the `Rlib` is dropped.
pub struct Rlib {
    name: String,
    file: PathBuf,
    /// A hash of the crate's source code, the compiler's version and the flags.
    pub(super) fingerprint: u128,
    _folder: TempDir,
}

impl Rlib {
    /// Compiles `source` as the crate `name`, or takes the crate from the build cache. Returns
    /// `Ok(Err(errors))` if the source has compile errors.
    pub fn build(
        toolbox: &Toolbox,
        source: &Source,
        name: &str,
        options: &BuildOptions,
    ) -> Result<Result<Rlib, Vec<Diagnostic>>> {
        let mut flags = options.flags();
        flags.push(format!("--crate-name={name}"));
        flags.extend(["--crate-type=rlib", "--cap-lints=allow"].map(str::to_owned));

        let mut recipe = format!("{:?}", (&options.rustc.identity, &flags)).into_bytes();
        recipe.extend(&source.code);
        let slot = Slot::open(&toolbox.scratch, options.name, &recipe)?;

        let folder = toolbox.scratch.temporary_folder()?;
        let file = folder.path().join(format!("lib{name}.rlib"));
        if slot.fetch(&file).is_none() {
            let variables = Variables::OnlyEssential;
            let job = job::prepare(options.rustc, source, flags, variables, folder.path())?;
            let diagnostics = job::run(toolbox, job, source)?;
            if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
                return Ok(Err(diagnostics));
            }
            slot.store(&file, &BuildInfo::default());
        }

        Ok(Ok(Rlib {
            name: name.to_owned(),
            file,
            fingerprint: fingerprint(&recipe),
            _folder: folder,
        }))
    }

    pub(super) fn extern_flag(&self) -> OsString {
        let mut flag = OsString::from(format!("--extern={}=", self.name));
        flag.push(&self.file);
        flag
    }
}
