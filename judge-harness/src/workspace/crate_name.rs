//! Which names a new crate may have, and a good one for any title.

use super::LockedWorkspace;
use crate::text::names;
use std::collections::BTreeSet;

const LONGEST: usize = 64;
const LONGEST_SUGGESTION: usize = 40;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";
/// Rust's own crates, Cargo's folders, and what a workspace here will need.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental \
    cases judge target";

/// Cargo and some file systems cannot tell such names apart.
pub fn fold(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

/// What is wrong with `name` for a new crate, if anything, in a workspace or in one yet to start.
pub fn objection(name: &str, locked: Option<&LockedWorkspace>) -> Option<&'static str> {
    let folded = fold(name);
    let is_in = |list: &str| list.split(' ').any(|word| word == folded);
    Some(
        if !name
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || c == '_' || c == '-')
        {
            "may hold only Latin letters, digits, _ and -"
        } else if !name.starts_with(|c: char| c.is_ascii_alphabetic()) {
            "must start with a letter"
        } else if name.len() > LONGEST {
            "is too long"
        } else if is_in(KEYWORDS) {
            "is a Rust keyword"
        } else if is_in(RESERVED) || names::is_device(&folded) {
            "is reserved"
        } else if let locked = locked?
            && locked.taken_names.contains(&folded)
        {
            "is taken by a crate, a folder or a file"
        } else if let locked = locked?
            && fitting(name, &locked.owned_ids).any(|id| !has_longer_owner(id, name, locked))
        {
            "would take over files in cases/"
        } else {
            return None;
        },
    )
}

/// The ids that a problem of this name would claim.
fn fitting<'a>(name: &str, ids: &'a BTreeSet<String>) -> impl Iterator<Item = &'a String> {
    let (name, length) = (name.to_lowercase(), name.len());
    let starting = ids
        .range(name.clone()..)
        .take_while(move |id| id.starts_with(&name));
    starting.filter(move |id| id.len() == length || id[length..].starts_with(['.', '_', '-', ' ']))
}

/// `a_b.1` stays with `a_b` when `a` arrives.
fn has_longer_owner(id: &str, name: &str, locked: &LockedWorkspace) -> bool {
    let start = id.split('.').next().unwrap_or(id);
    start.len() > name.len()
        && locked
            .workspace
            .problems()
            .any(|member| member.name.eq_ignore_ascii_case(start))
}

/// A name like `title` that has no objection, and no files in `cases/` waiting for it.
pub fn suggest(title: &str, locked: &LockedWorkspace) -> String {
    let base = slug(title);
    let numbered = (2..).map(|number: u64| format!("{base}_{number}"));
    let mut candidates = [base.clone()].into_iter().chain(numbered);
    let is_free =
        |name: &String| objection(name, Some(locked)).is_none() && !has_files_waiting(name, locked);
    candidates.find(is_free).unwrap_or_default()
}

pub fn has_files_waiting(name: &str, locked: &LockedWorkspace) -> bool {
    fitting(name, &locked.taken_ids).any(|id| !has_longer_owner(id, name, locked))
}

fn slug(title: &str) -> String {
    let latin = deunicode::deunicode_with_tofu(&title.replace(char::is_control, " "), " ")
        .to_ascii_lowercase()
        .replace('\'', "");
    let words = latin
        .split(|c: char| !c.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty());
    let mut slug = words.collect::<Vec<&str>>().join("_");
    match slug.bytes().next() {
        None => slug.push_str("problem"),
        Some(b'0'..=b'9') => slug.insert(0, 'p'),
        Some(_) => {}
    }
    slug.truncate(LONGEST_SUGGESTION);
    slug.trim_end_matches('_').to_owned()
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    #[test]
    fn titles_become_readable_names() {
        for (title, name) in [
            ("A. Two Sums", "a_two_sums"),
            ("076. Jar of Candies", "p076_jar_of_candies"),
            ("Alice's Café", "alices_cafe"),
            ("Two\tlines\nlong", "two_lines_long"),
            ("Сумма", "summa"),
            ("../../?", "problem"),
        ] {
            assert_eq!(slug(title), name);
        }
    }

    proptest! {
        #![proptest_config(crate::seeded())]

        #[test]
        fn any_title_gives_an_identifier(title in "(?s).{0,60}") {
            let name = slug(&title);
            prop_assert!(name.starts_with(|c: char| c.is_ascii_lowercase()) && name.len() <= 40);
            prop_assert!(name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')));
        }
    }
}
