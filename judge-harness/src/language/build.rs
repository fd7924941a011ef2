//! Hands a source to the module that builds its language.

use super::options::BuildOptions;
use super::program::Compiled;
use super::source::{Language, Source};
use super::toolbox::Toolbox;
use super::{cpp, python, rust};
use anyhow::Result;

impl Toolbox {
    /// Builds a source, or takes the program from the build cache.
    ///
    /// An outer error is trouble with this machine, such as a missing compiler. Errors in the
    /// source are inside [`Compiled`].
    pub fn build(&self, source: &Source, options: &BuildOptions) -> Result<Compiled> {
        match source.language {
            Language::Rust => rust::compile(self, source, options),
            Language::Cpp => cpp::compile(self, source, options),
            Language::Python => Ok(Ok(python::prepare(self, source, options)?)),
        }
    }
}
