//! Reading and writing files, without knowing what they are for.

pub mod atomic;
mod cache;
mod scratch;

pub use cache::{BuildInfo, Dependency, Incremental, Slot};
pub use scratch::{RunFolder, Scratch};

use crate::text;
use anyhow::{Context, Error, Result, anyhow, ensure};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::fs::{self, File};
use std::io::{self, ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::time::SystemTime;

pub const MAX_BYTES: u64 = 256 << 20;
const TOO_BIG: &str = "it is over 256 MiB, the most that a case file may hold; use a smaller one";

fn cannot_read(cause: io::Error) -> Error {
    anyhow!("cannot read it: {cause}; check its path and permissions")
}

/// Words the failure to read a file, for `map_err`.
pub fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| cannot_read(cause).context(path.display().to_string())
}

/// Words the failure to write a file, for `map_err`.
pub fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
    move |cause| {
        let path = path.display();
        match cause.kind() {
            ErrorKind::AlreadyExists => {
                anyhow!("cannot write {path}: it exists, and is left as it is; move it away first")
            }
            // tempfile's own text names the temporary file.
            kind if cause.raw_os_error().is_none() => {
                anyhow!("cannot write {path}: {kind}; {HOW_TO_WRITE}")
            }
            _ => anyhow!("cannot write {path}: {cause}; {HOW_TO_WRITE}"),
        }
    }
}

const HOW_TO_WRITE: &str =
    "check the permissions and the free space, and that no program holds it open";

/// Reads and decodes a file that the user named; `-` is stdin.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    if path == Path::new("-") {
        return read_capped(io::stdin(), 0)
            .and_then(text::decode)
            .context("stdin");
    }
    read_raw(path)
        .and_then(text::decode)
        .with_context(|| path.display().to_string())
}

/// The caller names the file in an error.
pub fn read_raw(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(cannot_read)?;
    ensure!(!metadata.is_dir(), "it is a folder; name a file");
    ensure!(metadata.len() <= MAX_BYTES, TOO_BIG);
    read_capped(File::open(path).map_err(cannot_read)?, metadata.len())
}

pub fn read_capped(reader: impl Read, size_hint: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::with_capacity(size_hint as usize + 1);
    let count = reader
        .take(MAX_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read)?;
    ensure!(count as u64 <= MAX_BYTES, TOO_BIG);
    Ok(bytes)
}

/// The names in a folder, sorted; none if it cannot be listed.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> = entries
        .map(|entry| entry.file_name().to_string_lossy().into_owned())
        .collect();
    names.sort_unstable();
    names
}

pub fn modified(path: &Path) -> Option<SystemTime> {
    path.metadata().and_then(|file| file.modified()).ok()
}

/// Some files as they were at one moment.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub struct Stamps(pub BTreeMap<PathBuf, Option<[u64; 4]>>);

impl Stamps {
    pub fn of(files: impl IntoIterator<Item = PathBuf>) -> Stamps {
        Stamps(
            files
                .into_iter()
                .map(|file| (file.clone(), stamp(&file)))
                .collect(),
        )
    }

    pub fn are_current(&self) -> bool {
        self.0.iter().all(|(file, then)| stamp(file) == *then)
    }
}

fn stamp(file: &Path) -> Option<[u64; 4]> {
    file.metadata().ok().as_ref().map(crate::os::stamp)
}

/// Removes a file or a folder of the harness's own, if it can.
fn discard(path: &Path) {
    let _ = fs::remove_file(path).or_else(|_| fs::remove_dir_all(path));
}
