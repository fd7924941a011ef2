//! Faults of files, processes and tools.

use crate::files::{self, ErrorKind};
use crate::language::{self, Language};
use crate::report::mebibytes;
use crate::text::DecodeError;
use crate::{os, process};
use std::fmt::{self, Display, Formatter};

impl std::error::Error for files::Error {}
impl std::error::Error for language::Error {}

impl Display for os::Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(&self.text)
    }
}

impl Display for DecodeError {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            DecodeError::NotUtf8 { line, byte } => {
                write!(f, "line {line} is not UTF-8 (byte {byte:#04x})")
            }
            DecodeError::BrokenUtf16 => write!(f, "it starts like UTF-16 but is not valid"),
            DecodeError::Utf32 => write!(f, "it is UTF-32"),
            DecodeError::Nul => write!(f, "it holds NUL bytes"),
        }?;
        write!(f, "; save it as UTF-8")
    }
}

impl Display for files::Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let path = &self.path;
        match &self.kind {
            ErrorKind::Read(cause) => {
                write!(f, "{path}: cannot read it: {cause}; check its path and permissions")
            }
            ErrorKind::Write(cause) if cause.is_taken => {
                write!(
                    f,
                    "cannot write {path}: it exists, and is left as it is; move it away first"
                )
            }
            ErrorKind::Write(cause) => {
                write!(
                    f,
                    "cannot write {path}: {cause}; check the permissions and the free space, and that no program holds it open"
                )
            }
            ErrorKind::NoScratch => {
                write!(f, "cannot write to {path} or to the temporary folder; ")?;
                write!(f, "set CARGO_TARGET_DIR to a writable folder")
            }
            ErrorKind::NoRoom(cause) => {
                write!(f, "{path} has no room for a run's files: {cause}; free some space")
            }
            ErrorKind::IsFolder => write!(f, "{path}: it is a folder; name a file"),
            ErrorKind::NotRegular => write!(f, "{path} is not a regular file; replace it with one"),
            ErrorKind::TooBig => {
                let most = mebibytes(files::MAX_BYTES >> 10);
                write!(
                    f,
                    "{path}: it is over {most}, the most that a case file may hold; use a smaller one"
                )
            }
            ErrorKind::Encoding(error) => write!(f, "{path}: {error}"),
        }
    }
}

impl Display for process::Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            process::Error::CannotRun { program, cause } => {
                write!(f, "cannot run {program}: {cause}")
            }
            process::Error::SupervisorGone => {
                write!(f, "the process that supervises runs was killed; try again")
            }
        }
    }
}

impl Display for language::Error {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        match self {
            language::Error::File(error) => error.fmt(f),
            language::Error::Process(error) => error.fmt(f),
            language::Error::NoTool { language, program, cause } => {
                write!(f, "cannot run `{program}`: {cause}; {}", how_to_get(*language))
            }
            language::Error::WrongTool { language, program, stderr } => {
                write!(
                    f,
                    "`{program}` did not tell its version; {}\n{}",
                    how_to_get(*language),
                    stderr.trim()
                )
            }
            language::Error::Ceiling { path, ceiling } => write!(f, "compiling {path} {ceiling}"),
            language::Error::Unfinished { path, stderr } => {
                write!(f, "the compiler could not finish {path}; ")?;
                write!(f, "check its installation and the free disk space\n{}", stderr.trim())
            }
        }
    }
}

fn how_to_get(language: Language) -> &'static str {
    match language {
        Language::Rust => "install Rust (https://rustup.rs) or correct the compiler's path",
        Language::Cpp => "a C++ helper needs g++ or clang++; install one, or name it in CXX",
        Language::Python => {
            "a Python helper needs Python 3.8 or newer; install it, or name it in PYTHON"
        }
    }
}
