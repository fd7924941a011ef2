//! Does a slow step, such as testing a helper, only once for each version of that helper.

use super::helper::Helper;
use crate::files::{Memo, Stamps};
use crate::language::Language;
use crate::model::problem::HELPERS_FOLDER;
use anyhow::Result;
use std::fs;
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

impl Helper {
    /// Runs `step`, unless it has already succeeded with this version of the helper. A success in
    /// an earlier command counts too. `other_inputs` describes everything else that the result
    /// depends on.
    pub fn once_per_version(
        &self,
        step_name: &str,
        other_inputs: &str,
        step: impl FnOnce() -> Result<()>,
    ) -> Result<()> {
        let inputs = format!("{} {other_inputs}", self.version()?);
        let memo = Memo::new(&self.toolbox.scratch, step_name, &inputs);
        if memo.is_saved() {
            return Ok(());
        }

        step()?;
        // A run that was cancelled looks like a crash, so it shows nothing about the helper.
        if !self.toolbox.runner.is_cancelled() {
            memo.save();
        }
        Ok(())
    }

    /// Returns a hash that changes with the helper's code, headers, modules and arguments.
    pub fn version(&self) -> Result<u128> {
        let program = self.compile()?;
        let version = self.version.get(|| {
            let code = if self.source.language == Language::Python {
                let modules = format!("{:?}", self.python_modules());
                [&self.source.code, modules.as_bytes()].concat()
            } else {
                fs::read(program.executable())?
            };

            let call = (xxh3_128(&code), self.protocol, &self.arguments);
            Ok(xxh3_128(format!("{call:?}").as_bytes()))
        });
        version.copied()
    }

    /// Returns the stamps of the files that a Python helper may import.
    fn python_modules(&self) -> Stamps {
        // Search subfolders only in the helpers' folder. A brute force can be in any other folder,
        // and that folder may be too large to search.
        let folder = self.source.file.with_file_name("");
        let depth = if folder.ends_with(HELPERS_FOLDER) {
            usize::MAX
        } else {
            1
        };

        let entries = WalkDir::new(folder).max_depth(depth).into_iter().flatten();
        let paths = entries.map(|entry| entry.into_path());
        Stamps::of(paths.filter(|path| path.extension().is_some_and(|end| end == "py")))
    }
}
