//! The parts of an input, an answer or an output that a report shows.

use crate::process::Speaker;
use crate::text::{Row, RowKind};

#[derive(Debug, Clone)]
pub struct Excerpt {
    pub kind: ExcerptKind,
    pub rows: Vec<Row>,
}

/// Which text an excerpt shows. A string says where the text came from, such as a file path.
#[derive(Debug, Clone, PartialEq)]
pub enum ExcerptKind {
    Input(String),
    /// The answer that the output must match.
    Expected(String),
    /// The answer that the checker got. The checker may accept other outputs too.
    OneRightAnswer(String),
    /// The solution's output, after it was compared with an answer.
    Actual,
    /// The solution's output, when it was not compared with an answer.
    Output,
    Stderr,
    /// The whole stderr, which is shown when the user asks for it.
    AllOfStderr,
    /// What the solution wrote to stderr for the failing input lines.
    StderrOfPart,
    /// The list says who wrote each row. It has `None` for a row that the report adds, such as "…
    /// the middle is cut".
    Interaction(Vec<Option<Speaker>>),
}

impl Excerpt {
    /// Shortens the excerpt to its `most_rows` most important consecutive rows.
    pub fn keep_rows(&mut self, most_rows: usize) {
        let start = self.first_row_to_keep(most_rows);

        self.rows.drain(..start);
        self.rows.truncate(most_rows);

        if let ExcerptKind::Interaction(speakers) = &mut self.kind {
            speakers.drain(..start);
            speakers.truncate(most_rows);
        }
    }

    fn first_row_to_keep(&self, most_rows: usize) -> usize {
        let latest_start = self.rows.len().saturating_sub(most_rows);
        let first_row_of = |kind| self.rows.iter().position(|row| row.kind == kind);

        let best_start = match self.kind {
            // The last lines of these texts were written just before the failure.
            ExcerptKind::Stderr
            | ExcerptKind::AllOfStderr
            | ExcerptKind::StderrOfPart
            | ExcerptKind::Interaction(_) => latest_start,
            _ => match first_row_of(RowKind::Caret) {
                // A `^` points into the row above it, so the kept rows end with the `^`.
                Some(caret) => (caret + 1).saturating_sub(most_rows),
                None => first_row_of(RowKind::Marked).unwrap_or(0),
            },
        };
        best_start.min(latest_start)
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
