//! Rewrites a piece of a library file into text that works inside a solution.
//!
//! | in the library | in the copy |
//! |---|---|
//! | `crate::dsu` | `crate::library::dsu` |
//! | `pub(crate)` | `pub(in crate::library)`, so that the solution still cannot see the item |
//! | `cfg!(feature = "wide")` | `cfg!(all())` if the feature is on, otherwise `cfg!(any())` |
//! | `include_str!("seven.txt")` | the content of that file, as a string literal |
//! | a doc comment, or an item that is turned off | nothing |
//!
//! The rest of the text stays as the user wrote it. The original number of each line is recorded,
//! so that a compile error in pasted code can be reported at its line in the library.

use super::attribute::Attribute;
use super::file_reader::FileReader;
use super::item::ItemTokens;
use super::tokens::{
    self, Edit, before, byte_range, inside_any_brackets, is_item_keyword, is_sign, is_word,
    starts_with_path_separator, string_content, word,
};
use super::tree::{Line, join_lines};
use anyhow::Result;
use proc_macro2::{Literal, TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::ops::Range;
use std::path::Path;

/// The number of tokens in `feature = "name"`.
const FEATURE_CONDITION_LENGTH: usize = 3;

/// The number of tokens in `name!(…)`.
const MACRO_CALL_LENGTH: usize = 3;

/// A source file of the library, with the settings for rewriting its code for use in a solution.
#[derive(Clone, Copy)]
pub struct LibraryFile<'a> {
    pub path: &'a Path,
    pub text: &'a str,
    /// The features that are on in the file's crate.
    pub features: &'a BTreeSet<String>,
    /// The path of this file's crate after it is pasted into a solution, such as `crate::library`.
    pub crate_path: &'a str,
    /// The number of `include!` expressions around this file.
    pub include_depth: usize,
    pub reader: &'a FileReader,
}

/// The kind of text that surrounds a token, which decides what is rewritten there.
#[derive(Clone, Copy, PartialEq)]
enum Context {
    Code,
    /// The arguments of a macro call. Attributes are not removed there, because the macro's pattern
    /// may require them.
    MacroArguments,
    /// The brackets after `cfg` or `cfg_attr`.
    Condition,
}

#[derive(Default)]
struct Findings {
    /// The edits to make, in the order of the text.
    edits: Vec<Edit>,
    /// The numbers of the lines that start inside a multi-line string literal.
    string_lines: BTreeSet<usize>,
    /// `pub(crate)` is not rewritten inside an exported macro. The solution may call that macro,
    /// and `pub(crate)` then means the solution's crate.
    is_in_exported_macro: bool,
}

/// The text that replaces the first `length` tokens of a list.
struct Replacement {
    length: usize,
    text: String,
}

impl Replacement {
    fn removal(length: usize) -> Replacement {
        Replacement {
            length,
            text: String::new(),
        }
    }
}

