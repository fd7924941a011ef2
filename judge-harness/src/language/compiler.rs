//! Runs a Rust or C++ compiler. If the compiler fails, this module decides whether the cause is an
//! error in the source code or a problem with this machine.

use super::diagnostics::Diagnostic;
use super::source::Source;
use super::toolbox::Toolbox;
use crate::os::{self, Resource};
use crate::process::{Ending, Job, Limits, Stream};
use crate::text;
use anyhow::{Result, bail};
use std::fs;
use std::path::PathBuf;

/// These limits are high, so they only stop a compiler that hangs or that uses far too much memory
/// or disk space.
pub const LIMITS: Limits = Limits {
    cpu_ms: 120_000,
    idle_ms: 120_000,
    memory_kib: 8 * 1024 * 1024,
    stack_kib: None,
    output_bytes: 2 * 1024 * 1024 * 1024,
    reserved_kib: None,
    keeps_all_stderr: false,
};

/// The time between two measurements of a compiler's CPU time and memory. It is long, because each
/// measurement inspects all threads and slows the compiler down. A compiler's limits do not need to
/// be exact.
const SAMPLE_MS: u64 = 200;

/// The size of a test file that is written after a failed build, to find out whether the disk is
/// full. The test file is larger than any file that a build writes.
const DISK_PROBE_BYTES: usize = 8 * 1024 * 1024;

/// The exit code of a compiler that has reported errors. If a compiler fails in any other way, it
/// has crashed or exceeded a resource limit.
const REPORTED_ERRORS: Ending = Ending::Exit(1);

/// Runs a compiler, and reads its stderr with `parse`.
///
/// If the source compiled, returns the warnings. If it did not compile, returns at least one error.
/// Returns `Err` if the cause is a problem with this machine, such as a full disk.
pub fn run(
    toolbox: &Toolbox,
    job: Job,
    source: &Source,
    parse: impl Fn(&str) -> Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>> {
    let finished = run_to_end(toolbox, job)?;
    let mut diagnostics = parse(&finished.stderr);

    if finished.ending == Ending::Exit(0) {
        diagnostics.retain(|diagnostic| !diagnostic.is_error);
        return Ok(diagnostics);
    }

    diagnostics.retain(|diagnostic| diagnostic.is_error);
    blame_source_or_machine(toolbox, source, &finished, diagnostics)
}

struct CompilerRun {
    ending: Ending,
    stderr: String,
}

/// The compiler's stderr goes to a file, because the runner drops the middle of a long text that it
/// reads from a pipe.
fn run_to_end(toolbox: &Toolbox, mut job: Job) -> Result<CompilerRun> {
    let folder = toolbox.scratch.run_folder()?;
    job.stderr = Stream::File(folder.path("stderr").into());
    job.sampling_period_ms = SAMPLE_MS;

    // By default, all MSVC linkers share one server process, `mspdbsrv`. That server is killed
    // together with the compiler that started it, which would break other running builds. A random
    // endpoint name gives this compiler a separate server.
    let endpoint = fastrand::u64(..).to_string();
    job.environment
        .push(("_MSPDBSRV_ENDPOINT_".into(), endpoint.into()));

    let ending = toolbox.runner.run(job)?.ending;
    let stderr = fs::read(folder.path("stderr")).unwrap_or_default();
    Ok(CompilerRun {
        ending,
        stderr: text::from_bytes(&stderr),
    })
}

/// Returns the compile errors to show, or `Err` if this machine is at fault.
fn blame_source_or_machine(
    toolbox: &Toolbox,
    source: &Source,
    finished: &CompilerRun,
    errors: Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>> {
    // Check for a full disk first, because a full disk can cause any kind of compiler error.
    toolbox.scratch.probe_for_room(DISK_PROBE_BYTES)?;

    let errors_are_in_source = !errors.is_empty() && !errors.iter().any(Diagnostic::blames_machine);
    if finished.ending == REPORTED_ERRORS && errors_are_in_source {
        return Ok(errors);
    }

    let path = &source.path;
    // The compiler may have failed because the system limits the size of files (`ulimit -f`). Such
    // a limit is a problem with this machine.
    os::raise_system_limit_or_fail(Resource::FileSize, &LIMITS, &format!("compiling {path}"))?;

    let exceeded_a_limit = matches!(
        finished.ending,
        Ending::CpuLimit | Ending::MemoryLimit | Ending::OutputLimit
    );
    if exceeded_a_limit {
        let error = Diagnostic::error(&format!(
            "error: compiling {path} takes too much time, memory or disk space"
        ));
        return Ok(vec![error]);
    }

    let details = match errors.first() {
        Some(error) => &error.text,
        None => finished.stderr.trim(),
    };
    bail!(
        "the compiler could not finish compiling {path}; \
         check that the compiler is installed correctly and that the disk is not full\n{details}"
    )
}

/// Returns the files that a compiler read. `dependency_list` is the text of the `.d` file that
/// rustc or `c++ -MP` writes.
///
/// The list is in Makefile syntax, and each file has a line of the form `FILE:`.
pub fn files_read(dependency_list: &str) -> impl Iterator<Item = PathBuf> {
    dependency_list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'))
        .map(|escaped_path| escaped_path.replace("\\ ", " ").into())
}

pub fn included_file_error(source: &Source) -> Diagnostic {
    let path = &source.path;
    Diagnostic::error(&format!(
        "error: {path} includes another file, but the site gets only one file; \
         paste the included code into {path}"
    ))
}
