//! Finds inputs and their answers in a folder, as oj, Kattis, Polygon, Library Checker and
//! AtCoder lay them out.

use super::FileKind;
use super::store::MAX_NAME_BYTES;
use crate::files;
use crate::text::names;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

pub struct FoundCase {
    /// From the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<FoundCase>,
    /// Answers without an input.
    pub orphans: Vec<PathBuf>,
    /// Files that are neither.
    pub others: Vec<PathBuf>,
}

pub fn find(folder: &Path, problem: &str) -> Result<Found> {
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in super::walk(folder) {
        let entry = entry.map_err(|error| files::reading(folder)(error.into()))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    files.sort_by_cached_key(|path| names::natural_key(&path.to_string_lossy()));

    let mut found = Found::default();
    let mut answers: HashMap<PathBuf, PathBuf> = HashMap::new();
    let mut rest = Vec::new();
    for path in files {
        match classify(path.strip_prefix(folder).unwrap_or(&path)) {
            // Where a package has both, `X.ans` is the answer, and `X.out` a sample output.
            (Some(FileKind::Answer), stem)
                if answers.contains_key(&stem) && extension(&path) == "out" =>
            {
                found.others.push(path)
            }
            (Some(FileKind::Answer), stem) => found.others.extend(answers.insert(stem, path)),
            (kind, stem) => rest.push((kind, stem, path)),
        }
    }
    for (kind, stem, input) in rest {
        let is_number = input
            .file_name()
            .unwrap_or_default()
            .as_encoded_bytes()
            .iter()
            .all(u8::is_ascii_digit);
        let is_polygon = is_number
            || answers
                .get(&stem)
                .is_some_and(|answer| extension(answer) == "a");
        if kind == Some(FileKind::Input) || is_polygon {
            let answer = answers.remove(&stem);
            found.cases.push(FoundCase {
                name: name_for(&stem, problem),
                input,
                answer,
            });
        } else {
            found.others.push(input);
        }
    }
    found.orphans.extend(answers.into_values());
    found.orphans.sort();
    Ok(found)
}

fn extension(path: &Path) -> String {
    path.extension()
        .unwrap_or_default()
        .to_string_lossy()
        .to_lowercase()
}

/// What a file is, by its extension or else its folder, and the path that its partner shares.
fn classify(path: &Path) -> (Option<FileKind>, PathBuf) {
    let folder = path
        .parent()
        .and_then(Path::file_name)
        .map(|name| name.to_string_lossy().to_lowercase());
    let by_folder = match folder.as_deref() {
        Some("in" | "input") => Some(FileKind::Input),
        Some("out" | "output") => Some(FileKind::Answer),
        _ => None,
    };
    let kind = match extension(path).as_str() {
        "" | "txt" => by_folder,
        "a" => Some(FileKind::Answer),
        other => FileKind::of(other),
    };
    let mut stem = if kind.is_some() {
        path.with_extension("")
    } else {
        path.to_owned()
    };
    if by_folder.is_some() {
        let name = stem.file_name().unwrap_or_default().to_owned();
        stem.pop();
        stem.set_file_name(name);
    }
    (kind, stem)
}

fn name_for(inside: &Path, problem: &str) -> String {
    let name = inside.to_string_lossy().replace(names::is_barred, "-");
    let name = name
        .strip_prefix(&format!("{problem}."))
        .filter(|rest| !rest.is_empty())
        .unwrap_or(&name);
    // The end tells cases apart, so a long name loses its start.
    let start = name
        .char_indices()
        .map(|(at, _)| at)
        .find(|at| name.len() - at <= MAX_NAME_BYTES);
    name[start.unwrap_or(0)..].to_owned()
}
