//! Reads stdin so that a line which the user types or pastes may have any length.
//!
//! A terminal usually collects each line in a small buffer, and drops the text that does not fit.
//! So `judge` turns that buffering off. This file collects the lines instead, and supports the
//! terminal's usual editing keys.
//!
//! A full line editor such as `rustyline` is not suitable. It redraws a long line for each row of
//! the screen, and it erases what a running solution has printed on the current row.

use crate::os::{self, RawTerminal};
use crate::{files, text};
use anyhow::{Context, Result, ensure};
use std::collections::VecDeque;
use std::io::{self, Read};
use std::path::Path;
use unicode_width::UnicodeWidthChar;

const CTRL_D: u8 = 0x04;
/// Linux turns a Ctrl-D into this byte if the key was pressed before `judge` started.
const EARLY_CTRL_D: u8 = 0;
const CTRL_H: u8 = 0x08;
const CTRL_U: u8 = 0x15;
const CTRL_W: u8 = 0x17;
const BACKSPACE: u8 = 0x7f;

const CHUNK_BYTES: usize = 8 << 10;

const ARCHIVE_EXTENSIONS: [&str; 9] = ["zip", "gz", "tgz", "tar", "7z", "rar", "xz", "bz2", "zst"];

pub type Stdin = Box<dyn Read + Send>;

/// Returns a reader for stdin. If stdin is a terminal, keep the [`RawTerminal`] for as long as the
/// reader is used. On a terminal, the reader can be used again after Ctrl-D has ended a text.
pub fn open() -> Result<(Stdin, Option<RawTerminal>)> {
    let Some(terminal) = RawTerminal::start().context("cannot read from the terminal")? else {
        return Ok((Box::new(io::stdin()), None));
    };

    let early_keys = terminal.early_keys()?;
    let editor = LineEditor {
        keys_shown_by_terminal: early_keys.len(),
        keys: early_keys.into(),
        ..LineEditor::default()
    };
    Ok((Box::new(editor), Some(terminal)))
}

/// Reads a text file whose path the user gave. The path `-` means stdin.
pub fn read_file_or_stdin(path: &Path) -> Result<Vec<u8>> {
    let extension = path.extension().unwrap_or_default();
    let is_archive = ARCHIVE_EXTENSIONS
        .iter()
        .any(|known| extension.eq_ignore_ascii_case(known));
    ensure!(
        !is_archive,
        "{} is an archive; unpack it first",
        path.display()
    );

    if path != Path::new("-") {
        return files::read_text(path);
    }

    let (stdin, _terminal) = open()?;
    files::read_capped(stdin)
        .and_then(text::decode)
        .context("stdin")
}

#[derive(Default)]
struct LineEditor {
    /// The keys that have arrived and are not handled yet.
    keys: VecDeque<u8>,
    /// How many keys at the front of `keys` the terminal has already shown on the screen.
    keys_shown_by_terminal: usize,
    /// The line that the user can still edit.
    line: Vec<u8>,
    /// The part of the last finished line that the caller has not read yet.
    finished: VecDeque<u8>,
    /// The text that must still be written to the screen.
    echo: Vec<u8>,
}

impl Read for LineEditor {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.finished.is_empty() {
            self.edit_line()?;
            self.finished.extend(self.line.drain(..));
        }
        self.finished.read(buffer)
    }
}

impl LineEditor {
    /// Handles keys up to Enter or Ctrl-D. After Ctrl-D on an empty line, `line` is empty, which the
    /// caller takes as the end of the input.
    fn edit_line(&mut self) -> io::Result<()> {
        let mut is_finished = false;

        while !is_finished && let Some(key) = self.next_key()? {
            match key {
                CTRL_D | EARLY_CTRL_D => is_finished = true,
                b'\n' | b'\r' => {
                    self.line.push(b'\n');
                    self.echo.push(b'\n');
                    is_finished = true;
                }
                BACKSPACE | CTRL_H => self.erase_character(),
                CTRL_U => self.erase_while(|_| true),
                CTRL_W => {
                    self.erase_while(u8::is_ascii_whitespace);
                    self.erase_while(|byte| !byte.is_ascii_whitespace());
                }
                _ => {
                    self.line.push(key);
                    match key {
                        b'\t' => self.echo.push(b' '),
                        // A control character is shown as a terminal shows it, such as `^[`.
                        ..b' ' => self.echo.extend([b'^', key + b'@']),
                        _ => self.echo.push(key),
                    }
                }
            }

            if self.keys_shown_by_terminal > 0 {
                self.keys_shown_by_terminal -= 1;
                self.echo.clear();
            }
        }

        self.show_echo();
        Ok(())
    }

    /// Waits for a key. Returns `None` if the terminal was closed.
    fn next_key(&mut self) -> io::Result<Option<u8>> {
        if self.keys.is_empty() {
            self.show_echo();

            let mut chunk = [0; CHUNK_BYTES];
            let count = io::stdin().read(&mut chunk)?;
            self.keys.extend(&chunk[..count]);
        }
        Ok(self.keys.pop_front())
    }

    fn erase_while(&mut self, should_erase: fn(&u8) -> bool) {
        while self.line.last().is_some_and(should_erase) {
            self.erase_character();
        }
    }

    fn erase_character(&mut self) {
        // In UTF-8, all bytes of a character except the first byte start with the bits 10.
        let start = self.line.iter().rposition(|byte| byte >> 6 != 0b10);
        let erased = self.line.split_off(start.unwrap_or(0));

        for character in String::from_utf8_lossy(&erased).chars() {
            let columns = match character {
                '\t' => 1,
                ..' ' => 2,
                _ => character.width().unwrap_or(0),
            };
            self.echo.extend(b"\x08 \x08".repeat(columns));
        }
    }

    fn show_echo(&mut self) {
        // Ignore a failure to show the typed text, because the caller still gets that text.
        let _ = os::echo(&self.echo);
        self.echo.clear();
    }
}
