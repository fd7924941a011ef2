//! Reads and writes the two comments that mark the library's copy in a solution.
//!
//! The marks are a stored format, so copies that earlier releases made must still be recognised:
//!
//! ```text
//! // ---- Library, copied by `judge use`: dsu graph::flow ----
//! the copy
//! // ---- End of the library, digest 0123abcd ----
//! ```
//!
//! The first mark lists the paths that the user asked for by name. The second mark has a digest of
//! the lines between the marks, which shows whether somebody has edited the copy.

use crate::text::fingerprint;
use crate::workspace::template::{END_MARK, START_MARK};
use anyhow::{Result, bail};

/// Whether a source has at least one of the two marks.
pub fn has_copy(source: &str) -> bool {
    source.contains(START_MARK) || source.contains(END_MARK)
}

/// A solution, cut open at the place where its copy is or will be.
pub struct SplitSolution {
    /// The text before the first mark.
    pub before: String,
    /// The text after the line of the second mark.
    pub after: String,
    /// The text between the marks.
    pub copy: String,
    /// The paths that the user asked for by name, such as `graph::flow`.
    pub asked: Vec<String>,
    /// Whether the copy differs from what was written between the marks.
    pub is_copy_edited: bool,
}

impl SplitSolution {
    /// Splits a solution at its marks. `path` names the solution in an error.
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
            "the two marks around the library's copy in {path} are not as they were written; \
             restore them, or delete the copy"
        )
    }

    /// Makes room for a first copy at the end of a solution, after one blank line.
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

    /// The number of the line after the first mark.
    pub fn first_line_of_copy(&self) -> usize {
        let line_of_mark = self.before.matches('\n').count() + 1;
        line_of_mark + 1
    }

    /// The whole source of the solution, with this copy between new marks.
    pub fn join_with(&self, copy: &str) -> String {
        let asked: String = self.asked.iter().map(|path| format!(" {path}")).collect();
        let digest = digest(copy);
        let marked_copy = format!("{START_MARK}{asked} ----\n{copy}{END_MARK} {digest} ----\n");
        let marked_copy = marked_copy.replace('\n', line_end_of(&self.before));
        format!("{}{marked_copy}{}", self.before, self.after)
    }
}

/// One occurrence of a mark in a source.
struct Mark<'a> {
    /// The position of the mark's first byte.
    start: usize,
    /// The position after the end of the mark's line.
    end: usize,
    /// The text between the fixed words of the mark and the closing dashes.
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

/// The digest of a copy. It ignores line ends and the blanks before them, because editors and Git
/// change those without being asked.
fn digest(copy: &str) -> String {
    let lines: Vec<&str> = copy.lines().map(str::trim_end).collect();
    let hash = fingerprint(lines.join("\n").as_bytes());
    format!("{:08x}", hash as u32)
}
