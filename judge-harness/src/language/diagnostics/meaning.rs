//! Classifies a compile error by its rustc error code and its message.

use super::Diagnostic;

// The rustc error codes that this module recognises. `rustc --explain CODE` describes each code.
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

const CRATE_ERRORS: [&str; 3] = [UNRESOLVED_IMPORT, UNRESOLVED_PATH, UNKNOWN_CRATE];

/// A path that starts with one of these names never refers to a third-party crate.
const BUILT_IN_ROOTS: [&str; 6] = ["std", "core", "alloc", "crate", "self", "super"];

/// The end of Rust's message for the Unix error `ENOSPC`, "no space left on device".
const DISK_FULL: &str = "(os error 28)";

impl Diagnostic {
    /// Returns whether this machine caused the error: the linker is missing or broken, or the disk
    /// is full. The message must be examined, because rustc exits with the same code for these
    /// errors as for an error in the source code.
    pub fn blames_machine(&self) -> bool {
        let linker_is_missing = self.message.starts_with("linker `");
        let disk_is_full = self.message.contains(DISK_FULL);

        // A link error can also be the fault of the source code, if that code declares an `extern`
        // function that no library defines.
        let source_lacks_symbol =
            self.text.contains("undefined ") || self.text.contains("unresolved external");
        let linker_is_broken = self.message.starts_with("linking with") && !source_lacks_symbol;

        linker_is_missing || linker_is_broken || disk_is_full
    }

    /// Returns the names that rustc could not resolve. For "cannot find type `Foo` in this scope",
    /// the only name is `Foo`. A name may also be a path such as `a::b`.
    pub fn missing_names(&self) -> impl Iterator<Item = &str> {
        let most_names = if !self.is_failed_lookup() {
            0
        } else if self.is_unknown_method() {
            // In "no method named `x` found for struct `Y`", only the first name is missing.
            1
        } else {
            usize::MAX
        };

        // After a split at the backticks, every second piece is a quoted name.
        let names_in_backticks = self.message.split('`').skip(1).step_by(2);
        names_in_backticks.take(most_names)
    }

    /// Returns whether the error is about a method or associated item that a type does not have.
    pub fn is_unknown_method(&self) -> bool {
        self.code == UNKNOWN_METHOD
    }

    pub fn is_missing_module_file(&self) -> bool {
        self.code == MISSING_MODULE_FILE
    }

    fn is_failed_lookup(&self) -> bool {
        // rustc gives no error code for an unknown macro, so the message is checked instead.
        if self.message.starts_with("cannot find macro") {
            return true;
        }

        // "cannot find value" usually means a typo in a variable's name, and not a missing item.
        let is_about_variable = self.message.starts_with("cannot find value");
        LOOKUP_ERRORS.contains(&self.code.as_str()) && !is_about_variable
    }

    /// If this error seems to be caused by a missing external crate, returns the crate's name.
    pub fn missing_crate(&self) -> Option<&str> {
        if !CRATE_ERRORS.contains(&self.code.as_str()) {
            return None;
        }

        let path = self.missing_names().next()?;
        let name = path.split("::").next()?;
        // A name that starts with a capital letter, such as `HashMap`, is a type and not a crate.
        if !name.starts_with(char::is_lowercase) || BUILT_IN_ROOTS.contains(&name) {
            return None;
        }

        // In a message such as "could not find `b` in `a`", `b` is an item inside the module `a`.
        // So `b` is not a crate.
        let is_inside_module =
            self.message.contains("` in ") && !self.message.ends_with("in this scope");
        // If rustc suggests `use std::NAME`, then the name is a module of `std` and not a crate.
        let is_std_module = self.text.contains(&format!("use std::{name}"));
        if is_inside_module || is_std_module {
            return None;
        }

        Some(name)
    }
}
