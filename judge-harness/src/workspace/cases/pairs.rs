//! Finds inputs and their answers in a folder, as oj, Kattis and Polygon lay them out.

use super::store::{MAX_NAME_BYTES, is_barred_from_names};
use crate::files;
use crate::model::Result;
use crate::model::case::Part;
use crate::text::names;
use std::path::{Path, PathBuf};

pub struct Pair {
    /// From the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Found {
    pub pairs: Vec<Pair>,
    /// Answers without an input.
    pub orphans: Vec<PathBuf>,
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

    let part = |path: &Path| Part::of(path.extension()?.to_str()?);
    let is_answer = |path: &PathBuf| matches!(part(path), Some(Part::Answer | Part::ForeignAnswer));
    let (mut answers, others): (Vec<PathBuf>, Vec<PathBuf>) =
        files.into_iter().partition(is_answer);
    let mut pairs = Vec::new();
    for input in others {
        let is_in_file = part(&input) == Some(Part::Input);
        let base = if is_in_file { input.with_extension("") } else { input.clone() };
        let answer = answers.iter().position(|answer| answer.with_extension("") == base);
        let file_name = input.file_name().unwrap_or_default().as_encoded_bytes();
        let is_polygon = file_name.iter().all(u8::is_ascii_digit)
            || answer.is_some_and(|at| part(&answers[at]) == Some(Part::ForeignAnswer));
        if is_in_file || is_polygon {
            let name = name_for(base.strip_prefix(folder).unwrap_or(&base), problem);
            pairs.push(Pair { name, input, answer: answer.map(|at| answers.remove(at)) });
        }
    }
    Ok(Found { pairs, orphans: answers })
}

fn name_for(inside: &Path, problem: &str) -> String {
    let name = inside.to_string_lossy().replace(is_barred_from_names, "-");
    let name =
        name.strip_prefix(&format!("{problem}.")).filter(|rest| !rest.is_empty()).unwrap_or(&name);
    // The end tells cases apart, so a long name loses its start.
    let start = name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= MAX_NAME_BYTES);
    name[start.unwrap_or(0)..].to_owned()
}
