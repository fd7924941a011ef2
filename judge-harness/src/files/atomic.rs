//! Writes the user's files atomically. A file is never left half-written, even if the write fails
//! or the process is killed.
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

/// The start of every temporary name. A killed process may leave a temporary file or folder. The
/// leading dot hides it, so that `judge` does not mistake it for a case or a crate.
const TEMPORARY_PREFIX: &str = ".judge-";

/// The end of every temporary name. No file of the user ends with this random text, so [`sweep`]
/// can safely delete files that have it.
const TEMPORARY_SUFFIX: &str = ".8f3a61c2-5d07-4be9.tmp";

/// Locks the workspace at `root`. `judge` always takes this lock before it writes the user's files.
/// So a temporary file that exists when the lock is taken is not in use: a killed process left it.
pub fn lock(root: &Path) -> Result<os::Lock> {
    os::lock(root).map_err(write_error(root))
}

/// Creates a file, and its missing parent folders. Fails if the file exists.
pub fn create(path: &Path, content: &[u8]) -> Result<()> {
    create_all(&[(path, content)])
}

/// Creates all of the files, or none of them if there is an error.
pub fn create_all(files: &[(&Path, &[u8])]) -> Result<()> {
    let mut staged_files = Vec::new();
    for &(path, content) in files {
        let staged = stage(path, content).map_err(write_error(path))?;
        staged_files.push((path, staged));
    }

    let mut created = Vec::new();
    for (path, staged) in staged_files {
        // `persist_noclobber` renames the temporary file, but never replaces an existing file. If
        // one rename fails, delete the files that were already renamed.
        if let Err(failure) = staged.persist_noclobber(path) {
            for created_path in created {
                let _ = fs::remove_file(created_path);
            }
            return Err(write_error(path)(failure.error));
        }
        created.push(path);
    }
    Ok(())
}

/// Replaces the content of a file with `new`. Fails if the current content is not `old`, because
/// then another program has changed the file.
///
/// The file keeps its permissions. If `path` is a symbolic link, the link stays, and the file that
/// it leads to is replaced.
pub fn replace(path: &Path, old: &[u8], new: &[u8]) -> Result<()> {
    let target = os::canonical(path).map_err(write_error(path))?;
    let staged = stage_replacement(&target, new).map_err(write_error(path))?;

    // Writing the temporary file is slow, so check for changes after that, just before the rename.
    // If an editor saves between this check and the rename, that save is lost, so the time between
    // them must be short.
    let is_unchanged = fs::read(&target).is_ok_and(|content| content == old);
    ensure!(
        is_unchanged,
        "{} has changed meanwhile, so `judge` did not overwrite it; run the command again",
        path.display()
    );

    rename_over(staged, &target).map_err(write_error(path))
}

/// Creates a folder with all of these files, or creates nothing. The files' paths are relative to
/// `folder`.
pub fn create_folder(folder: &Path, files: &[(&str, &str)]) -> Result<()> {
    stage_and_rename_folder(folder, files).map_err(write_error(folder))
}

/// Deletes a folder and its contents. The folder is first moved into a hidden folder, so other
/// programs never see it half-deleted.
pub fn remove_folder(folder: &Path) -> Result<()> {
    hide_and_delete_folder(folder).map_err(write_error(folder))
}

/// Deletes the temporary files and folders that a killed `judge` process left in `folder`. Call it
/// only while no other process is writing in that folder.
pub fn sweep(folder: &Path) {
    for name in names_in(folder) {
        if name.starts_with(TEMPORARY_PREFIX) && name.ends_with(TEMPORARY_SUFFIX) {
            discard(&folder.join(name));
        }
    }
}

/// Writes `content` to a temporary file in the same folder as `path`, and waits until it is on the
/// disk.
fn stage(path: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    let parent = create_parent(path)?;
    let mut file = temporary_builder(EntryKind::File).tempfile_in(parent)?;

    file.write_all(content)?;
    file.as_file().sync_data()?;
    Ok(file)
}

fn stage_replacement(target: &Path, content: &[u8]) -> io::Result<NamedTempFile> {
    // A rename would replace even a read-only file. Refuse, because the user has protected the file
    // against changes.
    let permissions = fs::metadata(target)?.permissions();
    if permissions.readonly() {
        return Err(ErrorKind::PermissionDenied.into());
    }

    let staged = stage(target, content)?;
    staged.as_file().set_permissions(permissions)?;
    Ok(staged)
}

fn rename_over(staged: NamedTempFile, target: &Path) -> io::Result<()> {
    // `persist` takes the temporary path by value, and returns it inside the error. This `Option`
    // stores the path between attempts.
    let mut not_yet_renamed = Some(staged.into_temp_path());

    os::retry(|| {
        if let Some(temporary_path) = not_yet_renamed.take()
            && let Err(failure) = temporary_path.persist(target)
        {
            not_yet_renamed = Some(failure.path);
            return Err(failure.error);
        }
        Ok(())
    })
}

fn stage_and_rename_folder(folder: &Path, files: &[(&str, &str)]) -> io::Result<()> {
    let parent = create_parent(folder)?;
    let staged = temporary_builder(EntryKind::Folder).tempdir_in(parent)?;

    for (name, content) in files {
        let path = staged.path().join(name);
        create_parent(&path)?;
        fs::write(path, content)?;
    }

    os::retry(|| fs::rename(staged.path(), folder))
}

fn hide_and_delete_folder(folder: &Path) -> io::Result<()> {
    let parent = create_parent(folder)?;
    let hidden = temporary_builder(EntryKind::Folder).tempdir_in(parent)?;

    os::retry(|| fs::rename(folder, hidden.path().join("removed")))?;
    hidden.close()
}

fn create_parent(path: &Path) -> io::Result<&Path> {
    let parent = path.parent().unwrap_or(Path::new("."));
    fs::create_dir_all(parent)?;
    Ok(parent)
}

fn temporary_builder(kind: EntryKind) -> Builder<'static, 'static> {
    let mut builder = Builder::new();
    builder.prefix(TEMPORARY_PREFIX).suffix(TEMPORARY_SUFFIX);
    os::use_ordinary_permissions(&mut builder, kind);
    builder
}
