//! Writes that leave either the whole file or no trace of it.

use anyhow::{Result, anyhow};
use std::fs::{self, Permissions};
use std::io::{self, ErrorKind, Write};
use std::os::unix::fs::PermissionsExt;
use std::path::Path;
use tempfile::{Builder, NamedTempFile};

/// Hidden, so that what a kill leaves behind is never taken for a case or a crate.
pub const TEMPORARY_PREFIX: &str = ".judge-";

/// Fails if `path` exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    create_all(&[(path, content)])
}

/// Creates all of the files or none, and writes each in full before the first appears.
pub fn create_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let stage = |&(path, content): &(&Path, &[u8])| {
        staged(path, content).map_err(|error| failed(path, error))
    };
    let staged: Vec<NamedTempFile> = files.iter().map(stage).collect::<Result<_>>()?;
    for (done, (file, (path, _))) in staged.into_iter().zip(files).enumerate() {
        if let Err(refusal) = file.persist_noclobber(path) {
            for (created, _) in &files[..done] {
                let _ = fs::remove_file(created);
            }
            return Err(failed(path, refusal.error));
        }
    }
    Ok(())
}

/// Keeps the file's permissions, and a link to it.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        let target = fs::canonicalize(path)?;
        let permissions = fs::metadata(&target)?.permissions();
        if permissions.readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let file = staged(&target, content)?;
        file.as_file().set_permissions(permissions)?;
        file.persist(&target).map(drop).map_err(|refusal| refusal.error)
    };
    write().map_err(|error| failed(path, error))
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder)?;
    let ordinary = Permissions::from_mode(0o666);
    let mut file =
        Builder::new().prefix(TEMPORARY_PREFIX).permissions(ordinary).tempfile_in(folder)?;
    file.write_all(content)?;
    file.as_file().sync_data()?;
    Ok(file)
}

pub fn failed(path: &Path, error: io::Error) -> anyhow::Error {
    let remedy = match error.kind() {
        ErrorKind::AlreadyExists => "it is left as it is; move it away first",
        _ => "check the permissions and the free space",
    };
    // The kind alone, since tempfile's own text names the temporary file.
    anyhow!("cannot write {}: {}; {remedy}", path.display(), error.kind())
}
