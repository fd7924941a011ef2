//! Moves one file or folder, in a way that can be interrupted and repeated.

use crate::files::{self, atomic};
use crate::os;
use anyhow::{Result, ensure};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

/// Moves a file or a folder, and never replaces a file that has other contents.
/// If `from` is missing, an earlier attempt has moved it, and there is nothing to do.
pub fn transfer(from: &Path, to: &Path) -> Result<()> {
    if !is_present(from) {
        return Ok(());
    }

    if !is_present(to) {
        let parent = to.with_file_name("");
        fs::create_dir_all(parent).map_err(files::write_error(to))?;

        match os::retry(|| fs::rename(from, to)) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {}
            Err(error) => return Err(files::write_error(to)(error)),
        }
    }

    // Either `to` is on another disk, or an earlier attempt has already begun to copy.
    copy_and_delete(from, to)
}

/// Whether anything has this path. Unlike `Path::exists`, this function also sees a broken link.
fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

fn copy_and_delete(from: &Path, to: &Path) -> Result<()> {
    ensure!(
        !from.is_symlink(),
        "the link {} cannot go to another disk; replace it with a copy",
        from.display()
    );

    if from.is_dir() {
        copy_and_delete_folder(from, to)
    } else {
        copy_and_delete_file(from, to)
    }
}

fn copy_and_delete_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).map_err(files::write_error(to))?;
    atomic::sweep(to);

    for name in files::names_in(from) {
        transfer(&from.join(&name), &to.join(&name))?;
    }
    fs::remove_dir(from).map_err(files::write_error(from))
}

/// Copies a file, and deletes the original only when the copy is complete.
fn copy_and_delete_file(from: &Path, to: &Path) -> Result<()> {
    let content = fs::read(from).map_err(files::read_error(from))?;

    let is_already_copied = fs::read(to).is_ok_and(|copy| copy == content);
    if !is_already_copied {
        atomic::create(to, &content)?;
    }

    // Some file systems cannot store permissions, and that must not stop the move.
    if let Ok(metadata) = from.metadata() {
        let _ = fs::set_permissions(to, metadata.permissions());
    }

    fs::remove_file(from).map_err(files::write_error(from))
}
