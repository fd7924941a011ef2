//! Copies through the system's own tool, which keeps the text on offer after `judge` has ended.

use anyhow::{Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use std::env;
use std::io::{self, ErrorKind, IsTerminal, Write};
use std::process::{Command, Stdio};

/// Each tool, after the variable that it cannot work without.
const TOOLS: [(Option<&str>, &[&str]); 5] = [
    (None, &["pbcopy"]),
    (Some("WAYLAND_DISPLAY"), &["wl-copy"]),
    (Some("DISPLAY"), &["xclip", "-selection", "clipboard"]),
    (Some("DISPLAY"), &["xsel", "--clipboard", "--input"]),
    (None, &["clip.exe"]),
];

pub enum Copied {
    ByTool,
    /// No terminal confirms it.
    ByTerminal,
}

pub fn copy(text: &[u8]) -> Result<Copied> {
    let mut failures = Vec::new();
    for (needs, tool) in TOOLS {
        // These tools stay behind to serve the text, and would hold our pipes open.
        let spawned = Command::new(tool[0])
            .args(&tool[1..])
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .spawn();
        let copied = spawned.and_then(|mut child| {
            let written = child
                .stdin
                .take()
                .map_or(Ok(()), |mut stdin| stdin.write_all(&encoded(text, tool[0])));
            Ok(child.wait()?.success() && written.is_ok())
        });
        let unset = needs.filter(|variable| env::var_os(variable).is_none());
        failures.push(match (copied, unset) {
            (Ok(true), _) => return Ok(Copied::ByTool),
            (Err(error), _) if error.kind() == ErrorKind::NotFound => continue,
            (_, Some(variable)) => format!("{} failed, as {variable} is not set", tool[0]),
            (_, None) => format!("{} failed", tool[0]),
        });
    }
    if io::stderr().is_terminal() {
        write!(
            io::stderr(),
            "\x1b]52;c;{}\x07",
            BASE64_STANDARD.encode(text)
        )?;
        return Ok(Copied::ByTerminal);
    }
    if failures.is_empty() {
        bail!("no clipboard tool was found; install wl-clipboard, xclip or xsel");
    }
    bail!("{}; copy the source by hand", failures.join(", and "))
}

/// `clip.exe` would decode anything but UTF-16 by the console's code page.
fn encoded(text: &[u8], tool: &str) -> Vec<u8> {
    match tool {
        "clip.exe" => String::from_utf8_lossy(text)
            .encode_utf16()
            .flat_map(u16::to_le_bytes)
            .collect(),
        _ => text.to_vec(),
    }
}
