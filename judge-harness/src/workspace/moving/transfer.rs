//! Moves one file or folder, in a way that can be interrupted and repeated.

use crate::files::{self, atomic};
use crate::os;
use anyhow::{Result, ensure};
use std::fs;
use std::io::ErrorKind;
use std::path::Path;

const PROBE: &str = ".judge-probe-8f3a61c2.tmp";

/// Moves a file or a folder, and never replaces a file that has other contents.
/// If `from` is missing, an earlier attempt has moved it, and there is nothing to do.
pub fn transfer(from: &Path, to: &Path) -> Result<()> {
    if !is_present(from) {
        return Ok(());
    }

    if !is_occupied(to, from) {
        let parent = to.parent().unwrap_or(to);
        fs::create_dir_all(parent).map_err(files::write_error(parent))?;

        match os::retry(|| fs::rename(from, to)) {
            Ok(()) => return Ok(()),
            Err(error) if error.kind() == ErrorKind::CrossesDevices => {}
            Err(error) => return Err(files::write_error(to)(error)),
        }
    }

    // If both paths are the same file, `to` would look like a finished copy of `from`. The only
    // copy of the file would then be deleted.
    ensure!(
        os::canonical(from).ok() != os::canonical(to).ok(),
        "{} and {} are the same file, so that file was not moved",
        from.display(),
        to.display()
    );

    // Either `to` is on another disk, or an earlier attempt has already begun to copy.
    ensure!(
        !from.is_symlink(),
        "the link {} cannot be moved to another disk; replace the link with a copy of the file \
         that it points to",
        from.display()
    );
    if from.is_dir() {
        copy_and_delete_folder(from, to)
    } else {
        copy_and_delete_file(from, to)
    }
}

/// Unlike `Path::exists`, this is also true for a broken symbolic link.
pub fn is_present(path: &Path) -> bool {
    path.symlink_metadata().is_ok()
}

/// Returns whether something other than `from` is at the path `to`. On a file system that ignores
/// upper and lower case, the path `C` seems to exist if the file `c` does. That must not prevent
/// renaming `c` to `C`.
pub fn is_occupied(to: &Path, from: &Path) -> bool {
    let old_name = from.file_name().unwrap_or_default();
    let new_name = to.file_name().unwrap_or_default();
    if to.parent() != from.parent() || !new_name.eq_ignore_ascii_case(old_name) {
        return is_present(to);
    }

    let listed = files::names_in(&to.with_file_name(""));
    let spellings = listed
        .iter()
        .filter(|name| old_name == name.as_str() || new_name == name.as_str());
    spellings.count() == 2
}

/// Tries to create a hard link. No operating system allows a hard link between two file systems.
pub fn is_on_another_disk(file: &Path, new_path: &Path) -> bool {
    let Some(folder) = new_path.ancestors().find(|path| path.is_dir()) else {
        return false;
    };

    // The test link may still exist if an earlier command was killed, so delete it first.
    let probe = folder.join(PROBE);
    let _ = fs::remove_file(&probe);

    let linked = fs::hard_link(file, &probe);
    let _ = fs::remove_file(&probe);
    linked.is_err_and(|error| error.kind() == ErrorKind::CrossesDevices)
}

fn copy_and_delete_folder(from: &Path, to: &Path) -> Result<()> {
    fs::create_dir_all(to).map_err(files::write_error(to))?;
    atomic::sweep(to);

    for entry in fs::read_dir(from).map_err(files::read_error(from))? {
        let name = entry.map_err(files::read_error(from))?.file_name();
        transfer(&from.join(&name), &to.join(&name))?;
    }
    fs::remove_dir(from).map_err(files::write_error(from))
}

/// The original is deleted only when the copy is complete.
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
