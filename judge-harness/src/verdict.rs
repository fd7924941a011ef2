//! Verdicts as data, with the reason for each.

use crate::compare::Mismatch;
use crate::excerpt;
use crate::run::{Ending, Limits, Run, Usage};
use nix::sys::signal::Signal;
use std::fmt::Display;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Verdict {
    Accepted,
    WrongAnswer,
    TimeLimit,
    MemoryLimit,
    RuntimeError,
    OutputLimit,
    CompileError,
    /// There is nothing to compare the output with.
    New,
    /// The case could not be judged, through no fault of the solution.
    Fail,
}

impl Verdict {
    pub fn code(self) -> &'static str {
        match self {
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
}

/// One case's result. It holds excerpts only, so thousands of them stay small.
#[derive(Debug, Clone)]
pub struct Outcome {
    pub problem: String,
    pub case: String,
    /// The filter that selects the case.
    pub id: String,
    /// `None` if the solution did not run.
    pub usage: Option<Usage>,
    pub limits: Limits,
    pub finding: Finding,
}

/// A verdict and its evidence, all of it safe to print.
#[derive(Debug, Clone)]
pub struct Finding {
    pub verdict: Verdict,
    pub message: String,
    pub exhibits: Vec<Exhibit>,
    pub advice: Option<String>,
}

#[derive(Debug, Clone)]
pub struct Exhibit {
    pub title: String,
    pub lines: Vec<String>,
}

impl Exhibit {
    pub fn input(origin: impl Display, input: &[u8]) -> Exhibit {
        Exhibit { title: format!("input ({origin})"), lines: excerpt::head(input, 4) }
    }
}

impl Finding {
    pub fn new(verdict: Verdict, message: &str) -> Finding {
        let message = excerpt::clip(message, 300);
        Finding { verdict, message, exhibits: Vec::new(), advice: None }
    }

    pub fn passed(&self) -> bool {
        self.verdict == Verdict::Accepted
    }

    pub fn with(mut self, title: &str, lines: Vec<String>) -> Finding {
        if !lines.is_empty() {
            self.exhibits.push(Exhibit { title: title.to_owned(), lines });
        }
        self
    }

    pub fn advising(mut self, advice: String) -> Finding {
        self.advice = Some(advice);
        self
    }

    /// Puts `exhibit` before the others.
    pub fn after(mut self, exhibit: Exhibit) -> Finding {
        self.exhibits.insert(0, exhibit);
        self
    }

    /// The first line of `text` is the message, and the others are shown below it.
    fn of_text(verdict: Verdict, text: &str) -> Finding {
        let (first, rest) = text.split_once('\n').unwrap_or((text, ""));
        let lines = rest.lines().take(16).map(|line| excerpt::clip(line, 116));
        Finding::new(verdict, first).with("", lines.collect())
    }

    pub fn fail(error: &anyhow::Error) -> Finding {
        Finding::of_text(Verdict::Fail, &format!("{error:#}"))
    }

    pub fn compile_error(stderr: &str) -> Finding {
        Finding::of_text(Verdict::CompileError, &compiler_errors(stderr))
    }

    /// `origin` names where the expected text is from.
    pub fn mismatch(origin: &str, expected: &[u8], actual: &[u8], mismatch: Mismatch) -> Finding {
        let difference = excerpt::difference(expected, actual, mismatch);
        Finding::new(Verdict::WrongAnswer, &difference.summary)
            .with(&format!("expected ({origin})"), difference.expected)
            .with("actual", difference.actual)
    }

    /// What went wrong with a run, if it did not end with exit 0 inside its limits.
    pub fn of_run(run: &Run, limits: &Limits) -> Option<Finding> {
        let mut last_words = run.stderr.lines().rev().take(4);
        let refused_memory = last_words.find(|line| line.starts_with("memory allocation of "));
        let (verdict, message) = match run.ending {
            Ending::Exit(0) => return None,
            Ending::CpuLimit => {
                (Verdict::TimeLimit, format!("used more than {} ms of CPU time", limits.cpu_ms))
            }
            Ending::IdleLimit => (
                Verdict::TimeLimit,
                format!("slept or was blocked for more than {} ms", limits.idle_ms),
            ),
            Ending::MemoryLimit => (
                Verdict::MemoryLimit,
                format!("used more than {} of memory", mebibytes(limits.memory_kib)),
            ),
            Ending::OutputLimit => (
                Verdict::OutputLimit,
                format!("wrote more than {}", mebibytes(limits.output_bytes >> 10)),
            ),
            Ending::Signal(_) if refused_memory.is_some() => {
                (Verdict::MemoryLimit, refused_memory?.to_owned())
            }
            Ending::Signal(_) if run.stderr.contains("has overflowed its stack") => {
                let stack = limits.stack_kib.filter(|_| run.stderr.contains("thread 'main'"));
                let size = stack.map(|kib| format!(" of {}", mebibytes(kib)));
                (Verdict::RuntimeError, format!("overflowed the stack{}", size.unwrap_or_default()))
            }
            Ending::Signal(number) => {
                let name = Signal::try_from(number).map_or("a signal", Signal::as_str);
                (
                    Verdict::RuntimeError,
                    panic_message(&run.stderr).unwrap_or(format!("was killed by {name}")),
                )
            }
            Ending::Exit(code) => {
                let last = run.stderr.lines().rfind(|line| !line.trim().is_empty());
                let said =
                    last.map(|line| format!(": {}", excerpt::clip(line, 100))).unwrap_or_default();
                (
                    Verdict::RuntimeError,
                    panic_message(&run.stderr).unwrap_or(format!("exited with code {code}{said}")),
                )
            }
        };
        Some(Finding::new(verdict, &message))
    }
}

/// Such as "125 MiB" or "62.5 MiB".
pub fn mebibytes(kib: u64) -> String {
    format!("{} MiB", format!("{:.1}", kib as f64 / 1024.0).trim_end_matches(".0"))
}

/// rustc's errors without its warnings and closing remarks.
pub fn compiler_errors(stderr: &str) -> String {
    let is_error =
        |block: &&str| block.starts_with("error") && !block.starts_with("error: aborting");
    let errors: Vec<&str> = stderr.split("\n\n").filter(is_error).collect();
    if errors.is_empty() { stderr.trim().to_owned() } else { errors.join("\n\n") }
}

/// The first panic, since a later one only reports it from another thread.
fn panic_message(stderr: &str) -> Option<String> {
    let after_thread = stderr.match_indices("thread '").map(|(at, _)| &stderr[at..]);
    let mut panics = after_thread.filter_map(|text| {
        let mut lines = text.lines();
        Some((lines.next()?.split_once(" panicked at ")?.1, lines))
    });
    let (place, rest) = panics.next()?;
    let message = rest.take_while(|line| !line.is_empty() && !line.starts_with("note: ")).take(3);
    let words: Vec<&str> =
        ["panicked at", place].into_iter().chain(message.map(str::trim)).collect();
    Some(words.join(" "))
}
