//! The folders in which `judge` keeps its own files: cached builds, and the files of each run.
//!
//! ```text
//! target/judge/
//!     builds/       the build cache, which all processes share and which is kept
//!     incremental/  rustc's data, which is also shared and kept
//!     memos/        the slow steps that need not be repeated
//!     runs/RANDOM/  the files of one `judge` process, which are removed when it ends
//! ```

use super::entries::modified;
use super::errors::write_error;
use super::run_folder::{RunFolder, SpareFolders};
use crate::os;
use anyhow::{Result, anyhow, bail};
use std::io::{self, ErrorKind, Write};
use std::path::{self, Path, PathBuf};
use std::sync::OnceLock;
use std::time::Duration;
use std::{env, fs};
use tempfile::TempDir;

const CACHE_FOLDER: &str = "builds";

const TEMPORARY_PREFIX: &str = "judge-";

/// An unlocked folder in `runs/` is deleted only if it is older than this. A newer folder may
/// belong to another `judge` process that has just created it and has not locked it yet.
const ABANDONED_AGE: Duration = Duration::from_secs(60);

pub struct Scratch {
    cache_folder: PathBuf,
    /// This lock tells other processes that `own_folder` is in use. On Windows the lock is a file
    /// in that folder, so it must be dropped before the folder is deleted. That is why this field
    /// is declared before `own_folder`.
    _own_folder_lock: os::Lock,
    own_folder: TempDir,
    spare_run_folders: SpareFolders,
    /// The first error that showed a full disk. It is stored so that parallel runs see it too. Such
    /// a run may lose output while the disk is full, but finish when space is free again. A check
    /// of the disk after that run would find nothing wrong.
    full_disk_error: OnceLock<String>,
}

impl Scratch {
    /// Returns the folder `judge` inside Cargo's target folder, for the workspace at `root`.
    pub fn home(root: &Path) -> PathBuf {
        let target = match env::var_os("CARGO_TARGET_DIR") {
            // As in Cargo, a relative path starts from the current folder.
            Some(folder) if !folder.is_empty() => {
                path::absolute(&folder).unwrap_or_else(|_| folder.into())
            }
            _ => root.join("target"),
        };
        target.join("judge")
    }

    /// Creates this process's folders inside Cargo's target folder. If that folder is not writable,
    /// uses the system's temporary folder. In that case, builds are not cached for later commands.
    pub fn open(root: &Path) -> Result<Scratch> {
        os::allow_large_files();

        let home = Scratch::home(root);
        let opened = Scratch::open_in_home(&home).or_else(|_| Scratch::open_in_temporary_folder());
        opened.map_err(|_| {
            anyhow!(
                "cannot write to {} or to the temporary folder; \
                 set CARGO_TARGET_DIR to a writable folder",
                home.display()
            )
        })
    }

    pub fn temporary_folder(&self) -> Result<TempDir> {
        let parent = self.own_folder.path();
        TempDir::new_in(parent).map_err(write_error(parent))
    }

    pub fn run_folder(&self) -> Result<RunFolder> {
        if let Some(folder) = RunFolder::reuse(&self.spare_run_folders) {
            return Ok(folder);
        }

        let path = self.temporary_folder()?.keep();
        RunFolder::set_up(path, &self.spare_run_folders)
    }

    /// Fails if the disk is full, or was found to be full earlier. On a full disk, a solution may
    /// lose part of its output without any error, and that would look like a wrong answer.
    ///
    /// The check writes a temporary file of `probe_bytes` bytes. If `probe_bytes` is 0, nothing is
    /// written, and only an earlier failure is reported.
    pub fn probe_for_room(&self, probe_bytes: usize) -> Result<()> {
        // Ignore `FileTooLarge`. It comes from a limit on the size of one file (`ulimit -f`), and
        // does not mean that the disk is full.
        if probe_bytes > 0
            && let Err(error) = self.write_probe(probe_bytes)
            && error.kind() != ErrorKind::FileTooLarge
        {
            let _ = self.full_disk_error.set(error.to_string());
        }

        if let Some(cause) = self.full_disk_error.get() {
            let folder = self.own_folder.path().display();
            bail!("cannot write temporary files in {folder}: {cause}; free some disk space");
        }
        Ok(())
    }

    pub(super) fn cache_folder(&self) -> &Path {
        &self.cache_folder
    }

    fn open_in_home(home: &Path) -> io::Result<Scratch> {
        let runs = home.join("runs");
        fs::create_dir_all(&runs)?;
        remove_abandoned_folders(&runs);

        let own_folder = if can_link_in(&runs) {
            TempDir::new_in(runs)?
        } else {
            TempDir::with_prefix(TEMPORARY_PREFIX)?
        };
        Scratch::lock_and_create(own_folder, home.join(CACHE_FOLDER))
    }

    /// The build cache is inside the new folder, so the cache is deleted when this process ends.
    fn open_in_temporary_folder() -> io::Result<Scratch> {
        let own_folder = TempDir::with_prefix(TEMPORARY_PREFIX)?;
        let cache_folder = own_folder.path().join(CACHE_FOLDER);
        Scratch::lock_and_create(own_folder, cache_folder)
    }

    fn lock_and_create(own_folder: TempDir, cache_folder: PathBuf) -> io::Result<Scratch> {
        let lock = os::lock(own_folder.path())?;
        Ok(Scratch {
            cache_folder,
            _own_folder_lock: lock,
            own_folder,
            spare_run_folders: SpareFolders::default(),
            full_disk_error: OnceLock::new(),
        })
    }

    fn write_probe(&self, bytes: usize) -> io::Result<()> {
        let mut file = tempfile::tempfile_in(self.own_folder.path())?;
        file.write_all(&vec![1; bytes])
    }
}

/// Returns whether a linker can write an executable into this folder. LLVM's linker cannot if the
/// path contains `%`, because it treats `%` as a placeholder.
pub fn can_link_in(folder: &Path) -> bool {
    !folder.to_string_lossy().contains('%')
}

/// Removes the folders that killed `judge` processes have left in `runs`.
fn remove_abandoned_folders(runs: &Path) {
    let Ok(entries) = fs::read_dir(runs) else {
        return;
    };

    for entry in entries.filter_map(Result::ok) {
        let folder = entry.path();
        let age = modified(&folder).and_then(|time| time.elapsed().ok());
        if age.is_some_and(|age| age > ABANDONED_AGE) && os::is_unlocked(&folder) {
            let _ = fs::remove_dir_all(folder);
        }
    }
}
