//! Measures the time and the memory of programs, and compares two contenders fairly.

use crate::support::Scratch;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Instant;

/// The flag that makes the benchmark's binary do nothing but call [`report_peak`].
pub const PEAK_FLAG: &str = "--peak-of";

const STDOUT_FILE: &str = "stdout";

/// The number of bytes in the unit in which the system reports peak memory.
const PEAK_UNIT_BYTES: f64 = if cfg!(target_os = "macos") {
    1.0
} else {
    1024.0
};

#[derive(Clone, Copy)]
pub struct Times {
    /// The CPU time of the programs that were run, without that of the benchmark itself.
    pub cpu_ms: f64,
    pub wall_ms: f64,
}

#[derive(Clone, Copy)]
pub enum Clock {
    Cpu,
    Wall,
}

impl Times {
    fn on(self, clock: Clock) -> f64 {
        match clock {
            Clock::Cpu => self.cpu_ms,
            Clock::Wall => self.wall_ms,
        }
    }
}

/// The result of a comparison. A ratio below 1 means that our side needed less.
pub struct Figures {
    pub ours: f64,
    pub theirs: f64,
    pub ratio: f64,
}

impl Figures {
    pub fn of(ours: f64, theirs: f64) -> Figures {
        Figures {
            ours,
            theirs,
            ratio: ours / theirs,
        }
    }
}

/// One side of a race. Each call does the work once, and returns how long the work took.
pub type Contender<'a> = &'a dyn Fn() -> Times;

/// Runs both contenders once to warm up and then `turns` times, and returns the medians.
///
/// The ratio is the median of each turn's own ratio. That keeps the ratio true on a machine that
/// changes speed during the race.
pub fn race(turns: usize, clock: Clock, ours: Contender, theirs: Contender) -> Figures {
    // The order in each turn is random. In strict alternation, each contender could keep landing
    // on a core of its own.
    let mut random = fastrand::Rng::with_seed(0);
    let mut results = Vec::new();
    for _ in 0..=turns {
        let our_times;
        let their_times;
        if random.bool() {
            their_times = theirs();
            our_times = ours();
        } else {
            our_times = ours();
            their_times = theirs();
        }
        results.push(Figures::of(our_times.on(clock), their_times.on(clock)));
    }

    let after_warm_up = &results[1..];
    Figures {
        ours: median(after_warm_up.iter().map(|turn| turn.ours)),
        theirs: median(after_warm_up.iter().map(|turn| turn.theirs)),
        ratio: median(after_warm_up.iter().map(|turn| turn.ratio)),
    }
}

fn median(values: impl Iterator<Item = f64>) -> f64 {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Times a command, whose stdout goes to a file. The benchmark stops if the command fails, or if
/// `is_right` rejects the output.
pub fn time_command(
    scratch: &Scratch,
    command: &mut Command,
    is_right: impl Fn(&str) -> bool,
) -> Times {
    let path = scratch.root.join(STDOUT_FILE);
    let _ = fs::remove_file(&path);
    command.stdout(File::create(&path).unwrap());

    let times = time_work(|| assert!(command.status().unwrap().success(), "{command:?} failed"));

    let output = scratch.read(STDOUT_FILE);
    assert!(is_right(&output), "{command:?} went wrong");
    times
}

/// Times a function that runs programs and waits for them to end.
pub fn time_work(work: impl FnOnce()) -> Times {
    let cpu_ms_before = cpu_ms_of_children();
    let start = Instant::now();

    work();

    Times {
        wall_ms: start.elapsed().as_secs_f64() * 1e3,
        cpu_ms: cpu_ms_of_children() - cpu_ms_before,
    }
}

/// Returns the total CPU time of all child processes that have ended so far.
fn cpu_ms_of_children() -> f64 {
    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let cpu_time = usage.user_time() + usage.system_time();
    cpu_time.num_microseconds() as f64 / 1e3
}

pub fn peak_mb(scratch: &Scratch, program: &str, input: File) -> f64 {
    // A child's peak includes its parent's, so the parent is a fresh and small copy of this binary.
    let mut parent = scratch.process(std::env::current_exe().unwrap());
    parent.args([PEAK_FLAG, program]).stdin(input);

    let report = String::from_utf8(parent.output().unwrap().stdout).unwrap();
    report.trim().parse().unwrap()
}

/// Runs a program, and prints its peak memory in MB for [`peak_mb`] to read.
pub fn report_peak(program: &str) {
    let mut command = Command::new(program);
    command.stdout(File::create(STDOUT_FILE).unwrap());
    // A hook forces a fork. A fork copies less of this process's memory than a vfork shares.
    // SAFETY: the hook does nothing.
    unsafe { command.pre_exec(|| Ok(())) };
    command.status().unwrap();

    let usage = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
    let peak_bytes = usage.max_rss() as f64 * PEAK_UNIT_BYTES;
    println!("{}", peak_bytes / 1e6);
}
