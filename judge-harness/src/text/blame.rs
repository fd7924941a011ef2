//! Finds where a solution's output went wrong. That place may be before the first wrong token.
//!
//! If a row of the output lacks a token, the comparison continues with the first token of the next
//! row. In this example, the first token that differs is `7`, but the real mistake is in the row
//! `3 4`.
//!
//! ```text
//! answer    output
//! 3 4 0     3 4
//! 7 1       7 1
//! ```
//!
//! A correct output may also have its line breaks at different places from the expected answer. So
//! the two texts are compared row by row only if they have the same number of rows.

use super::compare::Mismatch;
use super::split::{line_count, line_start, lines, tokens};

/// Returns the offset in the output `actual` at which the solution made its mistake. Returns `None`
/// if that place is not certain, or if the output ends before it.
pub fn blamed_offset(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Option<usize> {
    // A row with too few or too many tokens may come before the first wrong token. That row is the
    // mistake only if the output has its line breaks at the same places as the expected answer.
    // Equal numbers of rows are taken as the sign of such line breaks.
    if let Some(row_end) = end_of_first_row_of_wrong_length(expected, actual)
        && row_end < mismatch.actual
    {
        if have_same_row_count(expected, actual) {
            return Some(row_end);
        }
        if may_follow_short_row(expected, actual, mismatch) {
            return None;
        }
    }

    (mismatch.actual < actual.len()).then_some(mismatch.actual)
}

/// Finds the first output row whose number of tokens differs from the same row of the expected
/// answer. Returns the offset of the last byte of that output row.
fn end_of_first_row_of_wrong_length(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let mut bytes_read = 0;
    for (expected_row, actual_row) in lines(expected).zip(lines(actual)) {
        bytes_read += actual_row.len();
        if tokens(expected_row).count() != tokens(actual_row).count() {
            return Some(bytes_read - 1);
        }
    }
    None
}

/// Returns whether both texts have the same number of rows. An empty line at the end may be a real
/// row or just extra whitespace, so the rows are counted both with and without such lines.
fn have_same_row_count(expected: &[u8], actual: &[u8]) -> bool {
    line_count(expected) == line_count(actual)
        || line_count(expected.trim_ascii_end()) == line_count(actual.trim_ascii_end())
}

/// Returns whether the real mistake may be a missing token in the output row before the mismatch.
///
/// For example, the answer is `1 2 / 3 4 / 5 6` and the output is `1 / 2 / 3 / 5 / 6`, where `/` is
/// a line break. The output's `5` starts a row, but it is compared with `4`, which does not. The
/// output also has a different number of tokens. So `5` may be right, and `4` may be missing.
fn may_follow_short_row(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> bool {
    is_in_first_token_of_row(actual, mismatch.actual)
        && !is_in_first_token_of_row(expected, mismatch.expected)
        && tokens(expected).count() != tokens(actual).count()
}

/// Returns whether the byte at `offset` belongs to the first token of its row, or comes before that
/// token.
fn is_in_first_token_of_row(text: &[u8], offset: usize) -> bool {
    let before = &text[line_start(text, offset)..offset];
    !before
        .trim_ascii_start()
        .iter()
        .any(u8::is_ascii_whitespace)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::{Comparison, Mode};
    use crate::text::line_number;

    fn blamed_line(mode: Mode, expected: &str, actual: &str) -> Option<usize> {
        let comparison = Comparison {
            mode,
            ignore_case: false,
            float_tolerance: None,
        };
        let expected = expected.as_bytes();
        let actual = actual.as_bytes();

        let mismatch = comparison.first_mismatch(expected, actual).unwrap();
        blamed_offset(expected, actual, mismatch).map(|offset| line_number(actual, offset))
    }

    #[test]
    fn the_row_with_too_few_or_too_many_tokens_is_blamed() {
        for mode in [Mode::Tokens, Mode::Lines, Mode::Exact] {
            for (actual, line) in [
                ("1\n0 0\n0\n5 6\n", 1),
                ("1 2\n0\n0\n5 6\n", 2),
                ("1 2\n0 0 0\n0\n5 6\n", 2),
                ("1 2\n0 0\n\n5 6\n", 3),
                ("1 2\n0 0\n0\n5\n", 4),
                ("1 9\n0\n0\n5 6\n", 1),
            ] {
                let blamed = blamed_line(mode, "1 2\n0 0\n0\n5 6\n", actual);
                assert_eq!(blamed, Some(line), "{mode:?} {actual:?}");
            }
        }
    }

    #[test]
    fn other_line_breaks_are_not_blamed() {
        let expected = "1 2\n3 4\n5 6\n";
        assert_eq!(
            blamed_line(Mode::Tokens, expected, "1\n2\n3\n9\n5\n6\n"),
            Some(4)
        );
        assert_eq!(blamed_line(Mode::Tokens, expected, "1\n2\n3\n5\n6\n"), None);
    }
}
