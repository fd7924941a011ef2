//! Breaks long lines between words. A terminal would break them in the middle of a word.

use console::strip_ansi_codes;
use unicode_width::UnicodeWidthStr;

/// The later rows of a broken line are indented by this many more spaces than its first row.
const EXTRA_INDENT: usize = 2;

/// Inserts line breaks into `line`, so that each part fits in `columns` columns.
///
/// Colour codes take no columns, and are kept. A word that is wider than the screen is not broken,
/// and neither is a quoted line of a file. The terminal wraps those.
pub fn between_words(line: &str, columns: usize) -> String {
    let visible_text = strip_ansi_codes(line);
    if is_quoted_line(&visible_text) {
        return line.to_owned();
    }

    let first_indent = visible_text.len() - visible_text.trim_start_matches(' ').len();
    let later_indent = " ".repeat(first_indent + EXTRA_INDENT);

    let mut rows = Vec::new();
    let mut row = String::new();
    for word in line.split_inclusive(' ') {
        let width_with_word = width(&row) + width(word.trim_end());
        let starts_new_row = width_with_word > columns && !is_blank(word) && !is_blank(&row);
        if starts_new_row {
            rows.push(row.trim_end().to_owned());
            row.clone_from(&later_indent);
        }
        row += word;
    }

    rows.push(row);
    rows.join("\n")
}

/// Returns how many columns `text` takes. Colour codes take none, and a wide character takes two.
pub fn width(text: &str) -> usize {
    strip_ansi_codes(text).width()
}

fn is_blank(text: &str) -> bool {
    strip_ansi_codes(text).trim().is_empty()
}

/// Returns whether `line` quotes an input, an output or a source file, as `  3 | 10 20` does. Such
/// a line must keep its layout, because a `^` in the next line may point into it.
fn is_quoted_line(line: &str) -> bool {
    let Some((margin, content)) = line.split_once(" | ") else {
        return false;
    };

    // The label is a line number, the name of a program such as `interactor`, or nothing. A `>`
    // before the label marks a failing input line.
    let label = margin.trim_start_matches('>').trim();
    // rustc explains an error in a line such as ` | ^^ not found`. That is prose, and may be
    // broken.
    let is_compiler_explanation = label.is_empty() && content.contains("^ ");
    !label.contains(' ') && !is_compiler_explanation
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_is_broken_between_words_and_indented() {
        assert_eq!(between_words("  a  bb ccc", 11), "  a  bb ccc");
        assert_eq!(between_words("  a  bb ccc", 10), "  a  bb\n    ccc");
        assert_eq!(between_words("aaaa   b", 4), "aaaa\n  b");
        assert_eq!(between_words("  aaaaaa b", 5), "  aaaaaa\n    b");
        assert_eq!(between_words("日本 語", 6), "日本\n  語");
    }

    #[test]
    fn colours_are_kept_and_take_no_columns() {
        let line = "\x1b[31mWA a\x1b[0m: b";

        assert_eq!(between_words(line, 7), line);
        assert_eq!(between_words(line, 6), "\x1b[31mWA a\x1b[0m:\n  b");
    }

    #[test]
    fn quoted_lines_keep_their_layout() {
        for line in [
            "  3 | 1 2 3",
            "> 3 | 1 2 3",
            "    |     ^",
            "solution | 1 2",
        ] {
            assert_eq!(between_words(line, 8), line);
        }
        assert_eq!(between_words(" | ^^ not found", 9), " | ^^ not\n   found");
        assert_eq!(between_words("WA a: 1 | 2", 8), "WA a: 1\n  | 2");
    }
}
