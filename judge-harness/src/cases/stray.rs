//! Defines [`Stray`]: a file in `cases/` that looks like an input or an answer, but belongs to no
//! case. An example is `p.1.otu`, where the user meant `p.1.out`.
//!
//! Such a file is reported as an error, because skipping it silently could let a wrong solution
//! pass. But `cases/` may also contain notes, pictures and backups, so [`looks_like_data`] guesses
//! from the file's name. It removes endings such as `.txt`, and then looks at the last word of the
//! extension. For `p.1.in.txt` that word is `in`, so the file is reported. For `p.notes.txt` the
//! word is `notes`, so the file is ignored.

use super::case::Case;
use super::owners::Owners;

/// Extensions that do not show whether a file is an input or an answer. They are removed from a
/// file name in this order, so `1.in.txt.gz` becomes `1.in`.
const WRAPPERS: [&str; 3] = [".gz", ".zip", ".txt"];

/// The extension of answer files from Polygon, the tool for preparing Codeforces problems. There,
/// `01.a` is the answer to the input `01`.
const POLYGON_ANSWER: &str = ".a";

/// A file whose name ends in one of these words is assumed to be an input or an answer.
const CERTAIN_WORDS: [&str; 7] = ["in", "input", "out", "output", "ans", "answer", "expected"];

/// A file whose name ends in one of these words is assumed to be an input or an answer only if the
/// name also starts with a problem's name, as `sum.1.dat` does.
const LIKELY_WORDS: [&str; 13] = [
    "inp", "stdin", "stdout", "exp", "sol", "res", "result", "ok", "dat", "data", "test", "sample",
    "case",
];

/// A file in `cases/` that looks like an input or an answer, but cannot be used. For example, its
/// extension is mistyped, or its name starts with no problem's name.
#[derive(Debug, Clone)]
pub struct Stray {
    /// The file's path inside `cases/`.
    pub path: String,
    /// What is wrong with the file, and how to correct that.
    pub message: String,
    /// The names of the problems that the file may belong to. Empty if no problem is likely.
    pub problems: Vec<String>,
}

impl Stray {
    /// Returns whether this file's name is the case's id followed by a suffix. For example,
    /// `a.1.otu` is named after the case `a.1`, but `a.12.otu` is not.
    pub fn is_named_after(&self, case: &Case) -> bool {
        let path = self.path.to_lowercase();
        match path.strip_prefix(&case.id.to_lowercase()) {
            Some(added) => !added.starts_with(char::is_alphanumeric),
            None => false,
        }
    }
}

/// Guesses whether a file with an unknown extension is meant as an input or an answer.
pub fn looks_like_data(file_name: &str, owners: &Owners) -> bool {
    let is_named_after_problem = !owners.readings(file_name).is_empty();
    let lowercase_name = file_name.to_lowercase();
    let name = without_wrappers(&lowercase_name);

    let is_backup = name.ends_with('~');
    if is_backup {
        return false;
    }

    match last_word_of_extension(name) {
        Some(word) => {
            resembles_any(word, &CERTAIN_WORDS)
                || (is_named_after_problem && resembles_any(word, &LIKELY_WORDS))
        }
        // There is no word to look at, because the name ends in a number: `p.1`, `01` or `01.a`.
        None => {
            let has_letters = name.contains(char::is_alphabetic);
            is_named_after_problem || !has_letters || name.ends_with(POLYGON_ANSWER)
        }
    }
}

fn without_wrappers(mut name: &str) -> &str {
    for wrapper in WRAPPERS {
        name = name.trim_end_matches(wrapper);
    }
    name
}

/// Returns the last sequence of letters in a file's extension: `out` for `p.out2`. Without an
/// extension, the whole name is searched. A final `.a` is ignored.
fn last_word_of_extension(name: &str) -> Option<&str> {
    let extension = name.trim_end_matches(POLYGON_ANSWER).rsplit('.').next()?;
    extension
        .rsplit(|character: char| !character.is_alphabetic())
        .find(|word| !word.is_empty())
}

/// Returns whether `word` is one of `known_words`. The letters may be in any order, so that the
/// typo `otu` matches `out`.
fn resembles_any(word: &str, known_words: &[&str]) -> bool {
    let letters = sorted_letters(word);
    known_words
        .iter()
        .any(|known| sorted_letters(known) == letters)
}

fn sorted_letters(word: &str) -> Vec<u8> {
    let mut letters = word.as_bytes().to_vec();
    letters.sort_unstable();
    letters
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn inputs_and_answers_look_like_data() {
        let owners = Owners::new(["p"]);
        let names = "p.in2 p.out2 p.1 p.01.a p.1.otu p.1.in.txt p.1.in.gz p.1.dat p.1_in p.1.sol \
                     p.sample1 input1.txt in.txt 01 01.a sample_output_2.txt p2.out.txt p.1.txt";

        for name in names.split_whitespace() {
            assert!(looks_like_data(name, &owners), "{name}");
        }
    }

    #[test]
    fn notes_pictures_and_backups_do_not_look_like_data() {
        let owners = Owners::new(["p"]);
        let names = "p.png p.md p.1.pdf p.1.in.bak p.1.in~ p.1.in.orig p.1.snap.new p.notes \
                     p.gen.py notes.txt README gen_input.py Thumbs.db 2026.md p.notes.txt p.odt \
                     p.ini p.txt test.txt";

        for name in names.split_whitespace() {
            assert!(!looks_like_data(name, &owners), "{name}");
        }
    }
}
