//! Reads and writes the *marks*: the two comments around the copy of the library in a solution.
//!
//! The format of the marks must not change, because users have solutions from earlier releases:
//!
//! ```text
//! // ---- Library, copied by `judge use`: dsu graph::flow ----
//! the copy
//! // ---- End of the library, digest 0123abcd ----
//! ```
//!
//! The first mark lists the paths that the user gave to `judge use`. The second mark contains a
//! hash of the lines between the marks. The hash shows whether somebody has edited those lines.

use crate::text::fingerprint;
use crate::workspace::template::{END_MARK, START_MARK};
use anyhow::{Result, bail};

/// Returns whether a solution contains a copy of the library. One of the two comments that
/// `judge use` writes around a copy is enough.
pub fn has_copy(source: &str) -> bool {
    source.contains(START_MARK) || source.contains(END_MARK)
}

/// The source of a solution, split into the copy of the library and the text before and after it.
pub struct SplitSolution {
    /// The text before the comment that starts the copy of the library.
    pub before: String,
    /// The text after the comment line that ends the copy of the library.
    pub after: String,
    /// The copied library code, without the two comments around it.
    pub copy: String,
    /// The paths that the user gave to `judge use`, such as `graph::flow`.
    pub asked: Vec<String>,
    /// Whether somebody has edited the copied library code since `judge use` wrote it.
    pub is_copy_edited: bool,
}

impl SplitSolution {
    /// Splits a solution at the two comments around its copy of the library. `path` is used only in
    /// the error message.
    pub fn parse(source: &str, path: &str) -> Result<SplitSolution> {
        let openings = Mark::find_all(source, START_MARK);
        let closings = Mark::find_all(source, END_MARK);
        if openings.is_empty() && closings.is_empty() {
            return Ok(SplitSolution::without_copy(source));
        }

        if let [opening] = openings.as_slice()
            && let [closing] = closings.as_slice()
            && opening.end <= closing.start
        {
            let copy = &source[opening.end..closing.start];
            let asked = opening.value.split_whitespace().map(str::to_owned);
            return Ok(SplitSolution {
                before: source[..opening.start].to_owned(),
                after: source[closing.end..].to_owned(),
                copy: copy.to_owned(),
                asked: asked.collect(),
                is_copy_edited: closing.value.trim() != digest(copy),
            });
        }

        bail!(
            "in {path}, the copy of the library must be between two `// ----` comments, but one of \
             them is missing, repeated or moved. Restore that comment, or delete the whole copy \
             with its comments"
        )
    }

    /// Splits a solution that has no copy of the library yet. The copy will be added at the end,
    /// after one blank line.
    fn without_copy(source: &str) -> SplitSolution {
        let code = source.trim_end();
        let line_end = line_end_of(source);
        SplitSolution {
            before: format!("{code}{line_end}{line_end}"),
            after: String::new(),
            copy: String::new(),
            asked: Vec::new(),
            is_copy_edited: false,
        }
    }

    /// Returns the line number in the solution at which the copied library code starts, counted
    /// from 1.
    pub fn first_line_of_copy(&self) -> usize {
        let line_of_mark = self.before.matches('\n').count() + 1;
        line_of_mark + 1
    }

    /// Returns the whole solution with `copy` as its library code, between new start and end
    /// comments.
    pub fn join_with(&self, copy: &str) -> String {
        let asked: String = self.asked.iter().map(|path| format!(" {path}")).collect();
        let digest = digest(copy);
        let marked_copy = format!("{START_MARK}{asked} ----\n{copy}{END_MARK} {digest} ----\n");
        let marked_copy = marked_copy.replace('\n', line_end_of(&self.before));
        format!("{}{marked_copy}{}", self.before, self.after)
    }
}

/// A comment in a solution that marks the start or the end of the copy of the library.
struct Mark<'a> {
    /// The byte offset in the solution at which this comment starts.
    start: usize,
    /// The byte offset in the solution at which the line after this comment starts.
    end: usize,
    /// The variable part of the comment, before its final `----`. This is a list of paths in the
    /// start comment, and a hash in the end comment.
    value: &'a str,
}

impl<'a> Mark<'a> {
    /// Finds every comment in `source` that starts with `fixed_words`, such as [`START_MARK`].
    fn find_all(source: &'a str, fixed_words: &str) -> Vec<Mark<'a>> {
        let mut marks = Vec::new();
        for (start, _) in source.match_indices(fixed_words) {
            let line = source[start..].split_inclusive('\n').next().unwrap_or("");
            marks.push(Mark {
                start,
                end: start + line.len(),
                value: line[fixed_words.len()..].trim_end().trim_end_matches('-'),
            });
        }
        marks
    }
}

/// Returns the line ending that `source` uses: CRLF if it occurs anywhere, and otherwise LF.
fn line_end_of(source: &str) -> &'static str {
    if source.contains("\r\n") {
        "\r\n"
    } else {
        "\n"
    }
}

/// Returns a short hash of the copied library code. The hash ignores the kind of line ending and
/// trailing whitespace, because editors and Git change those automatically.
fn digest(copy: &str) -> String {
    let lines: Vec<&str> = copy.lines().map(str::trim_end).collect();
    let hash = fingerprint(lines.join("\n").as_bytes());
    format!("{:08x}", hash as u32)
}
