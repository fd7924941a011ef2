//! Parses the settings in the `metadata.judge` table of a `Cargo.toml`, and builds the error
//! message for a wrong key or value.

use super::document::item_at;
use crate::model::settings::{self, JudgeTable};
use crate::text::names;
use anyhow::{Error, Result, anyhow, bail};
use serde::de::IntoDeserializer;
use toml_edit::{InlineTable, Item, Value};

/// Cargo lets each tool keep its settings in its own table inside `metadata`.
pub const NAME: &str = "judge";

/// `parent` is a `[package]` or `[workspace]` table.
pub fn find(parent: &Item) -> &Item {
    item_at(parent, &["metadata", NAME])
}

/// A missing table gives the default settings.
pub fn parse<T: JudgeTable>(item: &Item) -> Result<T> {
    let entries = match item.clone().into_value() {
        Ok(Value::InlineTable(entries)) => entries,
        Err(Item::None) => return Ok(T::default()),
        _ => bail!("`metadata.judge` must be a table"),
    };

    if let Some(table) = try_parse(entries.clone()) {
        return Ok(table);
    }

    // An error from serde is only text, and has no field for the wrong key. To find that key, parse
    // each entry separately.
    for (key, value) in &entries {
        let only_this_entry = InlineTable::from_iter([(key, value)]);
        if try_parse::<T>(only_this_entry).is_none() {
            return Err(wrong_entry_error(key, value, &T::keys()));
        }
    }
    bail!("the `metadata.judge` table is not valid; correct it")
}

/// Returns `None` if a key is unknown, or if a value has the wrong type or is out of range.
fn try_parse<T: JudgeTable>(entries: InlineTable) -> Option<T> {
    let deserializer = Value::InlineTable(entries).into_deserializer();
    T::deserialize(deserializer).ok().filter(T::is_in_range)
}

fn wrong_entry_error(key: &str, value: &Value, known_keys: &[String]) -> Error {
    if known_keys.iter().any(|known| known == key) {
        return anyhow!(
            "`{key}` must be {}, not {}",
            settings::describe_valid_values(key),
            value.to_string().trim()
        );
    }

    let remedy = match names::nearest(key, known_keys) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None => format!("the valid keys are {}", known_keys.join(", ")),
    };
    anyhow!("unknown key `{key}` in `metadata.judge`; {remedy}")
}
