//! Finds where a solution's output went wrong. That place may be before the first wrong token.
//!
//! If a line of the output lacks a token, the comparison continues with the first token of the next
//! line. In this example, the first token that differs is `7`, but the real mistake is in the line
//! `3 4`.
//!
//! ```text
//! answer    output
//! 3 4 0     3 4
//! 7 1       7 1
//! ```
//!
//! A correct output may also have its line breaks at different places from the expected answer. So
//! a line with too few or too many tokens is taken as the mistake only if both texts have the same
//! number of lines. Otherwise the mistake is the first wrong token, or its place is unknown.

use super::compare::Mismatch;
use super::split::{line_count, line_start, lines, tokens};

/// Returns the byte offset of the solution's mistake in its output `actual`. Returns `None` if two
/// places are possible, or if the only mistake is that the output ends early.
pub fn blamed_offset(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Option<usize> {
    if let Some(line_end) = end_of_first_line_with_wrong_token_count(expected, actual)
        && line_end < mismatch.actual
    {
        if have_same_line_count(expected, actual) {
            return Some(line_end);
        }
        if previous_line_may_lack_token(expected, actual, mismatch) {
            return None;
        }
    }

    (mismatch.actual < actual.len()).then_some(mismatch.actual)
}

/// Finds the first output line whose number of tokens differs from that of the same line in the
/// answer. Returns the offset of the line's last byte.
fn end_of_first_line_with_wrong_token_count(expected: &[u8], actual: &[u8]) -> Option<usize> {
    let mut bytes_read = 0;
    for (expected_line, actual_line) in lines(expected).zip(lines(actual)) {
        bytes_read += actual_line.len();
        if tokens(expected_line).count() != tokens(actual_line).count() {
            return Some(bytes_read - 1);
        }
    }
    None
}

/// An empty line at the end can be part of the answer or only extra whitespace, so the lines are
/// counted both with and without such lines.
fn have_same_line_count(expected: &[u8], actual: &[u8]) -> bool {
    line_count(expected) == line_count(actual)
        || line_count(expected.trim_ascii_end()) == line_count(actual.trim_ascii_end())
}

/// Returns whether the real mistake could be a missing token at the end of the output line before
/// `mismatch`.
///
/// For example, the answer is `1 2 / 3 4 / 5 6` and the output is `1 / 2 / 3 / 5 / 6`, where `/` is
/// a line break. The first difference is the output's `5` against the answer's `4`. The `5` starts
/// a line, the `4` does not, and the two texts have different token counts. These three facts
/// suggest that the `5` is right, and that the solution left out the `4` before it.
fn previous_line_may_lack_token(expected: &[u8], actual: &[u8], mismatch: Mismatch) -> bool {
    is_in_first_token_of_line(actual, mismatch.actual)
        && !is_in_first_token_of_line(expected, mismatch.expected)
        && tokens(expected).count() != tokens(actual).count()
}

fn is_in_first_token_of_line(text: &[u8], offset: usize) -> bool {
    let before = text[line_start(text, offset)..offset].trim_ascii_start();
    !before.iter().any(u8::is_ascii_whitespace)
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
    fn the_line_with_too_few_or_too_many_tokens_is_blamed() {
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
    fn a_line_break_that_differs_from_the_answer_is_not_the_mistake() {
        let expected = "1 2\n3 4\n5 6\n";
        assert_eq!(
            blamed_line(Mode::Tokens, expected, "1\n2\n3\n9\n5\n6\n"),
            Some(4)
        );
        assert_eq!(blamed_line(Mode::Tokens, expected, "1\n2\n3\n5\n6\n"), None);
    }
}
