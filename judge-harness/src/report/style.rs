//! Formats verdicts, times and memory sizes in the same way for every report.

use crate::model::Verdict;
use crate::process::{Limits, Usage};
use crate::text;
use anstyle::{AnsiColor, Style};

pub fn code(verdict: Verdict) -> &'static str {
    match verdict {
        Verdict::Accepted => "AC",
        Verdict::WrongAnswer => "WA",
        Verdict::TimeLimit => "TLE",
        Verdict::MemoryLimit => "MLE",
        Verdict::RuntimeError => "RE",
        Verdict::OutputLimit => "OLE",
        Verdict::CompileError => "CE",
        Verdict::New => "NEW",
        Verdict::Fail => "FAIL",
    }
}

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

pub fn dim(text: &str) -> String {
    let style = Style::new().dimmed();
    format!("{style}{text}{style:#}")
}

/// Formats the time and memory of a run as in `  12 / 2000 ms`, padded for a table.
pub fn usage(used: Usage, limits: &Limits) -> String {
    let time = format!("{:>4} / {} ms", used.cpu_ms, limits.cpu_ms);

    let used_mib = used.memory_kib as f64 / 1024.0;
    let memory = format!("{used_mib:>6.1} / {}", text::size(limits.memory_kib));

    format!("{time}  {memory}")
}
