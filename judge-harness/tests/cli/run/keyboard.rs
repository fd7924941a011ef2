//! Tests typing and pasting into `judge run` and `judge add`, on a pseudo-terminal.

use crate::prelude::*;
use nix::sys::signal::{Signal, kill};
use nix::sys::termios::{self, LocalFlags, SetArg, Termios};
use nix::unistd::Pid;
use std::fs::File;
use std::io::{Read, Write};
use std::os::fd::OwnedFd;
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ExitStatus};
use std::sync::{Arc, Mutex};

/// A solution that prints the length of each line at once.
const LENGTHS: &str = r#"fn main() {
    for line in std::io::stdin().lines() { println!("length {}.", line.unwrap().len()); }
}"#;

/// A `judge` that runs on a terminal of its own.
struct Terminal {
    judge: Child,
    keyboard: File,
    device: OwnedFd,
    original: Termios,
    screen: Arc<Mutex<Vec<u8>>>,
}

impl Terminal {
    /// `early_keys` are typed before `judge` starts.
    fn start(scratch: &Scratch, arguments: &str, early_keys: &str) -> Terminal {
        let pty = nix::pty::openpty(None, None).unwrap();
        let original = termios::tcgetattr(&pty.slave).unwrap();
        let mut keyboard = File::from(pty.master);
        keyboard.write_all(early_keys.as_bytes()).unwrap();

        let screen = Arc::new(Mutex::new(Vec::new()));
        let shown = Arc::clone(&screen);
        let mut output = keyboard.try_clone().unwrap();
        std::thread::spawn(move || {
            let mut chunk = [0; 4096];
            while let Ok(count @ 1..) = output.read(&mut chunk) {
                shown.lock().unwrap().extend(&chunk[..count]);
            }
        });

        let device = || pty.slave.try_clone().unwrap();
        let judge = scratch
            .process("setsid")
            .args(["--ctty", env!("CARGO_BIN_EXE_judge")])
            .args(arguments.split(' '))
            .stdin(device())
            .stdout(device())
            .stderr(device())
            .spawn()
            .unwrap();
        Terminal {
            judge,
            keyboard,
            device: pty.slave,
            original,
            screen,
        }
    }

    fn press(&mut self, keys: &str) {
        self.keyboard.write_all(keys.as_bytes()).unwrap();
    }

    fn wait_for(&self, text: &str) -> String {
        let screen = || String::from_utf8_lossy(&self.screen.lock().unwrap()).into_owned();
        wait_until(&format!("{text:?} is shown"), || screen().contains(text));
        screen()
    }

    fn wait_until_raw(&self) {
        wait_until("the terminal is raw", || {
            let settings = termios::tcgetattr(&self.device).unwrap();
            !settings.local_flags.contains(LocalFlags::ICANON)
        });
    }

    fn send(&self, signal: Signal) {
        kill(Pid::from_raw(self.judge.id() as i32), signal).unwrap();
    }

    /// Waits for `judge` to end, and checks that it has restored the terminal.
    fn finish(&mut self) -> ExitStatus {
        wait_until("judge ends", || self.judge.try_wait().unwrap().is_some());
        assert_eq!(termios::tcgetattr(&self.device).unwrap(), self.original);
        self.judge.wait().unwrap()
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        let _ = self.judge.kill();
        let _ = self.judge.wait();
    }
}

#[test]
fn run_takes_a_long_line_that_is_pasted_while_it_compiles() {
    let scratch = Scratch::with("", LENGTHS);
    let mut terminal = Terminal::start(&scratch, "run p", "");
    terminal.wait_until_raw();

    // The short line makes sure that `judge` cannot take the long one for an early, cut line.
    terminal.press(&format!("ab\r{}\r", "7".repeat(100_000)));
    terminal.wait_for("length 100000.\r\n");
    terminal.press("abc\r");
    terminal.wait_for("abc\r\nlength 3.\r\n");

    // The solution ends after Ctrl-D on an empty line. Before that, Ctrl-D only sends the line.
    terminal.press("abcd\x04e\x04\x04");
    terminal.wait_for("length 5.");
    assert!(terminal.finish().success());
}

#[test]
fn add_takes_many_lines_and_long_lines() {
    let scratch = Scratch::with("", ECHO);
    let text = format!("{0}\n{1}{0}\n", "7".repeat(9000), "1\t2\n".repeat(5000));
    let mut terminal = Terminal::start(&scratch, "add p", "");

    terminal.wait_for("Paste the input");
    terminal.press(&format!("{text}\x04{text}\x04").replace('\n', "\r"));
    assert!(terminal.finish().success());
    assert_eq!(scratch.read("cases/p.case1.in"), text);
    assert_eq!(scratch.read("cases/p.case1.out"), text);

    let mut terminal = Terminal::start(&scratch, "add p --input cases/p.case1.in --answer -", "");
    terminal.wait_until_raw();
    terminal.press(&format!("1\n{text}\x04"));
    terminal.finish();
    assert_eq!(scratch.read("cases/p.case2.out"), format!("1\n{text}"));
}

#[test]
fn the_editing_keys_work_and_early_keys_are_shown_once() {
    let scratch = Scratch::with("", ECHO);
    let mut terminal = Terminal::start(&scratch, "add p", "early\rhalf");
    terminal.wait_for("Paste the input");

    terminal.press("\x7f");
    terminal.wait_for("\x08 \x08");
    terminal.press("\r\x7fя語\x7f");
    let screen = terminal.wait_for("я語\x08 \x08\x08 \x08");
    assert_eq!(screen.matches("early").count(), 1);

    terminal.press("\rwrong line\x15one two \x17three\r\x04\x04");
    terminal.finish();
    assert_eq!(
        scratch.read("cases/p.case1.in"),
        "early\nhal\nя\none three\n"
    );
}

#[test]
fn the_terminal_is_restored_however_the_command_ends() {
    let scratch = Scratch::with("", LENGTHS);

    for (command, prompt) in [("run p", "type the input"), ("add p", "Paste the input")] {
        for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGHUP] {
            let mut terminal = Terminal::start(&scratch, command, "");
            terminal.wait_for(prompt);
            match signal {
                Signal::SIGINT => terminal.press("1\r\x03"),
                _ => terminal.send(signal),
            }
            assert_eq!(terminal.finish().signal(), Some(signal as i32));
        }
    }
    assert!(scratch.list("cases").is_empty());

    let mut no_input = Terminal::start(&scratch, "add p", "\x04");
    assert_eq!(no_input.finish().code(), Some(2));
    // The first solution ends while `judge` still waits for a key. The second does not compile.
    for (source, code) in [("fn main() {}", 0), ("fn main() {", 1)] {
        scratch.write("p/src/main.rs", source);
        assert_eq!(
            Terminal::start(&scratch, "run p", "").finish().code(),
            Some(code)
        );
    }
}

#[test]
fn a_long_line_arrives_after_the_shell_has_stopped_and_resumed_the_command() {
    let scratch = Scratch::with("", LENGTHS);
    let mut terminal = Terminal::start(&scratch, "run p", "");
    terminal.wait_for("type the input");

    terminal.send(Signal::SIGSTOP);
    termios::tcsetattr(&terminal.device, SetArg::TCSANOW, &terminal.original).unwrap();
    terminal.send(Signal::SIGCONT);
    terminal.wait_until_raw();

    terminal.press(&format!("{}\r\x04", "7".repeat(5000)));
    terminal.wait_for("length 5000.");
    assert!(terminal.finish().success());
}
