//! The parts of an input, an answer or an output that a report shows.

use crate::process::Speaker;
use crate::text::{Row, RowKind};

/// A few lines of one text, such as an input or an output, formatted for a report.
#[derive(Debug, Clone)]
pub struct Excerpt {
    pub kind: ExcerptKind,
    pub rows: Vec<Row>,
}

/// Which text an excerpt shows.
#[derive(Debug, Clone, PartialEq)]
pub enum ExcerptKind {
    /// The solution's input. The string is where the input came from, such as a file path.
    Input(String),
    /// The answer that the output must match. The string is where the answer came from, such as a
    /// file path.
    Expected(String),
    /// The answer that was given to the checker program, which may accept other outputs too. The
    /// string is where the answer came from, such as a file path.
    OneRightAnswer(String),
    /// The solution's output, after it was compared with an answer.
    Actual,
    /// The solution's output, when it was not compared with an answer.
    Output,
    Stderr,
    /// All of stderr, which the user asked for.
    AllOfStderr,
    /// The part of stderr that the solution wrote while it processed the input lines on which it
    /// failed.
    StderrOfPart,
    /// The lines that the solution and the interactor sent to each other. The list says which of
    /// the two programs wrote each row. An entry is `None` if neither did: the report itself adds a
    /// row such as "… the middle is cut" where lines are left out.
    Interaction(Vec<Option<Speaker>>),
}

impl Excerpt {
    /// Shortens the excerpt to at most `most_rows` consecutive rows, and keeps the most important
    /// rows.
    pub fn keep_rows(&mut self, most_rows: usize) {
        let start = self.first_row_to_keep(most_rows);

        self.rows.drain(..start);
        self.rows.truncate(most_rows);

        if let ExcerptKind::Interaction(speakers) = &mut self.kind {
            speakers.drain(..start);
            speakers.truncate(most_rows);
        }
    }

    /// Returns the index of the first of the `most_rows` rows to keep. The first rule that applies
    /// decides:
    ///
    /// 1. Stderr and an interaction keep their last rows.
    /// 2. If a `^` points at a difference, the kept rows end with the `^`.
    /// 3. If a `>` marks the failing input lines, the kept rows start at the first `>`.
    /// 4. Any other excerpt keeps its first rows.
    fn first_row_to_keep(&self, most_rows: usize) -> usize {
        let latest_start = self.rows.len().saturating_sub(most_rows);

        let best_start = if self.matters_most_at_its_end() {
            latest_start
        } else if let Some(caret) = self.first_row_of_kind(RowKind::Caret) {
            // A `^` marks a position in the row above it, so the row with the `^` is the last row
            // to keep.
            (caret + 1).saturating_sub(most_rows)
        } else {
            self.first_row_of_kind(RowKind::Marked).unwrap_or(0)
        };
        // A start after `latest_start` would keep fewer rows than there is room for.
        best_start.min(latest_start)
    }

    /// Returns whether the last rows are the most important. That is true for stderr and for an
    /// interaction, whose last lines were written just before the failure.
    fn matters_most_at_its_end(&self) -> bool {
        matches!(
            self.kind,
            ExcerptKind::Stderr
                | ExcerptKind::AllOfStderr
                | ExcerptKind::StderrOfPart
                | ExcerptKind::Interaction(_)
        )
    }

    fn first_row_of_kind(&self, kind: RowKind) -> Option<usize> {
        self.rows.iter().position(|row| row.kind == kind)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::compare::Mismatch;
    use crate::text::{difference, excerpt};

    /// The second line is `^`. It is ordinary text, and must not be mistaken for the `^` with which
    /// a report marks a difference.
    const TEXT: &str = "a\n^\nc\nd\ne\n";

    fn two_rows_kept(kind: ExcerptKind, rows: Vec<Row>) -> Vec<String> {
        let mut excerpt = Excerpt { kind, rows };
        excerpt.keep_rows(2);
        excerpt.rows.into_iter().map(|row| row.text).collect()
    }

    #[test]
    fn a_caret_is_kept_with_the_row_above() {
        let offset = TEXT.find('d').unwrap();
        let mismatch = Mismatch {
            expected: offset,
            actual: offset,
        };
        let answer = TEXT.replace('d', "x");
        let rows = difference(answer.as_bytes(), TEXT.as_bytes(), mismatch).actual;

        let kept = two_rows_kept(ExcerptKind::Actual, rows);
        assert_eq!(kept, ["      4 | d", "        | ^"]);
    }

    #[test]
    fn a_marked_row_is_kept_with_the_row_below() {
        let rows = excerpt::part(TEXT.as_bytes(), 3..=3);

        let kept = two_rows_kept(ExcerptKind::Input(String::new()), rows);
        assert_eq!(kept, [">     3 | c", "      4 | d"]);
    }

    #[test]
    fn an_output_keeps_its_start_and_stderr_keeps_its_end() {
        let rows = excerpt::view(TEXT.as_bytes(), 4);

        let output = two_rows_kept(ExcerptKind::Output, rows.clone());
        assert_eq!(output, ["      1 | a", "      2 | ^"]);

        let stderr = two_rows_kept(ExcerptKind::Stderr, rows);
        assert_eq!(stderr, ["      4 | d", "      5 | e"]);
    }
}
