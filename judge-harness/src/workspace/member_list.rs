//! Edits the member list or a package's name, and changes nothing else in the manifest.

use super::manifest;
use crate::files::atomic;
use crate::model::problem::MANIFEST;
use crate::text::BOM;
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, Item, RawString, Value, value};

/// Lists the crates at these paths, unless a pattern covers them.
pub fn add(root: &Path, paths: &[String]) -> Result<()> {
    let listed = manifest::top(root)?.members;
    let mut missing = paths.to_vec();
    missing.retain(|path| listed.binary_search(path).is_err());
    if missing.is_empty() {
        return Ok(());
    }
    rewrite(root, |text| with_members(text, &missing))
}

/// Drops the entries for this folder, and for what is in it.
pub fn remove(root: &Path, path: &str) -> Result<()> {
    rewrite(root, |text| without_member(text, path))
}

pub fn rename_package(folder: &Path, name: &str) -> Result<()> {
    let rename = |document: &mut DocumentMut| {
        let old = document
            .get_mut("package")?
            .get_mut("name")?
            .as_value_mut()?;
        let decor = old.decor().clone();
        *old = name.into();
        *old.decor_mut() = decor;
        Some(())
    };
    rewrite(folder, |text| edit(text, rename))
}

fn rewrite(folder: &Path, change: impl Fn(&str) -> Result<String>) -> Result<()> {
    let old = manifest::read(folder, MANIFEST)?;
    let new = change(old.raw())?;
    if new == old.raw() {
        return Ok(());
    }
    atomic::replace(&folder.join(MANIFEST), old.raw().as_bytes(), new.as_bytes())
}

fn with_members(manifest: &str, paths: &[String]) -> Result<String> {
    edit_list(manifest, |members| {
        paths.iter().for_each(|path| append(members, path))
    })
}

fn without_member(manifest: &str, path: &str) -> Result<String> {
    let is_it = |entry: &Value| {
        entry
            .as_str()
            .is_some_and(|it| Path::new(it.trim_start_matches("./")).starts_with(path))
    };
    edit_list(manifest, |members| {
        while let Some(at) = Vec::from_iter(members.iter()).into_iter().position(is_it) {
            remove_at(members, at);
        }
    })
}

fn edit_list(manifest: &str, change: impl FnOnce(&mut Array)) -> Result<String> {
    edit(manifest, |document| {
        let table = document
            .get_mut("workspace")
            .and_then(Item::as_table_like_mut)?;
        table
            .entry("members")
            .or_insert(value(Array::new()))
            .as_array_mut()
            .map(change)
    })
}

fn edit(manifest: &str, change: impl FnOnce(&mut DocumentMut) -> Option<()>) -> Result<String> {
    let mut document: DocumentMut = manifest.parse()?;
    change(&mut document).context("Cargo.toml has changed meanwhile; try again")?;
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

fn text(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or("").to_owned()
}

/// A comment is stored with the item after it, and all but the one on this item's line stay.
fn remove_at(list: &mut Array, at: usize) {
    let removed = list.remove(at);
    let before = text(removed.decor().prefix());
    let after = match list.get(at) {
        Some(next) => text(next.decor().prefix()),
        None => text(removed.decor().suffix()) + &text(Some(list.trailing())),
    };
    let joined = match (before.rsplit_once('\n'), after.split_once('\n')) {
        (Some((comments, _)), Some((_, rest))) => format!("{comments}\n{rest}"),
        (None, _) if at == list.len() || after.contains('\n') => after,
        _ => before,
    };
    match list.get_mut(at) {
        Some(next) => next.decor_mut().set_prefix(joined),
        None => list.set_trailing(joined),
    }
}

/// Adds an item in the list's own layout. A comment after the last item stays on its line.
fn append(list: &mut Array, item: &str) {
    let mut after_last = text(Some(list.trailing()));
    let last_index = list.len().saturating_sub(1);
    let has_comma = list.trailing_comma();
    if let Some(last) = list.get_mut(last_index).filter(|_| !has_comma) {
        after_last.insert_str(0, &text(last.decor().suffix()));
        last.decor_mut().set_suffix("");
    }
    let before_last = list.get(last_index).map(|last| text(last.decor().prefix()));
    let indent = before_last
        .as_deref()
        .and_then(|prefix| Some(prefix.rsplit_once('\n')?.1));
    let (prefix, trailing) = match (after_last.rsplit_once('\n'), indent) {
        (Some((comments, closing)), _) => (
            format!("{comments}\n{}", indent.unwrap_or("    ")),
            format!("\n{closing}"),
        ),
        (None, Some(indent)) => (format!("\n{indent}"), after_last),
        (None, None) => (
            if list.is_empty() { "" } else { " " }.to_owned(),
            after_last,
        ),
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
    fn a_removed_member_takes_only_its_own_line() {
        for (before, after) in [
            ("['n']", "[]"),
            ("['n', 'a']", "['a']"),
            ("[ 'a', './n/' ]", "[ 'a' ]"),
            (
                "[\n  'a', # one\n  'n', # mine\n  # old\n  'b',\n]",
                "[\n  'a', # one\n  # old\n  'b',\n]",
            ),
            ("[\n  'a', # one\n  'n',\n]", "[\n  'a', # one\n]"),
            ("[\n  'n',\n]", "[\n]"),
            ("['all/*']", "['all/*']"),
        ] {
            let whole = |list: &str| format!("[workspace]\nmembers = {list}\n");
            assert_eq!(without_member(&whole(before), "n").unwrap(), whole(after));
        }
    }

    #[test]
    fn the_member_list_keeps_its_layout() {
        for (before, after) in [
            ("", "members = [\"n\"]\n"),
            ("members = []\n", "members = [\"n\"]\n"),
            ("members = [\n]\n", "members = [\n    \"n\",\n]\n"),
            (
                "members = [ 'a' ] # all\n",
                "members = [ 'a', \"n\" ] # all\n",
            ),
            (
                "members = [\n\t'a', # one\n]\n",
                "members = [\n\t'a', # one\n\t\"n\",\n]\n",
            ),
            (
                "members = [\n  'a' # one\n]\n",
                "members = [\n  'a', # one\n  \"n\"\n]\n",
            ),
            (
                "members = [\n  'a',\n  # 'b',\n]\n",
                "members = [\n  'a',\n  # 'b',\n  \"n\",\n]\n",
            ),
        ] {
            for (start, line_end) in [("", "\n"), (BOM, "\r\n")] {
                let whole = |list: &str| {
                    format!("{start}# top\n[workspace]\n{list}\n[profile.dev]\n")
                        .replace('\n', line_end)
                };
                assert_eq!(
                    with_members(&whole(before), &["n".to_owned()]).unwrap(),
                    whole(after)
                );
            }
        }
    }
}
