//! One run's files, beside the empty folder that the program works in.
//!
//! Making and deleting those costs a third as much as a short run, so they are used again.

use super::{Error, Result};
use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError};
use tempfile::TempDir;

const WORKING: &str = "work";

/// Folders that no run is using. They go with the scratch folder around them.
pub type Spare = Arc<Mutex<Vec<PathBuf>>>;

/// A file in it may be left from an earlier run, so write each one before it is read.
pub struct RunFolder {
    path: PathBuf,
    spare: Spare,
}

impl RunFolder {
    pub(super) fn take(
        spare: &Spare,
        fresh: impl FnOnce() -> Result<TempDir>,
    ) -> Result<RunFolder> {
        let used = spare.lock().unwrap_or_else(PoisonError::into_inner).pop();
        let make = || {
            let path = fresh()?.keep();
            fs::create_dir(path.join(WORKING)).map_err(Error::writing(&path))?;
            Ok(path)
        };
        Ok(RunFolder { path: used.map_or_else(make, Ok)?, spare: Arc::clone(spare) })
    }

    pub fn working(&self) -> PathBuf {
        self.path(WORKING)
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    pub fn put(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        overwrite(&self.path(name), content)
    }

    /// Puts a file where the program works.
    pub fn give(&self, name: &str, content: &[u8]) -> Result<PathBuf> {
        overwrite(&self.working().join(name), content)
    }

    pub fn empty_folder(&self, name: &str) -> Result<PathBuf> {
        let path = self.path(name);
        let _ = fs::remove_dir_all(&path);
        fs::create_dir(&path).map_err(Error::writing(&path))?;
        Ok(path)
    }
}

/// Without emptying it first, since ext4 then writes it to the disk at once.
fn overwrite(path: &Path, content: &[u8]) -> Result<PathBuf> {
    let write = || {
        let mut file = File::options().write(true).create(true).truncate(false).open(path)?;
        file.write_all(content)?;
        file.set_len(content.len() as u64)
    };
    write().map_err(Error::writing(path))?;
    Ok(path.to_owned())
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        if fs::read_dir(self.working()).is_ok_and(|mut entries| entries.next().is_none()) {
            self.spare.lock().unwrap_or_else(PoisonError::into_inner).push(self.path.clone());
        } else {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}
