//! Finds inputs and their answers in a folder, as oj, Kattis, Polygon, Library Checker and
//! AtCoder lay them out.

use super::store::MAX_NAME_BYTES;
use crate::files;
use crate::model::Result;
use crate::model::case::Part;
use crate::text::names;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct Pair {
    /// From the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Found {
    pub pairs: Vec<Pair>,
    /// Answers without an input.
    pub orphans: Vec<PathBuf>,
    /// Files that are neither.
    pub others: Vec<PathBuf>,
}

pub fn find(folder: &Path, problem: &str) -> Result<Found> {
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in super::walk(folder) {
        let entry = entry.map_err(|error| files::Error::reading(folder)(error.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    files.sort_by_cached_key(|path| names::natural_key(&path.to_string_lossy()));

    let mut found = Found::default();
    let mut answers: HashMap<PathBuf, (Part, PathBuf)> = HashMap::new();
    let mut rest = Vec::new();
    for path in files {
        match classify(path.strip_prefix(folder).unwrap_or(&path)) {
            (Some(part @ (Part::Answer | Part::ForeignAnswer)), stem) => {
                found.orphans.extend(answers.insert(stem, (part, path)).map(|(_, second)| second));
            }
            (part, stem) => rest.push((part, stem, path)),
        }
    }
    for (part, stem, input) in rest {
        let is_number =
            input.file_name().unwrap_or_default().as_encoded_bytes().iter().all(u8::is_ascii_digit);
        let is_polygon = is_number || matches!(answers.get(&stem), Some((Part::ForeignAnswer, _)));
        if part == Some(Part::Input) || is_polygon {
            let answer = answers.remove(&stem).map(|(_, path)| path);
            found.pairs.push(Pair { name: name_for(&stem, problem), input, answer });
        } else {
            found.others.push(input);
        }
    }
    found.orphans.extend(answers.into_values().map(|(_, path)| path));
    found.orphans.sort();
    Ok(found)
}

/// What a file is, by its extension or else its folder, and the path that its partner shares.
fn classify(path: &Path) -> (Option<Part>, PathBuf) {
    let extension = path.extension().map(|text| text.to_string_lossy().to_lowercase());
    let folder =
        path.parent().and_then(Path::file_name).map(|name| name.to_string_lossy().to_lowercase());
    let by_folder = match folder.as_deref() {
        Some("in" | "input") => Some(Part::Input),
        Some("out" | "output") => Some(Part::Answer),
        _ => None,
    };
    let is_plain = matches!(extension.as_deref(), None | Some("txt"));
    let part = extension.as_deref().and_then(Part::of).or(by_folder.filter(|_| is_plain));
    let mut stem = if part.is_some() { path.with_extension("") } else { path.to_owned() };
    if by_folder.is_some() {
        let name = stem.file_name().unwrap_or_default().to_owned();
        stem.pop();
        stem.set_file_name(name);
    }
    (part, stem)
}

fn name_for(inside: &Path, problem: &str) -> String {
    let name = inside.to_string_lossy().replace(names::is_barred, "-");
    let name =
        name.strip_prefix(&format!("{problem}.")).filter(|rest| !rest.is_empty()).unwrap_or(&name);
    // The end tells cases apart, so a long name loses its start.
    let start = name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= MAX_NAME_BYTES);
    name[start.unwrap_or(0)..].to_owned()
}
