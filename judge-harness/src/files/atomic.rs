//! Writes the user's files so that a failure or a kill never leaves one half-written.
//!
//! Each write has two steps. First the content is *staged*: it is written in full under a temporary
//! name, in the folder where it belongs. Then a rename, which is atomic, gives it its real name.

use super::entries::{discard, names_in};
use super::errors::write_error;
use crate::os::{self, EntryKind};
use anyhow::{Result, ensure};
use std::fs;
use std::io::{self, ErrorKind, Write};
use std::path::Path;
use tempfile::{Builder, NamedTempFile};

/// Temporary names start with a dot, so that what a kill leaves is never taken for a case or a
/// crate.
const TEMPORARY_PREFIX: &str = ".judge-";

/// Temporary names end in a text that no name of the user's has, so [`sweep`] can delete them.
const TEMPORARY_SUFFIX: &str = ".8f3a61c2-5d07-4be9.tmp";

/// Takes the workspace's lock. Every write of the user's files happens under this lock. So any
/// temporary file that the new holder finds was left by a kill, and is not in use.
pub fn lock(root: &Path) -> Result<os::Lock> {
    os::lock(root).map_err(write_error(root))
}

/// Creates a file, and any folders that lead to it. Fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    create_all(&[(path, content)])
}

/// Creates all of the files or none. Each file is given as its path and its content. All of them
/// are written in full before the first one appears.
pub fn create_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let mut staged_files = Vec::new();
    for &(path, content) in files {
        let staged = stage(path, content).map_err(write_error(path))?;
        staged_files.push((path, staged));
    }

    let mut created = Vec::new();
    for (path, staged) in staged_files {
        if let Err(refusal) = staged.persist_noclobber(path) {
            for created_path in created {
                let _ = fs::remove_file(created_path);
            }
            return Err(write_error(path)(refusal.error));
        }
        created.push(path);
    }
    Ok(())
}

/// Replaces the content of a file with `new`, and fails if the file no longer holds `old`.
///
/// The file keeps its permissions. If `path` is a symbolic link, the link stays, and the file that
/// it leads to is replaced.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let target = os::canonical(path).map_err(write_error(path))?;
    let staged = stage_replacement(&target, new).map_err(write_error(path))?;

    // Staging is slow, so this check follows it. An editor then has the least time to save unseen.
    let is_unchanged = fs::read(&target).is_ok_and(|content| content == old);
    ensure!(
        is_unchanged,
        "{} has changed meanwhile, and is left as it is; run the command again",
        path.display()
    );

    rename_over(staged, &target).map_err(write_error(path))
}

/// Creates a folder with all of these files, or creates nothing. Each file is given as its path
/// inside the folder and its content.
pub fn create_folder(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    stage_and_rename_folder(folder, files).map_err(write_error(folder))
}

/// Removes a folder with all that it holds. The folder first gets a hidden name, so it vanishes at
/// once and is never seen half-deleted.
pub fn remove_folder(folder: &Path) -> Result<()> {
    hide_and_delete_folder(folder).map_err(write_error(folder))
}

/// Removes the temporary files and folders that a kill left in a folder. Nobody else may be writing
/// in that folder.
pub fn sweep(folder: &Path) {
    for name in names_in(folder) {
        if name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX) {
            discard(&folder.join(name));
        }
    }
}

/// Writes `content` to a temporary file beside `path`, and waits until it is on the disk.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let parent = create_parent(path)?;
    let mut file = temporary(EntryKind::File).tempfile_in(parent)?;

    file.write_all(content)?;
    file.as_file().sync_data()?;
    Ok(file)
}

/// Stages the new content of an existing file, with the permissions of that file.
fn stage_replacement(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    // A rename could replace even a read-only file, but the user wants such a file left alone.
    let permissions = fs::metadata(target)?.permissions();
    if permissions.readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }

    let staged = stage(target, content)?;
    staged.as_file().set_permissions(permissions)?;
    Ok(staged)
}

/// Puts a staged file in the place of `target`, and tries again while `target` is busy.
fn rename_over(staged: NamedTempFile, target: &Path) -> io::Result<()> {
    // `persist` consumes the temporary path, and gives it back on failure for the next try.
    let mut not_yet_renamed = Some(staged.into_temp_path());

    os::retry(|| {
        if let Some(temporary_path) = not_yet_renamed.take()
            && let Err(refusal) = temporary_path.persist(target)
        {
            not_yet_renamed = Some(refusal.path);
            return Err(refusal.error);
        }
        Ok(())
    })
}

fn stage_and_rename_folder(folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    let parent = create_parent(folder)?;
    let staged = temporary(EntryKind::Folder).tempdir_in(parent)?;

    for (name, content) in files {
        let path = staged.path().join(name);
        create_parent(&path)?;
        fs::write(path, content)?;
    }

    os::retry(|| fs::rename(staged.path(), folder))
}

fn hide_and_delete_folder(folder: &Path) -> io::Result<()> {
    let parent = create_parent(folder)?;
    let hidden = temporary(EntryKind::Folder).tempdir_in(parent)?;

    os::retry(|| fs::rename(folder, hidden.path().join("removed")))?;
    hidden.close()
}

/// Creates the folder that holds `path`, unless it exists, and returns that folder.
fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    Ok(parent)
}

/// Prepares to create a file or a folder with a temporary name and ordinary permissions.
fn temporary(kind: EntryKind) -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    os::use_ordinary_permissions(&mut builder, kind);
    builder
}
