//! Built executables. There is one slot per file and kind of build, so edits do not grow it.

use super::{Error, Result, Scratch};
use crate::os;
use std::fs;
use std::path::{Path, PathBuf};
use xxhash_rust::xxh3::xxh3_128;

/// Other builds of the same slot wait until this is dropped.
pub struct Slot {
    folder: PathBuf,
    entry: PathBuf,
    _lock: os::Lock,
}

impl Slot {
    /// `recipe` is all that the executable depends on.
    pub fn open(scratch: &Scratch, name: &str, recipe: &[u8]) -> Result<Slot> {
        let folder = scratch.cache.join(name.replace('/', "-"));
        let lock = fs::create_dir_all(&folder).and_then(|()| os::lock(&folder));
        let _lock = lock.map_err(Error::writing(&folder))?;
        Ok(Slot { entry: folder.join(format!("{:032x}", xxh3_128(recipe))), folder, _lock })
    }

    /// Puts the executable at `path`, where it stays whatever happens to the cache.
    pub fn fetch(&self, path: &Path) -> bool {
        fs::hard_link(&self.entry, path).is_ok() || fs::copy(&self.entry, path).is_ok()
    }

    /// Only a finished executable ever has a name in the cache.
    pub fn store(&self, path: &Path) {
        for outdated in fs::read_dir(&self.folder).into_iter().flatten().flatten() {
            let _ = fs::remove_file(outdated.path());
        }
        if fs::rename(path, &self.entry).is_ok() {
            self.fetch(path);
        }
    }
}
