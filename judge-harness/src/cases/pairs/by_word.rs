//! Finds the inputs and answers whose names differ only in a word such as `input` or `output`.
//!
//! | input               | answer                | name of the case |
//! |---------------------|-----------------------|------------------|
//! | `test_input_1.txt`  | `test_output_1.txt`   | `test_1`         |
//! | `in1.txt`           | `ans1.txt`            | `1`              |
//! | `sum.in.1a`         | `sum.out.1a`          | `sum_1a`         |
//! | `input/input00.txt` | `output/output00.txt` | `00`             |
//!
//! Other files can have such a word too, as `notes_in_english.txt` does. So an input counts only if
//! it has a matching answer.

use super::{FoundCase, case_name, extension, kind_by_subfolder, without_parent_folder};
use crate::cases::SEPARATORS;
use crate::cases::file::FileKind;
use crate::text::names;
use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};

const INPUT_WORDS: [&str; 2] = ["input", "in"];

/// If an input has several answers, the word that comes first in this list is preferred. `output`
/// comes late, because such a file may contain only what the user's solution printed.
const ANSWER_WORDS: [&str; 6] = [
    "expected_output",
    "expected",
    "answer",
    "ans",
    "output",
    "out",
];

/// Returns the pairs of an input and an answer in `paths`, and removes them from that list. `paths`
/// lists the files below `folder`.
pub fn take_pairs(paths: &mut Vec<PathBuf>, folder: &Path, problem: &str) -> Vec<FoundCase> {
    let mut groups: HashMap<PathBuf, Vec<(&str, &Path)>> = HashMap::new();
    for path in paths.iter() {
        if let Some((stem, word)) = split_off_word(path.strip_prefix(folder).unwrap_or(path)) {
            groups.entry(stem).or_default().push((word, path));
        }
    }

    let mut cases = Vec::new();
    for (stem, files) in groups {
        // If the folder and the word disagree, the folder decides the file's kind. For example,
        // `out/in1.txt` is an answer, although its name has the word `in`.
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
    // Search for a word only if the extension is `.txt`, is missing, or has a digit. Any other
    // extension already shows the file's kind: `all_in.out` and `input.py` are not inputs.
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

    // If the name has several such words, the last one counts. So `all_in_output` is an answer.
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
