//! A temporary folder for the files of one run of a program.

use super::errors::write_error;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A folder for the files of one run of a program, such as its input and its output. It also
/// contains the program's working folder, which is empty at the start.
///
/// These folders are reused, so a file from an earlier run may still exist. Always write a file
/// before reading it.
pub struct RunFolder {
    path: PathBuf,
    /// The shared list of unused folders. This folder is added to the list when it is dropped, so
    /// that a later run can reuse it.
    spares: SpareFolders,
}

impl RunFolder {
    /// Creates a [`RunFolder`] in the empty folder at `path`.
    pub(super) fn set_up(path: PathBuf, spares: &SpareFolders) -> Result<RunFolder> {
        let folder = RunFolder {
            path,
            spares: spares.clone(),
        };
        fs::create_dir(folder.working_folder()).map_err(write_error(&folder.path))?;
        Ok(folder)
    }

    /// Takes a folder that an earlier run has finished with. Returns `None` if there is no such
    /// folder.
    pub(super) fn reuse(spares: &SpareFolders) -> Option<RunFolder> {
        let path = spares.lock().pop()?;
        Some(RunFolder {
            path,
            spares: spares.clone(),
        })
    }

    /// Returns the folder that the program gets as its current directory.
    pub fn working_folder(&self) -> PathBuf {
        self.path("work")
    }

    /// Returns the path of the file `name` in this folder. The file is outside the program's
    /// working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Writes the file `name` in this folder, and returns its path.
    pub fn put(&self, name: impl AsRef<Path>, content: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        overwrite(&path, content).map_err(write_error(&path))?;
        Ok(path)
    }

    fn has_empty_working_folder(&self) -> bool {
        fs::read_dir(self.working_folder()).is_ok_and(|mut entries| entries.next().is_none())
    }
}

impl Drop for RunFolder {
    /// Saves the folder for reuse by a later run. If the program left files in its working folder,
    /// deletes the whole folder instead, because the next program must not see those files.
    fn drop(&mut self) {
        if self.has_empty_working_folder() {
            self.spares.lock().push(self.path.clone());
        } else {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

/// The paths of the [`RunFolder`]s that are not in use. They are reused, because creating a folder
/// takes about a third of the time of a short run. All clones of this value share one list.
#[derive(Clone, Default)]
pub struct SpareFolders(Arc<Mutex<Vec<PathBuf>>>);

impl SpareFolders {
    fn lock(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes `content` over the start of a file, and then truncates the file to the new length.
/// Truncating to zero first would be slower: the file system ext4 then writes the new content to
/// the disk as soon as the file is closed.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;

    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
