//! The folder that holds the files of one run.

use super::errors::write_error;
use anyhow::Result;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};

/// A folder for the files of one run, such as its input and its output. It also holds the
/// program's working folder, which is empty at the start.
///
/// Run folders are reused, so a file may be left from an earlier run. Write each file before
/// anything reads it.
pub struct RunFolder {
    path: PathBuf,
    /// The list that takes the folder back when the run is over.
    spares: SpareFolders,
}

impl RunFolder {
    /// Turns the empty folder at `path` into a run folder.
    pub(super) fn set_up(path: PathBuf, spares: &SpareFolders) -> Result<RunFolder> {
        let folder = RunFolder {
            path,
            spares: spares.clone(),
        };
        fs::create_dir(folder.working_folder()).map_err(write_error(&folder.path))?;
        Ok(folder)
    }

    /// Takes the folder of an earlier run, if one is spare.
    pub(super) fn reuse(spares: &SpareFolders) -> Option<RunFolder> {
        let path = spares.lock().pop()?;
        Some(RunFolder {
            path,
            spares: spares.clone(),
        })
    }

    /// The program's working folder.
    pub fn working_folder(&self) -> PathBuf {
        self.path("work")
    }

    /// The path of the file with this name, which lies beside the working folder.
    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Writes a file in the run folder, and returns its path.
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
    /// Keeps the folder for another run, unless the next program would find files in its working
    /// folder.
    fn drop(&mut self) {
        if self.has_empty_working_folder() {
            self.spares.lock().push(self.path.clone());
        } else {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}

/// The run folders that no run is using. They are kept, because making a new folder costs a third
/// as much time as a short run. All clones of this value share one list.
#[derive(Clone, Default)]
pub struct SpareFolders(Arc<Mutex<Vec<PathBuf>>>);

impl SpareFolders {
    fn lock(&self) -> MutexGuard<'_, Vec<PathBuf>> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

/// Writes over a file's old content, and then cuts off what is left of it. Emptying the file first
/// would be slower, because ext4 would then write the new content to the disk at once.
fn overwrite(path: &Path, content: &[u8]) -> io::Result<()> {
    let mut file = File::options()
        .write(true)
        .create(true)
        .truncate(false)
        .open(path)?;

    file.write_all(content)?;
    file.set_len(content.len() as u64)
}
