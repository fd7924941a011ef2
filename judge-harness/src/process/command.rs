//! Turns a job into a `Command`, with its stdin, stdout and stderr opened.

use super::job::{Job, OsText, Stream};
use crate::os::{self, Link};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeWriter};
use std::process::{Command, Stdio};

/// Builds the `Command` for a job. If the job's stdin or stdout is [`Stream::Pipe`], it uses
/// `partner_link`, which leads to the other program of an interactive problem. If the job's stderr
/// is [`Stream::Pipe`], it uses `stderr_pipe`.
pub fn prepare(
    job: &Job,
    partner_link: Option<Link>,
    stderr_pipe: PipeWriter,
) -> io::Result<Command> {
    let mut command = Command::new(job.program.as_os_str());
    command.args(job.arguments.iter().map(OsText::as_os_str));
    command.current_dir(job.folder.as_os_str());

    command.env_clear();
    for (name, value) in &job.environment {
        command.env(name.as_os_str(), value.as_os_str());
    }

    let (from_partner, to_partner) = partner_link.map(|link| (link.reader, link.writer)).unzip();
    command.stdin(connect(&job.input, from_partner, |path| File::open(path))?);
    command.stdout(connect(&job.output, to_partner, open_emptied)?);
    command.stderr(connect(&job.stderr, Some(stderr_pipe), open_emptied)?);
    Ok(command)
}

/// Opens a program's stdin, stdout or stderr. `pipe` is used only for [`Stream::Pipe`], and
/// `open_file` only for [`Stream::File`].
fn connect(
    stream: &Stream,
    pipe: Option<impl Into<Stdio>>,
    open_file: fn(&OsStr) -> io::Result<File>,
) -> io::Result<Stdio> {
    let stdio = match stream {
        Stream::Nothing => Stdio::null(),
        Stream::Live => os::live_input(),
        Stream::Terminal => Stdio::inherit(),
        Stream::Pipe => pipe.ok_or(io::ErrorKind::NotConnected)?.into(),
        Stream::File(path) => open_file(path.as_os_str())?.into(),
    };
    Ok(stdio)
}

/// Creates or empties a file, and opens it for writing.
///
/// The file is opened twice, because that is faster on ext4. That file system writes a file to the
/// disk when the handle that truncated it is closed. So the first handle truncates the file and is
/// closed at once, while there is nothing to write.
fn open_emptied(path: &OsStr) -> io::Result<File> {
    File::create(path)?;
    File::options().write(true).open(path)
}
