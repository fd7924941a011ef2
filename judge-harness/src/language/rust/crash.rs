//! What a Rust program says when it dies.

use crate::language::{Crash, Place};

pub fn crash(stderr: &str) -> Option<Crash> {
    let refused = |line: &str| {
        let bytes = line.strip_prefix("memory allocation of ")?.split(' ').next()?.parse().ok()?;
        Some(Crash::AllocationRefused { bytes })
    };
    let overflowed = |line: &str| {
        let in_main = line.contains("thread 'main'");
        line.ends_with("has overflowed its stack").then_some(Crash::StackOverflow { in_main })
    };
    let mut last_words = stderr.lines().rev().take(4);
    last_words.find_map(|line| refused(line).or_else(|| overflowed(line))).or_else(|| panic(stderr))
}

/// The first panic, since a later one only reports it from another thread.
fn panic(stderr: &str) -> Option<Crash> {
    stderr.match_indices("thread '").find_map(|(at, _)| {
        let mut lines = stderr[at..].lines();
        let place = place(lines.next()?.split_once(" panicked at ")?.1.trim_end_matches(':'))?;
        let said = lines.take_while(|line| !line.is_empty() && !line.starts_with("note: "));
        let message = said.take(3).map(str::trim).collect::<Vec<&str>>().join(" ");
        Some(Crash::Panic { place, message })
    })
}

/// The places of a backtrace that lie in `path`, innermost first.
pub fn frames<'a>(stderr: &'a str, path: &'a str) -> impl Iterator<Item = Place> + 'a {
    let frames = stderr.split_once("stack backtrace:").map_or("", |(_, frames)| frames);
    frames.lines().filter_map(move |line| {
        let line = line.replace('\\', "/");
        let text = &line[line.find(&format!("{path}:"))?..];
        // Windows' line tables have no columns.
        place(text).or_else(|| place(&format!("{text}:1")))
    })
}

fn place(text: &str) -> Option<Place> {
    let mut parts = text.rsplitn(3, ':');
    let (column, line) = (parts.next()?.parse().ok()?, parts.next()?.parse().ok()?);
    Some(Place { path: parts.next()?.replace('\\', "/"), line, column })
}
