//! Edits the list `workspace.members` in the `Cargo.toml` at the root of a workspace.

use super::path_lists::Entry;
use super::top::TopManifest;
use super::{edit, list_layout};
use anyhow::{Context, Result};
use std::path::Path;
use toml_edit::{Array, DocumentMut, Value, value};

/// Each of `paths` is relative to `root`. A path is skipped if the list already has it, or if a
/// glob in the list matches it.
pub fn add(root: &Path, paths: &[String]) -> Result<()> {
    // `TopManifest` expands the globs, so this list has the path of every member.
    let sorted_members = TopManifest::read(root)?.members;

    let mut missing = paths.to_vec();
    missing.retain(|path| sorted_members.binary_search(path).is_err());
    if missing.is_empty() {
        return Ok(());
    }

    edit::rewrite_file(root, |text| add_to_text(text, &missing))
}

/// Removes the entries of `workspace.members` that would match nothing without the folder `path`.
/// `path` is relative to `root`.
///
/// For the folder `r1/a`, these are `r1/a` and any entry inside it, such as `r1/a/tool`. The glob
/// `r1/*` is removed too if it matches nothing else, because Cargo rejects a glob without a match.
pub fn remove(root: &Path, path: &str) -> Result<()> {
    edit::rewrite_file(root, |text| remove_from_text(text, root, path))
}

fn add_to_text(manifest_text: &str, paths: &[String]) -> Result<String> {
    edit::edit_text(manifest_text, |document| {
        let members = member_array(document).context(edit::CHANGED_MEANWHILE)?;
        for path in paths {
            list_layout::append(members, path);
        }
        Ok(())
    })
}

fn remove_from_text(manifest_text: &str, root: &Path, path: &str) -> Result<String> {
    edit::edit_text(manifest_text, |document| {
        let members = member_array(document).context(edit::CHANGED_MEANWHILE)?;
        let folder = root.join(path);
        let is_unneeded = |entry: &Value| {
            entry.as_str().is_some_and(|written| {
                Entry::new(root, written).is_unneeded_after_removing(&folder)
            })
        };

        loop {
            let Some(index) = members.iter().position(is_unneeded) else {
                return Ok(());
            };
            list_layout::remove(members, index);
        }
    })
}

/// Creates an empty array if the key is missing.
fn member_array(document: &mut DocumentMut) -> Option<&mut Array> {
    let workspace = document.get_mut("workspace")?.as_table_like_mut()?;
    let members = workspace.entry("members").or_insert(value(Array::new()));
    members.as_array_mut()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::BOM;

    #[test]
    fn removing_a_member_keeps_the_other_lines() {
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

            assert_eq!(remove_from_text(&before, root.path(), "n").unwrap(), after);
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
            let before = manifest_with_member_lines(lines_before);
            let after = manifest_with_member_lines(lines_after);
            let added = ["n".to_owned()];

            assert_eq!(add_to_text(&before, &added).unwrap(), after);
            assert_eq!(
                add_to_text(&as_saved_on_windows(&before), &added).unwrap(),
                as_saved_on_windows(&after)
            );
        }
    }

    fn manifest_with_member_lines(member_lines: &str) -> String {
        format!("# top\n[workspace]\n{member_lines}\n[profile.dev]\n")
    }

    /// Adds a byte order mark and CRLF line ends, as some Windows editors do.
    fn as_saved_on_windows(text: &str) -> String {
        format!("{BOM}{}", text.replace('\n', "\r\n"))
    }
}
