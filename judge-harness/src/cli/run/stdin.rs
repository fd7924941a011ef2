//! Takes the input of `judge run` from stdin.
//!
//! Stdin usually reaches the solution piece by piece, as it arrives. So the user, or a program at
//! the other end of a pipe, can answer the questions of an interactive solution.

use crate::cli::console;
use crate::model::{Problem, Role};
use crate::os::{self, END_OF_INPUT, TERMINAL_LINE_BYTES};
use crate::workspace::helpers::Helpers;
use crate::{files, text};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::thread;

/// The most bytes that the relay passes on at once.
const CHUNK_BYTES: usize = 64 << 10;

/// Shows a prompt if stdin is a terminal. Returns the whole input if the solution should get it as
/// a file, and `None` if the input should go through [`start_relay`].
pub fn prepare(problem: &Problem) -> Result<Option<Vec<u8>>> {
    if io::stdin().is_terminal() {
        console::eprint(&format!("type the input; {END_OF_INPUT} ends it\n"));
    }

    let input = if problem.settings.input_file.is_some() {
        read_whole().and_then(text::decode)
    } else if stays_a_file(problem)? {
        read_whole()
    } else {
        return Ok(None);
    };
    Ok(Some(text::with_line_end(input.context("stdin")?)))
}

fn read_whole() -> Result<Vec<u8>> {
    let size_hint = 0;
    files::read_capped(WatchedStdin::new(), size_hint)
}

/// Whether stdin is a file that the solution should get as a file, so that it can map the input
/// into memory. With an interactor that is not possible, because a whole input would go there.
fn stays_a_file(problem: &Problem) -> Result<bool> {
    Ok(os::stdin_is_file() && Helpers::of(problem).find(Role::Interact)?.is_none())
}

/// Starts to copy stdin into a pipe, and returns the end that the solution reads.
pub fn start_relay() -> Result<PipeReader> {
    let (reader, writer) = os::pipe().context("cannot pass stdin on to the solution")?;

    // Nothing waits for this thread, because the solution may end before the input does.
    thread::spawn(move || relay(writer));
    Ok(reader)
}

/// Copies stdin to the pipe, and ends the last line. An error ends the solution's input.
fn relay(mut pipe: PipeWriter) -> io::Result<()> {
    let mut stdin = WatchedStdin::new();
    let mut chunk = vec![0; CHUNK_BYTES];
    let mut lacks_line_end = false;

    while let count @ 1.. = stdin.read(&mut chunk)? {
        pipe.write_all(&chunk[..count])?;
        lacks_line_end = text::lacks_line_end(&chunk[..count]);
    }

    if lacks_line_end {
        pipe.write_all(b"\n")?;
    }
    Ok(())
}

/// Stdin, with a warning for each line that fills the terminal's buffer. A terminal silently drops
/// the rest of such a line.
struct WatchedStdin {
    is_terminal: bool,
    /// How many bytes of the current line have been read.
    line_bytes: usize,
}

impl WatchedStdin {
    fn new() -> WatchedStdin {
        WatchedStdin {
            is_terminal: io::stdin().is_terminal(),
            line_bytes: 0,
        }
    }

    fn warn_of_cut_lines(&mut self, typed: &[u8]) {
        for &byte in typed {
            if byte == b'\n' {
                self.line_bytes = 0;
                continue;
            }

            self.line_bytes += 1;
            if self.line_bytes == TERMINAL_LINE_BYTES {
                console::warning(format!(
                    "the terminal cut a pasted line at {TERMINAL_LINE_BYTES} bytes, \
                     so the solution gets only a part of it; use --input FILE or a pipe"
                ));
            }
        }
    }
}

impl Read for WatchedStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = io::stdin().read(buffer)?;
        if self.is_terminal {
            self.warn_of_cut_lines(&buffer[..count]);
        }
        Ok(count)
    }
}
