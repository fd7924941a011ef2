//! Finds out whether a library crate does the same in two editions of Rust.
//!
//! rustc has lints for moving to a new edition, but they are not used here. They miss the borrow of
//! a `RefCell` in an `if let`, and they report harmless generic code.

use super::behaviour::{self, Difference};
use super::ir;
use super::job::{self, Variables};
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::Result;
use std::collections::BTreeSet;
use std::path::Path;

/// A program that uses a library crate. The library's path must be plain ASCII, because LLVM
/// escapes other characters.
pub struct ProgramWithLibrary<'a> {
    pub program: Source,
    pub edition: &'a str,
    pub cfg: Option<&'a str>,
    pub library: Source,
    pub library_name: &'a str,
}

impl ProgramWithLibrary<'_> {
    /// Builds the library in the program's edition and in `other_edition`, and returns the places
    /// where the two builds differ. Returns `None` if the library does not compile in both.
    pub fn differences(
        &self,
        toolbox: &Toolbox,
        other_edition: &str,
    ) -> Result<Option<BTreeSet<Difference>>> {
        let (own, other) = rayon::join(
            || self.ir(toolbox, &self.library, self.edition),
            || self.ir(toolbox, &self.library, other_edition),
        );
        let (Some(own), Some(other)) = (own?, other?) else {
            return Ok(None);
        };

        let (own, other) = (ir::functions_in(&own), ir::functions_in(&other));
        let file = &self.library.path;
        Ok(Some(behaviour::differences(&own, &other, file)))
    }

    /// Returns whether the program stays exactly the same if `other_library` replaces its library.
    /// Both libraries are built in `library_edition`.
    pub fn is_same_with(
        &self,
        toolbox: &Toolbox,
        other_library: &Source,
        library_edition: &str,
    ) -> Result<bool> {
        let (first, second) = rayon::join(
            || self.ir(toolbox, &self.library, library_edition),
            || self.ir(toolbox, other_library, library_edition),
        );
        let (first, second) = (first?.unwrap_or_default(), second?.unwrap_or_default());
        Ok(ir::code_lines(&first).eq(ir::code_lines(&second)))
    }

    /// Returns the IR of the library and of the program, or `None` if the library does not compile.
    ///
    /// The program is needed because rustc generates the code of a generic function or a macro only
    /// where it is used. If the program does not compile, the result has only the library's IR.
    fn ir(
        &self,
        toolbox: &Toolbox,
        library: &Source,
        library_edition: &str,
    ) -> Result<Option<Vec<String>>> {
        let folder = toolbox.scratch.temporary_folder()?;
        let folder = folder.path();
        let name = self.library_name;

        let library_flags = vec![
            format!("--edition={library_edition}"),
            format!("--crate-name={name}"),
            "--crate-type=rlib".to_owned(),
            "--emit=link".to_owned(),
            // Otherwise the IR has a binary copy of itself, with the debug information.
            "-Cembed-bitcode=no".to_owned(),
        ];
        if !self.compiles(toolbox, library, library_flags, folder)? {
            return Ok(None);
        }

        let rlib = folder.join(format!("lib{name}.rlib"));
        let program_flags = vec![
            format!("--edition={}", self.edition),
            format!("--extern={name}={}", rlib.display()),
        ];
        self.compiles(toolbox, &self.program, program_flags, folder)?;
        ir::texts_in(folder).map(Some)
    }

    /// Writes the IR of `source` into `folder`, and returns whether that worked.
    fn compiles(
        &self,
        toolbox: &Toolbox,
        source: &Source,
        mut flags: Vec<String>,
        folder: &Path,
    ) -> Result<bool> {
        flags.extend(ir::FLAGS.map(str::to_owned));
        flags.extend(self.cfg.map(|cfg| format!("--cfg={cfg}")));
        // Without this flag, the code of a library macro would have the place of the macro's call.
        flags.push("-Ccollapse-macro-debuginfo=no".to_owned());

        let variables = Variables::OnlyEssential;
        let job = job::prepare(&toolbox.rustc, source, flags, variables, folder)?;
        let diagnostics = job::run(toolbox, job, source)?;
        Ok(diagnostics.iter().all(|diagnostic| !diagnostic.is_error))
    }
}
