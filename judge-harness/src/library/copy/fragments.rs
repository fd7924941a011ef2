//! Prepares the check that the library's macros choose the same rules in two editions of Rust.
//!
//! Newer editions let some *fragments*, such as `$value:expr`, match more code. So a call can take
//! an earlier rule of its macro. Each such fragment also has a name for its old meaning. If using
//! that name changes the compiled program, then some call depends on the edition.

use crate::library::names::Names;
use crate::library::tokens::{self, Edit, before, inside_any_brackets, is_sign, is_word};
use proc_macro2::TokenTree;

struct Change {
    fragment: &'static str,
    /// The first edition in which the fragment matches more.
    edition: &'static str,
    old_meaning: &'static str,
}

/// Since edition 2021, `pat` also matches `A | B`.
const PATTERN: Change = Change {
    fragment: "pat",
    edition: "2021",
    old_meaning: "pat_param",
};

/// Since edition 2024, `expr` also matches `_` and `const { … }`.
const EXPRESSION: Change = Change {
    fragment: "expr",
    edition: "2024",
    old_meaning: "expr_2021",
};

/// Rewrites the library's `code`, so that each fragment matches in the `newer` edition what it
/// matches in the `older` one. Returns `None` if no macro call can be affected.
pub fn with_old_meaning(code: &str, solution: &Names, older: &str, newer: &str) -> Option<String> {
    let tokens = tokens::lex(code).ok()?;
    let library = Names::of(&tokens);
    let mut arguments = library.macro_arguments.union(&solution.macro_arguments);

    let mut changes = vec![PATTERN];
    if arguments.any(|word| word == "_" || word == "const") {
        changes.push(EXPRESSION);
    }
    changes.retain(|change| older < change.edition && change.edition <= newer);

    let edits = edits_to_old_meaning(&tokens, &changes);
    let mut code = code.to_owned();
    for edit in edits.iter().rev() {
        code.replace_range(edit.bytes.clone(), &edit.replacement);
    }
    (!edits.is_empty()).then_some(code)
}

/// The edits are in the order of the text.
fn edits_to_old_meaning(tokens: &[TokenTree], changes: &[Change]) -> Vec<Edit> {
    let mut edits = Vec::new();
    for (position, token) in tokens.iter().enumerate() {
        if let Some(content) = inside_any_brackets(Some(token)) {
            edits.extend(edits_to_old_meaning(&content, changes));
        }

        let is_fragment =
            is_sign(before(tokens, position, 3), '$') && is_sign(before(tokens, position, 1), ':');
        for change in changes {
            if is_fragment && is_word(Some(token), change.fragment) {
                let old_meaning = change.old_meaning.to_owned();
                edits.push(Edit::replacing(&tokens[position..=position], old_meaning));
            }
        }
    }
    edits
}
