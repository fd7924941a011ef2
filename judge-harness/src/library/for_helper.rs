//! Provides the library to a helper, such as a brute force.
//!
//! A helper is never submitted, so the library is not pasted into its file. The parts of the
//! library that it needs become a crate of their own, which the helper is linked with. The rest is
//! left out: it may be slow to compile, or need a crate from crates.io.

use super::index::Index;
use super::needs::{self, Extent};
use super::render::{self, Origin};
use super::tokens::{self, is_word};
use super::tree::Library;
use super::{crates, solution};
use crate::language::Source;
use crate::model::problem::{HELPERS_FOLDER, MANIFEST};
use crate::model::settings::WorkspaceSettings;
use crate::os;
use std::fs;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// The source of a crate that has a part of the library.
pub struct HelperCrate {
    pub code: String,
    /// For each line of `code`, its file and line number in the library.
    places: Vec<Option<(String, usize)>>,
}

impl HelperCrate {
    pub fn place_of(&self, line: usize) -> Option<(String, usize)> {
        self.places.get(line.checked_sub(1)?)?.clone()
    }
}

/// Returns the code of a Rust helper and of its modules, if that code uses the library. The
/// library's sources are not read.
pub fn code_that_uses_library(helper: &Source, shared: &WorkspaceSettings) -> Option<String> {
    let folder = shared.library_folder();
    if !folder.join(MANIFEST).exists() {
        return None;
    }

    let name = crates::likely_name(&folder);
    let code = with_own_modules(helper);
    if !code.contains(&name) {
        return None;
    }

    // A brute force may be an old solution with a pasted copy of the library. That copy is a module
    // with the crate's name, so the helper does not need the crate.
    let tokens = tokens::lex(&code).unwrap_or_default();
    let has_own_module = tokens
        .windows(2)
        .any(|pair| is_word(pair.first(), "mod") && is_word(pair.last(), &name));

    let names = solution::names(&code, &name);
    (!has_own_module && solution::mentions_library_crate(&names, &name)).then_some(code)
}

/// Returns the code of a helper, followed by the files in `judge/` that it loads with `mod`,
/// `#[path]` or `include!`.
fn with_own_modules(helper: &Source) -> String {
    let mut code = String::from_utf8_lossy(&helper.code).into_owned();
    let folder = helper.file.with_file_name("");
    if !folder.ends_with(HELPERS_FOLDER) {
        return code;
    }

    let entries = WalkDir::new(folder).follow_links(true).into_iter();
    let mut others: Vec<PathBuf> = entries.flatten().map(|entry| entry.into_path()).collect();
    others.retain(|file| *file != helper.file && file.extension().is_some_and(|end| end == "rs"));

    while let Some(position) = others.iter().position(|file| is_loaded_by(&code, file)) {
        let text = fs::read_to_string(others.remove(position)).unwrap_or_default();
        code = format!("{code}\n{text}");
    }
    code
}

fn is_loaded_by(code: &str, file: &Path) -> bool {
    let module = match file.parent() {
        Some(folder) if file.ends_with("mod.rs") => folder,
        _ => file,
    };
    let name = module.file_stem().unwrap_or_default().to_string_lossy();
    code.contains(&format!("mod {name};")) || code.contains(&format!("{name}.rs\""))
}

impl Library {
    /// Returns `None` if the library's `Cargo.toml` names no edition.
    pub fn edition(&self) -> Option<&str> {
        self.crates[crates::LIBRARY_CRATE]
            .manifest_edition
            .as_deref()
    }

    /// Makes a crate with the library items that a helper's `code` needs. The file paths that
    /// [`HelperCrate::place_of`] returns are relative to `root`.
    pub fn crate_for(&self, code: &str, extent: Extent, root: &Path) -> HelperCrate {
        let names = solution::names(code, &self.name);
        let needed = needs::find(&Index::new(self), &names, &[], extent);
        let rendered = render::as_crate(self, &needed);

        let place = |origin: Origin| {
            (
                os::relative(&self.nodes[origin.node].file, root),
                origin.line,
            )
        };
        let origins = rendered.origins.into_iter();
        let places = origins.map(|origin| origin.map(place)).collect();
        HelperCrate {
            code: rendered.text,
            places,
        }
    }
}
