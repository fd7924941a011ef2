//! Running `oj` from PyPI's online-judge-tools.

use crate::measure::Times;
use crate::support::Scratch;
use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Instant, SystemTime};

pub fn command(scratch: &Scratch, arguments: &str) -> Command {
    // With a fresh record of the latest versions, oj does not ask the network for them.
    let entry = serde_json::json!({"time": SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(), "version": "0.0.0"});
    let record = serde_json::json!({"online-judge-tools": entry, "online-judge-api-client": entry});
    for cache in ["cache", "Library/Caches"] {
        scratch.write(&format!("home/{cache}/online-judge-tools/pypi.json"), record.to_string());
    }
    let mut command = scratch.process("oj");
    command.env("XDG_CACHE_HOME", scratch.root.join("home/cache"));
    if cfg!(target_os = "macos") {
        command.env("HOME", scratch.root.join("home"));
    }
    command.args(arguments.split(' ')).stderr(Stdio::null());
    command
}

/// oj never stops on a right solution, so its log is timed: start-up is left out, in its favour.
pub fn stress(scratch: &Scratch, arguments: &str, rounds: usize) -> Times {
    let mut child = command(scratch, arguments).stdout(Stdio::piped()).spawn().unwrap();
    let log = BufReader::new(child.stdout.take().unwrap()).lines().map(Result::unwrap);
    let checked = log.inspect(|line| assert!(!line.contains("FAILURE"), "oj: {line}"));
    let mut attempts = checked.filter(|line| line.contains("hack..."));
    attempts.next().unwrap();
    let start = Instant::now();
    attempts.nth(rounds - 1).unwrap();
    let wall_ms = start.elapsed().as_secs_f64() * 1e3;
    child.kill().unwrap();
    child.wait().unwrap();
    Times { wall_ms, cpu_ms: f64::NAN }
}
