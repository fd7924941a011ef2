//! Where the harness keeps what is not the user's: cached builds and each run's files.

use super::{modified, writing};
use crate::os;
use anyhow::{Result, anyhow, bail};
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};
use std::sync::{Arc, Mutex, OnceLock, PoisonError};
use std::time::Duration;
use tempfile::TempDir;

/// Run folders that no run is using. Making one costs a third as much as a short run.
type Spare = Arc<Mutex<Vec<PathBuf>>>;

pub struct Scratch {
    /// Shared between processes and kept.
    pub(super) cache: PathBuf,
    /// Dropped before the folder that it is in.
    _in_use: os::Lock,
    /// This process's alone, and removed with it.
    own: TempDir,
    spare: Spare,
    /// Kept, since a run that shared the full disk may end after there is room again.
    no_room: OnceLock<String>,
}

impl Scratch {
    /// The harness's part of Cargo's target folder.
    pub fn home(root: &Path) -> PathBuf {
        let target = match std::env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty()) {
            // As in Cargo, a relative one starts from the current folder.
            Some(dir) => path::absolute(&dir).unwrap_or_else(|_| dir.into()),
            None => root.join("target"),
        };
        target.join("judge")
    }

    /// Uses the system's temporary folder if its home is read-only.
    pub fn open(root: &Path) -> Result<Scratch> {
        os::allow_large_files();
        let home = Scratch::home(root);
        Self::in_target(&home)
            .or_else(|_| Self::temporary())
            .map_err(|_| {
                let home = home.display();
                anyhow!(
                    "cannot write to {home} or to the temporary folder; \
                 set CARGO_TARGET_DIR to a writable folder"
                )
            })
    }

    fn in_target(home: &Path) -> io::Result<Scratch> {
        let runs = home.join("runs");
        fs::create_dir_all(&runs)?;
        remove_abandoned(&runs);
        let own = if can_link_in(&runs) {
            TempDir::new_in(runs)
        } else {
            TempDir::with_prefix("judge-")
        };
        Self::claim(own?, home.join("builds"))
    }

    fn temporary() -> io::Result<Scratch> {
        let own = TempDir::with_prefix("judge-")?;
        let cache = own.path().join("builds");
        Self::claim(own, cache)
    }

    fn claim(own: TempDir, cache: PathBuf) -> io::Result<Scratch> {
        let _in_use = os::lock(own.path())?;
        Ok(Scratch {
            cache,
            own,
            spare: Spare::default(),
            no_room: OnceLock::new(),
            _in_use,
        })
    }

    pub fn folder(&self) -> Result<TempDir> {
        let own = self.own.path();
        TempDir::new_in(own).map_err(writing(own))
    }

    /// Fails if the disk is or has been full, as a program need not tell that it could not write.
    pub fn check_room(&self, probe_bytes: usize) -> Result<()> {
        let probe = || tempfile::tempfile_in(self.own.path())?.write_all(&vec![1; probe_bytes]);
        if probe_bytes > 0
            && let Err(error) = probe()
            && error.kind() != io::ErrorKind::FileTooLarge
        {
            let _ = self.no_room.set(error.to_string());
        }
        if let Some(cause) = self.no_room.get() {
            let folder = self.own.path().display();
            bail!("{folder} has no room for a run's files: {cause}; free some space");
        }
        Ok(())
    }

    pub fn run_folder(&self) -> Result<RunFolder> {
        let spare = Arc::clone(&self.spare);
        if let Some(path) = self
            .spare
            .lock()
            .unwrap_or_else(PoisonError::into_inner)
            .pop()
        {
            return Ok(RunFolder { path, spare });
        }
        let folder = RunFolder {
            path: self.folder()?.keep(),
            spare,
        };
        fs::create_dir(folder.working()).map_err(writing(&folder.path))?;
        Ok(folder)
    }
}

/// LLVM's linker takes a `%` in its output's path for a placeholder.
pub(super) fn can_link_in(folder: &Path) -> bool {
    !folder.to_string_lossy().contains('%')
}

/// Removes what killed processes left. The age spares a folder that is about to be locked.
fn remove_abandoned(runs: &Path) {
    for entry in fs::read_dir(runs).into_iter().flatten().flatten() {
        let age = modified(&entry.path()).and_then(|time| time.elapsed().ok());
        if age > Some(Duration::from_secs(60)) && os::is_unlocked(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}

/// One run's files, beside the empty folder that the program works in. A file in it may be left
/// from an earlier run, so write each one before it is read.
pub struct RunFolder {
    path: PathBuf,
    spare: Spare,
}

impl RunFolder {
    pub fn working(&self) -> PathBuf {
        self.path("work")
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.path.join(name)
    }

    /// Writes a file without emptying it first, since ext4 would then write it to the disk at once.
    pub fn put(&self, name: impl AsRef<Path>, content: &[u8]) -> Result<PathBuf> {
        let path = self.path.join(name);
        let write = || {
            let mut file = File::options()
                .write(true)
                .create(true)
                .truncate(false)
                .open(&path)?;
            file.write_all(content)?;
            file.set_len(content.len() as u64)
        };
        write().map_err(writing(&path))?;
        Ok(path)
    }
}

impl Drop for RunFolder {
    fn drop(&mut self) {
        if fs::read_dir(self.working()).is_ok_and(|mut entries| entries.next().is_none()) {
            self.spare
                .lock()
                .unwrap_or_else(PoisonError::into_inner)
                .push(self.path.clone());
        } else {
            let _ = fs::remove_dir_all(&self.path);
        }
    }
}
