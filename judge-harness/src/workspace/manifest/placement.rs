//! Finds our settings in places of a manifest where they would have no effect.
//!
//! Cargo at most warns about a key that it does not know. A misplaced time limit would therefore be
//! ignored, and a slow solution could pass. The check visits every table of a manifest, and must
//! tell our keys from the keys of Cargo and of other tools:
//!
//! ```toml
//! [package]
//! time-limit-ms = 1000    # Refused: a key of several words can only be ours.
//! site = "atcoder"        # Refused in a problem, and accepted in any other crate.
//!
//! [package.metadata.docs]
//! url = "https://a.b"     # Accepted: another tool may have a key with this one word.
//!
//! [package.judge]         # Refused: this looks like our table, but `metadata` is missing.
//! ```

use super::judge_table;
use crate::model::Settings;
use crate::model::settings::{JudgeTable, WorkspaceSettings};
use crate::text::names;
use anyhow::{Error, Result, anyhow};
use std::sync::LazyLock;
use toml_edit::{Document, TableLike};

static PROBLEM_KEYS: LazyLock<Vec<String>> = LazyLock::new(Settings::keys);
static WORKSPACE_KEYS: LazyLock<Vec<String>> = LazyLock::new(WorkspaceSettings::keys);

/// Whether a key of one common word, such as `url` or `site`, is taken for one of our settings.
#[derive(Clone, Copy, PartialEq)]
pub enum OneWordKeys {
    AreOurs,
    MayBeForOtherTools,
}

/// Fails at the first of our settings that is in the wrong table.
pub fn check(manifest: &Document<String>, one_word_keys: OneWordKeys) -> Result<()> {
    let top_level = Place {
        path: Vec::new(),
        one_word_keys,
    };
    check_table(manifest.as_table(), &top_level)
}

fn check_table(table: &dyn TableLike, place: &Place) -> Result<()> {
    for (key, item) in table.iter() {
        if let Some(inner_table) = item.as_table_like() {
            check_inner_table(key, inner_table, place)?;
        } else if let Some(home) = place.home_of_setting(key) {
            return Err(misplaced(key, place, home));
        } else if let Some(array) = item.as_array_of_tables() {
            let inner_place = place.enter(key, place.one_word_keys);
            for inner_table in array {
                check_table(inner_table, &inner_place)?;
            }
        }
    }
    Ok(())
}

/// Checks the name and the contents of a table that lies under `key` at `place`.
fn check_inner_table(key: &str, table: &dyn TableLike, place: &Place) -> Result<()> {
    let is_named_judge = key == judge_table::NAME;

    // A feature may have any name, and a problem's own table is checked when it is parsed.
    let is_feature_list = place.path.is_empty() && key == "features";
    let is_problems_table = place.path == ["package", "metadata"] && is_named_judge;
    if is_feature_list || is_problems_table {
        return Ok(());
    }

    // No other tool writes into `[workspace.metadata.judge]`, so every key there is ours.
    if place.is_metadata() && is_named_judge {
        return check_table(table, &place.enter(key, OneWordKeys::AreOurs));
    }

    let resembles_our_table = place.is_near_top() && is_like_judge(key);
    if resembles_our_table {
        return Err(misplaced(key, place, Home::Problem));
    }

    let one_word_keys = if place.is_metadata() {
        OneWordKeys::MayBeForOtherTools
    } else {
        place.one_word_keys
    };
    check_table(table, &place.enter(key, one_word_keys))
}

/// Whether a key is the name of our table, or a misspelling of that name.
fn is_like_judge(key: &str) -> bool {
    names::nearest(key, [judge_table::NAME]).is_some()
}

/// The position of a table in a manifest, with the rule for the keys in that table.
struct Place<'a> {
    /// The keys that lead to the table, such as `["package", "metadata"]`.
    path: Vec<&'a str>,
    one_word_keys: OneWordKeys,
}

impl<'a> Place<'a> {
    /// The place of the table that lies under `key` in this table.
    fn enter(&self, key: &'a str, one_word_keys: OneWordKeys) -> Place<'a> {
        Place {
            path: [self.path.as_slice(), &[key]].concat(),
            one_word_keys,
        }
    }

    fn is_metadata(&self) -> bool {
        matches!(self.path[..], [_, "metadata"])
    }

    /// Whether a user would arrive here by leaving out a part of the header of our table.
    fn is_near_top(&self) -> bool {
        matches!(self.path[..], [] | ["package"] | ["workspace"]) || self.is_metadata()
    }

    fn is_in_package(&self) -> bool {
        self.path.first() == Some(&"package")
    }

    /// The table where a key belongs, if the key at this place must be one of our settings.
    fn home_of_setting(&self, key: &str) -> Option<Home> {
        let key = key.replace('_', "-");

        // Further from the top, a key such as `library` is likely to be the name of a dependency.
        if WORKSPACE_KEYS.contains(&key) && self.is_near_top() && !self.is_in_package() {
            return Some(Home::Workspace);
        }

        let has_several_words = key.contains('-');
        let can_only_be_ours = has_several_words || self.one_word_keys == OneWordKeys::AreOurs;
        if PROBLEM_KEYS.contains(&key) && can_only_be_ours {
            return Some(Home::Problem);
        }

        None
    }
}

/// The table in which a setting has an effect.
#[derive(Clone, Copy)]
enum Home {
    Problem,
    Workspace,
}

fn misplaced(key: &str, place: &Place, home: Home) -> Error {
    let found = if place.path.is_empty() {
        "at the top".to_owned()
    } else {
        format!("in [{}]", place.path.join("."))
    };
    let home = match home {
        Home::Problem => "a problem's [package.metadata.judge]",
        Home::Workspace => "the top Cargo.toml's [workspace.metadata.judge]",
    };

    anyhow!("`{key}` has no effect {found}; it belongs in {home}")
}
