//! Words the errors of reading and writing files, each with advice on what to do.

use anyhow::{Error, anyhow};
use std::io::{self, ErrorKind};
use std::path::Path;

const WRITING_ADVICE: &str =
    "check the permissions and the free space, and that no program holds it open";

/// Returns a function for `map_err` that words the failure to read `path`.
pub fn read_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| cannot_read(cause).context(path.display().to_string())
}

/// Returns a function for `map_err` that words the failure to write `path`.
pub fn write_error(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| cannot_write(path, &cause)
}

/// Words the failure to read a file. The caller must add the name of the file.
pub fn cannot_read(cause: io::Error) -> Error {
    anyhow!("cannot read it: {cause}; check its path and permissions")
}

fn cannot_write(path: &Path, cause: &io::Error) -> Error {
    let path = path.display();
    let kind = cause.kind();

    if kind == ErrorKind::AlreadyExists {
        anyhow!("cannot write {path}: it exists, and is left as it is; move it away first")
    } else if cause.raw_os_error().is_some() {
        anyhow!("cannot write {path}: {cause}; {WRITING_ADVICE}")
    } else {
        // An error from `tempfile` names the temporary file, which means nothing to the user.
        anyhow!("cannot write {path}: {kind}; {WRITING_ADVICE}")
    }
}
