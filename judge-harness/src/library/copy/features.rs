//! Checks that a problem's `Cargo.toml` selects the same library features that `judge` copies.
//! Otherwise Cargo and the site would compile different code.

use crate::library::crates::{Crate, LIBRARY_CRATE};
use crate::library::dependency_entry::{self, DependencyEntry};
use crate::library::tree::Library;
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Result, bail, ensure};

/// The library's path dependencies are checked too.
pub fn ensure_same_as_in_cargo(library: &Library, problem: &Problem) -> Result<()> {
    let root = &problem.shared.root;
    let manifest = dependency_entry::read_manifest(&problem.folder, root)?;
    let manifest_path = problem.path(MANIFEST);
    let entries = dependency_entry::for_all_platforms(&manifest)
        .chain(dependency_entry::for_platforms(&manifest));

    for (key, entry) in entries {
        let entry = DependencyEntry::read(key, entry, &problem.folder, root)?;
        let Some(copied) = copied_crate(library, &entry) else {
            continue;
        };

        if let Some(feature) = added_feature(copied, &entry) {
            bail!(
                "{manifest_path} turns on the feature `{feature}` of `{key}`, \
                 but `judge` copies only the default features. Remove `features` from \
                 {manifest_path}, or turn `{feature}` on by default in the library"
            );
        }

        let is_library = copied.folder == library.crates[LIBRARY_CRATE].folder;
        let keeps_default = entry.features.iter().any(|feature| feature == "default");
        ensure!(
            keeps_default || !is_library || !copied.has_default_features(),
            "{manifest_path} turns off the default features of `{key}`, \
             but `judge` always copies the library with its default features; \
             remove `default-features` from {manifest_path}"
        );
    }
    Ok(())
}

/// Returns whether the problem's `Cargo.toml` has the library as a dependency, under its own name.
pub fn is_cargo_dependency(library: &Library, problem: &Problem) -> Result<bool> {
    let root = &problem.shared.root;
    let manifest = dependency_entry::read_manifest(&problem.folder, root)?;
    let library_folder = &library.crates[LIBRARY_CRATE].folder;

    for (key, entry) in dependency_entry::for_all_platforms(&manifest) {
        let entry = DependencyEntry::read(key, entry, &problem.folder, root)?;
        let copied = copied_crate(library, &entry);
        if !entry.is_renamed && copied.is_some_and(|copied| copied.folder == *library_folder) {
            return Ok(true);
        }
    }
    Ok(false)
}

/// Returns the crate that a dependency entry refers to, if it is the library or one of the
/// library's path dependencies.
fn copied_crate<'a>(library: &'a Library, entry: &DependencyEntry) -> Option<&'a Crate> {
    let folder = os::canonical(entry.folder.as_ref()?).ok()?;
    library.crates.iter().find(|known| known.folder == folder)
}

/// Finds a feature that the dependency entry enables, but that is disabled when the crate is copied
/// into a solution.
fn added_feature<'a>(copied: &Crate, entry: &'a DependencyEntry) -> Option<&'a String> {
    entry
        .features
        .iter()
        .filter(|&feature| feature != "default" || copied.has_default_features())
        .find(|&feature| !copied.features.contains(feature))
}
