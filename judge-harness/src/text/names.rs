//! Rules for names: their order, which name a typo stands for, and which names a file may have.

/// The least similarity, from 0 to 1, at which two names are probably one name and its typo.
const TYPO_SIMILARITY: f64 = 0.85;
/// The most bytes that a plain file name may have.
const MOST_NAME_BYTES: usize = 200;

/// The candidate that `word` seems to misspell. The result is a guess, so use it only to suggest.
pub fn nearest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<String> {
    let word = word.to_lowercase();
    let mut best = None;
    let mut best_similarity = TYPO_SIMILARITY;

    for candidate in candidates {
        let candidate = candidate.as_ref();
        let similarity = strsim::jaro_winkler(&word, &candidate.to_lowercase());
        if similarity >= best_similarity {
            best = Some(candidate.to_owned());
            best_similarity = similarity;
        }
    }
    best
}

/// Whether `name` is the name of one file in one folder, on every system.
pub fn is_plain(name: &str) -> bool {
    (1..=MOST_NAME_BYTES).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(is_forbidden_in_file_name)
        && !is_device(name)
}

/// Whether Windows forbids a character in file names. The rule is applied on every system, so that
/// a workspace can be checked out anywhere.
pub fn is_forbidden_in_file_name(character: char) -> bool {
    character.is_control() || r#"/\:*?"<>|"#.contains(character)
}

/// Whether Windows reserves a name for a device, such as `nul` or `com1`. Adding an extension does
/// not free the name.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_lowercase();

    let port_number = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    match port_number {
        Some(number) => matches!(number.as_bytes(), [b'1'..=b'9']),
        None => ["aux", "con", "nul", "prn"].contains(&stem.as_str()),
    }
}

/// A sort key that puts `sample2` before `sample10`.
///
/// The name is split into runs of digits and runs of other bytes, and each run gets a rank. The
/// rank of a number is its length, so a shorter number comes first. Other runs come after every
/// number. For example, `a10` gives `[(usize::MAX, "a"), (2, "10")]`.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    name.as_bytes()
        .chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit())
        .map(|run| (rank_of_run(run), run.to_vec()))
        .collect()
}

fn rank_of_run(run: &[u8]) -> usize {
    if run[0].is_ascii_digit() {
        run.len()
    } else {
        usize::MAX
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn numbered_cases_sort_by_their_numbers(first in 0..2000u32, second in 0..2000u32) {
            let first_key = natural_key(&format!("sample{first}x"));
            let second_key = natural_key(&format!("sample{second}x"));

            prop_assert_eq!(first_key.cmp(&second_key), first.cmp(&second));
        }
    }
}
