//! Reading and writing files, without knowing what they are for.

pub mod atomic;
mod cache;
mod run_folder;
mod scratch;

pub use cache::{Need, Slot};
pub use run_folder::RunFolder;
pub use scratch::Scratch;

use crate::os;
use crate::text::{self, DecodeError};
use std::fs::{self, File};
use std::io::{self, Read};
use std::path::Path;

pub const MAX_BYTES: u64 = 256 << 20;

#[derive(Debug, Clone, PartialEq)]
pub struct Error {
    pub path: String,
    pub kind: ErrorKind,
}

#[derive(Debug, Clone, PartialEq)]
pub enum ErrorKind {
    Read(os::Error),
    Write(os::Error),
    /// Neither this folder nor the system's temporary one can be written.
    NoScratch,
    /// A program may have failed to write there.
    NoRoom(os::Error),
    IsFolder,
    NotRegular,
    TooBig,
    Encoding(DecodeError),
}

pub type Result<T> = std::result::Result<T, Error>;

impl Error {
    pub fn new(path: impl ToString, kind: ErrorKind) -> Error {
        Error { path: path.to_string(), kind }
    }

    pub fn reading(path: &Path) -> impl Fn(io::Error) -> Error {
        move |error| Error::new(path.display(), ErrorKind::Read(error.into()))
    }

    pub fn writing(path: &Path) -> impl Fn(io::Error) -> Error {
        move |error| Error::new(path.display(), ErrorKind::Write(error.into()))
    }
}

/// Reads and decodes a file that the user named; `-` is stdin.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    let (name, bytes) = match path == Path::new("-") {
        true => ("stdin".into(), read_capped(io::stdin(), 0)),
        false => (path.to_string_lossy(), read_raw(path)),
    };
    bytes.and_then(decode).map_err(|kind| Error::new(name, kind))
}

pub fn decode(bytes: Vec<u8>) -> std::result::Result<Vec<u8>, ErrorKind> {
    text::decode(bytes).map_err(ErrorKind::Encoding)
}

/// The caller names the file in an error.
pub fn read_raw(path: &Path) -> std::result::Result<Vec<u8>, ErrorKind> {
    let unreadable = |error: io::Error| ErrorKind::Read(error.into());
    match fs::metadata(path).map_err(unreadable)? {
        metadata if metadata.is_dir() => Err(ErrorKind::IsFolder),
        metadata if metadata.len() > MAX_BYTES => Err(ErrorKind::TooBig),
        metadata => read_capped(File::open(path).map_err(unreadable)?, metadata.len()),
    }
}

pub fn read_capped(reader: impl Read, size_hint: u64) -> std::result::Result<Vec<u8>, ErrorKind> {
    let mut bytes = Vec::with_capacity(size_hint as usize + 1);
    match reader.take(MAX_BYTES + 1).read_to_end(&mut bytes) {
        Ok(count) if count as u64 > MAX_BYTES => Err(ErrorKind::TooBig),
        Ok(_) => Ok(bytes),
        Err(error) => Err(ErrorKind::Read(error.into())),
    }
}

/// The names in a folder, sorted; none if it cannot be listed.
pub fn names_in(folder: &Path) -> Vec<String> {
    let entries = fs::read_dir(folder).into_iter().flatten().flatten();
    let mut names: Vec<String> =
        entries.map(|entry| entry.file_name().to_string_lossy().into_owned()).collect();
    names.sort_unstable();
    names
}
