//! Recognises archives such as zip files, so that `judge add` can ask the user to unpack them.

use anyhow::{Result, ensure};
use std::fs::File;
use std::io::Read;
use std::path::Path;

/// The bytes that a file starts with, for each common archive or compression format.
const SIGNATURES: [&[u8]; 8] = [
    b"PK\x03\x04",         // zip
    b"PK\x05\x06",         // empty zip
    b"\x1f\x8b",           // gzip
    b"BZh",                // bzip2
    b"\xfd7zXZ\0",         // xz
    b"\x28\xb5\x2f\xfd",   // zstd
    b"7z\xbc\xaf\x27\x1c", // 7z
    b"Rar!\x1a\x07",       // rar
];

/// The bytes that identify a tar file. They are at [`TAR_SIGNATURE_OFFSET`], not at the start.
const TAR_SIGNATURE: &[u8] = b"ustar";
const TAR_SIGNATURE_OFFSET: usize = 257;

/// Fails with the advice to unpack the file, if `path` is an archive or a compressed file.
pub fn refuse(path: &Path) -> Result<()> {
    ensure!(
        !is_archive(path),
        "{} is an archive, and `add` cannot read archives; unpack it first, \
         then use --from for a folder of cases, or --input and --answer for one case",
        path.display()
    );
    Ok(())
}

fn is_archive(path: &Path) -> bool {
    let Some(start) = read_start(path) else {
        return false;
    };

    let is_tar = start.get(TAR_SIGNATURE_OFFSET..) == Some(TAR_SIGNATURE);
    is_tar || SIGNATURES.iter().any(|bytes| start.starts_with(bytes))
}

/// Reads the first bytes of a file, up to the end of the place where a tar file has its signature.
/// Returns `None` if the file cannot be read.
fn read_start(path: &Path) -> Option<Vec<u8>> {
    // Only a regular file is opened, because opening a named pipe could block forever.
    if !path.is_file() {
        return None;
    }

    let length = TAR_SIGNATURE_OFFSET + TAR_SIGNATURE.len();
    let file = File::open(path).ok()?;
    let mut start = Vec::new();
    file.take(length as u64).read_to_end(&mut start).ok()?;
    Some(start)
}
