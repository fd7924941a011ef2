//! Puts text on the clipboard.
//!
//! An external tool such as `xclip` does the copying, because it keeps the text available after
//! `judge` has exited. If no tool works, an escape sequence asks the terminal to copy the text.

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{Command, Stdio};

/// The clipboard tools of all systems, in the order in which they are tried.
const TOOLS: [Tool; 5] = [
    Tool {
        program: "pbcopy",
        arguments: &[],
        required_variable: None,
        encoding: Encoding::Unchanged,
    },
    Tool {
        program: "wl-copy",
        arguments: &[],
        required_variable: Some("WAYLAND_DISPLAY"),
        encoding: Encoding::Unchanged,
    },
    Tool {
        program: "xclip",
        arguments: &["-selection", "clipboard"],
        required_variable: Some("DISPLAY"),
        encoding: Encoding::Unchanged,
    },
    Tool {
        program: "xsel",
        arguments: &["--clipboard", "--input"],
        required_variable: Some("DISPLAY"),
        encoding: Encoding::Unchanged,
    },
    Tool {
        program: "clip.exe",
        arguments: &[],
        required_variable: None,
        // `clip.exe` recognises UTF-16. It would read UTF-8 in the console's code page, which
        // corrupts characters that are not ASCII.
        encoding: Encoding::Utf16,
    },
];

pub enum Copied {
    ByTool,
    /// `judge` asked the terminal to copy the text. Terminals do not reply, so the copying may have
    /// failed.
    ByTerminal,
}

pub fn copy(text: &[u8]) -> Result<Copied> {
    let mut failures = Vec::new();
    for tool in &TOOLS {
        match tool.copy(text) {
            Ok(()) => return Ok(Copied::ByTool),
            Err(ToolError::NotInstalled) => {}
            Err(ToolError::Failed) => failures.push(tool.describe_failure()),
        }
    }

    if io::stderr().is_terminal() {
        // The escape sequence OSC 52 asks a terminal to set the clipboard.
        let encoded = BASE64_STANDARD.encode(text);
        write!(io::stderr(), "\x1b]52;c;{encoded}\x07")?;
        return Ok(Copied::ByTerminal);
    }

    if failures.is_empty() {
        bail!("no clipboard tool was found; install wl-clipboard, xclip or xsel");
    }
    bail!("{}; copy the source by hand", failures.join(", and "))
}

/// A program that copies its stdin to the clipboard.
struct Tool {
    program: &'static str,
    arguments: &'static [&'static str],
    /// An environment variable that the tool needs, such as `DISPLAY`. If the tool fails and the
    /// variable is not set, the error message says so.
    required_variable: Option<&'static str>,
    encoding: Encoding,
}

enum ToolError {
    NotInstalled,
    Failed,
}

impl From<io::Error> for ToolError {
    fn from(error: io::Error) -> ToolError {
        match error.kind() {
            ErrorKind::NotFound => ToolError::NotInstalled,
            _ => ToolError::Failed,
        }
    }
}

impl Tool {
    fn copy(&self, text: &[u8]) -> Result<(), ToolError> {
        // A tool such as `xclip` keeps running in the background to provide the text. It must not
        // inherit stdout or stderr, or a program that reads those pipes would wait until the tool
        // exits.
        let mut child = Command::new(self.program)
            .args(self.arguments)
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn()?;

        // The tool's stdin is dropped before `wait`, so that the tool sees the end of the text.
        let written = match child.stdin.take() {
            Some(mut stdin) => stdin.write_all(&self.encoding.encode(text)),
            None => Ok(()),
        };
        let exit = child.wait()?;

        if exit.success() && written.is_ok() {
            Ok(())
        } else {
            Err(ToolError::Failed)
        }
    }

    fn describe_failure(&self) -> String {
        let program = self.program;
        match self.required_variable {
            Some(variable) if env::var_os(variable).is_none() => {
                format!("{program} failed because {variable} is not set")
            }
            _ => format!("{program} failed"),
        }
    }
}

enum Encoding {
    Unchanged,
    Utf16,
}

impl Encoding {
    fn encode(&self, text: &[u8]) -> Vec<u8> {
        match self {
            Encoding::Unchanged => text.to_vec(),
            Encoding::Utf16 => String::from_utf8_lossy(text)
                .encode_utf16()
                .flat_map(u16::to_le_bytes)
                .collect(),
        }
    }
}
