//! Reads whole files into memory, up to a fixed size.

use super::errors::cannot_read;
use crate::text;
use anyhow::{Context, Result, ensure};
use std::fs::{self, File};
use std::io::Read;
use std::path::Path;

pub const MAX_FILE_BYTES: u64 = 256 << 20;

const TOO_BIG: &str = "it is over 256 MiB, which is the limit for a case file; use a smaller file";

/// Reads a text file whose path the user gave, and converts it to UTF-8 with LF line ends.
pub fn read_text(path: &Path) -> Result<Vec<u8>> {
    read_raw(path)
        .and_then(text::decode)
        .with_context(|| path.display().to_string())
}

/// Reads the bytes of a file, without converting them. Errors do not include the path, so the
/// caller must add it.
pub fn read_raw(path: &Path) -> Result<Vec<u8>> {
    let metadata = fs::metadata(path).map_err(cannot_read)?;
    ensure!(
        !metadata.is_dir(),
        "it is a folder; give the path of a file"
    );
    ensure!(metadata.len() <= MAX_FILE_BYTES, TOO_BIG);

    let file = File::open(path).map_err(cannot_read)?;
    read_with_size_hint(file, metadata.len())
}

/// Reads a stream to its end, and fails if it contains more than [`MAX_FILE_BYTES`].
pub fn read_capped(reader: impl Read) -> Result<Vec<u8>> {
    read_with_size_hint(reader, 0)
}

fn read_with_size_hint(reader: impl Read, size_hint: u64) -> Result<Vec<u8>> {
    // Reserve one extra byte, so that `read_to_end` can detect the end without growing the vector.
    let mut bytes = Vec::with_capacity(size_hint as usize + 1);

    let count = reader
        .take(MAX_FILE_BYTES + 1)
        .read_to_end(&mut bytes)
        .map_err(cannot_read)?;
    ensure!(count as u64 <= MAX_FILE_BYTES, TOO_BIG);
    Ok(bytes)
}
