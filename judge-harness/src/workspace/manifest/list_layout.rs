//! Adds and removes items of a TOML array, and keeps the array's layout and comments.
//!
//! toml_edit stores the text between a comma and the next item as the *prefix* of that next item.
//! It stores the text before the closing bracket as the *trailing* text of the array. If the last
//! item has no comma, that text is the *suffix* of the last item instead. A comment at the end of a
//! line is therefore not stored with the item on that line:
//!
//! ```toml
//! members = [
//!   "a", # one
//!   "b", # two
//! ]
//! ```
//!
//! Here the prefix of `"b"` is `" # one\n  "`, and the trailing text is `" # two\n"`. Removing
//! `"b"` must keep `# one` from its prefix, and drop `# two` from the trailing text.

use toml_edit::{Array, RawString, Value};

const DEFAULT_INDENT: &str = "    ";

/// If the previous item has a comment after it, the comment stays on that item's line.
pub fn append(list: &mut Array, item: &str) {
    let before_bracket = take_text_before_bracket(list);
    let indent = indent_of_last_item(list);

    let prefix;
    let trailing;
    if let Some((comments, bracket_indent)) = before_bracket.rsplit_once('\n') {
        // The closing `]` is on its own line, so put the new item on a new line above it.
        let indent = indent.as_deref().unwrap_or(DEFAULT_INDENT);
        prefix = format!("{comments}\n{indent}");
        trailing = format!("\n{bracket_indent}");
    } else {
        // The closing `]` is on the line of the last item. The new item starts a line only if the
        // last item does.
        prefix = match indent {
            Some(indent) => format!("\n{indent}"),
            None if list.is_empty() => String::new(),
            None => " ".to_owned(),
        };
        trailing = before_bracket;
    }

    if list.is_empty() {
        let has_several_lines = prefix.contains('\n');
        list.set_trailing_comma(has_several_lines);
    }
    list.push_formatted(Value::from(item).decorated(prefix, ""));
    list.set_trailing(trailing);
}

/// Returns the whitespace and comments between the array's last item and its closing `]`.
///
/// If the last item has no comma, `toml_edit` stores that text as the item's suffix. This function
/// clears the suffix. Otherwise, appending to `"a" # note` would put the new comma after the
/// comment, instead of directly after `"a"`.
fn take_text_before_bracket(list: &mut Array) -> String {
    let mut text = text_of(Some(list.trailing()));

    if !list.trailing_comma()
        && let Some(last) = list.iter_mut().last()
    {
        text.insert_str(0, &suffix_of(last));
        last.decor_mut().set_suffix("");
    }
    text
}

/// Returns `None` if the last item is not the first on its line.
fn indent_of_last_item(list: &Array) -> Option<String> {
    let prefix = prefix_of(list.iter().last()?);
    let (_, indent) = prefix.rsplit_once('\n')?;
    Some(indent.to_owned())
}

/// If the item is alone on its line, the comment on that line is also removed.
pub fn remove(list: &mut Array, index: usize) {
    let removed = list.remove(index);
    let before = prefix_of(&removed);

    // The text after the removed item is stored in the next item. If there is no next item, that
    // text is stored before the closing bracket.
    if let Some(next) = list.get_mut(index) {
        let after = prefix_of(next);
        let gap = text_to_keep(&before, &after, FollowedBy::Item);
        next.decor_mut().set_prefix(gap);
    } else {
        let after = suffix_of(&removed) + &text_of(Some(list.trailing()));
        list.set_trailing(text_to_keep(&before, &after, FollowedBy::Bracket));
    }
}

#[derive(PartialEq)]
enum FollowedBy {
    Item,
    Bracket,
}

/// Returns the spaces and comments to keep where an array item was removed. `before` and `after`
/// are the spaces and comments on the two sides of that item.
fn text_to_keep(before: &str, after: &str, followed_by: FollowedBy) -> String {
    // If the item was alone on its line, remove the whole line.
    if let Some((earlier_lines, _)) = before.rsplit_once('\n')
        && let Some((_, later_lines)) = after.split_once('\n')
    {
        return format!("{earlier_lines}\n{later_lines}");
    }

    // The item shared its line with something else, so keep only one side. Removing `b` from
    // `[a, b ]` keeps the space after `b`. Removing `a` from `[a, b]` keeps the empty text before
    // `a`.
    let started_a_line = before.contains('\n');
    let was_last_on_its_line = after.contains('\n') || followed_by == FollowedBy::Bracket;
    if was_last_on_its_line && !started_a_line {
        after.to_owned()
    } else {
        before.to_owned()
    }
}

fn prefix_of(item: &Value) -> String {
    text_of(item.decor().prefix())
}

fn suffix_of(item: &Value) -> String {
    text_of(item.decor().suffix())
}

fn text_of(raw: Option<&RawString>) -> String {
    raw.and_then(RawString::as_str).unwrap_or("").to_owned()
}
