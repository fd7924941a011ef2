//! Faults of `judge use`.

use crate::model::LibraryFault;
use std::fmt::{self, Display, Formatter};

impl Display for LibraryFault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            LibraryFault::Missing { folder } => {
                write!(
                    f,
                    "there is no library crate in {folder}/; start one with `cargo new --lib {folder}`, "
                )?;
                write!(f, "or set `library` in the top Cargo.toml's [workspace.metadata.judge]")
            }
            LibraryFault::NotRust { path, line } => {
                write!(f, "{path}:{line}: a bracket, string or comment is not closed; correct it")
            }
            LibraryFault::NoFile { module, path } => {
                write!(f, "the library declares `mod {module}`, but {path} is missing; restore it")
            }
            LibraryFault::NoModule { name, was_copied: true, .. } => {
                write!(
                    f,
                    "`{name}` was copied earlier, and the library no longer has it; --force drops it"
                )
            }
            LibraryFault::NoModule { name, meant: Some(meant), .. } => {
                write!(f, "the library has no module `{name}`; did you mean `{meant}`?")
            }
            LibraryFault::NoModule { name, known, .. } => {
                write!(f, "the library has no module `{name}`; it has: {}", known.join(" "))
            }
            LibraryFault::NeedsCrate { module, name } => {
                let module = if module.is_empty() { "lib.rs" } else { module };
                write!(
                    f,
                    "the library's `{module}` needs the crate `{name}`, which a pasted file cannot have; "
                )?;
                write!(f, "rewrite it with std alone")
            }
            LibraryFault::Edited { path } => {
                write!(f, "the library's copy in {path} has been edited, and is left as it is; ")?;
                write!(f, "move your edits to the library, or drop them with --force")
            }
            LibraryFault::MarksBroken { path } => {
                write!(
                    f,
                    "the two marks around the library's copy in {path} are not as they were written; "
                )?;
                write!(f, "restore them, or delete the copy")
            }
        }
    }
}
