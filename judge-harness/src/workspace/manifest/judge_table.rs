//! Parses the `metadata.judge` table of a manifest, and explains a wrong key or value in it.

use super::document::item_at;
use crate::model::settings::{self, JudgeTable};
use crate::text::names;
use anyhow::{Error, Result, anyhow, bail};
use serde::de::IntoDeserializer;
use toml_edit::{InlineTable, Item, Value};

/// The name of our table inside `metadata`, where every tool may keep a table of its own.
pub const NAME: &str = "judge";

/// The `metadata.judge` item of a `[package]` or `[workspace]` table, or `Item::None`.
pub fn find(parent: &Item) -> &Item {
    item_at(parent, &["metadata", NAME])
}

/// Parses a `metadata.judge` table. A missing table gives the default settings.
pub fn parse<T: JudgeTable>(item: &Item) -> Result<T> {
    let entries = match item.clone().into_value() {
        Ok(Value::InlineTable(entries)) => entries,
        Err(Item::None) => return Ok(T::default()),
        _ => bail!("`metadata.judge` must be a table"),
    };

    if let Some(table) = try_parse(entries.clone()) {
        return Ok(table);
    }

    // serde reports an error only as prose, so the wrong entry is found by parsing each one alone.
    for (key, value) in &entries {
        let only_this_entry = InlineTable::from_iter([(key, value)]);
        if try_parse::<T>(only_this_entry).is_none() {
            return Err(wrong_entry(key, value, &T::keys()));
        }
    }
    bail!("correct `metadata.judge`")
}

/// Returns `None` if a key is unknown, or if a value has the wrong type or is out of range.
fn try_parse<T: JudgeTable>(entries: InlineTable) -> Option<T> {
    let deserializer = Value::InlineTable(entries).into_deserializer();
    T::deserialize(deserializer).ok().filter(T::is_in_range)
}

/// The error for an entry that has either an unknown key or a wrong value.
fn wrong_entry(key: &str, value: &Value, known_keys: &[String]) -> Error {
    if known_keys.iter().any(|known| known == key) {
        return anyhow!(
            "`{key}` must be {}, not {}",
            settings::describe_valid_values(key),
            value.to_string().trim()
        );
    }

    let remedy = match names::nearest(key, known_keys) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the keys are {}", known_keys.join(", ")),
    };
    anyhow!("unknown key `{key}` in `metadata.judge`; {remedy}")
}
