//! A problem: a crate whose manifest has `[package.metadata.judge]`.

use super::settings::{DEFAULT_MEMORY_KIB, DEFAULT_TIME_MS, Protocol, Shared};
use super::{Settings, Site};
use crate::process::Limits;
use crate::text::compare::{Comparison, Mode};
use std::path::PathBuf;
use std::sync::Arc;

pub const MANIFEST: &str = "Cargo.toml";
pub const SOLUTION: &str = "src/main.rs";
pub const HELPERS: &str = "judge";

/// What a helper program is for.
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

    /// Its file's name, without the extension.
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

    pub fn rust_file(self) -> String {
        format!("{HELPERS}/{}.rs", self.stem())
    }
}

#[derive(Debug, Clone)]
pub struct Problem {
    pub name: String,
    pub folder: PathBuf,
    /// The folder as the member list has it.
    pub member: String,
    /// The file that is judged, from the folder: `src/main.rs`, unless another was named.
    pub solution: String,
    /// The package's description, which `import` fills with the page's title.
    pub title: Option<String>,
    pub manifest_edition: Option<String>,
    /// Cargo's own key, for a site that has moved on.
    pub rust_version: Option<String>,
    pub site: &'static Site,
    pub settings: Settings,
    pub shared: Arc<Shared>,
}

impl Problem {
    /// The manifest's, if the site offers it.
    pub fn edition(&self) -> &'static str {
        let offered = self.site.editions;
        offered
            .iter()
            .find(|&&it| self.manifest_edition.as_deref() == Some(it))
            .unwrap_or(&offered[0])
    }

    /// The version of Rust that the site builds with, where known.
    pub fn compiler(&self) -> Option<&str> {
        self.rust_version.as_deref().or(self.site.compiler)
    }

    pub fn limits(&self) -> Limits {
        let cpu_ms = self.settings.time_limit_ms.unwrap_or(DEFAULT_TIME_MS);
        let memory_kib = self.settings.memory_limit_kib.unwrap_or(DEFAULT_MEMORY_KIB);
        Limits {
            cpu_ms,
            idle_ms: cpu_ms + 1000,
            memory_kib,
            stack_kib: Some(self.site.stack_kib.unwrap_or(memory_kib)),
            output_bytes: self
                .settings
                .output_limit_kib
                .unwrap_or(self.site.output_limit_kib)
                << 10,
            reserved_kib: None,
        }
    }

    pub fn protocol(&self) -> Protocol {
        self.settings.protocol.unwrap_or_default()
    }

    pub fn comparison(&self) -> Comparison {
        let Settings {
            compare,
            ignore_case,
            float_tolerance,
            ..
        } = self.settings;
        Comparison {
            mode: compare.unwrap_or(self.site.mode),
            // Whoever asks for `exact` does not expect a site's default to loosen it.
            ignore_case: ignore_case
                .unwrap_or(self.site.ignore_case && compare != Some(Mode::Exact)),
            float_tolerance,
        }
    }

    pub fn solution_file(&self) -> PathBuf {
        self.folder.join(&self.solution)
    }

    pub fn solution_path(&self) -> String {
        self.path(&self.solution)
    }

    pub fn has_own_solution(&self) -> bool {
        self.solution == SOLUTION
    }

    /// What names it, with this solution, in a command.
    pub fn argument(&self) -> String {
        if self.has_own_solution() {
            self.name.clone()
        } else {
            self.solution_path()
        }
    }

    /// The path of one of the problem's files, from the workspace root.
    pub fn path(&self, file: &str) -> String {
        format!("{}/{file}", self.member)
    }
}
