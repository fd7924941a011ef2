//! What running any compiler involves.

use super::{Diagnostic, Language, Source, Toolbox};
use crate::os::{self, Resource};
use crate::process::{Ending, Job, Limits, Stream};
use crate::text;
use anyhow::{Result, anyhow, bail, ensure};
use std::fs;
use std::path::{self, Path, PathBuf};
use std::process::{Command, Stdio};

pub const LIMITS: Limits = Limits {
    cpu_ms: 120_000,
    idle_ms: 120_000,
    memory_kib: 8 << 20,
    stack_kib: None,
    output_bytes: 2 << 30,
    reserved_kib: None,
};

/// More than any one file that a build writes.
const ROOM_BYTES: usize = 8 << 20;

/// Runs a tool to see that it works. Returns its path, and what it printed.
pub fn ask(
    language: Language,
    given: &Path,
    arguments: &[&str],
    root: &Path,
) -> Result<(PathBuf, String)> {
    let remedy = match language {
        Language::Rust => "install Rust (https://rustup.rs) or correct the compiler's path",
        Language::Cpp => "C++ needs g++ or clang++; install one, or name it in CXX",
        Language::Python => "Python 3.8 or newer is needed; install it, or name it in PYTHON",
    };
    // A bare name is looked up in PATH; a path must survive the change of folder.
    let absolute = path::absolute(given)
        .ok()
        .filter(|_| given.components().count() > 1);
    let (path, given) = (
        absolute.unwrap_or_else(|| given.to_owned()),
        given.display(),
    );
    let mut command = Command::new(&path);
    command
        .args(arguments)
        .current_dir(root)
        .env("RUSTUP_AUTO_INSTALL", "0")
        .stdin(Stdio::null());
    let output = command
        .output()
        .map_err(|cause| anyhow!("cannot run `{given}`: {cause}; {remedy}"))?;
    let [stdout, stderr] = [&output.stdout, &output.stderr].map(|text| text::from_bytes(text));
    let is_right =
        !stdout.is_empty() && (language != Language::Rust || stdout.starts_with("rustc "));
    ensure!(
        output.status.success() && is_right,
        "`{given}` did not tell its version; {remedy}\n{stderr}"
    );
    Ok((path, stdout))
}

/// The tool that `variable` names, or else the first of `names` that works.
pub fn find(
    language: Language,
    variable: &str,
    names: &[&str],
    arguments: &[&str],
    root: &Path,
) -> Result<(PathBuf, String)> {
    let ask = |program: &Path| ask(language, program, arguments, root);
    match std::env::var_os(variable).filter(|given| !given.is_empty()) {
        Some(given) => ask(Path::new(&given)),
        None => ask(Path::new(names[0])).or_else(|error| {
            names[1..]
                .iter()
                .find_map(|name| ask(Path::new(name)).ok())
                .ok_or(error)
        }),
    }
}

/// Runs a compiler, whose stderr `parse` reads. The result holds an error just if it failed.
pub fn run(
    toolbox: &Toolbox,
    mut job: Job,
    source: &Source,
    parse: impl Fn(&str) -> Vec<Diagnostic>,
) -> Result<Vec<Diagnostic>> {
    let folder = toolbox.scratch.run_folder()?;
    job.stderr = Stream::File(folder.path("stderr").into());
    // Its limits are only a backstop, and looking at its many threads takes time from it.
    job.sample_ms = 200;
    // MSVC's linkers otherwise share one server, which dies with the compile that started it.
    job.environment.push((
        "_MSPDBSRV_ENDPOINT_".into(),
        fastrand::u64(..).to_string().into(),
    ));
    let ending = toolbox.runner.run(job)?.ending;
    let stderr = text::from_bytes(&fs::read(folder.path("stderr")).unwrap_or_default());
    let mut diagnostics = parse(&stderr);
    diagnostics.retain(|diagnostic| diagnostic.is_error == (ending != Ending::Exit(0)));
    if ending == Ending::Exit(0) {
        return Ok(diagnostics);
    }
    toolbox.scratch.check_room(ROOM_BYTES)?;
    let is_sources = !diagnostics.is_empty() && !diagnostics.iter().any(Diagnostic::blames_machine);
    if ending == Ending::Exit(1) && is_sources {
        return Ok(diagnostics);
    }
    let path = &source.path;
    os::check_system_limit(Resource::FileSize, &LIMITS, &format!("compiling {path}"))?;
    if matches!(
        ending,
        Ending::CpuLimit | Ending::MemoryLimit | Ending::OutputLimit
    ) {
        return Ok(vec![Diagnostic::error(
            "error: compiling takes too much time or space",
        )]);
    }
    let said = diagnostics
        .first()
        .map_or(stderr.trim(), |error| &error.text);
    bail!(
        "the compiler could not finish {path}; check its installation and the free disk space\n{said}"
    )
}

/// The files in a dependency list, as rustc and `c++ -MP` write one: each has a line `FILE:`.
pub fn files_read(list: &str) -> impl Iterator<Item = PathBuf> {
    let files = list
        .lines()
        .filter(|line| !line.starts_with('#'))
        .filter_map(|line| line.strip_suffix(':'));
    files.map(|file| file.replace("\\ ", " ").into())
}

pub fn includes_a_file(source: &Source) -> Vec<Diagnostic> {
    let path = &source.path;
    vec![Diagnostic::error(&format!(
        "error: {path} includes another file, which the judge will not have; paste its text in"
    ))]
}
