//! Built executables. There is one slot per file and kind of build, so edits do not grow it.
//!
//! An entry is named by a digest of all that its build read, then by one of its own bytes. So
//! neither an outdated nor a damaged one is ever used.

use super::scratch::can_link_in;
use super::{Scratch, discard, modified, names_in, writing};
use crate::os;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::path::{Path, PathBuf};
use std::time::SystemTime;
use std::{env, fs};
use walkdir::WalkDir;
use xxhash_rust::xxh3::xxh3_128;

const BUILD_INFO_FILE: &str = "record";

/// What a build turned out to read, beyond its recipe.
#[derive(Debug, Serialize, Deserialize)]
pub enum Dependency {
    Variable(String),
    File(PathBuf),
}

/// What is kept beside an executable.
#[derive(Default, Serialize, Deserialize)]
pub struct BuildInfo {
    pub dependencies: Vec<Dependency>,
    /// The compiler's, each with its line.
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

/// Other builds of the same slot wait until this is dropped.
pub struct Slot {
    folder: PathBuf,
    recipe: u128,
    opened: SystemTime,
    _lock: os::Lock,
}

impl Slot {
    /// `recipe` is all that is known to shape the executable before it is built.
    pub fn open(scratch: &Scratch, name: &str, recipe: &[u8]) -> Result<Slot> {
        let folder = scratch.cache.join(name.replace('/', "-"));
        // A file may have taken the place of either folder.
        let _ = [&scratch.cache, &folder].map(fs::remove_file);
        let lock = fs::create_dir_all(&folder).and_then(|()| os::lock(&folder));
        let _lock = lock.map_err(writing(&folder))?;
        Ok(Slot {
            folder,
            recipe: xxh3_128(recipe),
            opened: SystemTime::now(),
            _lock,
        })
    }

    /// Puts the executable at `path`, where it stays whatever happens to the cache.
    pub fn fetch(&self, path: &Path) -> Option<BuildInfo> {
        let stored = fs::read(self.folder.join(BUILD_INFO_FILE)).unwrap_or_default();
        let build_info: BuildInfo = serde_json::from_slice(&stored).unwrap_or_default();
        let key = self.key(&build_info.dependencies);
        let name = names_in(&self.folder)
            .into_iter()
            .find(|name| name.starts_with(&key))?;
        let entry = self.folder.join(&name);
        (entry_name(&key, &entry) == Some(name) && link_or_copy(&entry, path)).then_some(build_info)
    }

    /// A failure costs only the cache.
    pub fn store(&self, path: &Path, build_info: &BuildInfo) {
        for outdated in names_in(&self.folder)
            .iter()
            .filter(|name| !name.starts_with('.'))
        {
            discard(&self.folder.join(outdated));
        }
        if build_info
            .files()
            .any(|file| self.has_changed_meanwhile(&file))
        {
            return;
        }
        if !build_info.dependencies.is_empty() || !build_info.warnings.is_empty() {
            let _ = fs::write(
                self.folder.join(BUILD_INFO_FILE),
                serde_json::to_vec(build_info).unwrap_or_default(),
            );
        }
        if let Some(name) = entry_name(&self.key(&build_info.dependencies), path) {
            link_or_copy(path, &self.folder.join(name));
        }
    }

    fn has_changed_meanwhile(&self, file: &Path) -> bool {
        modified(file).is_none_or(|time| (self.opened..=SystemTime::now()).contains(&time))
    }

    fn key(&self, dependencies: &[Dependency]) -> String {
        let value = |dependency: &Dependency| match dependency {
            Dependency::Variable(name) => {
                env::var_os(name).map(|value| xxh3_128(value.as_encoded_bytes()))
            }
            Dependency::File(path) => fs::read(path).ok().map(|content| xxh3_128(&content)),
        };
        let values: Vec<Option<u128>> = dependencies.iter().map(value).collect();
        let all = format!("{:?}", (self.recipe, dependencies, values));
        format!("{:032x}", xxh3_128(all.as_bytes()))
    }
}

fn entry_name(key: &str, executable: &Path) -> Option<String> {
    executable.metadata().ok().filter(os::is_executable)?;
    Some(format!(
        "{key}-{:016x}",
        xxh3_128(&fs::read(executable).ok()?) as u64
    ))
}

fn link_or_copy(from: &Path, to: &Path) -> bool {
    fs::hard_link(from, to).is_ok() || fs::copy(from, to).is_ok()
}

/// A folder where rustc keeps its work on one source, so that the next edit compiles sooner. Each
/// takes megabytes, so only the newest few stay.
pub struct Incremental {
    pub folder: PathBuf,
    _lock: os::Lock,
}

impl Incremental {
    const KEPT: usize = 8;

    /// rustc trusts what it finds there, so the folder is emptied unless it is as it was sealed.
    pub fn open(scratch: &Scratch, name: &str) -> Option<Incremental> {
        let all =
            Some(scratch.cache.with_file_name("incremental")).filter(|all| can_link_in(all))?;
        let mut others: Vec<PathBuf> = names_in(&all).iter().map(|name| all.join(name)).collect();
        others.sort_by_cached_key(|folder| Reverse(modified(folder)));
        let home = all.join(format!("{:016x}", xxh3_128(name.as_bytes()) as u64));
        for old in others
            .iter()
            .filter(|&other| *other != home)
            .skip(Self::KEPT - 1)
        {
            if os::is_unlocked(old) {
                discard(old);
            }
        }
        let _lock = fs::create_dir_all(&home)
            .and_then(|()| os::lock(&home))
            .ok()?;
        let this = Incremental {
            folder: home.join("work"),
            _lock,
        };
        if fs::read_to_string(this.seal_file()).ok() != Some(this.digest()) {
            discard(&this.folder);
        }
        discard(&this.seal_file());
        fs::create_dir_all(this.build_folder()).ok().map(|()| this)
    }

    /// An empty one. rustc reuses its work only if the source and the output keep their paths.
    pub fn build_folder(&self) -> PathBuf {
        self.folder.join("build")
    }

    /// Call it once rustc has ended by itself. What it wrote moves to `folder`.
    pub fn finish(self, folder: &Path) -> Result<()> {
        for name in names_in(&self.build_folder()) {
            let (from, to) = (self.build_folder().join(&name), folder.join(&name));
            os::retry(|| fs::rename(&from, &to)).map_err(writing(&to))?;
        }
        let _ = fs::write(self.seal_file(), self.digest());
        Ok(())
    }

    fn seal_file(&self) -> PathBuf {
        self.folder.with_file_name("seal")
    }

    fn digest(&self) -> String {
        let mut listing = String::new();
        for entry in WalkDir::new(&self.folder)
            .sort_by_file_name()
            .into_iter()
            .flatten()
        {
            let content = xxh3_128(&fs::read(entry.path()).unwrap_or_default());
            listing += &format!("{} {content:x}\n", entry.file_name().display());
        }
        listing
    }
}
