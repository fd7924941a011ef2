//! Writes that leave either the whole file or no trace of it.

use super::writing;
use crate::os::{self, EntryKind};
use anyhow::{Result, ensure};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::{Builder, NamedTempFile};

/// Temporary files are hidden, so that what a kill leaves is never taken for a case or a crate.
const TEMPORARY_PREFIX: &str = ".judge-";
/// No name of the user's ends like this.
const TEMPORARY_SUFFIX: &str = ".8f3a61c2-5d07-4be9.tmp";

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

/// Fails if the file no longer holds `old`. Keeps its permissions, and a link to it.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let stage = || {
        let target = os::canonical(path)?;
        let permissions = fs::metadata(&target)?.permissions();
        if permissions.readonly() {
            return Err(ErrorKind::PermissionDenied.into());
        }
        let file = staged(&target, new)?;
        file.as_file().set_permissions(permissions)?;
        Ok((file, target))
    };
    let (file, target) = stage().map_err(writing(path))?;
    let is_unchanged = fs::read(&target).is_ok_and(|content| content == old);
    ensure!(
        is_unchanged,
        "{} has changed meanwhile, and is left as it is; run the command again",
        path.display()
    );
    let mut staged = Some(file.into_temp_path());
    os::retry(
        || match staged.take().map(|staged| staged.persist(&target)) {
            Some(Err(refusal)) => {
                staged = Some(refusal.path);
                Err(refusal.error)
            }
            _ => Ok(()),
        },
    )
    .map_err(writing(path))
}

/// Creates a folder with all of these files, or nothing.
pub fn create_folder(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    let write = || {
        let temporary = builder(EntryKind::Folder).tempdir_in(made_parent(folder)?)?;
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
        let hidden = builder(EntryKind::Folder).tempdir_in(made_parent(folder)?)?;
        os::retry(|| fs::rename(folder, hidden.path().join("removed")))?;
        hidden.close()
    };
    remove().map_err(writing(folder))
}

/// Removes what a kill left in a folder. Nobody else may be writing there.
pub fn sweep(folder: &Path) {
    let is_ours =
        |name: &&String| name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX);
    for name in super::names_in(folder).iter().filter(is_ours) {
        super::discard(&folder.join(name));
    }
}

fn staged(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let mut file = builder(EntryKind::File).tempfile_in(made_parent(path)?)?;
    file.write_all(content)?;
    file.as_file().sync_data()?;
    Ok(file)
}

fn made_parent(path: &Path) -> io::Result<&Path> {
    let folder = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(folder).map(|()| folder)
}

fn builder(kind: EntryKind) -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    os::use_ordinary_permissions(
        builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX),
        kind,
    );
    builder
}
