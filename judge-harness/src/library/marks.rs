//! The marked part of a solution that holds its copy of the library. The marks are a stored format.

use crate::text::fingerprint;
use crate::workspace::template;
use anyhow::{Result, bail};

/// Then come the names that were asked for, and ` ----`.
const START: &str = "// ---- Library, copied by `judge use`:";
/// Then comes a digest of the lines between the marks, and ` ----`.
const END: &str = "// ---- End of the library, digest";

/// A solution, cut open where its copy is or will be.
#[derive(Clone)]
pub struct Marked {
    pub before: String,
    pub after: String,
    pub names: Vec<String>,
    pub is_edited: bool,
}

pub fn has_copy(source: &str) -> bool {
    source.contains(START) || source.contains(END)
}

impl Marked {
    /// `path` names the source in an error.
    pub fn parse(source: &str, path: &str) -> Result<Marked> {
        // Where each line with this mark starts and ends, and what it says.
        let marks = |mark: &'static str| {
            Vec::from_iter(source.match_indices(mark).map(|(start, _)| {
                let line = source[start..].split_inclusive('\n').next().unwrap_or("");
                (start, start + line.len(), line[mark.len()..].trim_end().trim_end_matches('-'))
            }))
        };
        match (&marks(START)[..], &marks(END)[..]) {
            ([], []) => {
                let line_end = if source.contains("\r\n") { "\r\n" } else { "\n" };
                let before = source.trim_end().to_owned() + line_end + line_end;
                Ok(Marked { before, after: String::new(), names: Vec::new(), is_edited: false })
            }
            (&[(start, first, names)], &[(last, end, stored)]) if first <= last => Ok(Marked {
                before: source[..start].to_owned(),
                after: source[end..].to_owned(),
                names: names.split_whitespace().map(str::to_owned).collect(),
                is_edited: stored.trim() != digest(&source[first..last]),
            }),
            _ => bail!(
                "the two marks around the library's copy in {path} are not as they were written; restore them, or delete the copy"
            ),
        }
    }

    /// The whole source, with this copy.
    pub fn with(&self, copy: &str) -> String {
        let names = String::from_iter(self.names.iter().map(|name| format!(" {name}")));
        let mut part = format!("{START}{names} ----\n{copy}{END} {} ----\n", digest(copy));
        if self.before.contains("\r\n") {
            part = part.replace('\n', "\r\n");
        }
        [&self.before[..], &part, &self.after].concat()
    }
}

/// Editors and Git change the ends of lines unasked.
fn digest(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    format!("{:08x}", fingerprint(lines.join("\n").as_bytes()) as u32)
}

/// A solution's numbered lines, without its I/O block and its copy of the library.
pub fn own_lines(source: &str) -> Vec<(usize, &str)> {
    let (block, mut is_in_copy) = (template::io_block(source), false);
    let is_own = |&(number, line): &(usize, &str)| {
        is_in_copy = line.starts_with(START) || is_in_copy && !line.starts_with(END);
        !is_in_copy && !block.contains(&number)
    };
    (1..).zip(source.lines()).filter(is_own).collect()
}
