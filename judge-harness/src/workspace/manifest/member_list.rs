//! Edits the list `workspace.members` in the `Cargo.toml` at the root of a workspace.

use super::path_lists::Entry;
use super::top::TopManifest;
use super::{edit, list_layout};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, value};

/// Adds these crate paths to `workspace.members`. A path is skipped if it is already in the list,
/// or if a glob in the list matches it.
pub fn add(root: &Path, paths: &[String]) -> Result<()> {
    let listed = TopManifest::read(root)?.members;

    let mut missing = paths.to_vec();
    missing.retain(|path| listed.binary_search(path).is_err());
    if missing.is_empty() {
        return Ok(());
    }

    edit::rewrite_file(root, |manifest| with_members(manifest, &missing))
}

/// Removes the folder `path`, and everything inside it, from `workspace.members`. A glob that
/// matches nothing else is also removed, because Cargo rejects a glob without a match.
pub fn remove(root: &Path, path: &str) -> Result<()> {
    edit::rewrite_file(root, |manifest| without_member(manifest, root, path))
}

fn with_members(manifest: &str, paths: &[String]) -> Result<String> {
    edit::with_change(manifest, |document| {
        let members = member_array(document).context(edit::CHANGED_MEANWHILE)?;
        for path in paths {
            list_layout::append(members, path);
        }
        Ok(())
    })
}

fn without_member(manifest: &str, root: &Path, path: &str) -> Result<String> {
    edit::with_change(manifest, |document| {
        let members = member_array(document).context(edit::CHANGED_MEANWHILE)?;
        while let Some(index) = first_useless_entry(members, root, &root.join(path)) {
            list_layout::remove(members, index);
        }
        Ok(())
    })
}

/// Returns the array `workspace.members`, and creates it empty if the key is missing.
fn member_array(document: &mut DocumentMut) -> Option<&mut Array> {
    let workspace = document.get_mut("workspace")?.as_table_like_mut()?;
    let members = workspace.entry("members").or_insert(value(Array::new()));
    members.as_array_mut()
}

/// Returns the index of the first entry in `members` that will match nothing after `folder` is
/// removed.
fn first_useless_entry(members: &Array, root: &Path, folder: &Path) -> Option<usize> {
    members.iter().position(|entry| {
        entry
            .as_str()
            .is_some_and(|written| Entry::new(root, written).is_useless_without(folder))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::BOM;

    #[test]
    fn a_removed_member_takes_only_its_own_line() {
        let root = tempfile::tempdir().unwrap();
        std::fs::create_dir_all(root.path().join("all/a")).unwrap();

        for (list_before, list_after) in [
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
            let before = format!("[workspace]\nmembers = {list_before}\n");
            let after = format!("[workspace]\nmembers = {list_after}\n");

            assert_eq!(without_member(&before, root.path(), "n").unwrap(), after);
        }
    }

    #[test]
    fn the_member_list_keeps_its_layout() {
        for (lines_before, lines_after) in [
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
            let before = manifest_around(lines_before);
            let after = manifest_around(lines_after);
            let added = ["n".to_owned()];

            assert_eq!(with_members(&before, &added).unwrap(), after);
            assert_eq!(
                with_members(&as_saved_on_windows(&before), &added).unwrap(),
                as_saved_on_windows(&after)
            );
        }
    }

    fn manifest_around(member_lines: &str) -> String {
        format!("# top\n[workspace]\n{member_lines}\n[profile.dev]\n")
    }

    fn as_saved_on_windows(text: &str) -> String {
        format!("{BOM}{}", text.replace('\n', "\r\n"))
    }
}
