//! Breaks long lines between words. A terminal would break them in the middle of a word.

use console::strip_ansi_codes;
use textwrap::{Options, WordSplitter};

/// Inserts line breaks into `line`, so that each part fits in `columns` columns.
///
/// Colour codes take no columns, and are kept. A word that is wider than the screen is not broken,
/// and neither is a quoted line of a file. The terminal wraps those.
pub fn between_words(line: &str, columns: usize) -> String {
    if is_quoted_line(&strip_ansi_codes(line)) {
        return line.to_owned();
    }

    let words = line.trim_start_matches(' ');
    let indent = &line[..line.len() - words.len()];
    let later_indent = format!("{indent}  ");

    let options = Options::new(columns)
        .initial_indent(indent)
        .subsequent_indent(&later_indent)
        .break_words(false)
        .word_splitter(WordSplitter::NoHyphenation);
    textwrap::fill(words, options)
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
        assert_eq!(between_words("a time-limit", 8), "a\n  time-limit");
        assert_eq!(between_words("a b", 0), "a\n  b");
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
