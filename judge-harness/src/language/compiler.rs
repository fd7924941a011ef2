//! Runs a Rust or C++ compiler, and decides whether a failure is the fault of the source or of
//! this machine.

use super::diagnostics::Diagnostic;
use super::source::Source;
use super::toolbox::Toolbox;
use crate::os::{self, Resource};
use crate::process::{Ending, Job, Limits, Stream};
use crate::text;
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

/// Generous limits, which only stop a compiler that has run away.
pub const LIMITS: Limits = Limits {
    cpu_ms: 120_000,
    idle_ms: 120_000,
    memory_kib: 8 * 1024 * 1024,
    stack_kib: None,
    output_bytes: 2 * 1024 * 1024 * 1024,
    reserved_kib: None,
};

/// How often a compiler's usage is measured. Looking at its many threads slows a compiler down,
/// and its limits need no precision.
const SAMPLE_MS: u64 = 200;

/// How much is written to test whether the disk is full. No file of a build is this large.
const DISK_PROBE_BYTES: usize = 8 * 1024 * 1024;

const SUCCESS: Ending = Ending::Exit(0);

/// How a compiler ends after it has reported errors. Any other failure is a crash or a limit.
const REPORTED_ERRORS: Ending = Ending::Exit(1);

/// Runs a compiler, and reads its stderr with `parse`.
///
/// Returns only warnings if the source compiled, and at least one error if it did not. Fails if
/// the fault lies with this machine and not with the source.
pub fn run(
    toolbox: &Toolbox,
    job: Job,
    source: &Source,
    parse: impl Fn(&str) -> Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>> {
    let finished = run_to_end(toolbox, job)?;
    let mut diagnostics = parse(&finished.stderr);

    if finished.ending == SUCCESS {
        diagnostics.retain(|diagnostic| !diagnostic.is_error);
        return Ok(diagnostics);
    }

    diagnostics.retain(|diagnostic| diagnostic.is_error);
    blame_source_or_machine(toolbox, source, &finished, diagnostics)
}

/// A compiler that has ended.
struct Finished {
    ending: Ending,
    stderr: String,
}

fn run_to_end(toolbox: &Toolbox, mut job: Job) -> Result<Finished> {
    let folder = toolbox.scratch.run_folder()?;
    job.stderr = Stream::File(folder.path("stderr").into());
    job.sampling_period_ms = SAMPLE_MS;

    // By default MSVC's linkers share one server, which dies with the compiler that started it.
    // A random endpoint gives this compiler a server of its own.
    let endpoint = fastrand::u64(..).to_string();
    job.environment
        .push(("_MSPDBSRV_ENDPOINT_".into(), endpoint.into()));

    let ending = toolbox.runner.run(job)?.ending;
    let stderr = fs::read(folder.path("stderr")).unwrap_or_default();
    Ok(Finished {
        ending,
        stderr: text::from_bytes(&stderr),
    })
}

/// Explains why a compiler failed. Returns the errors to show if the source is at fault, and
/// fails if the machine is at fault.
fn blame_source_or_machine(
    toolbox: &Toolbox,
    source: &Source,
    finished: &Finished,
    errors: Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>> {
    toolbox.scratch.probe_for_room(DISK_PROBE_BYTES)?;

    let errors_are_in_source = !errors.is_empty() && !errors.iter().any(Diagnostic::blames_machine);
    if finished.ending == REPORTED_ERRORS && errors_are_in_source {
        return Ok(errors);
    }

    let path = &source.path;
    os::raise_system_limit_or_fail(Resource::FileSize, &LIMITS, &format!("compiling {path}"))?;

    let broke_a_limit = matches!(
        finished.ending,
        Ending::CpuLimit | Ending::MemoryLimit | Ending::OutputLimit
    );
    if broke_a_limit {
        let error = Diagnostic::error("error: compiling takes too much time or space");
        return Ok(vec![error]);
    }

    let details = match errors.first() {
        Some(error) => &error.text,
        None => finished.stderr.trim(),
    };
    bail!(
        "the compiler could not finish {path}; \
         check its installation and the free disk space\n{details}"
    )
}

/// The files that a compiler read, from the dependency list that rustc or `c++ -MP` writes.
///
/// The list is in Makefile syntax, and each file has a line of the form `FILE:`.
pub fn files_read(dependency_list: &str) -> impl Iterator<Item = PathBuf> {
    dependency_list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'))
        .map(|escaped_path| escaped_path.replace("\\ ", " ").into())
}

/// The compile error for a solution that needs another file. A site gets only the one file.
pub fn included_file_error(source: &Source) -> Diagnostic {
    let path = &source.path;
    Diagnostic::error(&format!(
        "error: {path} includes another file, which the judge will not have; paste its text in"
    ))
}
