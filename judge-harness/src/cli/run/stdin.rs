//! Takes the input of `judge run` from stdin.
//!
//! Stdin usually reaches the solution piece by piece, as it arrives. So the user, or a program at
//! the other end of a pipe, can answer the questions of an interactive solution.

use crate::cli::console;
use crate::cli::keyboard::Stdin;
use crate::model::{Problem, Role};
use crate::workspace::helpers::Helpers;
use crate::{files, os, text};
use anyhow::{Context, Result};
use std::io::{self, IsTerminal, PipeReader, PipeWriter, Read, Write};
use std::thread;

const CHUNK_BYTES: usize = 64 << 10;

/// Decides how the solution gets stdin, and shows a prompt if stdin is a terminal.
///
/// If the solution needs its input as a file, this reads all of stdin and returns it. Otherwise it
/// returns `None`, and the caller must forward stdin with [`start_relay`].
pub fn prepare(problem: &Problem, stdin: &mut Stdin) -> Result<Option<Vec<u8>>> {
    if io::stdin().is_terminal() {
        console::eprint("type the input, then press Ctrl-D to end it\n");
    }

    let input = if problem.settings.input_file.is_some() {
        files::read_capped(stdin).and_then(text::decode)
    } else if should_give_stdin_as_file(problem)? {
        files::read_capped(stdin)
    } else {
        return Ok(None);
    };
    Ok(Some(text::with_line_end(input.context("stdin")?)))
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
pub fn start_relay(stdin: Stdin) -> Result<PipeReader> {
    let (reader, writer) = os::pipe().context("cannot pass stdin on to the solution")?;

    // The thread is never joined, because the solution may exit while stdin is still open.
    thread::spawn(move || relay(stdin, writer));
    Ok(reader)
}

/// Copies stdin to `pipe`, and adds a final newline if it is missing. After an error the pipe is
/// closed, so the solution sees the end of its input.
fn relay(mut stdin: Stdin, mut pipe: PipeWriter) -> io::Result<()> {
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
