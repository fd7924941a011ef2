//! Ordering names, finding the one that was probably meant, and which a file may have.

/// The similarity above which two names are probably one name and its typo.
const TYPO: f64 = 0.85;

/// The candidate that `word` seems to misspell. It serves only to suggest.
pub fn nearest<T: AsRef<str>>(
    word: &str,
    candidates: impl IntoIterator<Item = T>,
) -> Option<String> {
    let word = word.to_lowercase();
    let score = |candidate: &T| strsim::jaro_winkler(&word, &candidate.as_ref().to_lowercase());
    let scored = candidates
        .into_iter()
        .map(|candidate| (score(&candidate), candidate));
    let best = scored
        .filter(|(score, _)| *score >= TYPO)
        .max_by(|a, b| a.0.total_cmp(&b.0));
    best.map(|(_, candidate)| candidate.as_ref().to_owned())
}

/// Windows' list, so that a workspace can be checked out anywhere.
pub fn is_barred(c: char) -> bool {
    c.is_control() || r#"/\:*?"<>|"#.contains(c)
}

/// Windows keeps these names, with any extension.
pub fn is_device(name: &str) -> bool {
    let stem = name
        .split('.')
        .next()
        .unwrap_or(name)
        .trim_end()
        .to_lowercase();
    let numbered = matches!(
        stem.as_bytes(),
        [b'c', b'o', b'm', b'1'..=b'9'] | [b'l', b'p', b't', b'1'..=b'9']
    );
    numbered || ["aux", "con", "nul", "prn"].contains(&stem.as_str())
}

/// Whether it names one file in one folder, on every system.
pub fn is_plain(name: &str) -> bool {
    (1..=200).contains(&name.len())
        && !name.ends_with(['.', ' '])
        && !name.contains(is_barred)
        && !is_device(name)
}

/// Orders `2` before `10`.
pub fn natural_key(name: &str) -> Vec<(usize, Vec<u8>)> {
    let runs = name
        .as_bytes()
        .chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit());
    runs.map(|run| {
        (
            if run[0].is_ascii_digit() {
                run.len()
            } else {
                usize::MAX
            },
            run.to_vec(),
        )
    })
    .collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn numbered_cases_sort_by_their_numbers(a in 0..2000u32, b in 0..2000u32) {
            let key = |number: u32| natural_key(&format!("sample{number}x"));
            prop_assert_eq!(key(a).cmp(&key(b)), a.cmp(&b));
        }
    }
}
