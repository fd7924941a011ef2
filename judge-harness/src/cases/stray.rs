//! Defines [`Stray`], and decides which files with an unknown extension are strays.
//!
//! A stray is reported as an error, because skipping it silently could let a wrong solution pass.
//! But `cases/` may also contain notes, pictures and backups, which must be ignored. So
//! [`looks_like_data`] guesses from the file's name. If the workspace has a problem `p`:
//!
//! | file name     | reported? | reason                                                     |
//! |---------------|-----------|------------------------------------------------------------|
//! | `p.1.in.txt`  | yes       | Without `.txt`, the extension is `in`.                     |
//! | `p.1.otu`     | yes       | `otu` is a common typo, and the name starts with `p`.      |
//! | `p.1.dat`     | yes       | `dat` often means data, and the name starts with `p`.      |
//! | `game.dat`    | no        | `dat` alone is not enough, and `game` is not a problem.    |
//! | `p.1`         | yes       | The name starts with `p`, and `.in` seems to be forgotten. |
//! | `p.notes.txt` | no        | `notes` does not mean an input or an answer.               |

use super::case::Case;
use super::owners::Owners;

/// Extensions that do not show whether a file is an input or an answer. They are removed from a
/// file name in this order, so `1.in.txt.gz` becomes `1.in`.
const NEUTRAL_EXTENSIONS: [&str; 3] = [".gz", ".zip", ".txt"];

/// In Polygon, `01.a` is the answer to the input `01`.
const POLYGON_ANSWER: &str = ".a";

/// A file is assumed to be an input or an answer if the last word of its extension is in this list.
const CERTAIN_WORDS: [&str; 7] = ["in", "input", "out", "output", "ans", "answer", "expected"];

/// Common typos, and words that often but not always mean an input or an answer. They count only in
/// a file name that starts with a problem's name, such as `sum.1.dat`.
const LIKELY_WORDS: [&str; 17] = [
    "inp", "stdin", "stdout", "exp", "sol", "res", "result", "ok", "dat", "data", "test", "sample",
    "case", "ni", "otu", "uot", "asn",
];

/// A file in `cases/` that looks like an input or an answer, but cannot be used. For example, its
/// extension is mistyped, or its name does not start with a problem's name.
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
    /// The stray `a.1.otu` is named after the case `a.1`, but `a.12.otu` is not.
    pub fn is_named_after(&self, case: &Case) -> bool {
        let path = self.path.to_lowercase();
        match path.strip_prefix(&case.id.to_lowercase()) {
            Some(suffix) => !suffix.starts_with(char::is_alphanumeric),
            None => false,
        }
    }
}

pub fn looks_like_data(file_name: &str, owners: &Owners) -> bool {
    let is_named_after_problem = !owners.possible_splits(file_name).is_empty();
    let lowercase_name = file_name.to_lowercase();
    let mut name = lowercase_name.as_str();
    for extension in NEUTRAL_EXTENSIONS {
        name = name.trim_end_matches(extension);
    }

    let is_backup = name.ends_with('~');
    if is_backup {
        return false;
    }

    // Polygon's answer `p.01.a` is treated like its input `p.01`. A name without a dot counts as
    // its own extension, so the last word of `sample_output_2` is `output`.
    let input_name = name.trim_end_matches(POLYGON_ANSWER);
    let extension = input_name.rsplit('.').next().unwrap_or(input_name);
    let last_word = extension
        .rsplit(|character: char| !character.is_alphabetic())
        .find(|word| !word.is_empty());
    if let Some(word) = last_word {
        return CERTAIN_WORDS.contains(&word)
            || (is_named_after_problem && LIKELY_WORDS.contains(&word));
    }

    // The extension has no letters, so the rest of the name decides. Three kinds of names are
    // accepted: a problem's name with a number (`p.1`), only a number (`01`), and the name of an
    // answer from Polygon (`01.a`).
    let has_letters = name.contains(char::is_alphabetic);
    is_named_after_problem || !has_letters || name.ends_with(POLYGON_ANSWER)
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
                     p.ini p.txt test.txt p.los p.1.ser p.pin p.nas";

        for name in names.split_whitespace() {
            assert!(!looks_like_data(name, &owners), "{name}");
        }
    }
}
