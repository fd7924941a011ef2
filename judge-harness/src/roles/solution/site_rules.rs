//! Applies a site's rules on memory, threads and paths to a run of the solution.
//!
//! On Linux, the library `assets/site_rules.rs` enforces the rules from inside the solution.
//! Windows enforces only the limit on allocated memory, and macOS enforces none of the rules.

use super::{Build, Solution};
use crate::files::RunFolder;
use crate::language::Language;
use crate::model::site::Memory;
use crate::model::{Failure, Note};
use crate::os::{self, Resource};
use crate::process::{Ending, Job, Limits, Run};
use crate::workspace::template;
use anyhow::Result;

// `assets/site_rules.rs` ends the solution with these exit codes.
const ALLOCATED_TOO_MUCH: i32 = 213;
const STARTED_THREAD: i32 = 214;

const LIBRARY_FILE: &str = "site_rules.so";
const NO_DEVICES: &str = "JUDGE_NO_DEVICES";

impl Solution {
    /// Changes `job` so that the site's rules are enforced. `job` runs `build` in `folder`.
    pub(super) fn apply_site_rules(
        &self,
        job: &mut Job,
        build: Build,
        folder: &RunFolder,
    ) -> Result<()> {
        let site = self.problem.site;
        let mut variables = Vec::new();

        if site.counted_memory != Memory::Used {
            let kib = allocation_limit(&job.limits);
            job.limits.reserved_kib = Some(kib);
            variables.push(("JUDGE_ALLOCATION_KIB", kib));
        }
        if site.counted_memory == Memory::Committed {
            variables.push(("JUDGE_FREE_STACKS", 1));
        }
        for &ban in self.bans(build) {
            variables.push((ban, 1));
        }

        if !variables.is_empty()
            && let Some(library) = self.toolbox.site_library()?
        {
            // The path is relative to the working folder, because `LD_PRELOAD` allows no spaces.
            folder.put(LIBRARY_FILE, library)?;
            let path = format!("../{LIBRARY_FILE}");
            job.environment.push(("LD_PRELOAD".into(), path.into()));
        }
        for (name, value) in variables {
            job.environment
                .push((name.into(), value.to_string().into()));
        }
        Ok(())
    }

    /// Returns an environment variable for each thing that a run of `build` may not use.
    fn bans(&self, build: Build) -> &[&'static str] {
        self.bans[build as usize].get_or_init(|| self.find_bans(build))
    }

    fn find_bans(&self, build: Build) -> Vec<&'static str> {
        let mut bans = Vec::new();
        if !self.problem.site.allows_threads && !self.may_have_local_code(build) {
            bans.push("JUDGE_NO_THREADS");
        }
        if self.hidden_device(build).is_some() {
            bans.push(NO_DEVICES);
        }
        // The launcher of Python programs reads this variable.
        if self.source.language == Language::Python && self.imitates_windows(build) {
            bans.push("JUDGE_NO_UNIX_MODULES");
        }
        bans
    }

    /// Returns the failure if `assets/site_rules.rs` ended the run because it broke a site's rule.
    pub(super) fn broken_site_rule(&self, run: &Run, limits: &Limits) -> Result<Option<Failure>> {
        let site = self.problem.site;
        let failure = match run.ending {
            Ending::Exit(ALLOCATED_TOO_MUCH) if site.counted_memory != Memory::Used => {
                // The allocation may also have failed because of `ulimit -v`.
                os::raise_system_limit_or_fail(Resource::AddressSpace, limits, "the solution")?;
                let kib = allocation_limit(limits);
                Failure::Allocation { kib, site }
            }
            Ending::Exit(STARTED_THREAD) if !site.allows_threads => Failure::Thread { site },
            _ => return Ok(None),
        };
        Ok(Some(failure))
    }

    /// Returns a note about the first path in `/dev` that the source names, if such paths are
    /// hidden from the runs of `build`.
    pub fn hidden_device(&self, build: Build) -> Option<Note> {
        let (line, path) = self.source.device_paths().into_iter().next()?;
        self.imitates_windows(build)
            .then_some(Note::UnixPath { line, path })
    }

    /// Returns whether a run may not use features that Windows lacks. Returns false if the solution
    /// may run different code on the site, because only its local code may need those features.
    pub(super) fn imitates_windows(&self, build: Build) -> bool {
        self.problem.site.is_on_windows
            && !self.source.asks_for_system()
            && !self.may_have_local_code(build)
    }

    /// Returns whether a rule of the site is not enforced for `build`, although the solution may
    /// break that rule. The site's build must then run too.
    pub fn escapes_site_rules(&self, build: Build) -> bool {
        let may_start_thread = !self.problem.site.allows_threads
            && String::from_utf8_lossy(&self.source.code).contains("spawn");
        let may_open_device = self.bans(Build::Site).contains(&NO_DEVICES);

        (may_start_thread || may_open_device) && self.may_have_local_code(build)
    }

    /// Returns whether `build` may contain code that the site's build leaves out.
    fn may_have_local_code(&self, build: Build) -> bool {
        let site = self.problem.site;
        let mut conditions = Vec::new();
        if build != Build::Site && self.source.language == Language::Rust {
            conditions.push("debug_assertions");
        }
        if build == Build::Local {
            conditions.extend(site.cfg);
            conditions.extend(site.defines);
        }

        let io_block = template::io_block(&String::from_utf8_lossy(&self.source.code));
        self.source
            .lines_without_comments()
            .into_iter()
            .filter(|(number, _)| !io_block.contains(number))
            .any(|(_, line)| conditions.iter().any(|name| line.contains(name)))
    }
}

fn allocation_limit(limits: &Limits) -> u64 {
    limits.reserved_kib.unwrap_or(limits.memory_kib)
}
