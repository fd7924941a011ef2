//! The files in `cases/`, and those on their way there.

mod near_miss;
mod owners;
pub mod pairs;
mod scan;
pub mod snapshot;
pub mod store;

pub(super) use scan::scan;

use owners::Owners;
use std::path::Path;
use walkdir::{DirEntry, WalkDir};

/// Everything below a folder that is not litter, through links too.
fn walk(folder: &Path) -> impl Iterator<Item = walkdir::Result<DirEntry>> {
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).into_iter();
    entries.filter_entry(|entry| !is_litter(&entry.file_name().to_string_lossy()))
}

/// What editors, file managers and merges leave behind.
fn is_litter(name: &str) -> bool {
    name.starts_with(['.', '#']) || name.starts_with("~$") || name == "__MACOSX"
}
