//! Results in words: text, JSON and hints.

pub mod companion;
mod fault;
pub mod hint;
pub mod json;
pub mod outcome;
pub mod stress;
pub mod table;

use crate::model::Verdict;
use crate::process::{Limits, Usage};
use anstyle::AnsiColor;

pub fn paint(verdict: Verdict, text: &str) -> String {
    let colour = match verdict {
        Verdict::Accepted => AnsiColor::Green,
        Verdict::New => AnsiColor::Yellow,
        Verdict::Fail => AnsiColor::Magenta,
        _ => AnsiColor::Red,
    };
    let style = colour.on_default().bold();
    format!("{style}{text}{style:#}")
}

pub fn usage(used: Usage, limits: &Limits) -> String {
    let (memory, most) = (used.memory_kib as f64 / 1024.0, mebibytes(limits.memory_kib));
    format!("{:>4} / {} ms  {memory:>6.1} / {most}", used.cpu_ms, limits.cpu_ms)
}

/// Such as "125 MiB" or "62.5 MiB".
pub fn mebibytes(kib: u64) -> String {
    format!("{} MiB", format!("{:.1}", kib as f64 / 1024.0).trim_end_matches(".0"))
}

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
