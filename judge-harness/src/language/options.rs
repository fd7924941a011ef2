//! How one source is to be built, in any language.

use super::rustc::Rustc;
use super::source::Source;

/// The edition that rustc uses when it gets no `--edition` flag.
const DEFAULT_EDITION: &str = "2015";

/// How to build one source.
///
/// A C++ build uses only `name`, `cfg`, `is_helper` and `stack_kib`. Python uses only `is_helper`.
pub struct BuildOptions<'a> {
    pub rustc: &'a Rustc,
    /// A name for this kind of build. The cache keeps one executable for each source and name.
    pub name: &'a str,
    pub edition: &'a str,
    pub profile: Profile,
    /// A symbol for conditional compilation, given to rustc with `--cfg` and to C++ with `-D`.
    pub cfg: Option<&'a str>,
    /// Whether `env!` finds the user's environment variables.
    pub sees_variables: bool,
    /// Whether the source is a helper. A helper is never submitted, so it may use the files beside
    /// it, and it need not be linked as a site would link it.
    pub is_helper: bool,
    /// The stack size, for systems where the linker must write it into the executable.
    pub stack_kib: u64,
    /// The name and the text of each file to write into [`super::rust::SUPPORT_FOLDER`].
    pub support: &'a [(&'a str, String)],
}

impl BuildOptions<'_> {
    /// The rustc flags for the edition, the profile and the `cfg` symbol.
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

    /// The name under which the cache keeps this kind of build of `source`.
    pub(super) fn cache_name(&self, source: &Source) -> String {
        format!("{}-{}", source.path, self.name)
    }
}

/// How much a Rust build optimises and checks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Profile {
    /// The build is optimised, and has overflow checks and debug assertions.
    Checked,
    /// The build has the same checks as `Checked`, and suits a file that is edited many times.
    /// It compiles sooner after an edit, and the program runs a little slower.
    Incremental,
    /// The build can trace a panic to its line. It is not optimised, because optimising merges
    /// calls.
    Traced,
    /// The build has exactly the flags that a site optimises with.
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
