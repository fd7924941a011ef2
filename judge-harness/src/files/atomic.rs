//! Writes that leave either the whole file or no trace of it.

use super::writing;
use crate::os;
use anyhow::Result;
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::{Builder, NamedTempFile};

/// Hidden, so that what a kill leaves behind is never taken for a case or a crate.
const TEMPORARY_PREFIX: &str = ".judge-";

/// Every write of the user's files is under the workspace's lock, so leftovers are never in use.
pub fn lock(root: &Path) -> Result<os::Lock> {
    os::lock(root).map_err(writing(root))
}

/// Fails if `path` exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    create_all(&[(path, content)])
}

/// Creates all of the files or none, and writes each in full before the first appears.
pub fn create_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let stage = |&(path, content): &(&Path, &[u8])| staged(path, content).map_err(writing(path));
    let staged: Vec<NamedTempFile> = files.iter().map(stage).collect::<Result<_>>()?;
    for (done, (file, (path, _))) in staged.into_iter().zip(files).enumerate() {
        if let Err(refusal) = file.persist_noclobber(path) {
            for (created, _) in &files[..done] {
                let _ = fs::remove_file(created);
            }
            return Err(writing(path)(refusal.error));
        }
    }
    Ok(())
}

/// Keeps the file's permissions, and a link to it.
pub fn replace(path: &Path, content: &[u8]) -> Result<()> {
    let write = || {
        let target = os::canonical(path)?;
        let permissions = fs::metadata(&target)?.permissions();
        if permissions.readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let file = staged(&target, content)?;
        file.as_file().set_permissions(permissions)?;
        let mut staged = Some(file.into_temp_path());
        os::retry(|| match staged.take().map(|staged| staged.persist(&target)) {
            Some(Err(refusal)) => {
                staged = Some(refusal.path);
                Err(refusal.error)
            }
            _ => Ok(()),
        })
    };
    write().map_err(writing(path))
}

/// Creates a folder with all of these files, or nothing.
pub fn create_folder(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let write = || {
        let temporary = builder(true).tempdir_in(made_parent(folder)?)?;
        for (name, content) in files {
            let path = temporary.path().join(name);
            made_parent(&path)?;
            fs::write(path, content)?;
        }
        os::retry(|| fs::rename(temporary.path(), folder))
    };
    write().map_err(writing(folder))
}

/// The folder vanishes at once, and its files are deleted under a hidden name.
pub fn remove_folder(folder: &Path) -> Result<()> {
    let remove = || {
        let hidden = builder(true).tempdir_in(made_parent(folder)?)?;
        os::retry(|| fs::rename(folder, hidden.path().join("removed")))?;
        hidden.close()
    };
    remove().map_err(writing(folder))
}

/// Removes what a kill left in a folder. Nobody else may be writing there.
pub fn sweep(folder: &Path) {
    for name in super::names_in(folder).iter().filter(|name| name.starts_with(TEMPORARY_PREFIX)) {
        super::discard(&folder.join(name));
    }
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = builder(false).tempfile_in(made_parent(path)?)?;
    file.write_all(content)?;
    file.as_file().sync_data()?;
    Ok(file)
}

fn made_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

fn builder(is_folder: bool) -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    os::make_ordinary(builder.prefix(TEMPORARY_PREFIX), is_folder);
    builder
}
