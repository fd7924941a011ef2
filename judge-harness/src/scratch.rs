//! Where the harness keeps what is not the user's: cached builds and each run's files.

use anyhow::{Context, Result};
use std::fs::{self, File};
use std::path::{self, Path, PathBuf};
use std::time::Duration;
use std::{env, io};
use tempfile::TempDir;

pub struct Scratch {
    /// Shared between processes and kept.
    pub cache: PathBuf,
    /// This process's alone, and removed with it.
    own: TempDir,
    _in_use: File,
}

impl Scratch {
    /// Uses Cargo's target folder, or the system's temporary one if that is read-only.
    pub fn open(root: &Path) -> Result<Scratch> {
        let target = match env::var_os("CARGO_TARGET_DIR").filter(|dir| !dir.is_empty()) {
            // As in Cargo, a relative one starts from the current folder.
            Some(dir) => path::absolute(dir)?,
            None => root.join("target"),
        };
        let home = target.join("judge");
        Self::in_target(&home).or_else(|_| Self::temporary()).with_context(|| {
            format!(
                "cannot write to {} or to the temporary folder; \
                 set CARGO_TARGET_DIR to a writable folder",
                home.display()
            )
        })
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
        let in_use = lock(own.path())?;
        Ok(Scratch { cache, own, _in_use: in_use })
    }

    pub fn folder(&self) -> Result<TempDir> {
        let own = self.own.path();
        TempDir::new_in(own).with_context(|| format!("cannot write to {}", own.display()))
    }
}

/// Waits for sole use of a folder. The lock ends with the file, or with a killed process.
pub fn lock(folder: &Path) -> io::Result<File> {
    let file = File::open(folder)?;
    // Some network file systems lock no folders. Working unlocked beats not working.
    let _ = file.lock();
    Ok(file)
}

/// Removes what killed processes left. The age spares a folder that is about to be locked.
fn remove_abandoned(runs: &Path) {
    for entry in fs::read_dir(runs).into_iter().flatten().flatten() {
        let modified = entry.metadata().and_then(|metadata| metadata.modified());
        let age = modified.ok().and_then(|time| time.elapsed().ok());
        if age > Some(Duration::from_secs(60))
            && File::open(entry.path()).is_ok_and(|folder| folder.try_lock().is_ok())
        {
            let _ = fs::remove_dir_all(entry.path());
        }
    }
}
