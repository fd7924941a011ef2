//! Switches the console to a mode in which a long pasted line arrives whole.

use super::calls::check;
use std::io::{self, Write};
use std::os::windows::io::AsRawHandle;
use std::sync::OnceLock;
use windows_sys::Win32::Foundation::{FALSE, TRUE};
use windows_sys::Win32::System::Console::{
    CONSOLE_MODE, ENABLE_ECHO_INPUT, ENABLE_LINE_INPUT, FlushConsoleInputBuffer, GetConsoleMode,
    SetConsoleCtrlHandler, SetConsoleMode,
};
use windows_sys::core::BOOL;

static ORIGINAL_MODE: OnceLock<CONSOLE_MODE> = OnceLock::new();

/// While this value exists, the console passes on each key at once, and does not show it. The
/// console is restored on drop, and when Ctrl-C ends `judge`.
pub struct RawTerminal(());

impl RawTerminal {
    /// Returns `None` if stdin is not a console. Call it at most once in a process.
    pub fn start() -> io::Result<Option<RawTerminal>> {
        let console = io::stdin().as_raw_handle();
        let mut mode = 0;
        // SAFETY: The pointer points to a local variable that outlives the call.
        if unsafe { GetConsoleMode(console, &mut mode) } == FALSE {
            return Ok(None);
        }
        ORIGINAL_MODE.get_or_init(|| mode);

        // SAFETY: The handler is a function, so it stays valid until the process ends.
        check(unsafe { SetConsoleCtrlHandler(Some(restore_before_exit), TRUE) })?;
        let raw_mode = mode & !(ENABLE_LINE_INPUT | ENABLE_ECHO_INPUT);
        // SAFETY: The handle of stdin stays open.
        check(unsafe { SetConsoleMode(console, raw_mode) })?;
        Ok(Some(RawTerminal(())))
    }

    /// Returns no keys, because a console does not show or shorten a line until a program reads it.
    pub fn early_keys(&self) -> io::Result<Vec<u8>> {
        Ok(Vec::new())
    }
}

impl Drop for RawTerminal {
    fn drop(&mut self) {
        restore();
    }
}

pub fn echo(text: &[u8]) -> io::Result<()> {
    io::stderr().write_all(text)
}

/// Returns `FALSE`, so that Windows goes on to end the process.
extern "system" fn restore_before_exit(_event: u32) -> BOOL {
    restore();
    FALSE
}

fn restore() {
    let Some(&mode) = ORIGINAL_MODE.get() else {
        return;
    };
    let console = io::stdin().as_raw_handle();

    // SAFETY: The handle of stdin stays open.
    unsafe {
        // Discard the unread part of a paste. Otherwise the shell would run it as commands.
        FlushConsoleInputBuffer(console);
        SetConsoleMode(console, mode);
    }
}
