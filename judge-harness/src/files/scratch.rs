//! Where the harness keeps what is not the user's: cached builds and each run's files.

use super::run_folder::{RunFolder, Spare};
use super::{Error, ErrorKind, Result};
use crate::os;
use std::io::Write;
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs, io};
use tempfile::TempDir;

pub struct Scratch {
    /// Shared between processes and kept.
    pub(super) cache: PathBuf,
    /// Dropped before the folder that it is in.
    _in_use: os::Lock,
    /// This process's alone, and removed with it.
    own: TempDir,
    spare: Spare,
    /// Kept, since a run that shared the full disk may end after there is room again.
    no_room: OnceLock<os::Error>,
}

impl Scratch {
    /// Uses Cargo's target folder, or the system's temporary one if that is read-only.
    pub fn open(root: &Path) -> Result<Scratch> {
        os::allow_large_files();
        let target = match env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty()) {
            // As in Cargo, a relative one starts from the current folder.
            Some(dir) => path::absolute(&dir).unwrap_or_else(|_| dir.into()),
            None => root.join("target"),
        };
        let home = target.join("judge");
        let opened = Self::in_target(&home).or_else(|_| Self::temporary());
        opened.map_err(|_| Error::new(home.display(), ErrorKind::NoScratch))
    }

    fn in_target(home: &Path) -> io::Result<Scratch> {
        let runs = home.join("runs");
        fs::create_dir_all(&runs)?;
        remove_abandoned(&runs);
        Self::claim(TempDir::new_in(runs)?, home.join("builds"))
    }

    fn temporary() -> io::Result<Scratch> {
        let own = TempDir::with_prefix("judge-")?;
        let cache = own.path().join("builds");
        Self::claim(own, cache)
    }

    fn claim(own: TempDir, cache: PathBuf) -> io::Result<Scratch> {
        let in_use = os::lock(own.path())?;
        Ok(Scratch {
            cache,
            own,
            spare: Spare::default(),
            no_room: OnceLock::new(),
            _in_use: in_use,
        })
    }

    pub fn folder(&self) -> Result<TempDir> {
        let own = self.own.path();
        TempDir::new_in(own).map_err(Error::writing(own))
    }

    /// Fails if the disk is or has been full, as a program need not tell that it could not write.
    pub fn check_room(&self, probe_bytes: usize) -> Result<()> {
        let probe = || tempfile::tempfile_in(self.own.path())?.write_all(&vec![1; probe_bytes]);
        if probe_bytes > 0
            && let Err(error) = probe()
            && error.kind() != io::ErrorKind::FileTooLarge
        {
            let _ = self.no_room.set(error.into());
        }
        let fault = |cause: &os::Error| {
            Error::new(self.own.path().display(), ErrorKind::NoRoom(cause.clone()))
        };
        self.no_room.get().map(fault).map_or(Ok(()), Err)
    }

    pub fn run_folder(&self) -> Result<RunFolder> {
        RunFolder::take(&self.spare, || self.folder())
    }
}

/// Removes what killed processes left. The age spares a folder that is about to be locked.
fn remove_abandoned(runs: &Path) {
    for entry in fs::read_dir(runs).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        let age = modified.ok().and_then(|time| time.elapsed().ok());
        if age > Some(Duration::from_secs(60)) && os::is_unlocked(&entry.path()) {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
