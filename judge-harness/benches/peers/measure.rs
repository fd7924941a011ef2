//! Interleaved runs, medians, and the table's rows.

use crate::support::Scratch;
use nix::sys::resource::{UsageWho, getrusage};
use nix::sys::time::TimeValLike;
use std::fs::{self, File};
use std::os::unix::process::CommandExt;
use std::process::Command;
use std::time::Instant;

pub const PEAK: &str = "--peak-of";

#[derive(Clone, Copy)]
pub struct Times {
    pub cpu_ms: f64,
    pub wall_ms: f64,
}

/// Runs a command to its end with stdout in a file. The time counts only if `is_right` holds.
pub fn time(scratch: &Scratch, command: &mut Command, is_right: impl Fn(&str) -> bool) -> Times {
    let path = scratch.root.join("stdout");
    let _ = fs::remove_file(&path);
    command.stdout(File::create(&path).unwrap());
    let times = timed(|| assert!(command.status().unwrap().success(), "{command:?} failed"));
    assert!(is_right(&scratch.read("stdout")), "{command:?} went wrong");
    times
}

/// The CPU time is that of the programs that `work` runs.
pub fn timed(work: impl FnOnce()) -> Times {
    let cpu_ms = || {
        let used = getrusage(UsageWho::RUSAGE_CHILDREN).unwrap();
        (used.user_time() + used.system_time()).num_microseconds() as f64 / 1e3
    };
    let (cpu_before, start) = (cpu_ms(), Instant::now());
    work();
    Times {
        wall_ms: start.elapsed().as_secs_f64() * 1e3,
        cpu_ms: cpu_ms() - cpu_before,
    }
}

pub struct Figures {
    ours: f64,
    theirs: f64,
    ratio: f64,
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

pub type Contender<'a> = &'a dyn Fn() -> Times;

/// Medians over `turns` pairs of runs, after one pair to warm up. The ratio is the median of
/// the pairs' ratios, which a machine that changes speed midway does not skew.
pub fn race(turns: usize, figure: fn(Times) -> f64, ours: Contender, theirs: Contender) -> Figures {
    // In strict alternation, each could keep landing on a core of its own.
    let mut random = fastrand::Rng::with_seed(0);
    let turn = |_| {
        let early = random.bool().then(theirs);
        Figures::of(figure(ours()), figure(early.unwrap_or_else(theirs)))
    };
    let pairs: Vec<Figures> = (0..=turns).map(turn).collect();
    let median = |field: fn(&Figures) -> f64| {
        let mut values: Vec<f64> = pairs[1..].iter().map(field).collect();
        values.sort_by(f64::total_cmp);
        values[turns / 2]
    };
    Figures {
        ours: median(|pair| pair.ours),
        theirs: median(|pair| pair.theirs),
        ratio: median(|pair| pair.ratio),
    }
}

/// The peak memory of a program, whose output goes to the file `stdout`.
pub fn peak_mb(scratch: &Scratch, program: &str, input: File) -> f64 {
    // A child's peak counts its parent's, so a fresh and small process is the parent.
    let mut helper = scratch.process(std::env::current_exe().unwrap());
    let output = helper.args([PEAK, program]).stdin(input).output().unwrap();
    String::from_utf8(output.stdout)
        .unwrap()
        .trim()
        .parse()
        .unwrap()
}

pub fn report_peak(program: &str) {
    let mut command = Command::new(program);
    // SAFETY: the hook does nothing. It forces a fork, which copies less of us than vfork shares.
    unsafe { command.pre_exec(|| Ok(())) };
    command
        .stdout(File::create("stdout").unwrap())
        .status()
        .unwrap();
    let unit = if cfg!(target_os = "macos") {
        1.0
    } else {
        1024.0
    };
    println!(
        "{}",
        getrusage(UsageWho::RUSAGE_CHILDREN).unwrap().max_rss() as f64 * unit / 1e6
    );
}

pub fn row(
    work: &str,
    against: &str,
    Figures {
        ours,
        theirs,
        ratio,
    }: Figures,
    unit: &str,
) {
    let figure = |value: f64| format!("{value:.*} {unit}", usize::from(value < 100.0));
    println!(
        "| {work} | {against} | {} | {} | {ratio:.2} |",
        figure(ours),
        figure(theirs)
    );
}

pub fn is_installed(program: &str) -> bool {
    let found = std::env::split_paths(&std::env::var_os("PATH").unwrap())
        .any(|folder| folder.join(program).is_file());
    if !found {
        eprintln!("note: `{program}` is not installed, so its rows are skipped");
    }
    found
}
