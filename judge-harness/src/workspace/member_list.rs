//! Adds members to the workspace's manifest, and changes nothing else in it.

use crate::model::ManifestFault;
use crate::text::BOM;
use toml_edit::{Array, DocumentMut, Item, RawString, Value, value};

pub fn with_members(manifest: &str, paths: &[String]) -> Result<String, ManifestFault> {
    let mut document: DocumentMut =
        manifest.parse().map_err(|error| ManifestFault::NotToml(format!("{error}")))?;
    let table = document.get_mut("workspace").and_then(Item::as_table_like_mut);
    let members = table
        .and_then(|table| table.entry("members").or_insert(value(Array::new())).as_array_mut());
    let members = members.ok_or(ManifestFault::NotAList { key: "members" })?;
    paths.iter().for_each(|path| append(members, path));
    // toml_edit keeps comments and spacing, but not these two.
    let mut text = document.to_string();
    if manifest.contains("\r\n") {
        text = text.replace("\r\n", "\n").replace('\n', "\r\n");
    }
    if manifest.starts_with(BOM) && !text.starts_with(BOM) {
        text.insert_str(0, BOM);
    }
    Ok(text)
}

/// Adds an item in the list's own layout. A comment after the last item stays on its line.
fn append(list: &mut Array, item: &str) {
    let text = |raw: Option<&RawString>| raw.and_then(RawString::as_str).unwrap_or("").to_owned();
    let mut after_last = text(Some(list.trailing()));
    let last_index = list.len().saturating_sub(1);
    let has_comma = list.trailing_comma();
    if let Some(last) = list.get_mut(last_index).filter(|_| !has_comma) {
        after_last.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let before_last = list.get(last_index).map(|last| text(last.decor().prefix()));
    let indent = before_last.as_deref().and_then(|prefix| Some(prefix.rsplit_once('\n')?.1));
    let (prefix, trailing) = match (after_last.rsplit_once('\n'), indent) {
        (Some((comments, closing)), _) => {
            (format!("{comments}\n{}", indent.unwrap_or("    ")), format!("\n{closing}"))
        }
        (None, Some(indent)) => (format!("\n{indent}"), after_last),
        (None, None) => (if list.is_empty() { "" } else { " " }.to_owned(), after_last),
    };
    if list.is_empty() {
        list.set_trailing_comma(prefix.contains('\n'));
    }
    list.push_formatted(Value::from(item).decorated(prefix, ""));
    list.set_trailing(trailing);
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_member_list_keeps_its_layout() {
        for (before, after) in [
            ("", "members = [\"n\"]\n"),
            ("members = []\n", "members = [\"n\"]\n"),
            ("members = [\n]\n", "members = [\n    \"n\",\n]\n"),
            ("members = [ 'a' ] # all\n", "members = [ 'a', \"n\" ] # all\n"),
            ("members = [\n\t'a', # one\n]\n", "members = [\n\t'a', # one\n\t\"n\",\n]\n"),
            ("members = [\n  'a' # one\n]\n", "members = [\n  'a', # one\n  \"n\"\n]\n"),
            ("members = [\n  'a',\n  # 'b',\n]\n", "members = [\n  'a',\n  # 'b',\n  \"n\",\n]\n"),
        ] {
            for (start, line_end) in [("", "\n"), (BOM, "\r\n")] {
                let whole = |list: &str| {
                    format!("{start}# top\n[workspace]\n{list}\n[profile.dev]\n")
                        .replace('\n', line_end)
                };
                assert_eq!(with_members(&whole(before), &["n".to_owned()]).unwrap(), whole(after));
            }
        }
    }
}
