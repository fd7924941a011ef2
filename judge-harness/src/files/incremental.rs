//! Manages the folders for rustc's incremental compilation, which makes a rebuild after an edit
//! faster.
//!
//! Each source file has its own folder, with this layout:
//!
//! ```text
//! incremental/HASH_OF_NAME/
//!     seal        the names and hashes of all that was in work/ after the last build
//!     work/       rustc's incremental data
//!         build/  the source and the output, during a build
//! ```
//!
//! rustc does not verify the data in `work/`, so damaged data could give a wrong executable. The
//! file `seal` protects against that. It is deleted before each build, and written again only if
//! rustc was not killed. If `seal` is missing or does not match the data, `work/` is emptied.

use super::entries::{discard, modified, names_in};
use super::errors::write_error;
use super::scratch::{Scratch, can_link_in};
use crate::os;
use anyhow::Result;
use std::cmp::Reverse;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

/// The data for one source file takes megabytes, so only the most recently built files keep it.
const SOURCES_KEPT: usize = 8;

pub struct Incremental {
    /// The folder to give to rustc's `-C incremental`.
    pub folder: PathBuf,
    _lock: os::Lock,
}

impl Incremental {
    /// Locks the data for the source file `name`, and prepares it for a build. Returns `None` if
    /// the folder cannot be used. The caller must then compile without `-C incremental`.
    pub fn open(scratch: &Scratch, name: &str) -> Option<Incremental> {
        let parent = scratch.cache_folder().with_file_name("incremental");
        if !can_link_in(&parent) {
            return None;
        }

        let name_hash = xxh3_128(name.as_bytes()) as u64;
        let source_data_folder = parent.join(format!("{name_hash:016x}"));
        remove_old_folders(&parent, &source_data_folder);

        fs::create_dir_all(&source_data_folder).ok()?;
        let lock = os::lock(&source_data_folder).ok()?;
        let incremental = Incremental {
            folder: source_data_folder.join("work"),
            _lock: lock,
        };

        let seal = fs::read_to_string(incremental.seal_file());
        if !seal.is_ok_and(|seal| seal == incremental.list_file_hashes()) {
            discard(&incremental.folder);
        }
        discard(&incremental.seal_file());

        fs::create_dir_all(incremental.build_folder()).ok()?;
        Some(incremental)
    }

    /// Returns an empty folder to build in. The path is the same for every build of a source file,
    /// because rustc reuses its incremental data only if the source and output paths stay the same.
    pub fn build_folder(&self) -> PathBuf {
        self.folder.join("build")
    }

    /// Moves the files in the build folder to `destination`, and writes the seal. Do not call this
    /// if rustc was killed, because the data may then be half-written.
    pub fn finish(self, destination: &Path) -> Result<()> {
        let build_folder = self.build_folder();
        for name in names_in(&build_folder) {
            let from = build_folder.join(&name);
            let to = destination.join(&name);
            os::retry(|| fs::rename(&from, &to)).map_err(write_error(&to))?;
        }

        let _ = fs::write(self.seal_file(), self.list_file_hashes());
        Ok(())
    }

    fn seal_file(&self) -> PathBuf {
        self.folder.with_file_name("seal")
    }

    fn list_file_hashes(&self) -> String {
        let entries = WalkDir::new(&self.folder).sort_by_file_name();

        let mut listing = String::new();
        for entry in entries.into_iter().filter_map(Result::ok) {
            let content = fs::read(entry.path()).unwrap_or_default();
            let hash = xxh3_128(&content);
            listing += &format!("{} {hash:x}\n", entry.file_name().display());
        }
        listing
    }
}

/// Deletes the incremental data of the least recently built source files. [`SOURCES_KEPT`] folders
/// remain in `parent`, including `current_folder`. A folder that another build has locked is not
/// deleted.
fn remove_old_folders(parent: &Path, current_folder: &Path) {
    let mut folders: Vec<PathBuf> = names_in(parent)
        .iter()
        .map(|name| parent.join(name))
        .collect();
    folders.sort_by_cached_key(|folder| Reverse(modified(folder)));

    let others_newest_first = folders.iter().filter(|&folder| folder != current_folder);
    for old_folder in others_newest_first.skip(SOURCES_KEPT - 1) {
        if os::is_unlocked(old_folder) {
            discard(old_folder);
        }
    }
}
