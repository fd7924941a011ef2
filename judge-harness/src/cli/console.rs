//! Printing that never panics, with colour and progress only on a terminal.

use crate::text::excerpt;
use anstyle::AnsiColor;
use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use std::io::{self, ErrorKind, Write};
use std::sync::atomic::{AtomicBool, Ordering};

static READER_LEFT: AtomicBool = AtomicBool::new(false);

pub fn stdout_is_closed() -> bool {
    READER_LEFT.load(Ordering::Relaxed) || crate::os::stdout_is_closed()
}

/// A report on stdout.
pub fn print(text: &str) -> Result<()> {
    to_stdout(anstream::stdout().lock(), text)
}

/// Rows and columns, if stdout is a terminal.
pub fn screen_size() -> Option<(usize, usize)> {
    ::console::Term::stdout()
        .size_checked()
        .map(|(rows, columns)| (rows.into(), columns.into()))
}

pub fn replace_screen(text: &str) -> Result<()> {
    let _ = ::console::Term::stdout().clear_screen();
    print(text)
}

/// Data on stdout, untouched.
pub fn print_data(text: &str) -> Result<()> {
    to_stdout(io::stdout().lock(), text)
}

fn to_stdout(mut stream: impl Write, text: &str) -> Result<()> {
    match stream
        .write_all(text.as_bytes())
        .and_then(|()| stream.flush())
    {
        // A reader such as `head` has seen enough; the exit code still tells the verdict.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => {
            READER_LEFT.store(true, Ordering::Relaxed);
            Ok(())
        }
        written => written.context("cannot write to stdout"),
    }
}

/// A report on stderr. If that is closed, there is nowhere left to say so.
pub fn aside(text: &str) {
    let _ = anstream::stderr().lock().write_all(text.as_bytes());
}

pub fn error(message: impl ToString) {
    labelled("error", AnsiColor::Red, &message.to_string());
}

pub fn warning(message: impl ToString) {
    labelled("warning", AnsiColor::Yellow, &message.to_string());
}

pub fn note(message: impl ToString) {
    labelled("note", AnsiColor::Cyan, &message.to_string());
}

fn labelled(label: &str, colour: AnsiColor, message: &str) {
    let style = colour.on_default().bold();
    let lines: Vec<String> = message
        .lines()
        .take(100)
        .map(|line| excerpt::clip(line, 600))
        .collect();
    aside(&format!("{style}{label}:{style:#} {}\n", lines.join("\n")));
}

/// Counts `noun`s on stderr, up to `total` if that is known, and vanishes when dropped.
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
