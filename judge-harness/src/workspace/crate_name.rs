//! Decides which names a new crate may have, and makes a good name from any title.

use super::locked::LockedWorkspace;
use super::{Workspace, taken};
use crate::text::names;
use std::collections::BTreeSet;

const MAX_LENGTH: usize = 64;

/// A title is cut to this length when it becomes a name.
const MAX_SLUG_LENGTH: usize = 40;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// The names of Rust's own crates, of Cargo's folders, and of the folders that `judge` needs.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental \
    cases judge target";

/// The characters that can follow the problem's name in the name of a file in `cases/`.
const CASE_SEPARATORS: [char; 4] = ['.', '_', '-', ' '];

/// Why a new crate cannot have this name, as a phrase that follows the name in a message.
/// `locked` is `None` if the crate goes into a workspace that does not exist yet.
pub fn objection(name: &str, locked: Option<&LockedWorkspace>) -> Option<&'static str> {
    objection_anywhere(name).or_else(|| objection_in_workspace(name, locked?))
}

fn objection_anywhere(name: &str) -> Option<&'static str> {
    let comparable = taken::comparable(name);

    if !name.chars().all(is_allowed_in_name) {
        Some("may hold only Latin letters, digits, _ and -")
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        Some("must start with a letter")
    } else if name.len() > MAX_LENGTH {
        Some("is too long")
    } else if has_word(KEYWORDS, &comparable) {
        Some("is a Rust keyword")
    } else if has_word(RESERVED, &comparable) || names::is_device(&comparable) {
        Some("is reserved")
    } else {
        None
    }
}

fn objection_in_workspace(name: &str, locked: &LockedWorkspace) -> Option<&'static str> {
    if locked.taken.offers_name(name) {
        Some("is taken by a crate, a folder or a file")
    } else if would_claim_any(name, &locked.taken.case_ids, &locked.workspace) {
        Some("would take over files in cases/")
    } else {
        None
    }
}

fn is_allowed_in_name(character: char) -> bool {
    character.is_ascii_alphanumeric() || character == '_' || character == '-'
}

fn has_word(list: &str, word: &str) -> bool {
    list.split(' ').any(|listed| listed == word)
}

/// Whether `cases/` already has files that a new problem with this name would take as its own.
pub fn has_files_waiting(name: &str, locked: &LockedWorkspace) -> bool {
    would_claim_any(name, &locked.taken.file_ids, &locked.workspace)
}

/// Whether a new problem with this name would take any of these lower-case ids as its own case.
fn would_claim_any(name: &str, ids: &BTreeSet<String>, workspace: &Workspace) -> bool {
    let lower_case_name = name.to_lowercase();

    // The set is sorted, so all ids that start with the name follow each other.
    ids.range(lower_case_name.clone()..)
        .take_while(|id| id.starts_with(&lower_case_name))
        .filter(|id| id.len() == name.len() || id[name.len()..].starts_with(CASE_SEPARATORS))
        .any(|id| !has_longer_owner(id, name, workspace))
}

/// Whether an id belongs to a problem whose name is longer than `name`. For example, the case
/// `a_b.1` stays with the problem `a_b` when a problem `a` is created.
fn has_longer_owner(id: &str, name: &str, workspace: &Workspace) -> bool {
    let owner = id.split('.').next().unwrap_or(id);

    owner.len() > name.len()
        && workspace
            .problems()
            .any(|member| member.name.eq_ignore_ascii_case(owner))
}

/// Makes a name from a title. If that name is not free, it gets a number: `a_sums_2`, `a_sums_3`.
pub fn suggest(title: &str, locked: &LockedWorkspace) -> String {
    let base = slug(title);

    let mut name = base.clone();
    let mut number: u64 = 1;
    while objection(&name, Some(locked)).is_some() || has_files_waiting(&name, locked) {
        number += 1;
        name = format!("{base}_{number}");
    }
    name
}

/// Turns any title into a Rust identifier. For example, `A. Two Sums` becomes `a_two_sums`.
fn slug(title: &str) -> String {
    let printable = title.replace(char::is_control, " ");
    let latin = deunicode::deunicode_with_tofu(&printable, " ")
        .to_ascii_lowercase()
        .replace('\'', "");
    let words: Vec<&str> = latin
        .split(|character: char| !character.is_ascii_alphanumeric())
        .filter(|word| !word.is_empty())
        .collect();

    let mut slug = words.join("_");
    if slug.is_empty() {
        slug.push_str("problem");
    } else if slug.starts_with(|first: char| first.is_ascii_digit()) {
        slug.insert(0, 'p');
    }

    slug.truncate(MAX_SLUG_LENGTH);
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

            prop_assert!(name.starts_with(|first: char| first.is_ascii_lowercase()));
            prop_assert!(name.len() <= 40);
            prop_assert!(name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'_')));
        }
    }
}
