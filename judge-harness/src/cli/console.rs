//! Writes to stdout and stderr.
//!
//! Unlike `println!`, these functions do not panic when a stream is closed. Colours and progress
//! bars appear only on a terminal.

use crate::os;
use crate::text::excerpt;
use anstyle::AnsiColor;
use anyhow::{Context, Error, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

const MAX_MESSAGE_LINES: usize = 100;
const MAX_MESSAGE_LINE_LENGTH: usize = 600;

static STDOUT_PIPE_BROKE: AtomicBool = AtomicBool::new(false);

#[derive(Clone, Copy)]
pub struct ScreenSize {
    pub rows: usize,
    pub columns: usize,
}

pub fn print(text: &str) -> Result<()> {
    write_to_stdout(anstream::stdout().lock(), text)
}

/// Writes data such as JSON byte for byte. [`print`] would remove its escape sequences.
pub fn print_data(text: &str) -> Result<()> {
    write_to_stdout(io::stdout().lock(), text)
}

pub fn replace_screen(text: &str) -> Result<()> {
    let _ = ::console::Term::stdout().clear_screen();
    print(text)
}

fn write_to_stdout(mut stdout: impl Write, text: &str) -> Result<()> {
    let written = stdout
        .write_all(text.as_bytes())
        .and_then(|()| stdout.flush());

    match written {
        // A program such as `head` has closed the pipe. This is not an error, because the exit code
        // must still report the verdict.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            STDOUT_PIPE_BROKE.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write to stdout"),
    }
}

pub fn stdout_is_closed() -> bool {
    STDOUT_PIPE_BROKE.load(Ordering::Relaxed) || os::stdout_is_closed()
}

/// Returns the size of the terminal, or `None` if stdout is not a terminal.
pub fn screen_size() -> Option<ScreenSize> {
    let (rows, columns) = ::console::Term::stdout().size_checked()?;
    Some(ScreenSize {
        rows: rows.into(),
        columns: columns.into(),
    })
}

/// Writes to stderr. A failure is ignored, because there is nowhere left to report it.
pub fn eprint(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn error(message: impl ToString) {
    eprint_labelled("error", AnsiColor::Red, &message.to_string());
}

/// Prints an error as `outer context: inner context: cause`.
pub fn error_with_causes(failure: &Error) {
    error(format!("{failure:#}"));
}

pub fn errors(messages: &[impl ToString]) {
    for message in messages {
        error(message.to_string());
    }
}

pub fn warning(message: impl ToString) {
    eprint_labelled("warning", AnsiColor::Yellow, &message.to_string());
}

pub fn warnings(messages: &[String]) {
    for message in messages {
        warning(message);
    }
}

pub fn note(message: impl ToString) {
    eprint_labelled("note", AnsiColor::Cyan, &message.to_string());
}

pub fn notes(messages: &[String]) {
    for message in messages {
        note(message);
    }
}

fn eprint_labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<String> = message
        .lines()
        .take(MAX_MESSAGE_LINES)
        .map(|line| excerpt::clip(line, MAX_MESSAGE_LINE_LENGTH))
        .collect();

    eprint(&format!("{style}{label}:{style:#} {}\n", lines.join("\n")));
}

/// Shows progress on stderr until the returned value is dropped. It shows a bar if `total` is
/// known, and a spinner otherwise. `noun` is the counted thing in the singular, such as "case".
pub fn progress(total: Option<u64>, noun: &str) -> ProgressBar {
    let (bar, template) = match total {
        Some(total) => (
            ProgressBar::new(total),
            "{bar:30} {pos}/{len} {msg}, {elapsed}",
        ),
        None => (ProgressBar::no_length(), "{spinner} {pos} {msg}, {elapsed}"),
    };
    let style = ProgressStyle::with_template(template).unwrap_or_else(|_| bar.style());

    let bar = bar
        .with_style(style)
        .with_message(format!("{noun}s"))
        .with_finish(ProgressFinish::AndClear);
    bar.tick();
    bar
}
