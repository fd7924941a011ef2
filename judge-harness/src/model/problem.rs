//! A problem, and the roles that its helpers can have.

use super::settings::{DEFAULT_MEMORY_KIB, DEFAULT_TIME_MS, Protocol, Settings, WorkspaceSettings};
use super::site::Site;
use crate::process::Limits;
use crate::text::compare::{Comparison, Mode};
use std::path::PathBuf;
use std::sync::Arc;

/// The name of the manifest, in a crate's folder and at the root of a workspace.
pub const MANIFEST: &str = "Cargo.toml";

/// The path of a problem's own solution, from the problem's folder.
pub const SOLUTION: &str = "src/main.rs";

/// The name of the folder that holds a problem's helpers.
pub const HELPERS_FOLDER: &str = "judge";

/// A program may sleep for this much longer than its time limit before it is stopped.
const EXTRA_IDLE_MS: u64 = 1000;

/// A crate whose manifest has a `[package.metadata.judge]` table, and the solution to judge in it.
#[derive(Debug, Clone)]
pub struct Problem {
    pub name: String,
    /// The absolute path of the problem's folder.
    pub folder: PathBuf,
    /// The path of the problem's folder from the workspace root, as the member list has it.
    pub member: String,
    /// The path of the file that is judged, from the problem's folder. This path is `src/main.rs`
    /// unless the user named another file.
    pub solution: String,
    /// The package's description, which `import` fills with the title of the problem's page.
    pub title: Option<String>,
    /// The edition that the manifest names. [`Problem::edition`] gives the edition that is used.
    pub manifest_edition: Option<String>,
    /// The manifest's `rust-version`. The user sets it when the site has changed its compiler.
    pub rust_version: Option<String>,
    pub site: &'static Site,
    pub settings: Settings,
    pub shared: Arc<WorkspaceSettings>,
}

impl Problem {
    /// The edition to build with: the manifest's if the site offers it, and otherwise the site's
    /// fallback.
    pub fn edition(&self) -> &'static str {
        let wanted = self.manifest_edition.as_deref();
        let mut offered = self.site.editions.iter().copied();

        offered
            .find(|&edition| Some(edition) == wanted)
            .unwrap_or(self.site.fallback_edition())
    }

    /// The version of Rust that the site builds with, if that version is known.
    pub fn rustc_version(&self) -> Option<&str> {
        self.rust_version.as_deref().or(self.site.compiler)
    }

    /// The limits for one run of the solution, with the defaults filled in.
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
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.settings.protocol.unwrap_or_default()
    }

    /// How an output is compared with the answer. The settings override the site's defaults.
    pub fn comparison(&self) -> Comparison {
        let settings = &self.settings;

        // A user who asks for `exact` does not expect a default of the site to loosen the match.
        let asks_for_exact = settings.compare == Some(Mode::Exact);
        let ignore_case_by_default = self.site.ignore_case && !asks_for_exact;

        Comparison {
            mode: settings.compare.unwrap_or(self.site.mode),
            ignore_case: settings.ignore_case.unwrap_or(ignore_case_by_default),
            float_tolerance: settings.float_tolerance,
        }
    }

    /// The absolute path of the file that is judged.
    pub fn solution_file(&self) -> PathBuf {
        self.folder.join(&self.solution)
    }

    /// The path of the file that is judged, from the workspace root, for use in messages.
    pub fn solution_path(&self) -> String {
        self.path(&self.solution)
    }

    /// Whether the file that is judged is `src/main.rs`, and not another file that the user named.
    pub fn has_own_solution(&self) -> bool {
        self.solution == SOLUTION
    }

    /// The command-line argument that selects this problem with this solution.
    pub fn command_line_name(&self) -> String {
        if self.has_own_solution() {
            self.name.clone()
        } else {
            self.solution_path()
        }
    }

    /// Turns a path from the problem's folder into a path from the workspace root.
    pub fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.member)
    }
}

/// What a helper is for.
#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Role {
    Check,
    Interact,
    Validate,
    Brute,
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

    /// The name of the helper's file, without the extension.
    pub fn stem(self) -> &'static str {
        match self {
            Role::Check => "check",
            Role::Interact => "interact",
            Role::Validate => "validate",
            Role::Brute => "brute",
            Role::Generate => "generate",
        }
    }

    /// The word for this helper in messages.
    pub fn noun(self) -> &'static str {
        match self {
            Role::Check => "checker",
            Role::Interact => "interactor",
            Role::Validate => "validator",
            Role::Brute => "brute force",
            Role::Generate => "generator",
        }
    }

    /// The path of the helper from the problem's folder, if the helper is written in Rust.
    pub fn rust_file(self) -> String {
        format!("{HELPERS_FOLDER}/{}.rs", self.stem())
    }
}
