//! The cache of built executables.
//!
//! The cache has one *slot* for each source file and kind of build. A slot is a folder with at most
//! one executable, so edits do not make the cache grow.
//!
//! The executable is named `KEY-CHECKSUM`. The *key* is a hash of every input of the build, so an
//! outdated executable is never used. The *checksum* is a hash of the executable's own bytes, so a
//! damaged executable is never used.
//!
//! Some inputs of a build are known before it starts, such as the source and the flags. They are
//! called the *recipe*. Other inputs are known only afterwards, and are listed in a file in the
//! slot. For example, a source contains `include_str!("table.txt")`. After the build, the list
//! contains `table.txt`. The next lookup hashes the recipe together with the current content of
//! that file. If the file was edited, the key is different, and no executable is found.

use super::entries::{discard, modified, names_in};
use super::errors::write_error;
use super::scratch::Scratch;
use crate::os;
use anyhow::Result;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};
use xxhash_rust::xxh3::xxh3_128;

const BUILD_INFO_FILE: &str = "record";

/// An extra input that the compiler read during a build, such as a file in `include_str!` or a
/// variable in `env!`.
///
/// The `Debug` text of this type is hashed into the cache key. Renaming a variant therefore makes
/// cached executables outdated.
#[derive(Debug, Serialize, Deserialize)]
pub enum Dependency {
    Variable(String),
    File(PathBuf),
}

impl Dependency {
    fn current_hash(&self) -> Option<u128> {
        match self {
            Dependency::Variable(name) => {
                let value = env::var_os(name)?;
                Some(xxh3_128(value.as_encoded_bytes()))
            }
            Dependency::File(path) => {
                let content = fs::read(path).ok()?;
                Some(xxh3_128(&content))
            }
        }
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct BuildInfo {
    pub dependencies: Vec<Dependency>,
    /// The compiler's warnings, each as its line number and its text.
    pub warnings: Vec<(usize, String)>,
}

impl BuildInfo {
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.dependencies
            .iter()
            .filter_map(|dependency| match dependency {
                Dependency::File(path) => Some(path.clone()),
                Dependency::Variable(_) => None,
            })
    }
}

/// A locked slot. Other builds that need the same slot wait until this value is dropped.
pub struct Slot {
    folder: PathBuf,
    recipe_hash: u128,
    opened_at: SystemTime,
    _lock: os::Lock,
}

impl Slot {
    /// Locks the slot `name`, and creates it if needed.
    pub fn open(scratch: &Scratch, name: &str, recipe: &[u8]) -> Result<Slot> {
        let cache = scratch.cache_folder();
        let folder = cache.join(name.replace('/', "-"));

        // If the cache is damaged, one of these two paths may be a regular file. Delete such a
        // file, so that the folder can be created.
        let _ = fs::remove_file(cache);
        let _ = fs::remove_file(&folder);

        fs::create_dir_all(&folder).map_err(write_error(&folder))?;
        let lock = os::lock(&folder).map_err(write_error(&folder))?;
        Ok(Slot {
            folder,
            recipe_hash: xxh3_128(recipe),
            opened_at: SystemTime::now(),
            _lock: lock,
        })
    }

    /// Hard-links or copies the cached executable to `destination`, so that later changes to the
    /// cache cannot affect the executable. Returns the information about its build, or `None` if
    /// the executable is missing, outdated or damaged.
    pub fn fetch(&self, destination: &Path) -> Option<BuildInfo> {
        // A missing or damaged build info file does no harm. A wrong list of dependencies gives a
        // wrong key, so no executable is found.
        let json = fs::read(self.folder.join(BUILD_INFO_FILE)).unwrap_or_default();
        let build_info: BuildInfo = serde_json::from_slice(&json).unwrap_or_default();
        let key = self.key(&build_info.dependencies);

        let name = names_in(&self.folder)
            .into_iter()
            .find(|name| name.starts_with(&key))?;
        let cached = self.folder.join(&name);

        let is_undamaged = name_in_cache(&key, &cached)? == name;
        if !is_undamaged {
            return None;
        }

        link_or_copy(&cached, destination).ok()?;
        Some(build_info)
    }

    /// Replaces the old executable. Errors are ignored, because after an error the next command
    /// simply builds again.
    pub fn store(&self, executable: &Path, build_info: &BuildInfo) {
        self.clear();

        // If an input file was saved during the build, the compiler may have read its old version
        // or its new version. So do not cache the executable.
        if build_info.files().any(|file| self.may_have_changed(&file)) {
            return;
        }

        if !build_info.dependencies.is_empty() || !build_info.warnings.is_empty() {
            let json = serde_json::to_vec(build_info).unwrap_or_default();
            let _ = fs::write(self.folder.join(BUILD_INFO_FILE), json);
        }

        let key = self.key(&build_info.dependencies);
        if let Some(name) = name_in_cache(&key, executable) {
            let _ = link_or_copy(executable, &self.folder.join(name));
        }
    }

    /// Reads the value that [`Slot::store_value`] stored for the same recipe.
    pub fn fetch_value<T: DeserializeOwned>(&self) -> Option<T> {
        let json = fs::read(self.folder.join(self.key(&[]))).ok()?;
        serde_json::from_slice(&json).ok()
    }

    /// Stores the compiler's findings about a source in this slot, instead of an executable.
    pub fn store_value(&self, value: &impl Serialize) {
        self.clear();
        if let Ok(json) = serde_json::to_vec(value) {
            let _ = fs::write(self.folder.join(self.key(&[])), json);
        }
    }

    /// Hidden files are kept, because on Windows the lock is a hidden file.
    fn clear(&self) {
        for name in names_in(&self.folder) {
            if !name.starts_with('.') {
                discard(&self.folder.join(name));
            }
        }
    }

    /// Returns whether `file` may have changed since [`Slot::open`] was called. A modification time
    /// in the future is ignored, because it comes from a wrong clock.
    fn may_have_changed(&self, file: &Path) -> bool {
        match modified(file) {
            Some(time) => (self.opened_at..=SystemTime::now()).contains(&time),
            None => true,
        }
    }

    fn key(&self, dependencies: &[Dependency]) -> String {
        let hashes: Vec<Option<u128>> = dependencies.iter().map(Dependency::current_hash).collect();
        let description = format!("{:?}", (self.recipe_hash, dependencies, hashes));
        format!("{:032x}", xxh3_128(description.as_bytes()))
    }
}

/// Returns `KEY-CHECKSUM`, or `None` if the file cannot be read or is not executable.
fn name_in_cache(key: &str, executable: &Path) -> Option<String> {
    let metadata = executable.metadata().ok()?;
    if !os::is_executable(&metadata) {
        return None;
    }

    let content = fs::read(executable).ok()?;
    let checksum = xxh3_128(&content) as u64;
    Some(format!("{key}-{checksum:016x}"))
}

fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    if fs::hard_link(from, to).is_err() {
        fs::copy(from, to)?;
    }
    Ok(())
}
