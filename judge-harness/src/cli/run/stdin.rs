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

/// The size of the buffer that is used to copy stdin to the solution.
const CHUNK_BYTES: usize = 64 << 10;

/// Decides how the solution gets stdin, and shows a prompt if stdin is a terminal.
///
/// If the solution needs its input as a file, this reads all of stdin and returns it. Otherwise it
/// returns `None`, and the caller must forward stdin with [`start_relay`].
pub fn prepare(problem: &Problem) -> Result<Option<Vec<u8>>> {
    if io::stdin().is_terminal() {
        console::eprint(&format!(
            "type the input, then press {END_OF_INPUT} to end it\n"
        ));
    }

    let input = if problem.settings.input_file.is_some() {
        read_all_of_stdin().and_then(text::decode)
    } else if should_give_stdin_as_file(problem)? {
        read_all_of_stdin()
    } else {
        return Ok(None);
    };
    Ok(Some(text::with_line_end(input.context("stdin")?)))
}

fn read_all_of_stdin() -> Result<Vec<u8>> {
    let size_hint = 0;
    files::read_capped(LineCheckingStdin::new(), size_hint)
}

/// Returns whether the solution should get its stdin as a file, and not through a pipe. That is the
/// case after `judge run < FILE`, because a solution may want to memory-map its stdin.
///
/// A problem with an interactor is the exception. An input file would go to the interactor, but the
/// user's stdin must go to the solution.
fn should_give_stdin_as_file(problem: &Problem) -> Result<bool> {
    Ok(os::stdin_is_file() && Helpers::of(problem).find(Role::Interact)?.is_none())
}

/// Starts a thread that copies stdin into a pipe. Returns the read end, for the solution.
pub fn start_relay() -> Result<PipeReader> {
    let (reader, writer) = os::pipe().context("cannot pass stdin on to the solution")?;

    // The thread is never joined, because the solution may exit while stdin is still open.
    thread::spawn(move || relay(writer));
    Ok(reader)
}

/// Copies stdin to `pipe`, and adds a final newline if it is missing. After an error the pipe is
/// closed, so the solution sees the end of its input.
fn relay(mut pipe: PipeWriter) -> io::Result<()> {
    let mut stdin = LineCheckingStdin::new();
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

/// A reader for stdin that warns when a typed line reaches the terminal's maximum line length. A
/// terminal silently drops the rest of such a line.
struct LineCheckingStdin {
    is_terminal: bool,
    /// How many bytes of the current line have been read.
    line_bytes: usize,
}

impl LineCheckingStdin {
    fn new() -> LineCheckingStdin {
        LineCheckingStdin {
            is_terminal: io::stdin().is_terminal(),
            line_bytes: 0,
        }
    }

    /// Counts the length of each line in `typed`, the bytes that were just read. Warns when a line
    /// reaches the terminal's limit. A line may continue from the previous read.
    fn warn_of_truncated_lines(&mut self, typed: &[u8]) {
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

impl Read for LineCheckingStdin {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let count = io::stdin().read(buffer)?;
        if self.is_terminal {
            self.warn_of_truncated_lines(&buffer[..count]);
        }
        Ok(count)
    }
}
