//! The marked part of a solution that holds its copy of the library. The marks are a stored format.

use super::Library;
use crate::files::{self, atomic};
use crate::model::Problem;
use crate::model::problem::SOLUTION;
use crate::text::{fingerprint, names};
use anyhow::{Result, anyhow, bail};
use std::fs;
use std::ops::Range;

/// Then come the names that were asked for, and ` ----`.
const START: &str = "// ---- Library, copied by `judge use`:";
/// Then comes a digest of the lines between the marks, and ` ----`.
const END: &str = "// ---- End of the library, digest";

pub struct Update {
    pub modules: Vec<String>,
    pub has_changed: bool,
    pub source_bytes: usize,
}

struct Part {
    bytes: Range<usize>,
    names: Vec<String>,
    is_edited: bool,
}

/// Adds these names to the part, and brings all of it up to date.
pub fn update(problem: &Problem, asked: &[String], force: bool) -> Result<Update> {
    let (file, path) = (problem.folder.join(SOLUTION), problem.path(SOLUTION));
    let old = fs::read_to_string(&file).map_err(files::reading(&file))?;
    let library = Library::of(problem)?;
    let part = find(&old).map_err(|()| anyhow!("the two marks around the library's copy in {path} are not as they were written; restore them, or delete the copy"))?;
    if part.as_ref().is_some_and(|part| part.is_edited) && !force {
        bail!(
            "the library's copy in {path} has been edited, and is left as it is; move your edits to the library, or drop them with --force"
        );
    }
    let mut wanted = Vec::new();
    let earlier = part.iter().flat_map(|part| &part.names);
    for name in earlier.filter(|name| !force || library.find(name).is_some()).chain(asked) {
        wanted.push(library.find(name).ok_or_else(|| {
            let known = library.module_names();
            match names::nearest(name, &known) {
                _ if !asked.contains(name) => anyhow!("`{name}` was copied earlier, and the library no longer has it; --force drops it"),
                Some(meant) => anyhow!("the library has no module `{name}`; did you mean `{meant}`?"),
                None => anyhow!("the library has no module `{name}`; it has: {}", known.join(" ")),
            }
        })?);
    }
    wanted.sort();
    wanted.dedup();

    let copy = library.copy(&wanted)?;
    let mut text = format!(
        "{START} {} ----\n{}{END} {} ----\n",
        wanted.join(" "),
        copy.text,
        digest(&copy.text)
    );
    let mut place = part.map_or(old.len()..old.len(), |part| part.bytes);
    if place.is_empty() {
        place.start = old.trim_end().len();
        text.insert_str(0, "\n\n");
    }
    if old.contains("\r\n") {
        text = text.replace('\n', "\r\n");
    }
    let new = [&old[..place.start], &text, &old[place.end..]].concat();
    atomic::sweep(&file.with_file_name(""));
    if new != old {
        atomic::replace(&file, old.as_bytes(), new.as_bytes())?;
    }
    Ok(Update { modules: copy.modules, has_changed: new != old, source_bytes: new.len() })
}

/// An error if the marks do not make one pair.
fn find(source: &str) -> std::result::Result<Option<Part>, ()> {
    let marks = |mark: &'static str| -> Vec<(Range<usize>, &str)> {
        let starts = source.match_indices(mark).map(|(start, _)| start);
        let line = |start: usize| source[start..].split_inclusive('\n').next().unwrap_or("");
        starts
            .map(|start| {
                (
                    start..start + line(start).len(),
                    line(start)[mark.len()..].trim_end().trim_end_matches('-'),
                )
            })
            .collect()
    };
    match (&marks(START)[..], &marks(END)[..]) {
        ([], []) => Ok(None),
        ([(start, names)], [(end, stored)]) if start.end <= end.start => Ok(Some(Part {
            bytes: start.start..end.end,
            names: names.split_whitespace().map(str::to_owned).collect(),
            is_edited: stored.trim() != digest(&source[start.end..end.start]),
        })),
        _ => Err(()),
    }
}

/// Editors and Git change the ends of lines unasked.
fn digest(text: &str) -> String {
    let lines: Vec<&str> = text.lines().map(str::trim_end).collect();
    format!("{:08x}", fingerprint(lines.join("\n").as_bytes()) as u32)
}

/// A solution's numbered lines, without its I/O block and its copy of the library.
pub fn own_lines(source: &str) -> Vec<(usize, &str)> {
    let (block, mut is_in_copy) = (crate::workspace::template::io_block(source), false);
    let is_own = |&(number, line): &(usize, &str)| {
        is_in_copy = line.starts_with(START) || is_in_copy && !line.starts_with(END);
        !is_in_copy && !block.contains(&number)
    };
    (1..).zip(source.lines()).filter(is_own).collect()
}
