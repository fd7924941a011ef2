//! Switches the terminal to a mode in which a long pasted line arrives whole.

use super::kernel::TERMINAL_LINE_BYTES;
use super::pipes;
use nix::libc;
use nix::sys::termios::{self, FlushArg, SetArg};
use nix::unistd::{getpgrp, tcgetpgrp};
use signal_hook::consts::{SIGCONT, SIGHUP, SIGINT, SIGQUIT, SIGTERM};
use signal_hook::low_level::{emulate_default_handler, register};
use std::fs::File;
use std::io::{self, IsTerminal, Read, Write};
use std::os::fd::AsFd;
use std::sync::atomic::{AtomicBool, Ordering};

/// Whether a [`RawTerminal`] exists. The signal handlers stay installed after it is dropped.
static IS_RAW: AtomicBool = AtomicBool::new(false);

/// While this value exists, the terminal passes on each key at once, and does not show it. Ctrl-C
/// and the output work as usual. The terminal is restored on drop, and when a signal ends `judge`.
pub struct RawTerminal {
    original: libc::termios,
}

impl RawTerminal {
    /// Returns `None` if stdin is not a terminal. Call it at most once in a process.
    pub fn start() -> io::Result<Option<RawTerminal>> {
        if !io::stdin().is_terminal() {
            return Ok(None);
        }

        // In a background job, this call waits until `judge` is in the foreground. Reading the
        // terminal's settings earlier would give the settings of the shell's line editor.
        termios::tcdrain(io::stdin())?;

        // The signal handlers use libc's `termios`, because threads cannot share nix's `Termios`.
        let original = libc::termios::from(termios::tcgetattr(io::stdin())?);
        let mut raw = original;
        raw.c_lflag &= !(libc::ICANON | libc::ECHO);
        raw.c_cc[libc::VMIN] = 1;
        raw.c_cc[libc::VTIME] = 0;

        for signal in [SIGINT, SIGTERM, SIGHUP, SIGQUIT] {
            let restore_and_exit = move || {
                restore(original);
                let _ = emulate_default_handler(signal);
            };
            // SAFETY: The handler only reads an atomic value and makes system calls.
            unsafe { register(signal, restore_and_exit) }?;
        }
        // After Ctrl-Z, the shell restores the terminal's normal mode. `fg` does not switch back to
        // raw mode, so this handler does.
        let resume = move || {
            if is_ours() {
                let _ = apply(raw);
            }
        };
        // SAFETY: The handler only reads an atomic value and makes system calls.
        unsafe { register(SIGCONT, resume) }?;

        IS_RAW.store(true, Ordering::SeqCst);
        apply(raw)?;
        Ok(Some(RawTerminal { original }))
    }

    /// Reads the keys that arrived before [`RawTerminal::start`]. The terminal has already shown
    /// them. Fails if the terminal dropped the end of a long line. Only the first line is at risk.
    pub fn early_keys(&self) -> io::Result<Vec<u8>> {
        if !pipes::wait_until_readable([io::stdin().as_fd()], 0)[0] {
            return Ok(Vec::new());
        }
        let mut keys = vec![0; TERMINAL_LINE_BYTES + 1];
        let count = io::stdin().read(&mut keys)?;
        keys.truncate(count);

        // Linux stores an early Ctrl-D as the byte 0.
        let first_line = keys.iter().take_while(|key| !matches!(key, b'\n' | 0));
        if first_line.count() >= TERMINAL_LINE_BYTES {
            return Err(io::Error::other(
                "the terminal dropped the end of a long line that you pasted before `judge` \
                 started; run the command again, and paste after `judge` asks for the input",
            ));
        }
        Ok(keys)
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        restore(self.original);
        IS_RAW.store(false, Ordering::SeqCst);
    }
}

/// Shows typed text on the terminal that stdin comes from, even if stderr goes to a file.
pub fn echo(text: &[u8]) -> io::Result<()> {
    let mut terminal = File::from(io::stdin().as_fd().try_clone_to_owned()?);

    // If the user ran `judge < /dev/tty`, stdin is not open for writing.
    terminal
        .write_all(text)
        .or_else(|_| io::stderr().write_all(text))
}

fn restore(original: libc::termios) {
    if is_ours() {
        // Discard the unread part of a paste. Otherwise the shell would run it as commands.
        let _ = termios::tcflush(io::stdin(), FlushArg::TCIFLUSH);
        let _ = apply(original);
    }
}

/// Returns whether `judge` may change the terminal's settings. In a background job, it may not.
fn is_ours() -> bool {
    let is_in_background = tcgetpgrp(io::stdin()).is_ok_and(|group| group != getpgrp());
    IS_RAW.load(Ordering::SeqCst) && !is_in_background
}

fn apply(settings: libc::termios) -> nix::Result<()> {
    termios::tcsetattr(io::stdin(), SetArg::TCSANOW, &settings.into())
}
