//! Finds Rust code that compiles on this machine but would not work on the site.
//!
//! The site may have an older compiler, run Windows, or allow no threads.

use super::Judge;
use crate::language::rust;
use crate::model::Note;
use crate::roles::Build;
use anyhow::Result;

/// What is known about whether a source will compile on the site.
#[derive(Default)]
pub struct Portability {
    pub obstacles: Vec<Note>,
    /// A note for the user if one of the checks could not be made.
    pub caveat: Option<Note>,
}

pub fn portability(judge: &Judge) -> Result<Portability> {
    let flags = judge.solution.options(Build::Site).flags();
    let mut portability = check_rust_version(judge, &flags)?;

    if judge.problem.site.is_on_windows {
        for error in rust::errors_on_windows(&judge.toolbox, &judge.solution.source, flags)? {
            let line = error.line.unwrap_or(1);
            portability.obstacles.push(Note::UnixOnly { line });
        }
    }

    portability.obstacles.extend(refused_calls(judge)?);
    portability.obstacles.dedup();
    Ok(portability)
}

/// Finds the calls that start a thread or open a path such as `/dev/stdin`, if the site refuses
/// them. A run shows such a call only on Linux, and only if a case reaches the call.
fn refused_calls(judge: &Judge) -> Result<Vec<Note>> {
    let Judge {
        toolbox, solution, ..
    } = judge;
    let site = judge.problem.site;
    let source = &solution.source;
    let options = solution.options_for_listing_calls();
    let mut notes = Vec::new();

    if !site.allows_threads {
        for call in rust::reachable_calls(toolbox, source, &options)? {
            let function = call.callee.split("::<").next().unwrap_or("");
            if is_in_module(function, "std::thread::") && function.contains("::spawn") {
                notes.push(Note::StartsThread { line: call.line });
            }
        }
    }

    // `judge` may have hidden the paths in `/dev` while the cases ran. The cases passed, so the
    // solution then does not need those paths.
    let paths = source.device_paths();
    let were_hidden =
        solution.hidden_device(Build::Site).is_some() && toolbox.site_library()?.is_some();
    if site.is_on_windows && !paths.is_empty() && !were_hidden {
        let calls = source.calls_on_windows(toolbox, &options)?;
        for (line, path) in paths {
            let mut calls_in_line = calls.iter().filter(|call| call.line == line);
            if calls_in_line.any(|call| is_in_module(&call.callee, "std::fs::")) {
                notes.push(Note::UnixPath { line, path });
            }
        }
    }
    Ok(notes)
}

/// Returns whether `function` is in `module`. The name of a method starts with `<`.
fn is_in_module(function: &str, module: &str) -> bool {
    function.trim_start_matches('<').starts_with(module)
}

/// Checks whether the site's version of Rust may be too old for the solution. If the site's version
/// is known and older than the local one, this function searches the source for syntax that is too
/// new. It also runs clippy to find items of the standard library that are too new.
fn check_rust_version(judge: &Judge, flags: &[String]) -> Result<Portability> {
    let local_version = judge.solution.site_rustc.version();
    let source = &judge.solution.source;
    let site = judge.problem.site;

    let Some(site_version) = judge.problem.rustc_version() else {
        return Ok(Portability::default());
    };
    // The source has compiled here, so a compiler that is at least as new accepts it too.
    if is_no_newer(local_version, site_version) {
        return Ok(Portability::default());
    }

    let mut cfg = Vec::from_iter(site.cfg);
    if site.optimisation.is_empty() {
        cfg.push("debug_assertions");
    }
    let mut too_new = rust::syntax_newer_than(site_version, source, &cfg);

    let items = rust::uses_newer_than(site_version, &judge.toolbox, source, flags.to_vec())?;
    let caveat = items.is_none().then_some(Note::ClippyMissing);
    too_new.extend(items.unwrap_or_default());

    let obstacles = too_new
        .into_iter()
        .map(|item| Note::TooNew {
            line: item.line,
            name: item.name,
            since: item.since,
        })
        .collect();
    Ok(Portability { obstacles, caveat })
}

/// Returns whether `version` is the same Rust release as `other_version`, or an older one. Returns
/// `false` if either version cannot be parsed.
fn is_no_newer(version: &str, other_version: &str) -> bool {
    let release = rust::major_and_minor(version);
    release.is_some() && release <= rust::major_and_minor(other_version)
}
