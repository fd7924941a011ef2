//! Looks at the watched files, so that `watch` can tell when they change.
//!
//! The files' metadata is polled, and file events are not used. Polling follows links, and notices
//! any editor's way of saving. It also works on network and WSL drives, where events may never
//! arrive.

use crate::workspace::{Selection, Workspace};
use anyhow::Result;
use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// The pause after a poll is this many times as long as the poll took. A large workspace is
/// therefore polled less often, and watching it takes only a small part of a core.
const PAUSE_FACTOR: u32 = 10;

/// The part of a workspace that the user asked to watch.
pub struct Watched {
    pub root: PathBuf,
    pub filters: Vec<String>,
}

/// The state of the watched files at one moment. Two states differ if a file changed in between.
#[derive(Clone, Default, PartialEq)]
pub struct FileState {
    /// A digest of each watched problem's files. The key is the problem's `argument()`, which also
    /// tells two solutions of one problem apart.
    digests: BTreeMap<String, u64>,
    /// What is wrong with the workspace. A new or a mended error counts as a change.
    errors: Vec<String>,
}

/// The result of one look at the files.
pub struct Poll {
    pub files: FileState,
    /// How long to wait before the next poll.
    pub pause: Duration,
}

impl Watched {
    pub fn poll(&self) -> Poll {
        let start = Instant::now();
        let selection = self.select();
        let pause = (PAUSE_FACTOR * start.elapsed()).clamp(SHORTEST_PAUSE, LONGEST_PAUSE);

        let digests = selection
            .problems
            .iter()
            .map(|selected| (selected.problem.command_line_name(), selected.digest))
            .collect();
        let files = FileState {
            digests,
            errors: selection.errors,
        };
        Poll { files, pause }
    }

    /// Selects the watched problems as they are on disk now. If that fails, the selection holds
    /// only the error, so that the watching can go on.
    pub fn select(&self) -> Selection {
        self.try_select().unwrap_or_else(|error| Selection {
            errors: vec![format!("{error:#}")],
            ..Selection::default()
        })
    }

    fn try_select(&self) -> Result<Selection> {
        let workspace = Workspace::load(&self.root)?;
        Selection::new(&workspace, &self.filters)
    }
}

impl FileState {
    /// The names of the watched problems, in sorted order.
    pub fn problem_names(&self) -> impl Iterator<Item = &String> {
        self.digests.keys()
    }

    /// Whether the named problem has changed, appeared or disappeared since the `earlier` state.
    pub fn problem_changed_since(&self, earlier: &FileState, name: &str) -> bool {
        self.digests.get(name) != earlier.digests.get(name)
    }

    /// Whether any problem has changed or appeared since the `earlier` state.
    pub fn any_problem_changed_since(&self, earlier: &FileState) -> bool {
        self.problem_names()
            .any(|name| self.problem_changed_since(earlier, name))
    }
}
