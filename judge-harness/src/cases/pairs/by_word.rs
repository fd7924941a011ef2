//! Finds the inputs and answers whose names differ only in a word such as `input` or `output`.
//!
//! | input               | answer                | name of the case |
//! |---------------------|-----------------------|------------------|
//! | `test_input_1.txt`  | `test_output_1.txt`   | `test_1`         |
//! | `in1.txt`           | `ans1.txt`            | `1`              |
//! | `sum.in.1a`         | `sum.out.1a`          | `sum_1a`         |
//! | `input/input00.txt` | `output/output00.txt` | `00`             |
//!
//! Such a word is weak evidence, as in `notes_in_english.txt`. So only whole pairs count.

use super::{FoundCase, case_name, extension, kind_by_subfolder, without_parent_folder};
use crate::cases::SEPARATORS;
use crate::cases::file::FileKind;
use crate::text::names;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 2] = ["input", "in"];

/// If an input has several answers, the earlier word wins. A file called `output` may be only what
/// the user's solution printed.
const ANSWER_WORDS: [&str; 6] = [
    "expected_output",
    "expected",
    "answer",
    "ans",
    "output",
    "out",
];

/// Returns the pairs among `paths`, the files below `folder`, and removes them from that list.
pub fn take_pairs(paths: &mut Vec<PathBuf>, folder: &Path, problem: &str) -> Vec<FoundCase> {
    let mut groups: HashMap<PathBuf, Vec<(&str, &Path)>> = HashMap::new();
    for path in paths.iter() {
        if let Some((stem, word)) = split_off_word(path.strip_prefix(folder).unwrap_or(path)) {
            groups.entry(stem).or_default().push((word, path));
        }
    }

    let mut cases = Vec::new();
    for (stem, files) in groups {
        // In `in/in1.txt` with `out/in1.txt`, the folder decides, and the word is part of the name.
        let has_contradiction = files.iter().any(|(word, path)| {
            let by_subfolder = kind_by_subfolder(path.strip_prefix(folder).unwrap_or(path));
            by_subfolder.is_some_and(|kind| (kind == FileKind::Input) != INPUT_WORDS.contains(word))
        });
        let inputs: Vec<_> = files
            .iter()
            .filter(|(word, _)| INPUT_WORDS.contains(word))
            .collect();
        let answer = ANSWER_WORDS
            .iter()
            .find_map(|wanted| files.iter().find(|(word, _)| word == wanted));

        if let ([(_, input)], Some((_, answer))) = (&inputs[..], answer)
            && !has_contradiction
        {
            cases.push(FoundCase {
                name: case_name(&stem, problem),
                input: input.to_path_buf(),
                answer: Some(answer.to_path_buf()),
            });
        }
    }
    cases.sort_by_cached_key(|case| names::natural_key(&case.input.to_string_lossy()));

    let taken: HashSet<&PathBuf> = cases
        .iter()
        .flat_map(|case| case.answer.iter().chain([&case.input]))
        .collect();
    paths.retain(|path| !taken.contains(path));
    cases
}

/// Splits a relative path into its stem and the word that marks an input or an answer:
/// `big/test_input_1.txt` gives `big/test_1` and `input`.
fn split_off_word(path: &Path) -> Option<(PathBuf, &'static str)> {
    // Any other extension marks the kind of the file itself, as in `all_in.out` and `input.py`.
    let extension = extension(path);
    let name = if extension == "txt" {
        path.file_stem()?
    } else if extension.is_empty() || extension.contains(|digit: char| digit.is_ascii_digit()) {
        path.file_name()?
    } else {
        return None;
    };
    let name = name.to_str()?;
    let lower_case = name.to_ascii_lowercase();

    // Of several words, the last one counts, as in `all_in_output`.
    let (before, word, after) = ANSWER_WORDS
        .iter()
        .chain(&INPUT_WORDS)
        .flat_map(|word| {
            lower_case
                .match_indices(word)
                .map(move |(start, _)| (start, *word))
        })
        .map(|(start, word)| (&name[..start], word, &name[start + word.len()..]))
        .filter(|(before, _, after)| {
            !before.ends_with(char::is_alphabetic) && !after.starts_with(char::is_alphabetic)
        })
        .min_by_key(|(_, _, after)| after.len())?;

    let before = before.trim_end_matches(SEPARATORS);
    let after = after.trim_start_matches(SEPARATORS);
    let rest = format!("{before}_{after}");
    let rest = rest.trim_matches(SEPARATORS);
    let mut stem = path.with_file_name(if rest.is_empty() { "case" } else { rest });
    if kind_by_subfolder(path).is_some() {
        stem = without_parent_folder(stem);
    }
    Some((stem, word))
}
