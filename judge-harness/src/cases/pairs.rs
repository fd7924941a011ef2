//! Finds input files and their answer files in a folder of downloaded or generated cases.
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
//!
//! Pairs such as `input1.txt` and `output1.txt` are found first, by [`by_word`].

mod by_word;

use super::file::FileKind;
use super::store::MAX_NAME_BYTES;
use super::walk::files_below;
use crate::files;
use crate::text::names;
use anyhow::Result;
use std::collections::HashMap;
use std::path::{Path, PathBuf};

/// Polygon is the tool for preparing Codeforces problems. Its inputs have no extension.
const POLYGON_ANSWER: &str = "a";

pub struct FoundCase {
    /// A name for the case, made from the path inside the folder: `secret/1.in` gives `secret-1`.
    pub name: String,
    pub input: PathBuf,
    pub answer: Option<PathBuf>,
}

#[derive(Default)]
pub struct Found {
    pub cases: Vec<FoundCase>,
    pub answers_without_input: Vec<PathBuf>,
    /// The files that are used neither as an input nor as an answer.
    pub others: Vec<PathBuf>,
}

/// Finds the cases in `folder` and its subfolders. `problem` is only used to shorten the names of
/// the cases: for the problem `sum`, the file `sum.1.in` gives the name `1`.
pub fn find(folder: &Path, problem: &str) -> Result<Found> {
    let mut paths = list_files(folder)?;
    let mut found = Found {
        cases: by_word::take_pairs(&mut paths, folder, problem),
        ..Found::default()
    };

    let (answer_files, remaining_files): (Vec<_>, Vec<_>) = paths
        .into_iter()
        .map(|path| ClassifiedFile::new(path, folder))
        .partition(|file| file.kind == Some(FileKind::Answer));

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

    found.answers_without_input.extend(answers.into_values());
    found.answers_without_input.sort();
    Ok(found)
}

/// Lists the regular files and the broken links in a folder and its subfolders, in natural order
/// (`2` before `10`).
fn list_files(folder: &Path) -> Result<Vec<PathBuf>> {
    let mut paths = Vec::new();
    for file in files_below(folder) {
        match file {
            Ok(path) if path.is_file() || !path.exists() => paths.push(path),
            // Opening a special file, such as a named pipe, could wait for ever.
            Ok(_) => {}
            // A link to a parent folder leads only to files that are listed anyway.
            Err(error) if error.loop_ancestor().is_some() => {}
            Err(error) => return Err(files::read_error(folder)(error.into())),
        }
    }

    paths.sort_by_cached_key(|path| names::natural_key(&path.to_string_lossy()));
    Ok(paths)
}

type AnswersByStem = HashMap<PathBuf, PathBuf>;

/// A case may have both `1.ans` and `1.out`. The file that is not chosen is added to `unused`.
fn choose_answers(files: Vec<ClassifiedFile>, unused: &mut Vec<PathBuf>) -> AnswersByStem {
    let mut answers = AnswersByStem::new();
    for file in files {
        // If `X.ans` exists too, it is the answer, and `X.out` is only an example of an output.
        if answers.contains_key(&file.stem) && extension(&file.path) == "out" {
            unused.push(file.path);
        } else if let Some(replaced) = answers.insert(file.stem, file.path) {
            unused.push(replaced);
        }
    }
    answers
}

/// A file counts as an input from Polygon if its name is a number (`01`), or if it has a `.a`
/// answer file (`big` with `big.a`).
fn is_polygon_input(file: &ClassifiedFile, answers: &AnswersByStem) -> bool {
    let name = file.path.file_name().unwrap_or_default();
    let is_number = name.as_encoded_bytes().iter().all(u8::is_ascii_digit);
    let has_polygon_answer = answers
        .get(&file.stem)
        .is_some_and(|answer| extension(answer) == POLYGON_ANSWER);

    is_number || has_polygon_answer
}

struct ClassifiedFile {
    path: PathBuf,
    kind: Option<FileKind>,
    stem: PathBuf,
}

impl ClassifiedFile {
    /// The extension decides the kind. For a `.txt` file or a file without an extension, a parent
    /// folder such as `in/` decides.
    fn new(path: PathBuf, folder: &Path) -> ClassifiedFile {
        let relative_path = path.strip_prefix(folder).unwrap_or(&path);

        let kind_by_subfolder = kind_by_subfolder(relative_path);
        let kind = match extension(relative_path).as_str() {
            "" | "txt" => kind_by_subfolder,
            POLYGON_ANSWER => Some(FileKind::Answer),
            other => FileKind::from_extension(other),
        };

        // Remove the parts in which the paths of an input and its answer differ. For example,
        // `secret/in/1.txt` and `secret/out/1.txt` both become `secret/1`.
        let mut stem = relative_path.to_owned();
        if kind.is_some() {
            stem = stem.with_extension("");
        }
        if kind_by_subfolder.is_some() {
            stem = without_parent_folder(stem);
        }

        ClassifiedFile { path, kind, stem }
    }
}

fn kind_by_subfolder(path: &Path) -> Option<FileKind> {
    let subfolder = path.parent()?.file_name()?;
    match subfolder.to_string_lossy().to_lowercase().as_str() {
        "in" | "input" => Some(FileKind::Input),
        "out" | "output" => Some(FileKind::Answer),
        _ => None,
    }
}

/// `secret/in/1` becomes `secret/1`.
fn without_parent_folder(mut path: PathBuf) -> PathBuf {
    let name = path.file_name().unwrap_or_default().to_owned();
    path.pop();
    path.set_file_name(name);
    path
}

fn extension(path: &Path) -> String {
    let extension = path.extension().unwrap_or_default();
    extension.to_string_lossy().to_lowercase()
}

/// Turns a stem into a valid case name: `secret/1` becomes `secret-1`. A leading `PROBLEM.` is
/// removed.
fn case_name(stem: &Path, problem: &str) -> String {
    let safe_stem = stem
        .to_string_lossy()
        .replace(names::is_forbidden_in_file_name, "-");
    let name = match safe_stem.strip_prefix(&format!("{problem}.")) {
        Some(rest) if !rest.is_empty() => rest,
        _ => &safe_stem,
    };

    // If the name is too long, keep only its end, because case names usually differ at the end.
    let mut start = name.len().saturating_sub(MAX_NAME_BYTES);
    while !name.is_char_boundary(start) {
        start += 1;
    }
    name[start..].to_owned()
}
