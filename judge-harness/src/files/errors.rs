//! Builds the error messages for failed reads and writes. Each message says what the user can do.

use anyhow::{Error, anyhow};
use std::io::{self, ErrorKind};
use std::path::Path;

const WRITING_ADVICE: &str =
    "check the permissions and the free disk space, and close any program that uses it";

pub fn read_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| cannot_read(cause).context(path.display().to_string())
}

pub fn write_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| cannot_write(path, &cause)
}

/// The caller must add the name of the file.
pub fn cannot_read(cause: io::Error) -> Error {
    anyhow!("cannot read it: {cause}; check its path and permissions")
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let path = path.display();
    let kind = cause.kind();

    if kind == ErrorKind::AlreadyExists {
        anyhow!("cannot write {path}: it already exists; rename or delete it first")
    } else if cause.raw_os_error().is_some() {
        anyhow!("cannot write {path}: {cause}; {WRITING_ADVICE}")
    } else {
        // An error from the `tempfile` crate contains the name of a temporary file, which would
        // confuse the user. So show only the kind of the error.
        anyhow!("cannot write {path}: {kind}; {WRITING_ADVICE}")
    }
}
