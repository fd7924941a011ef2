//! Compares all that a command shows with a snapshot in `snapshots/`.
//!
//! A snapshot pins the wording and the layout. The exit code, the verdicts and the files are
//! asserted by the test itself, because a snapshot comes from the code under test.

use crate::support::Scratch;
use std::fs::File;
use std::path::Path;
use std::process::{self, Stdio};

/// The parts of a report that differ between runs or machines, each with its replacement.
const FILTERS: [(&str, &str); 5] = [
    (r" +>?\d+ / (\d+ ms)", "  [time] / $1"),
    (r" +>?[\d.]+ / ([\d.]+ MiB)", "  [memory] / $1"),
    (r"Rust \d+\.\d+\.\S+, `", "Rust [version], `"),
    (r"source size: \d+", "source size: [size]"),
    (r"(src/main\.rs:)\d{3,}(:\d+)?", "${1}[line]"),
];

/// A filter that keeps only the place of each error of rustc, whose wording changes over time.
pub const RUSTC_ERROR: (&str, &str) = (
    concat!(
        r"error(?:\[E\d+\])?: .*\n *--> (\S+?:\d+):\d+\n",
        r"(?:(?: *\d* *[|=+~-]| *:::|\.\.\.|help:|note:| {5}).*\n)*",
    ),
    "[rustc's error at $1]\n",
);

/// A filter for the rows of stderr in which Rust reports a crash. They have the id of a thread, and
/// may have a path of the toolchain.
pub const RUST_CRASH: (&str, &str) = (
    r"(?m)^(?: +\d+ \|\n)? +\d+ \| (?:thread '|memory allocation of).*\n(?: +\d* \|.*\n)*",
    "        | [Rust's report of the crash]\n",
);

/// A filter for the system's own words about a file or a port.
pub const SYSTEM_ERROR: (&str, &str) = (r": [^:\n]+ \(os error \d+\)", ": [error of the system]");

/// A filter for the paths that Windows shows with its own separator.
pub const BACKSLASH: (&str, &str) = (r"\\", "/");

impl Scratch {
    /// Runs `judge`, and asserts its exit code. Returns the command, and then its stdout and stderr
    /// in the order in which a user sees them.
    #[track_caller]
    pub fn screen(&self, arguments: &str, exit_code: i32) -> String {
        self.screen_of(self.judge_process(arguments), arguments, "", exit_code)
    }

    #[track_caller]
    pub fn screen_with_stdin(&self, arguments: &str, stdin: &str, exit_code: i32) -> String {
        self.screen_of(self.judge_process(arguments), arguments, stdin, exit_code)
    }

    /// Runs `judge` in another folder, which is shown before the prompt.
    #[track_caller]
    pub fn screen_in(&self, folder: &str, arguments: &str, exit_code: i32) -> String {
        let mut command = self.judge_process(arguments);
        command.current_dir(self.root.join(folder));
        folder.to_owned() + &self.screen_of(command, arguments, "", exit_code)
    }

    /// Is like [`Scratch::screen`], with text on stdin or a command that the test has prepared.
    #[track_caller]
    pub fn screen_of(
        &self,
        mut command: process::Command,
        arguments: &str,
        stdin: &str,
        exit_code: i32,
    ) -> String {
        let folder = tempfile::tempdir().unwrap();
        let (input, output) = (folder.path().join("input"), folder.path().join("output"));
        std::fs::write(&input, stdin).unwrap();
        let screen = File::create(&output).unwrap();
        command
            .stdin(Stdio::from(File::open(input).unwrap()))
            .stdout(screen.try_clone().unwrap())
            .stderr(screen);

        let mut judge = command.spawn().unwrap();
        crate::support::wait_until("judge ends", || judge.try_wait().unwrap().is_some());
        let mut shown = String::from_utf8_lossy(&std::fs::read(output).unwrap()).into_owned();
        assert_eq!(judge.wait().unwrap().code(), Some(exit_code), "{shown}");

        for (path, name) in [
            (self.root.as_path(), "[workspace]"),
            (self.root.parent().unwrap(), "[parent]"),
            (Path::new(env!("CARGO_BIN_EXE_judge")), "[judge]"),
        ] {
            let path = path.to_str().unwrap();
            shown = shown
                .replace(path, name)
                .replace(&path.replace('\\', "/"), name);
        }
        format!("$ judge {arguments}\n{shown}\n")
    }
}

/// Returns insta's settings with [`FILTERS`].
pub fn settings() -> insta::Settings {
    let mut settings = insta::Settings::clone_current();
    for (pattern, replacement) in FILTERS {
        settings.add_filter(pattern, replacement);
    }
    settings.set_omit_expression(true);
    settings
}

/// Compares a text with the snapshot that has the test's name. Further arguments are filters for
/// this snapshot alone: either constants such as [`RUST_CRASH`], or pairs such as
/// `r"seed \d+" => "seed [number]"`.
macro_rules! assert_screen {
    ($screen:expr $(, $filter:ident)+ $(,)?) => {
        assert_screen!($screen $(, $filter.0 => $filter.1)+)
    };
    ($screen:expr $(, $pattern:expr => $replacement:expr)* $(,)?) => {{
        #[allow(unused_mut)]
        let mut settings = $crate::screen::settings();
        $(settings.add_filter($pattern, $replacement);)*
        let _scope = settings.bind_to_scope();
        insta::assert_snapshot!($screen);
    }};
}
pub(crate) use assert_screen;
