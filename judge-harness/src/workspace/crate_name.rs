//! Decides which names a new crate may have, and makes a valid crate name from a problem's title.

use super::locked::LockedWorkspace;
use super::{Workspace, taken};
use crate::cases;
use crate::text::names;
use std::collections::BTreeSet;
use std::path::Path;

const MAX_LENGTH: usize = 64;

/// The maximum length of a name that is made from a title. A suffix such as `_2` is not counted.
const MAX_SLUG_LENGTH: usize = 40;

const KEYWORDS: &str = "abstract as async await become box break const continue crate do dyn \
    else enum extern false final fn for gen if impl in let loop macro match mod move mut override \
    priv pub ref return self static struct super trait true try type typeof unsafe unsized use \
    virtual where while yield";

/// These are the crates that come with Rust, and the folders that Cargo and `judge` create.
const RESERVED: &str = "alloc core proc_macro std test build deps examples incremental \
    cases judge target";

/// Returns the reason why a new crate cannot have this name, such as "is a Rust keyword". `locked`
/// is `None` if the crate's workspace does not exist yet.
pub fn objection(name: &str, locked: Option<&LockedWorkspace>) -> Option<&'static str> {
    let comparable = taken::comparable(name);
    let is_in = |list: &str| list.split(' ').any(|word| word == comparable);
    let is_allowed =
        |character: char| character.is_ascii_alphanumeric() || "_-".contains(character);

    if !name.chars().all(is_allowed) {
        return Some("may contain only Latin letters, digits, _ and -");
    } else if !name.starts_with(|first: char| first.is_ascii_alphabetic()) {
        return Some("must start with a letter");
    } else if name.len() > MAX_LENGTH {
        return Some("is too long");
    } else if is_in(KEYWORDS) {
        return Some("is a Rust keyword");
    } else if is_in(RESERVED) || names::is_device(&comparable) {
        return Some("is reserved");
    }

    let locked = locked?;
    let library = Path::new(locked.workspace.top.shared.library());
    let library_name = library.file_name().unwrap_or_default().to_string_lossy();

    if locked.taken.contains_name(name, &locked.workspace) {
        Some("is taken: a crate, a folder or a file already has that name")
    } else if comparable == taken::comparable(&library_name) {
        Some("is reserved for your library")
    } else if would_own_any_case(name, &locked.taken.case_ids, &locked.workspace) {
        Some("would take over files in cases/")
    } else {
        None
    }
}

/// Returns whether `cases/` already contains files that would belong to a new problem with this
/// name, such as `a.1.in` for the name `a`.
pub fn matches_existing_case_files(name: &str, locked: &LockedWorkspace) -> bool {
    would_own_any_case(name, &locked.taken.file_ids, &locked.workspace)
}

/// A problem `a` would own the ids `a`, `a.1` and `a_1`, but not `ab.1`. `ids` are in lower case.
fn would_own_any_case(name: &str, ids: &BTreeSet<String>, workspace: &Workspace) -> bool {
    let name = name.to_lowercase();

    // The set is sorted, so all entries that start with the name are next to each other.
    ids.range(name.clone()..)
        .take_while(|id| id.starts_with(&name))
        .filter(|id| **id == name || id[name.len()..].starts_with(cases::SEPARATORS))
        .any(|id| !belongs_to_longer_name(id, &name, workspace))
}

/// The case `a_b.1` still belongs to the problem `a_b` after a problem `a` is created.
fn belongs_to_longer_name(id: &str, name: &str, workspace: &Workspace) -> bool {
    let owner = id.split('.').next().unwrap_or(id);

    owner.len() > name.len()
        && workspace
            .problems()
            .any(|member| member.name.eq_ignore_ascii_case(owner))
}

/// Makes an unused crate name from a problem's title. If the name is already in use, a number is
/// added: `a_sums_2`, `a_sums_3`.
pub fn suggest(title: &str, locked: &LockedWorkspace) -> String {
    let base = slug(title);

    let mut name = base.clone();
    let mut number: u64 = 1;
    while objection(&name, Some(locked)).is_some() || matches_existing_case_files(&name, locked) {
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
