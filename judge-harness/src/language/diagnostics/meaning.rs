//! Tells from rustc's error codes and wording what kind of trouble an error is about.

use super::Diagnostic;

// These are the rustc error codes that matter here. `rustc --explain CODE` describes each one.
const IMPORT_CLASHES_WITH_ITEM: &str = "E0255";
const UNKNOWN_TRAIT: &str = "E0405";
const UNKNOWN_TYPE: &str = "E0412";
const UNKNOWN_STRUCT: &str = "E0422";
const UNKNOWN_NAME: &str = "E0425";
const UNRESOLVED_IMPORT: &str = "E0432";
const UNRESOLVED_PATH: &str = "E0433";
const UNKNOWN_CRATE: &str = "E0463";
const MISSING_MODULE_FILE: &str = "E0583";
const UNKNOWN_METHOD: &str = "E0599";

/// The errors that rustc gives when it cannot resolve a name.
const LOOKUP_ERRORS: [&str; 10] = [
    IMPORT_CLASHES_WITH_ITEM,
    UNKNOWN_TRAIT,
    UNKNOWN_TYPE,
    UNKNOWN_STRUCT,
    UNKNOWN_NAME,
    UNRESOLVED_IMPORT,
    UNRESOLVED_PATH,
    UNKNOWN_CRATE,
    MISSING_MODULE_FILE,
    UNKNOWN_METHOD,
];

/// The errors that rustc gives when a source uses a crate that is not there.
const CRATE_ERRORS: [&str; 3] = [UNRESOLVED_IMPORT, UNRESOLVED_PATH, UNKNOWN_CRATE];

/// The first words of a path that never stand for an external crate.
const BUILT_IN_ROOTS: [&str; 6] = ["std", "core", "alloc", "crate", "self", "super"];

/// How Rust prints the Unix error `ENOSPC`.
const DISK_FULL: &str = "(os error 28)";

impl Diagnostic {
    /// Whether the error is the fault of this machine: a missing or broken linker, or a full disk.
    /// rustc's exit code is the same for these errors as for an error in the source.
    pub fn blames_machine(&self) -> bool {
        let linker_is_missing = self.message.starts_with("linker `");
        let disk_is_full = self.message.contains(DISK_FULL);

        // Linking also fails if the source declares a function that exists nowhere.
        let source_lacks_symbol =
            self.text.contains("undefined ") || self.text.contains("unresolved external");
        let linker_is_broken = self.message.starts_with("linking with") && !source_lacks_symbol;

        linker_is_missing || linker_is_broken || disk_is_full
    }

    /// The names that rustc looked for and did not find. A name may be a path such as `a::b`.
    pub fn missing_names(&self) -> impl Iterator<Item = &str> {
        let most_names = if !self.is_failed_lookup() {
            0
        } else if self.is_unknown_method() {
            // The message names the method first, and then a type that does exist.
            1
        } else {
            usize::MAX
        };

        let names_in_backticks = self.message.split('`').skip(1).step_by(2);
        names_in_backticks.take(most_names)
    }

    /// Whether rustc found a type, but not the method or associated item that the source uses.
    pub fn is_unknown_method(&self) -> bool {
        self.code == UNKNOWN_METHOD
    }

    /// Whether rustc could not find an item, such as a function, a type or a macro.
    fn is_failed_lookup(&self) -> bool {
        // The error for an unknown macro has no code.
        if self.message.starts_with("cannot find macro") {
            return true;
        }

        // An unknown plain word in an expression is most likely a mistyped variable.
        let is_about_variable = self.message.starts_with("cannot find value");
        LOOKUP_ERRORS.contains(&self.code.as_str()) && !is_about_variable
    }

    /// The name of an external crate that the source seems to use, if that is the error's cause.
    pub fn missing_crate(&self) -> Option<&str> {
        if !CRATE_ERRORS.contains(&self.code.as_str()) {
            return None;
        }

        let path = self.missing_names().next()?;
        let name = path.split("::").next()?;
        if !name.starts_with(char::is_lowercase) || BUILT_IN_ROOTS.contains(&name) {
            return None;
        }

        // A message such as "could not find `b` in `a`" is about the middle of a path.
        let is_inside_module =
            self.message.contains("` in ") && !self.message.ends_with("in this scope");
        // rustc suggests a `use` line if the name is a module of std.
        let is_std_module = self.text.contains(&format!("use std::{name}"));
        if is_inside_module || is_std_module {
            return None;
        }

        Some(name)
    }
}