impl LibraryFile<'_> {
    /// Returns the source lines of some consecutive tokens of this file, rewritten to work inside a
    /// solution.
    pub fn paste(&self, tokens: &[TokenTree]) -> Result<Vec<Line>> {
        let Some(first_token) = tokens.first() else {
            return Ok(Vec::new());
        };

        let item = ItemTokens::first_of(tokens);
        let mut findings = Findings {
            is_in_exported_macro: item.attribute("macro_export").is_some(),
            ..Findings::default()
        };
        self.collect_findings(tokens, Context::Code, &mut findings)?;

        let piece = byte_range(tokens);
        let new_text = self.text_with_edits(piece.clone(), &findings.edits);
        let old_text = &self.text[piece];

        // The edits keep every line break, so the old and new lines match one to one. A line that
        // an edit has emptied, such as a doc comment, is dropped. The user's own blank lines stay.
        let mut lines = Vec::new();
        let first_number = first_token.span().start().line;
        let line_pairs = new_text.split('\n').zip(old_text.split('\n'));
        for (number, (new_line, old_line)) in (first_number..).zip(line_pairs) {
            let is_in_string = findings.string_lines.contains(&number);
            let was_emptied = new_line.trim().is_empty() && !old_line.trim().is_empty();
            if is_in_string || !was_emptied {
                lines.push(Line {
                    text: new_line.to_owned(),
                    number,
                    is_in_string,
                });
            }
        }
        Ok(lines)
    }

    /// Returns a piece of this file's text with `edits` applied. `piece` is a range of bytes. The
    /// indentation before the piece is included, so that its first line stays aligned.
    fn text_with_edits(&self, piece: Range<usize>, edits: &[Edit]) -> String {
        let mut text = self.indentation_before(piece.start).to_owned();
        let mut position = piece.start;
        for edit in edits {
            text += &self.text[position..edit.bytes.start];
            text += &edit.replacement;
            // The line breaks of the replaced text are kept, so that later lines keep their
            // numbers.
            text.extend(self.text[edit.bytes.clone()].matches('\n'));
            position = edit.bytes.end;
        }
        text += &self.text[position..piece.end];
        text
    }

    /// Returns the whitespace between the start of the line and the byte `position`. Returns an
    /// empty string if that part of the line contains code.
    fn indentation_before(&self, position: usize) -> &str {
        let line_start = self.text[..position].rsplit('\n').next().unwrap_or("");
        if line_start.trim().is_empty() {
            line_start
        } else {
            ""
        }
    }

    fn collect_findings(
        &self,
        tokens: &[TokenTree],
        context: Context,
        findings: &mut Findings,
    ) -> Result<()> {
        let mut position = 0;
        while position < tokens.len() {
            let rest = &tokens[position..];
            if let Some(Replacement { length, text }) = self.replacement_at_start(rest, context)? {
                findings.edits.push(Edit::replacing(&rest[..length], text));
                position += length;
                continue;
            }

            let content = inside_any_brackets(rest.first());
            let is_crate_visibility = is_word(before(tokens, position, 1), "pub")
                && matches!(content.as_deref(), Some([only]) if is_word(Some(only), "crate"));

            if is_crate_visibility && !findings.is_in_exported_macro {
                let text = format!("(in {})", self.crate_path);
                findings.edits.push(Edit::replacing(&rest[..1], text));
            } else if let Some(content) = content {
                let inner_context = context_of_group(tokens, position, context);
                self.collect_findings(&content, inner_context, findings)?;
            } else if let TokenTree::Literal(literal) = &rest[0] {
                let first_line = literal.span().start().line;
                let last_line = literal.span().end().line;
                findings.string_lines.extend(first_line + 1..=last_line);
            }
            position += 1;
        }
        Ok(())
    }

    fn replacement_at_start(
        &self,
        tokens: &[TokenTree],
        context: Context,
    ) -> Result<Option<Replacement>> {
        if context == Context::Code
            && let Some(attribute) = Attribute::first_of(tokens)
        {
            return Ok(self.removal_at_attribute(&attribute, tokens));
        }

        let Some(first_word) = word(tokens.first()) else {
            return Ok(None);
        };
        let starts_path = starts_with_path_separator(&tokens[1..]) || is_word(tokens.get(1), "as");
        match first_word.as_str() {
            "crate" if starts_path => Ok(Some(Replacement {
                length: 1,
                text: self.crate_path.to_owned(),
            })),
            "feature" if context == Context::Condition => Ok(self.evaluated_feature(tokens)),
            "include" | "include_str" | "include_bytes" => self.inlined_file(&first_word, tokens),
            _ => Ok(None),
        }
    }

    /// A disabled item, such as one with `#[cfg(test)]`, is removed whole. An unwanted attribute,
    /// such as a doc comment, is removed without its item.
    fn removal_at_attribute(
        &self,
        attribute: &Attribute,
        tokens: &[TokenTree],
    ) -> Option<Replacement> {
        let item = ItemTokens::first_of(tokens);
        // `#[cfg]` can also disable a field or a statement. Those are not removed, because this
        // code can only find where an item ends.
        let is_item = word(item.bare.first()).is_some_and(|first| is_item_keyword(&first));

        if is_item && item.is_turned_off(self.features) {
            Some(Replacement::removal(item.all.len()))
        } else if attribute.is_left_out() {
            Some(Replacement::removal(attribute.length))
        } else {
            None
        }
    }

    /// Replaces `feature = "name"` with `all()`, which is always true, or with `any()`, which is
    /// always false. The site compiles without features, so the condition must be evaluated here.
    fn evaluated_feature(&self, tokens: &[TokenTree]) -> Option<Replacement> {
        let feature = string_content(tokens.get(2))?;
        let condition = if self.features.contains(&feature) {
            "all()"
        } else {
            "any()"
        };
        Some(Replacement {
            length: FEATURE_CONDITION_LENGTH,
            text: condition.to_owned(),
        })
    }

    /// Replaces a call of `include!`, `include_str!` or `include_bytes!` with the file's content,
    /// written as an expression.
    fn inlined_file(&self, macro_name: &str, tokens: &[TokenTree]) -> Result<Option<Replacement>> {
        let Some(file_name) = tokens::included_file(tokens, macro_name) else {
            return Ok(None);
        };
        let file = &self.path.with_file_name(file_name);

        let text = match macro_name {
            "include_bytes" => Literal::byte_string(&self.reader.bytes(file)?).to_string(),
            "include_str" => Literal::string(&self.reader.text(file)?).to_string(),
            _ => format!("({})", self.included_expression(file)?),
        };
        Ok(Some(Replacement {
            length: MACRO_CALL_LENGTH,
            text,
        }))
    }

    /// Returns the expression in an included file, rewritten like all other code, on one line.
    fn included_expression(&self, path: &Path) -> Result<TokenStream> {
        let include_depth = self.include_depth + 1;
        let (text, tokens) = self.reader.code(path, include_depth)?;
        let included = LibraryFile {
            path,
            text: &text,
            include_depth,
            ..*self
        };

        let pasted = join_lines(&included.paste(&tokens)?);
        let tokens = tokens::lex_file(&pasted, &self.reader.shown(path))?;
        Ok(TokenStream::from_iter(tokens))
    }
}

/// Returns the [`Context`] inside the brackets at `position`. `outer` is the context around them.
fn context_of_group(tokens: &[TokenTree], position: usize, outer: Context) -> Context {
    let previous = before(tokens, position, 1);
    let called_macro = if is_sign(previous, '!') {
        word(before(tokens, position, 2))
    } else {
        None
    };
    let is_macro_call = called_macro.is_some();

    // The word before the brackets decides. It is `cfg` in both `cfg!(…)` and `#[cfg(…)]`.
    match called_macro.or_else(|| word(previous)).as_deref() {
        Some("cfg" | "cfg_attr") => Context::Condition,
        _ if is_macro_call && outer == Context::Code => Context::MacroArguments,
        _ => outer,
    }
}
