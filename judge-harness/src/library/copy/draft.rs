//! Generates the whole source of a solution, for one choice of which library code to copy. This
//! module does not run the compiler or access files.

use super::editor;
use crate::library::index::Index;
use crate::library::marks::SplitSolution;
use crate::library::names::{Names, RustPath, parse_path};
use crate::library::needs::{self, Extent};
use crate::library::render::{Layout, Rendered, ShortNames, render};
use crate::library::tree::WHOLE_LIBRARY_COMMENT;
use std::ops::Range;

/// Generates possible new sources for one solution, each with a different copy of the library.
pub struct Drafter<'a> {
    pub index: &'a Index<'a>,
    pub solution_names: Names,
    pub split: SplitSolution,
    pub short_names: ShortNames,
    /// Whether the user's editor can find the library's crate. If not, the pasted module must stay
    /// visible to the editor.
    pub editor_has_library: bool,
}

/// A possible new source for a solution, with a copy of the library. It is not compiled yet.
pub struct Draft {
    /// The whole source of the solution, including the copied library code.
    pub text: String,
    pub copy: Rendered,
    pub extent: Extent,
    /// The numbers of the lines in `text` that contain the copied library code, counted from 1.
    pub copy_lines: Range<usize>,
}

impl Drafter<'_> {
    pub fn draft(&self, extent: Extent, layout: Layout) -> Draft {
        let asked: Vec<RustPath> = self
            .split
            .asked
            .iter()
            .map(|path| parse_path(path))
            .collect();
        let needed = needs::find(self.index, &self.solution_names, &asked, extent);

        let library = self.index.library;
        let mut copy = render(
            library,
            &needed,
            &self.solution_names,
            layout,
            self.short_names,
        );
        if self.editor_has_library {
            editor::hide_copy(&mut copy, &library.name);
        }
        if extent == Extent::Everything {
            copy.text += &format!("{WHOLE_LIBRARY_COMMENT}\n");
            copy.origins.push(None);
        }

        let first_line = self.split.first_line_of_copy();
        Draft {
            copy_lines: first_line..first_line + copy.origins.len(),
            text: self.split.join_with(&copy.text),
            copy,
            extent,
        }
    }
}
