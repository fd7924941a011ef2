//! Turns a job into a `Command`, with its stdin, stdout and stderr opened.

use super::job::{Job, OsText, Stream};
use crate::os::{self, Link};
use std::ffi::OsStr;
use std::fs::File;
use std::io::{self, PipeWriter};
use std::process::{Command, Stdio};

/// `partner_link` and `stderr_pipe` are used only for the streams that are [`Stream::Pipe`].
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
    command.stdin(open_stream(&job.input, from_partner, |path| {
        File::open(path)
    })?);
    command.stdout(open_stream(&job.output, to_partner, open_emptied)?);
    command.stderr(open_stream(&job.stderr, Some(stderr_pipe), open_emptied)?);
    Ok(command)
}

fn open_stream(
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
/// The file is opened twice, because that is faster on the file system ext4. When a handle that
/// truncated a file is closed, ext4 writes the file to the disk. So the first handle only truncates
/// the file, and is closed while the file is empty. The program writes through the second handle.
fn open_emptied(path: &OsStr) -> io::Result<File> {
    File::create(path)?;
    File::options().write(true).open(path)
}
