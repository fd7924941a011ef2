//! Runs `judge` on a pseudo-terminal, for the tests of what a user sees on the screen.

use super::Scratch;
use std::fs::File;
use std::io::Read;

/// The size of a terminal, in characters.
pub struct TerminalSize {
    pub rows: u16,
    pub columns: u16,
}

/// Runs `judge watch` without colours on a terminal. Stops it as soon as it has printed `end`, and
/// returns everything that it printed.
pub fn watch_on_terminal(scratch: &Scratch, size: TerminalSize, end: &str) -> String {
    let size = nix::pty::Winsize {
        ws_row: size.rows,
        ws_col: size.columns,
        ws_xpixel: 0,
        ws_ypixel: 0,
    };
    let terminal = nix::pty::openpty(&size, None).unwrap();

    let mut command = scratch.judge_process("watch");
    command.env("NO_COLOR", "1").stdout(terminal.slave);
    let mut watch = command.spawn().unwrap();

    let mut screen = File::from(terminal.master);
    let mut shown = String::new();
    while !shown.contains(end) {
        let mut chunk = [0; 4096];
        let count = screen.read(&mut chunk).unwrap();
        shown += &String::from_utf8_lossy(&chunk[..count]);
    }

    watch.kill().unwrap();
    watch.wait().unwrap();
    shown
}
