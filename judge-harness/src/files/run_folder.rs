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
    spares: SpareFolders,
}

impl RunFolder {
    pub(super) fn set_up(path: PathBuf, spares: &SpareFolders) -> Result<RunFolder> {
        let folder = RunFolder {
            path,
            spares: spares.clone(),
        };
        fs::create_dir(folder.working_folder()).map_err(write_error(&folder.path))?;
        Ok(folder)
    }

    pub(super) fn reuse(spares: &SpareFolders) -> Option<RunFolder> {
        let path = spares.lock().pop()?;
        Some(RunFolder {
            path,
            spares: spares.clone(),
        })
    }

    pub fn working_folder(&self) -> PathBuf {
        self.path("work")
    }

    /// The file `name` is outside the program's working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Writes the file `name` in this folder, and returns its path.
    pub fn put(&self, name: impl AsRef<Path>, content: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        overwrite(&path, content).map_err(write_error(&path))?;
        Ok(path)
    }
}

impl Drop for RunFolder {
    /// A folder in which the program has left files is not reused, because the next program must
    /// not see those files.
    fn drop(&mut self) {
        let entries = fs::read_dir(self.working_folder());
        let is_empty = entries.is_ok_and(|mut entries| entries.next().is_none());
        if is_empty {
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
