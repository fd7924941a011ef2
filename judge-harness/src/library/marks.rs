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

/// Returns whether `source` has at least one of the two comments around a copy of the library.
pub fn has_copy(source: &str) -> bool {
    source.contains(START_MARK) || source.contains(END_MARK)
}

/// The source of a solution, split into the copy of the library and the text before and after it.
pub struct SplitSolution {
    pub before: String,
    pub after: String,
    /// The lines between the marks.
    pub copy: String,
    /// The paths that the user gave to `judge use`, such as `graph::flow`.
    pub asked: Vec<String>,
    pub is_copy_edited: bool,
}

impl SplitSolution {
    /// `path` is used only in the error message.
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

    /// Returns `None` if the solution has no copy of the library, or if the user has edited the
    /// copy or its marks.
    pub fn with_unedited_copy(source: &str) -> Option<SplitSolution> {
        let split = SplitSolution::parse(source, "").ok()?;
        (has_copy(source) && !split.is_copy_edited).then_some(split)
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

    /// Lines are counted from 1.
    pub fn first_line_of_copy(&self) -> usize {
        let line_of_mark = self.before.matches('\n').count() + 1;
        line_of_mark + 1
    }

    pub fn join_with(&self, copy: &str) -> String {
        let asked: String = self.asked.iter().map(|path| format!(" {path}")).collect();
        let digest = digest(copy);
        let marked_copy = format!("{START_MARK}{asked} ----\n{copy}{END_MARK} {digest} ----\n");
        let marked_copy = marked_copy.replace('\n', line_end_of(&self.before));
        format!("{}{marked_copy}{}", self.before, self.after)
    }
}

struct Mark<'a> {
    start: usize,
    /// The byte offset of the line after the mark.
    end: usize,
    /// The variable part of the comment, before its final `----`. This is a list of paths in the
    /// start comment, and a hash in the end comment.
    value: &'a str,
}

impl<'a> Mark<'a> {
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
