//! What a program says when it dies.

use super::Language;

#[derive(Debug, Clone, PartialEq)]
pub enum Crash {
    Panic { location: Location, message: String },
    Exception { location: Location, message: String },
    StackOverflow { in_main: bool },
    AllocationRefused { bytes: u64 },
}

#[derive(Debug, Clone, PartialEq)]
pub struct Location {
    pub path: String,
    pub line: usize,
    pub column: usize,
}

impl Crash {
    pub fn parse(language: Language, stderr: &str) -> Option<Crash> {
        match language {
            Language::Rust => in_rust(stderr),
            Language::Cpp => None,
            Language::Python => in_python(stderr),
        }
    }
}

/// A program's stderr without the advice that Rust adds to a panic.
pub fn without_boilerplate(stderr: &str) -> String {
    let lines = stderr.split_inclusive('\n');
    lines
        .filter(|line| !line.starts_with("note: run with `RUST_BACKTRACE"))
        .collect()
}

/// A traceback's last place and last line.
fn in_python(stderr: &str) -> Option<Crash> {
    let mut lines = stderr.lines().rev();
    let (path, rest) =
        lines.find_map(|line| line.strip_prefix("  File \"")?.split_once("\", line "))?;
    let line = rest.split(',').next()?.trim().parse().ok()?;
    let message = stderr
        .lines()
        .rfind(|line| !line.trim().is_empty())?
        .to_owned();
    let location = Location {
        path: path.to_owned(),
        line,
        column: 0,
    };
    Some(Crash::Exception { location, message })
}

fn in_rust(stderr: &str) -> Option<Crash> {
    let refused = |line: &str| {
        let bytes = line
            .strip_prefix("memory allocation of ")?
            .split(' ')
            .next()?
            .parse()
            .ok()?;
        Some(Crash::AllocationRefused { bytes })
    };
    let overflowed = |line: &str| {
        let in_main = line.contains("thread 'main'");
        line.ends_with("has overflowed its stack")
            .then_some(Crash::StackOverflow { in_main })
    };
    let mut last_words = stderr.lines().rev().take(4);
    last_words
        .find_map(|line| refused(line).or_else(|| overflowed(line)))
        .or_else(|| panic(stderr))
}

/// The first panic, since a later one only reports it from another thread.
fn panic(stderr: &str) -> Option<Crash> {
    stderr.match_indices("thread '").find_map(|(at, _)| {
        let mut lines = stderr[at..].lines();
        let location = location(
            lines
                .next()?
                .split_once(" panicked at ")?
                .1
                .trim_end_matches(':'),
        )?;
        let said = lines.take_while(|line| !line.is_empty() && !line.starts_with("note: "));
        let message = said.take(3).map(str::trim).collect::<Vec<&str>>().join(" ");
        Some(Crash::Panic { location, message })
    })
}

/// The places of a backtrace that lie in `path`, innermost first.
pub fn frames<'a>(stderr: &'a str, path: &'a str) -> impl Iterator<Item = Location> + 'a {
    let frames = stderr
        .split_once("stack backtrace:")
        .map_or("", |(_, frames)| frames);
    frames.lines().filter_map(move |line| {
        let line = line.replace('\\', "/");
        let text = &line[line.find(&format!("{path}:"))?..];
        // Windows' line tables have no columns.
        location(text).or_else(|| location(&format!("{text}:1")))
    })
}

fn location(text: &str) -> Option<Location> {
    let mut parts = text.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Location {
        path: parts.next()?.replace('\\', "/"),
        line,
        column,
    })
}
