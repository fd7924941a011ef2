//! Finds the place at which an output went wrong, which may be before its first wrong token.
//!
//! When tokens are compared, a row that lacks a token borrows one from the next row. In this
//! example the first wrong token is `7`, but the row `3 4` is to blame.
//!
//! ```text
//! answer    output
//! 3 4 0     3 4
//! 7 1       7 1
//! ```
//!
//! An output may also break its lines at other places than the answer, and still be right. So rows
//! are matched with each other only if both texts have the same number of them.

use super::compare::Mismatch;
use super::split::{line_count, line_start, lines, tokens};

/// The offset of a byte that the solution printed when it went wrong. Returns `None` if that place
/// is not certain, or if the solution printed nothing there.
pub fn blamed_offset(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Option<usize> {
    if let Some(row_end) = end_of_first_uneven_row(expected, actual)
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

/// The offset of the last byte of the first row that has more or fewer tokens than the answer's row.
fn end_of_first_uneven_row(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let mut length = 0;
    for (expected_row, actual_row) in lines(expected).zip(lines(actual)) {
        length += actual_row.len();
        if tokens(expected_row).count() != tokens(actual_row).count() {
            return Some(length - 1);
        }
    }
    None
}

/// A blank line at the end may be a row without tokens, or may mean nothing, so both are tried.
fn have_same_row_count(expected: &[u8], actual: &[u8]) -> bool {
    line_count(expected) == line_count(actual)
        || line_count(expected.trim_ascii_end()) == line_count(actual.trim_ascii_end())
}

/// Whether the output starts a new row at the mismatch, while the answer's row goes on, and the
/// numbers of tokens differ too.
fn may_follow_short_row(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> bool {
    is_in_first_token_of_row(actual, mismatch.actual)
        && !is_in_first_token_of_row(expected, mismatch.expected)
        && tokens(expected).count() != tokens(actual).count()
}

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
