//! How one source is to be built, in any language.

use super::rust::Rustc;

/// How much a Rust build optimises and checks.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Profile {
    /// Optimised, with overflow checks and debug assertions.
    Checked,
    /// Like `Checked`, for a file that is edited and built many times. It builds sooner after an
    /// edit, and runs a little slower.
    Incremental,
    /// For tracing a panic to its line. It is not optimised, because optimising merges calls.
    Traced,
    /// Exactly the flags that a site optimises with.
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

pub struct BuildOptions<'a> {
    pub rustc: &'a Rustc,
    /// Tells a file's builds apart in the cache.
    pub name: &'a str,
    pub edition: &'a str,
    pub profile: Profile,
    pub cfg: Option<&'a str>,
    /// Whether `env!` finds the user's environment variables.
    pub sees_variables: bool,
    /// Then it may use the files beside it, and need not be linked as on a judge.
    pub is_helper: bool,
    pub stack_kib: u64,
    /// The names and texts of the files in [`super::rust::SUPPORT`].
    pub support: &'a [(&'a str, String)],
}

impl BuildOptions<'_> {
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        // 2015 is what rustc does unasked.
        if self.edition != "2015" {
            flags.push(format!("--edition={}", self.edition));
        }
        flags.extend(self.profile.flags().iter().map(|&flag| flag.to_owned()));
        flags.extend(self.cfg.map(|cfg| format!("--cfg={cfg}")));
        flags
    }
}
