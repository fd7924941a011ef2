//! Sorts names, suggests corrections for misspelled names, and checks file names.

/// The minimum similarity, from 0 to 1, at which a word counts as a misspelling of a name.
const TYPO_SIMILARITY: f64 = 0.85;
const MOST_NAME_BYTES: usize = 200;

/// Returns the candidate that is most similar to `word`, if one is similar enough. The result may
/// be wrong, so use it only for a "did you mean" suggestion.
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

/// Returns whether `name` is a valid file name on every operating system. A name that contains a
/// path separator is not valid.
pub fn is_plain(name: &str) -> bool {
    (1..=MOST_NAME_BYTES).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(is_forbidden_in_file_name)
        && !is_device(name)
}

/// Returns whether Windows forbids a character in file names. The rule is applied on every system,
/// so that a workspace can be copied to a Windows machine.
pub fn is_forbidden_in_file_name(character: char) -> bool {
    character.is_control() || r#"/\:*?"<>|"#.contains(character)
}

/// Returns whether Windows reserves a name for a device, such as `nul` or `com1`. The name is also
/// reserved with an extension, as in `nul.txt`.
pub fn is_device(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or(name);
    let stem = stem.trim_end().to_lowercase();

    let port_number = stem.strip_prefix("com").or(stem.strip_prefix("lpt"));
    match port_number {
        Some(number) => matches!(number.as_bytes(), [b'1'..=b'9']),
        None => ["aux", "con", "nul", "prn"].contains(&stem.as_str()),
    }
}

/// Returns a sort key that puts `sample2` before `sample10`.
///
/// The name is split into groups of digits and groups of other bytes. Each group is paired with a
/// rank. The rank of a group of digits is its length, so a shorter number sorts first. Other groups
/// sort after every number. For example, `a10` gives `[(usize::MAX, "a"), (2, "10")]`.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let mut key = Vec::new();
    let bytes = name.as_bytes();
    for group in bytes.chunk_by(|left, right| left.is_ascii_digit() == right.is_ascii_digit()) {
        let is_number = group[0].is_ascii_digit();
        let rank = if is_number { group.len() } else { usize::MAX };
        key.push((rank, group.to_vec()));
    }
    key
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
