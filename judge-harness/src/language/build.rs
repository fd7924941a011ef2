//! Chooses the module that builds a source file, according to the file's language.

use super::options::BuildOptions;
use super::program::Compiled;
use super::source::{Language, Source};
use super::toolbox::Toolbox;
use super::{cpp, python, rust};
use anyhow::Result;

impl Toolbox {
    /// Builds a source file into a program, or takes the program from the build cache.
    ///
    /// Returns `Err` if this machine is at fault, for example if the compiler is missing. Returns
    /// `Ok(Err(errors))` if the source file has compile errors.
    pub fn build(&self, source: &Source, options: &BuildOptions) -> Result<Compiled> {
        match source.language {
            Language::Rust => rust::compile(self, source, options),
            Language::Cpp => cpp::compile(self, source, options),
            Language::Python => Ok(Ok(python::prepare(self, source, options)?)),
        }
    }
}
