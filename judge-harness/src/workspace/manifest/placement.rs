//! Detects settings of `judge` that the user wrote in the wrong table of a `Cargo.toml`.
//!
//! Cargo gives only a warning for an unknown key. A time limit in the wrong table would therefore
//! be ignored, and a slow solution could pass. The check visits every table. It must distinguish
//! the keys of `judge` from the keys of Cargo and of other tools:
//!
//! ```toml
//! [package]
//! time-limit-ms = 1000    # Refused: no other tool is likely to use such a specific key.
//! site = "atcoder"        # Refused in a problem, and accepted in any other crate.
//!
//! [package.metadata.docs]
//! url = "https://a.b"     # Accepted: another tool may also have a key called `url`.
//!
//! [package.judge]         # Refused: the user probably meant [package.metadata.judge].
//! ```

use super::judge_table;
use crate::model::Settings;
use crate::model::settings::{JudgeTable, WorkspaceSettings};
use crate::text::names;
use anyhow::{Error, Result, anyhow, bail};
use std::sync::LazyLock;
use toml_edit::{Document, TableLike};

static PROBLEM_KEYS: LazyLock<Vec<String>> = LazyLock::new(Settings::keys);
static WORKSPACE_KEYS: LazyLock<Vec<String>> = LazyLock::new(WorkspaceSettings::keys);

/// Says how to treat a one-word key such as `url` or `site`. `judge` has settings with these names,
/// but other tools may use the same names.
#[derive(Clone, Copy, PartialEq)]
pub enum OneWordKeys {
    AreOurs,
    MayBeForOtherTools,
}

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
        } else if let Some(correct_table) = place.correct_table_for(key) {
            return Err(misplaced_key_error(key, place, correct_table));
        } else if let Some(array) = item.as_array_of_tables() {
            let inner_place = place.enter(key, place.one_word_keys);
            for inner_table in array {
                check_table(inner_table, &inner_place)?;
            }
        }
    }
    Ok(())
}

/// `key` is the table's name, and `place` is the position of its parent table.
fn check_inner_table(key: &str, table: &dyn TableLike, place: &Place) -> Result<()> {
    let is_named_judge = key == judge_table::NAME;

    // Skip two tables. In `[features]`, any key is allowed. `[package.metadata.judge]` is the
    // correct place for settings, and is checked when it is parsed.
    let is_feature_list = place.path.is_empty() && key == "features";
    let is_problem_settings = place.path == ["package", "metadata"] && is_named_judge;
    if is_feature_list || is_problem_settings {
        return Ok(());
    }

    // No other tool uses `[workspace.metadata.judge]`, so every key there is meant as a setting of
    // `judge`.
    if place.is_metadata() && is_named_judge {
        return check_table(table, &place.enter(key, OneWordKeys::AreOurs));
    }

    let resembles_our_table =
        place.is_outer_table() && names::nearest(key, [judge_table::NAME]).is_some();
    if resembles_our_table {
        let is_in_workspace = place.path.first() == Some(&"workspace");
        let meant = if is_in_workspace {
            "workspace"
        } else {
            "package"
        };
        bail!(
            "the table [{}] has no effect; rename it to [{meant}.metadata.judge]",
            place.enter(key, place.one_word_keys).path.join(".")
        );
    }

    // Any other table in `metadata` belongs to another tool, like `[package.metadata.docs]`.
    let one_word_keys = if place.is_metadata() {
        OneWordKeys::MayBeForOtherTools
    } else {
        place.one_word_keys
    };
    check_table(table, &place.enter(key, one_word_keys))
}

/// The table of a `Cargo.toml` that is being checked.
struct Place<'a> {
    /// The parts of the table's name. For `[package.metadata]`, this is `["package", "metadata"]`.
    path: Vec<&'a str>,
    one_word_keys: OneWordKeys,
}

impl<'a> Place<'a> {
    fn enter(&self, key: &'a str, one_word_keys: OneWordKeys) -> Place<'a> {
        Place {
            path: [self.path.as_slice(), &[key]].concat(),
            one_word_keys,
        }
    }

    fn is_metadata(&self) -> bool {
        matches!(self.path[..], [_, "metadata"])
    }

    /// Returns whether this table is the top level, `[package]`, `[workspace]` or a `metadata`
    /// table. A setting is in such a table by mistake if the user omits a part of the header
    /// `[package.metadata.judge]`.
    fn is_outer_table(&self) -> bool {
        matches!(self.path[..], [] | ["package"] | ["workspace"]) || self.is_metadata()
    }

    /// Returns `None` if `key` is not a setting of `judge`, or if it may belong to Cargo or another
    /// tool in this position.
    fn correct_table_for(&self, key: &str) -> Option<CorrectTable> {
        let key = key.replace('_', "-");

        // Workspace settings are detected only in the outer tables. In a table such as
        // `[dependencies]`, the key `library` is probably the name of a dependency.
        let is_in_package = self.path.first() == Some(&"package");
        if WORKSPACE_KEYS.contains(&key) && self.is_outer_table() && !is_in_package {
            return Some(CorrectTable::Workspace);
        }

        let has_several_words = key.contains('-');
        let can_only_be_ours = has_several_words || self.one_word_keys == OneWordKeys::AreOurs;
        if PROBLEM_KEYS.contains(&key) && can_only_be_ours {
            return Some(CorrectTable::Problem);
        }

        None
    }
}

#[derive(Clone, Copy)]
enum CorrectTable {
    Problem,
    Workspace,
}

fn misplaced_key_error(key: &str, place: &Place, correct_table: CorrectTable) -> Error {
    let found = if place.path.is_empty() {
        "at the top".to_owned()
    } else {
        format!("in [{}]", place.path.join("."))
    };
    let correct_table = match correct_table {
        CorrectTable::Problem => "a problem's [package.metadata.judge]",
        CorrectTable::Workspace => "[workspace.metadata.judge] in the workspace's Cargo.toml",
    };

    anyhow!("`{key}` has no effect {found}; it belongs in {correct_table}")
}
