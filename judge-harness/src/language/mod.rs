//! Turns a source file in Rust, C++ or Python into a program that can run. Also parses the error
//! messages of compilers and of programs that crash.
//!
//! [`Toolbox::build`] is the place to start reading.

mod compiler;
mod cpp;
pub mod crash;
mod diagnostics;
mod lazy;
mod options;
mod portable;
mod program;
mod python;
pub mod rust;
mod rustc;
mod source;
mod toolbox;
mod tools;

pub use crash::{Crash, Location};
pub use diagnostics::Diagnostic;
pub use lazy::Lazy;
pub use options::{BuildOptions, DEFAULT_EDITION, Profile};
pub use program::{Compiled, Program};
pub use source::{Language, Source};
pub use toolbox::Toolbox;
