//! Checks the watched files at short intervals, so that `judge watch` notices when they change.
//!
//! This polls the files' metadata instead of using the system's file events. Polling follows
//! symbolic links, and works however an editor saves a file. It also works on network and WSL
//! drives, which may send no events.

use crate::library::copy::Refresher;
use crate::model::Problem;
use crate::workspace::state::Digest;
use crate::workspace::{Selected, Selection, Workspace};

use std::collections::BTreeMap;
use std::path::PathBuf;
use std::time::{Duration, Instant};

pub const SHORTEST_PAUSE: Duration = Duration::from_millis(100);
const LONGEST_PAUSE: Duration = Duration::from_millis(500);
/// The pause after a check of the files is this many times as long as the check itself. So a large
/// workspace is checked less often, and the CPU load stays low.
const PAUSE_FACTOR: u32 = 10;

pub struct Watched {
    pub root: PathBuf,
    pub filters: Vec<String>,
}

/// The state of the watched files at one moment. Two states differ if a file changed in between.
#[derive(Clone, Default, PartialEq)]
pub struct FileState {
    /// A hash for each watched problem, which changes when one of the problem's files changes. The
    /// key is the problem's `command_line_name()`, so two solutions of one problem have different
    /// keys.
    digests: BTreeMap<String, Digest>,
    /// The same kind of hash for each problem that is only compiled, and so has no verdict.
    compile_only_digests: BTreeMap<String, Digest>,
    /// The error messages from loading the workspace. If an error appears or disappears, that
    /// counts as a change.
    errors: Vec<String>,
}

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

        let digests_of = |problems: &[Selected]| {
            problems
                .iter()
                .map(|selected| (selected.problem.command_line_name(), selected.digest))
                .collect()
        };
        let files = FileState {
            digests: digests_of(&selection.problems),
            compile_only_digests: digests_of(&selection.compile_only),
            errors: selection.errors,
        };
        Poll { files, pause }
    }

    /// Loads the watched problems from disk. If that fails, the returned selection contains only
    /// the error message, so that `watch` can continue.
    pub fn select(&self) -> Selection {
        let selection = Workspace::load(&self.root)
            .and_then(|workspace| Selection::new(&workspace, &self.filters));
        selection.unwrap_or_else(|error| Selection {
            errors: vec![format!("{error:#}")],
            ..Selection::default()
        })
    }
}

impl FileState {
    /// Returns this state as it is after `refresher` has written to some solutions of `problems`.
    pub fn after_writes_of(&self, refresher: &Refresher, problems: &[Problem]) -> FileState {
        let mut files = self.clone();
        for problem in problems {
            let name = problem.command_line_name();
            let judged = files.digests.get_mut(&name);
            if let Some(written) = refresher.digest_of_written(problem)
                && let Some(digest) = judged.or(files.compile_only_digests.get_mut(&name))
            {
                digest.solution = written;
            }
        }
        files
    }

    /// Returns the names of the watched problems, in sorted order.
    pub fn problem_names(&self) -> impl Iterator<Item = &String> {
        self.digests.keys()
    }

    /// Returns whether the problem `name` has changed, appeared or disappeared since `earlier`.
    pub fn problem_changed_since(&self, earlier: &FileState, name: &str) -> bool {
        self.digests.get(name) != earlier.digests.get(name)
    }

    pub fn any_problem_changed_since(&self, earlier: &FileState) -> bool {
        self.problem_names()
            .any(|name| self.problem_changed_since(earlier, name))
    }
}
