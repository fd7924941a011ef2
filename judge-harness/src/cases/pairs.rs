//! Finds inputs and their answers in a folder that another tool has written.
//!
//! Each file gets a *stem*, which is its path without the parts that mark an input or an answer.
//! An input and an answer with the same stem form a case.
//!
//! | layout                   | input         | answer         | stem       |
//! |--------------------------|---------------|----------------|------------|
//! | oj                       | `1.in`        | `1.out`        | `1`        |
//! | Kattis                   | `secret/1.in` | `secret/1.ans` | `secret/1` |
//! | Polygon                  | `01`          | `01.a`         | `01`       |
//! | Library Checker, AtCoder | `in/1.txt`    | `out/1.txt`    | `1`        |

use super::file::FileKind;
use super::store::MAX_NAME_BYTES;
use super::walk::walk;
use crate::files;
use crate::text::names;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// The extension that Polygon gives to an answer. Polygon's inputs have no extension.
const POLYGON_ANSWER: &str = "a";

pub struct FoundCase {
    /// A name for the case, made from the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

/// Every file of a folder, sorted by what the file is.
#[derive(Default)]
pub struct Found {
    pub cases: Vec<FoundCase>,
    /// The answers that have no input.
    pub orphans: Vec<PathBuf>,
    /// The files that are used neither as an input nor as an answer.
    pub others: Vec<PathBuf>,
}

/// Finds the cases below `folder`, and names them as cases of `problem`.
pub fn find(folder: &Path, problem: &str) -> Result<Found> {
    let (answer_files, remaining_files): (Vec<_>, Vec<_>) = list_files(folder)?
        .into_iter()
        .map(|path| ClassifiedFile::new(path, folder))
        .partition(|file| file.kind == Some(FileKind::Answer));

    let mut found = Found::default();
    let mut answers = choose_answers(answer_files, &mut found.others);

    for file in remaining_files {
        if file.kind == Some(FileKind::Input) || is_polygon_input(&file, &answers) {
            found.cases.push(FoundCase {
                name: case_name(&file.stem, problem),
                input: file.path,
                answer: answers.remove(&file.stem),
            });
        } else {
            found.others.push(file.path);
        }
    }

    found.orphans.extend(answers.into_values());
    found.orphans.sort();
    Ok(found)
}

/// Lists the regular files below a folder, in natural order.
fn list_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for entry in walk(folder) {
        let entry = entry.map_err(|error| files::read_error(folder)(error.into()))?;
        if entry.file_type().is_file() {
            paths.push(entry.into_path());
        }
    }

    paths.sort_by_cached_key(|path| names::natural_key(&path.to_string_lossy()));
    Ok(paths)
}

/// The path of the answer for each stem.
type Answers = HashMap<PathBuf, PathBuf>;

/// Chooses one answer for each stem, and adds the files that were not chosen to `unused`.
fn choose_answers(files: Vec<ClassifiedFile>, unused: &mut Vec<PathBuf>) -> Answers {
    let mut answers = Answers::new();
    for file in files {
        // If a package has both `X.ans` and `X.out`, then `X.out` is only an example of an output.
        if answers.contains_key(&file.stem) && extension(&file.path) == "out" {
            unused.push(file.path);
        } else if let Some(replaced) = answers.insert(file.stem, file.path) {
            unused.push(replaced);
        }
    }
    answers
}

/// Whether a file is an input by Polygon's rules: its name is a number, or it has an `.a` answer.
fn is_polygon_input(file: &ClassifiedFile, answers: &Answers) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    let is_number = name.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let has_polygon_answer = answers
        .get(&file.stem)
        .is_some_and(|answer| extension(answer) == POLYGON_ANSWER);

    is_number || has_polygon_answer
}

/// A file, and what its path says about it.
struct ClassifiedFile {
    path: PathBuf,
    kind: Option<FileKind>,
    /// The part of the path that an input shares with its answer.
    stem: PathBuf,
}

impl ClassifiedFile {
    /// Classifies a file below `folder` by its extension, or else by the name of its subfolder.
    fn new(path: PathBuf, folder: &Path) -> ClassifiedFile {
        let inside = path.strip_prefix(folder).unwrap_or(&path);

        let kind_by_subfolder = kind_by_subfolder(inside);
        let kind = match extension(inside).as_str() {
            "" | "txt" => kind_by_subfolder,
            POLYGON_ANSWER => Some(FileKind::Answer),
            other => FileKind::from_extension(other),
        };

        let mut stem = inside.to_owned();
        if kind.is_some() {
            stem = stem.with_extension("");
        }
        if kind_by_subfolder.is_some() {
            stem = without_last_folder(stem);
        }

        ClassifiedFile { path, kind, stem }
    }
}

/// The kind of a file that lies in a folder such as `in/` or `out/`.
fn kind_by_subfolder(path: &Path) -> Option<FileKind> {
    let subfolder = path.parent()?.file_name()?;
    match subfolder.to_string_lossy().to_lowercase().as_str() {
        "in" | "input" => Some(FileKind::Input),
        "out" | "output" => Some(FileKind::Answer),
        _ => None,
    }
}

/// Turns a path such as `secret/in/1` into `secret/1`.
fn without_last_folder(mut path: PathBuf) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_owned();
    path.pop();
    path.set_file_name(name);
    path
}

/// A file's extension in lower case, or an empty string if the file has no extension.
fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Makes a case's name from a stem. The name fits in a file name, and does not repeat `problem`.
fn case_name(stem: &Path, problem: &str) -> String {
    let safe_stem = stem
        .to_string_lossy()
        .replace(names::is_forbidden_in_file_name, "-");
    let name = match safe_stem.strip_prefix(&format!("{problem}.")) {
        Some(rest) if !rest.is_empty() => rest,
        _ => &safe_stem,
    };

    // The end of a name tells cases apart, so a name that is too long loses its start.
    let mut start = name.len().saturating_sub(MAX_NAME_BYTES);
    while !name.is_char_boundary(start) {
        start += 1;
    }
    name[start..].to_owned()
}
