//! Finds inputs and their answers in a folder, as oj, Kattis and Polygon lay them out.

use super::case_store::{MAX_NAME_BYTES, is_barred_from_names};
use crate::case;
use anyhow::{Context, Result, ensure};
use std::path::{Path, PathBuf};

pub struct Pair {
    /// From the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

pub struct Found {
    pub pairs: Vec<Pair>,
    /// A warning for each answer that is left out.
    pub orphans: Vec<String>,
}

pub fn find(folder: &Path, problem: &str) -> Result<Found> {
    let shown = folder.display();
    ensure!(folder.is_dir(), "{shown} is not a folder; for one file, use --input");
    let mut files: Vec<PathBuf> = Vec::new();
    for entry in case::walk(folder) {
        let entry = entry.with_context(|| format!("cannot list {shown}"))?;
        if entry.file_type().is_file() {
            files.push(entry.into_path());
        }
    }
    files.sort_by_cached_key(|path| case::natural_key(&path.to_string_lossy()));

    let extension =
        |path: &Path| path.extension().map(|text| text.to_string_lossy().to_lowercase());
    let is_answer =
        |path: &PathBuf| matches!(extension(path).as_deref(), Some("out" | "ans" | "a"));
    let (mut answers, others): (Vec<PathBuf>, Vec<PathBuf>) =
        files.into_iter().partition(is_answer);
    let mut pairs = Vec::new();
    for input in others {
        let is_in_file = extension(&input).as_deref() == Some("in");
        let base = if is_in_file { input.with_extension("") } else { input.clone() };
        let answer = answers.iter().position(|answer| answer.with_extension("") == base);
        let file_name = input.file_name().unwrap_or_default().as_encoded_bytes();
        let is_polygon = file_name.iter().all(u8::is_ascii_digit)
            || answer.is_some_and(|at| extension(&answers[at]).as_deref() == Some("a"));
        if is_in_file || is_polygon {
            let name = name_for(base.strip_prefix(folder).unwrap_or(&base), problem);
            pairs.push(Pair { name, input, answer: answer.map(|at| answers.remove(at)) });
        }
    }
    ensure!(
        !pairs.is_empty(),
        "{shown} holds no cases; they are X.in with X.out or X.ans, or 01 with 01.a"
    );
    let orphan = |path: &PathBuf| {
        format!("{} is left out: no input is waiting for this answer", path.display())
    };
    Ok(Found { pairs, orphans: answers.iter().map(orphan).collect() })
}

fn name_for(inside: &Path, problem: &str) -> String {
    let name = inside.to_string_lossy().replace(is_barred_from_names, "-");
    let name =
        name.strip_prefix(&format!("{problem}.")).filter(|rest| !rest.is_empty()).unwrap_or(&name);
    // The end tells cases apart, so a long name loses its start.
    let start = name.char_indices().map(|(at, _)| at).find(|at| name.len() - at <= MAX_NAME_BYTES);
    name[start.unwrap_or(0)..].to_owned()
}
