//! Parses the message that a program prints to stderr when it crashes.

use super::source::Language;

/// The number of lines at the end of stderr that are searched for Rust's message about a stack
/// overflow or a failed allocation.
const ABORT_LINES: usize = 4;

const PANIC_MESSAGE_LINES: usize = 3;

/// Why a program crashed, according to its stderr.
#[derive(Debug, Clone, PartialEq)]
pub enum Crash {
    Panic {
        location: Location,
        message: String,
    },
    /// A Python program did not catch an exception.
    Exception {
        location: Location,
        message: String,
    },
    StackOverflow {
        in_main: bool,
    },
    AllocationRefused {
        bytes: u64,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Location {
    pub path: String,
    pub line: usize,
    /// The column number, starting at 1. It is 0 for Python, whose tracebacks have no columns.
    pub column: usize,
}

impl Crash {
    /// Always returns `None` for C++, which has no standard crash message.
    pub fn parse(language: Language, stderr: &str) -> Option<Crash> {
        match language {
            Language::Rust => find_rust_abort(stderr).or_else(|| panics(stderr).next()),
            Language::Cpp => None,
            Language::Python => parse_python_exception(stderr),
        }
    }

    /// If this is a panic that only a build with overflow checks raises, returns the method that
    /// does the same operation without a check, such as `wrapping_mul`.
    pub fn wrapping_method(&self) -> Option<&'static str> {
        let Crash::Panic { message, .. } = self else {
            return None;
        };
        let (operation, _) = message
            .strip_prefix("attempt to ")?
            .split_once(" with overflow")?;

        match operation {
            "add" => Some("wrapping_add"),
            "subtract" => Some("wrapping_sub"),
            "multiply" => Some("wrapping_mul"),
            "exponentiate" => Some("wrapping_pow"),
            "negate" => Some("wrapping_neg"),
            "shift left" => Some("wrapping_shl"),
            "shift right" => Some("wrapping_shr"),
            // A division that overflows panics in every build.
            _ => None,
        }
    }
}

/// Returns `stderr` without the line "note: run with `RUST_BACKTRACE=1`…" that follows a panic.
pub fn without_boilerplate(stderr: &str) -> String {
    stderr
        .split_inclusive('\n')
        .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"))
        .collect()
}

/// Finds a Rust backtrace in `stderr`, and returns the locations of the frames that are in the file
/// `path`. The innermost frame comes first.
pub fn frames<'a>(stderr: &'a str, path: &'a str) -> impl Iterator<Item = Location> + 'a {
    let backtrace = match stderr.split_once("stack backtrace:") {
        Some((_, backtrace)) => backtrace,
        None => "",
    };
    backtrace
        .lines()
        .filter_map(move |line| frame_in_file(line, path))
}

/// Parses a backtrace line such as `at ./a/src/main.rs:7:5`. Returns `None` if the line is not
/// about the file `path`.
fn frame_in_file(line: &str, path: &str) -> Option<Location> {
    let line = line.replace('\\', "/");
    let start = line.find(&format!("{path}:"))?;
    let place = &line[start..];

    // A backtrace on Windows has no columns, so the first column is assumed there.
    parse_location(place).or_else(|| parse_location(&format!("{place}:1")))
}

/// Finds Rust's message about a failed allocation or a stack overflow. Rust aborts the program
/// after such a message, so only the last lines of `stderr` are searched.
fn find_rust_abort(stderr: &str) -> Option<Crash> {
    let mut last_lines = stderr.lines().rev().take(ABORT_LINES);
    last_lines
        .find_map(|line| parse_refused_allocation(line).or_else(|| parse_stack_overflow(line)))
}

/// Reads a line such as `memory allocation of 800 bytes failed`.
fn parse_refused_allocation(line: &str) -> Option<Crash> {
    let rest = line.strip_prefix("memory allocation of ")?;
    let bytes = rest.split(' ').next()?.parse().ok()?;
    Some(Crash::AllocationRefused { bytes })
}

/// Reads a line such as `thread 'main' has overflowed its stack`.
fn parse_stack_overflow(line: &str) -> Option<Crash> {
    if !line.ends_with("has overflowed its stack") {
        return None;
    }
    let in_main = line.contains("thread 'main'");
    Some(Crash::StackOverflow { in_main })
}

/// Finds the panics in `stderr`. The first one matters most, because it usually causes the others,
/// for example when the main thread calls `join().unwrap()`.
pub fn panics(stderr: &str) -> impl Iterator<Item = Crash> {
    stderr
        .match_indices("thread '")
        .filter_map(|(start, _)| parse_panic(&stderr[start..]))
}

/// Reads the panic that `text` starts with:
///
/// ```text
/// thread 'main' panicked at a/src/main.rs:7:5:
/// attempt to add with overflow
/// ```
fn parse_panic(text: &str) -> Option<Crash> {
    let mut lines = text.lines();

    let (_, place) = lines.next()?.split_once(" panicked at ")?;
    let location = parse_location(place.trim_end_matches(':'))?;

    let message_lines: Vec<&str> = lines
        .take_while(|line| !line.is_empty() && !line.starts_with("note: "))
        .take(PANIC_MESSAGE_LINES)
        .map(str::trim)
        .collect();
    let message = message_lines.join(" ");

    Some(Crash::Panic { location, message })
}

/// Parses `PATH:LINE:COLUMN`. The path itself may contain colons, as in `C:\a.rs:7:5`.
fn parse_location(text: &str) -> Option<Location> {
    let (rest, column) = text.rsplit_once(':')?;
    let (path, line) = rest.rsplit_once(':')?;

    Some(Location {
        path: path.replace('\\', "/"),
        line: line.parse().ok()?,
        column: column.parse().ok()?,
    })
}

/// Parses the end of a Python traceback, which has the location and the message of the exception:
///
/// ```text
///   File "a/judge/checker.py", line 7, in main
///     print(1 // 0)
/// ZeroDivisionError: integer division or modulo by zero
/// ```
fn parse_python_exception(stderr: &str) -> Option<Crash> {
    let (path, after_path) = stderr
        .lines()
        .rev()
        .find_map(|line| line.strip_prefix("  File \"")?.split_once("\", line "))?;
    let line_number = after_path.split(',').next()?;
    let location = Location {
        path: path.to_owned(),
        line: line_number.trim().parse().ok()?,
        column: 0,
    };

    let last_line = stderr.lines().rfind(|line| !line.trim().is_empty())?;
    let message = last_line.to_owned();

    Some(Crash::Exception { location, message })
}
