//! What running any compiler involves.

use super::{CompileError, Error, Language, Source, Toolbox};
use crate::os::Resource;
use crate::process::{Ending, Job, Limits};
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
) -> Result<(PathBuf, String), Error> {
    // A bare name is looked up in PATH; a path must survive the change of folder.
    let absolute = path::absolute(given).ok().filter(|_| given.components().count() > 1);
    let path = absolute.unwrap_or_else(|| given.to_owned());
    let mut command = Command::new(&path);
    command.args(arguments).current_dir(root).env("RUSTUP_AUTO_INSTALL", "0").stdin(Stdio::null());
    let program = given.display().to_string();
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    match command.output() {
        Ok(output) if output.status.success() && !output.stdout.is_empty() => {
            Ok((path, text(&output.stdout)))
        }
        Ok(output) => Err(Error::WrongTool { language, program, stderr: text(&output.stderr) }),
        Err(error) => Err(Error::NoTool { language, program, cause: error.into() }),
    }
}

/// The tool that `variable` names, or else the first of `names` that works.
pub fn find(
    language: Language,
    variable: &str,
    names: &[&str],
    arguments: &[&str],
    root: &Path,
) -> Result<(PathBuf, String), Error> {
    let ask = |program: &Path| ask(language, program, arguments, root);
    match std::env::var_os(variable).filter(|given| !given.is_empty()) {
        Some(given) => ask(Path::new(&given)),
        None => ask(Path::new(names[0])).or_else(|error| {
            names[1..].iter().find_map(|name| ask(Path::new(name)).ok()).ok_or(error)
        }),
    }
}

/// What is wrong with the source, if anything. `rejection` reads the errors of an exit 1, and
/// gives `None` for those that are no fault of the source.
pub fn run(
    toolbox: &Toolbox,
    job: Job,
    source: &Source,
    rejection: impl Fn(&str) -> Option<CompileError>,
) -> Result<Option<CompileError>, Error> {
    let run = toolbox.runner.start(job)?.wait()?;
    if run.ending == Ending::Exit(0) {
        return Ok(None);
    }
    toolbox.scratch.check_room(ROOM_BYTES)?;
    let error = match run.ending {
        Ending::Exit(1) => rejection(&run.stderr),
        Ending::CpuLimit | Ending::MemoryLimit => Some(CompileError::TooCostly),
        Ending::OutputLimit if run.ceilings.is_empty() => Some(CompileError::TooCostly),
        _ => None,
    };
    let (path, stderr) = (source.path.clone(), run.stderr);
    match (error, run.ceilings.iter().find(|ceiling| ceiling.resource == Resource::FileSize)) {
        (Some(error), _) => Ok(Some(error)),
        (None, Some(&ceiling)) => Err(Error::Ceiling { path, ceiling }),
        (None, None) => Err(Error::Unfinished { path, stderr }),
    }
}

/// The files in the first rule of a dependency list, as rustc and C++ compilers write one.
pub fn files_read(rules: &str) -> Vec<PathBuf> {
    const SPACE: &str = "\0";
    let rules = rules.replace("\r\n", "\n").replace("\\\n", " ").replace("\\ ", SPACE);
    let files =
        rules.lines().next().and_then(|rule| rule.split_once(": ")).map_or("", |(_, files)| files);
    files.split_whitespace().map(|file| file.replace(SPACE, " ").into()).collect()
}
