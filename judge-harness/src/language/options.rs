//! The options for building one source file, in any language.

use super::rust::Rlib;
use super::rustc::Rustc;
use super::source::Source;

/// The edition that rustc and Cargo use if none is named.
pub const DEFAULT_EDITION: &str = "2015";

/// A C++ build uses only `name`, `defines`, `is_helper` and `stack_kib`. Python uses only
/// `is_helper`.
pub struct BuildOptions<'a> {
    pub rustc: &'a Rustc,
    /// A name for this kind of build, which is used in the build cache. The cache keeps one
    /// executable for each combination of a source file and this name.
    pub name: &'a str,
    pub edition: &'a str,
    pub profile: Profile,
    /// A symbol for conditional compilation, given to rustc with `--cfg`.
    pub cfg: Option<&'a str>,
    /// The symbols that are given to the C++ compiler with `-D`.
    pub defines: &'a [&'a str],
    /// Whether the `env!` macro in the compiled source can read the user's environment variables.
    pub sees_variables: bool,
    /// A helper is never submitted. So it may use other files from its folder, and it may be linked
    /// with other flags than the site uses.
    pub is_helper: bool,
    /// The program's stack size. It is used only on systems where the linker writes the stack size
    /// into the executable.
    pub stack_kib: u64,
    /// Extra modules that the source is compiled with, as pairs of a file name and its contents.
    /// They are written into [`super::rust::SUPPORT_FOLDER`].
    pub support: &'a [(&'a str, String)],
    /// The user's compiled library crate, if the source is a helper that uses the library.
    pub library: Option<&'a Rlib>,
}

impl BuildOptions<'_> {
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();

        if self.edition != DEFAULT_EDITION {
            flags.push(format!("--edition={}", self.edition));
        }
        for &flag in self.profile.flags() {
            flags.push(flag.to_owned());
        }
        if let Some(cfg) = self.cfg {
            flags.push(format!("--cfg={cfg}"));
        }

        flags
    }

    pub(super) fn cache_name(&self, source: &Source) -> String {
        format!("{}-{}", source.path, self.name)
    }
}

/// The optimisation level and the run-time checks of a Rust build.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Profile {
    /// The build is optimised, and has overflow checks and debug assertions.
    Checked,
    /// The build has overflow checks and debug assertions, and uses incremental compilation.
    /// Compared with `Checked`, it compiles faster after an edit, but runs a little slower.
    Incremental,
    /// The build has debug information, so that a backtrace shows line numbers. It is not
    /// optimised, because optimisation can merge calls from different lines.
    Traced,
    /// The build uses exactly the optimisation flags of the online judge.
    Site(&'static [&'static str]),
}

impl Profile {
    fn flags(self) -> &'static [&'static str] {
        match self {
            Profile::Checked => &[
                "-O",
                "-Coverflow-checks=on",
                "-Cdebug-assertions=on",
                "-Cstrip=debuginfo",
            ],
            Profile::Incremental => &[
                "-Copt-level=2",
                "-Clto=off",
                "-Coverflow-checks=on",
                "-Cdebug-assertions=on",
                "-Cstrip=debuginfo",
            ],
            Profile::Traced => &["-Cdebuginfo=1"],
            Profile::Site(flags) => flags,
        }
    }
}
