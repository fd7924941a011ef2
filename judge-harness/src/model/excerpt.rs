//! The parts of an input, an answer or an output that a report shows.

use crate::process::Speaker;
use crate::text::{Row, RowKind};

/// A few rows of one text, ready to be printed.
#[derive(Debug, Clone)]
pub struct Excerpt {
    pub kind: ExcerptKind,
    pub rows: Vec<Row>,
}

/// Which text an excerpt shows.
#[derive(Debug, Clone, PartialEq)]
pub enum ExcerptKind {
    /// The input. The string tells where the input is from.
    Input(String),
    /// The answer that the output must match. The string tells where the answer is from.
    Expected(String),
    /// An answer that a checker was given, where other outputs may be right too. The string tells
    /// where the answer is from.
    OneRightAnswer(String),
    /// The solution's output, after it was compared with an answer.
    Actual,
    /// The solution's output, where no comparison is shown.
    Output,
    Stderr,
    /// What the solution wrote to stderr while it handled the lines of input that failed.
    StderrOfPart,
    /// The lines that the solution and the interactor exchanged. The list tells who wrote each row.
    /// A row that nobody wrote, such as the mark of a cut, has `None`.
    Interaction(Vec<Option<Speaker>>),
}

impl Excerpt {
    /// Cuts the excerpt down to the `most` consecutive rows that matter most.
    pub fn keep_rows(&mut self, most: usize) {
        let start = self.first_row_to_keep(most);

        self.rows.drain(..start);
        self.rows.truncate(most);

        if let ExcerptKind::Interaction(speakers) = &mut self.kind {
            speakers.drain(..start);
            speakers.truncate(most);
        }
    }

    fn first_row_to_keep(&self, most: usize) -> usize {
        let latest_start = self.rows.len().saturating_sub(most);

        let best_start = if self.matters_most_at_its_end() {
            latest_start
        } else if let Some(caret) = self.first_row_of_kind(RowKind::Caret) {
            // A caret points upwards, so it becomes the last row.
            (caret + 1).saturating_sub(most)
        } else {
            self.first_row_of_kind(RowKind::Marked).unwrap_or(0)
        };
        best_start.min(latest_start)
    }

    /// The end of stderr or of an interaction is closest to the failure.
    fn matters_most_at_its_end(&self) -> bool {
        matches!(
            self.kind,
            ExcerptKind::Stderr | ExcerptKind::StderrOfPart | ExcerptKind::Interaction(_)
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

    /// The second line looks like a row with a caret, and must not be taken for one.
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
