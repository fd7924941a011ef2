//! The cache of built executables.
//!
//! The cache has one *slot* for each source file and kind of build. A slot is a folder with at most
//! one executable, so edits do not make the cache grow.
//!
//! The executable is named `KEY-CHECKSUM`. The *key* is a hash of all that the build read, so an
//! outdated executable is never used. The *checksum* is a hash of the executable's own bytes, so a
//! damaged executable is never used.
//!
//! Part of what a build reads is known beforehand, such as the source and the flags. That part is
//! the *recipe*. The rest is known only afterwards, and is listed in a file beside the executable.
//! For example, a source has `include_str!("table.txt")`. After the build, the list names
//! `table.txt`. The next lookup hashes the recipe together with the current content of that file.
//! If the table was edited, the key is different, and no executable is found.

use super::entries::{discard, modified, names_in};
use super::errors::write_error;
use super::scratch::Scratch;
use crate::os;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs, io};
use xxhash_rust::xxh3::xxh3_128;

/// The name of the file in a slot that holds the [`BuildInfo`], as JSON.
const BUILD_INFO_FILE: &str = "record";

/// Something that a build turned out to read, beyond its recipe.
///
/// The `Debug` text of a dependency is part of the key, so renaming a variant changes the keys.
#[derive(Debug, Serialize, Deserialize)]
pub enum Dependency {
    /// The build read the environment variable with this name.
    Variable(String),
    File(PathBuf),
}

impl Dependency {
    /// Hashes what the variable or the file holds now. Returns `None` if it cannot be read.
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

/// The facts about a build that the cache keeps beside the executable.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildInfo {
    pub dependencies: Vec<Dependency>,
    /// The compiler's warnings, each as its line number and its text.
    pub warnings: Vec<(usize, String)>,
}

impl BuildInfo {
    /// The files that the build read, beyond its recipe.
    pub fn files(&self) -> impl Iterator<Item = PathBuf> {
        self.dependencies
            .iter()
            .filter_map(|dependency| match dependency {
                Dependency::File(path) => Some(path.clone()),
                Dependency::Variable(_) => None,
            })
    }

    fn is_empty(&self) -> bool {
        self.dependencies.is_empty() && self.warnings.is_empty()
    }
}

/// A locked slot of the cache. Other builds for the same slot wait until this value is dropped.
pub struct Slot {
    folder: PathBuf,
    recipe_hash: u128,
    opened_at: SystemTime,
    _lock: os::Lock,
}

impl Slot {
    /// Locks the slot with this name, and creates it if needed. `recipe` is all that is known to
    /// shape the executable before it is built.
    pub fn open(scratch: &Scratch, name: &str, recipe: &[u8]) -> Result<Slot> {
        let cache = scratch.cache_folder();
        let folder = cache.join(name.replace('/', "-"));

        // In a damaged cache, a file may have taken the place of either folder.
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

    /// Puts the cached executable at `destination`, where it stays whatever happens to the cache.
    /// Returns `None` if the slot has no executable that is current and undamaged.
    pub fn fetch(&self, destination: &Path) -> Option<BuildInfo> {
        let build_info = self.read_build_info();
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

    /// Replaces the content of the slot with a new executable. Errors are ignored, because the only
    /// harm is that the next command must build again.
    pub fn store(&self, executable: &Path, build_info: &BuildInfo) {
        self.clear();

        // If a file was saved during the build, nobody knows which version the compiler read.
        if build_info.files().any(|file| self.may_have_changed(&file)) {
            return;
        }

        if !build_info.is_empty() {
            self.write_build_info(build_info);
        }

        let key = self.key(&build_info.dependencies);
        if let Some(name) = name_in_cache(&key, executable) {
            let _ = link_or_copy(executable, &self.folder.join(name));
        }
    }

    /// Empties the slot. Hidden files stay, because on Windows one of them is the slot's lock.
    fn clear(&self) {
        for name in names_in(&self.folder) {
            if !name.starts_with('.') {
                discard(&self.folder.join(name));
            }
        }
    }

    /// Whether a file may have changed since the slot was opened. A time of change that lies in the
    /// future comes from a wrong clock, and does not count.
    fn may_have_changed(&self, file: &Path) -> bool {
        match modified(file) {
            Some(time) => (self.opened_at..=SystemTime::now()).contains(&time),
            None => true,
        }
    }

    /// Reads the stored facts about the build. A missing or damaged file counts as empty. That is
    /// safe, because a wrong list of dependencies gives a key that matches no executable.
    fn read_build_info(&self) -> BuildInfo {
        let json = fs::read(self.folder.join(BUILD_INFO_FILE)).unwrap_or_default();
        serde_json::from_slice(&json).unwrap_or_default()
    }

    fn write_build_info(&self, build_info: &BuildInfo) {
        let json = serde_json::to_vec(build_info).unwrap_or_default();
        let _ = fs::write(self.folder.join(BUILD_INFO_FILE), json);
    }

    /// Hashes the recipe together with the names and the current contents of the dependencies.
    fn key(&self, dependencies: &[Dependency]) -> String {
        let hashes: Vec<Option<u128>> = dependencies.iter().map(Dependency::current_hash).collect();
        let description = format!("{:?}", (self.recipe_hash, dependencies, hashes));
        format!("{:032x}", xxh3_128(description.as_bytes()))
    }
}

/// The name that an executable must have in its slot: the key, then the checksum of its bytes.
/// Returns `None` if the file cannot be read or run.
fn name_in_cache(key: &str, executable: &Path) -> Option<String> {
    let metadata = executable.metadata().ok()?;
    if !os::is_executable(&metadata) {
        return None;
    }

    let content = fs::read(executable).ok()?;
    let checksum = xxh3_128(&content) as u64;
    Some(format!("{key}-{checksum:016x}"))
}

/// Makes a hard link, or a copy where a link is not possible.
fn link_or_copy(from: &Path, to: &Path) -> io::Result<()> {
    if fs::hard_link(from, to).is_err() {
        fs::copy(from, to)?;
    }
    Ok(())
}
