//! A contest problem, and the kinds of helpers that it can have.

use super::settings::{DEFAULT_MEMORY_KIB, DEFAULT_TIME_MS, Protocol, Settings, WorkspaceSettings};
use super::site::Site;
use crate::process::Limits;
use crate::text::compare::{Comparison, Mode};
use std::path::PathBuf;
use std::sync::Arc;

pub const MANIFEST: &str = "Cargo.toml";

/// The path of a problem's main solution, relative to the problem's folder.
pub const SOLUTION: &str = "src/main.rs";

/// The subfolder of a problem that contains its helpers.
pub const HELPERS_FOLDER: &str = "judge";

/// A program that sleeps or waits uses no CPU time. It is stopped when it has been idle for its
/// time limit plus this many milliseconds.
const EXTRA_IDLE_MS: u64 = 1000;

/// A contest problem, together with the solution file to judge. On the disk, a problem is a crate
/// whose `Cargo.toml` has a `[package.metadata.judge]` table.
#[derive(Debug, Clone)]
pub struct Problem {
    pub name: String,
    /// The absolute path of the problem's folder.
    pub folder: PathBuf,
    /// The problem's folder relative to the workspace root, as it is written in
    /// `workspace.members`, such as `r12/a_sum`.
    pub member: String,
    /// The solution file to judge, relative to the problem's folder. This is `src/main.rs` unless
    /// the user gave another file on the command line.
    pub solution: String,
    /// The problem's title, from `package.description` in its `Cargo.toml`. `judge import` copies
    /// it from the problem's web page.
    pub title: Option<String>,
    /// The Rust edition that the problem's `Cargo.toml` sets. The build may use another one: see
    /// [`Problem::edition`].
    pub manifest_edition: Option<String>,
    /// The `rust-version` in the problem's `Cargo.toml`. The user sets it if the site's version of
    /// Rust differs from the version that `judge` assumes.
    pub rust_version: Option<String>,
    pub site: &'static Site,
    pub settings: Settings,
    pub shared: Arc<WorkspaceSettings>,
}

impl Problem {
    /// Returns the Rust edition to build with. The edition in `Cargo.toml` is ignored if the site
    /// does not offer it.
    pub fn edition(&self) -> &'static str {
        let wanted = self.manifest_edition.as_deref();
        let mut offered = self.site.editions.iter().copied();

        offered
            .find(|&edition| Some(edition) == wanted)
            .unwrap_or(self.site.fallback_edition())
    }

    /// Returns the version of Rust that the site builds with, if it is known.
    pub fn rustc_version(&self) -> Option<&str> {
        self.rust_version.as_deref().or(self.site.compiler)
    }

    pub fn limits(&self) -> Limits {
        let settings = &self.settings;
        let cpu_ms = settings.time_limit_ms.unwrap_or(DEFAULT_TIME_MS);
        let memory_kib = settings.memory_limit_kib.unwrap_or(DEFAULT_MEMORY_KIB);
        let stack_kib = self.site.stack_kib.unwrap_or(memory_kib);
        let output_kib = settings
            .output_limit_kib
            .unwrap_or(self.site.output_limit_kib);

        Limits {
            cpu_ms,
            idle_ms: cpu_ms + EXTRA_IDLE_MS,
            memory_kib,
            stack_kib: Some(stack_kib),
            output_bytes: output_kib * 1024,
            reserved_kib: None,
            keeps_all_stderr: false,
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.settings.protocol.unwrap_or_default()
    }

    pub fn comparison(&self) -> Comparison {
        let settings = &self.settings;

        // A site may ignore the case of letters, but `compare = "exact"` turns that default off.
        let asks_for_exact = settings.compare == Some(Mode::Exact);
        let ignore_case_by_default = self.site.ignore_case && !asks_for_exact;

        Comparison {
            mode: settings.compare.unwrap_or(self.site.mode),
            ignore_case: settings.ignore_case.unwrap_or(ignore_case_by_default),
            float_tolerance: settings.float_tolerance,
        }
    }

    pub fn solution_file(&self) -> PathBuf {
        self.folder.join(&self.solution)
    }

    /// Returns the path of the solution file relative to the workspace root, for use in messages.
    pub fn solution_path(&self) -> String {
        self.path(&self.solution)
    }

    /// Returns whether the solution to judge is `src/main.rs`, and not another file that the user
    /// gave on the command line.
    pub fn has_own_solution(&self) -> bool {
        self.solution == SOLUTION
    }

    /// Returns the argument that selects this solution on the command line. This is the problem's
    /// name for `src/main.rs`, and the file's path for any other solution.
    pub fn command_line_name(&self) -> String {
        if self.has_own_solution() {
            self.name.clone()
        } else {
            self.solution_path()
        }
    }

    /// Converts a path that is relative to the problem's folder into a path that is relative to the
    /// workspace root.
    pub fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.member)
    }
}

/// The kinds of *helpers*: programs in a problem's `judge/` folder that help to test its solution.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    /// The *checker* decides whether an output is right, for a problem with several right answers.
    Check,
    /// The *interactor* talks to the solution of an interactive problem.
    Interact,
    /// The *validator* decides whether an input follows the statement.
    Validate,
    /// The *brute force* is a slow, simple solution that gives the right answer.
    Brute,
    /// The *generator* prints a random input.
    Generate,
}

impl Role {
    pub const ALL: [Role; 5] = [
        Role::Check,
        Role::Interact,
        Role::Validate,
        Role::Brute,
        Role::Generate,
    ];

    /// Returns the helper's file name without its extension.
    pub fn stem(self) -> &'static str {
        match self {
            Role::Check => "check",
            Role::Interact => "interact",
            Role::Validate => "validate",
            Role::Brute => "brute",
            Role::Generate => "generate",
        }
    }

    pub fn noun(self) -> &'static str {
        match self {
            Role::Check => "checker",
            Role::Interact => "interactor",
            Role::Validate => "validator",
            Role::Brute => "brute force",
            Role::Generate => "generator",
        }
    }

    /// Returns a path such as `judge/check.rs`, relative to the problem's folder.
    pub fn rust_file(self) -> String {
        format!("{HELPERS_FOLDER}/{}.rs", self.stem())
    }
}
