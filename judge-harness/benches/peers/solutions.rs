//! The shipped solutions against C, plain Rust and a bare copy.

use crate::inputs::{self, Work, baseline, rustc};
use crate::measure::{Contender, Figures, Target, Times, is_installed, peak_mb, race, row, time};
use crate::support::{Scratch, shipped};
use std::fs::File;
use std::thread;

pub fn run() {
    // In a thread of its own, so that the other sections keep all cores.
    thread::spawn(on_one_core).join().unwrap();
}

/// Cores of a shared machine differ in speed from moment to moment, by more than the programs do.
fn on_one_core() {
    #[cfg(target_os = "linux")]
    {
        use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
        let mut core = CpuSet::new();
        core.set(sched_getcpu().unwrap()).unwrap();
        sched_setaffinity(nix::unistd::Pid::from_raw(0), &core).unwrap();
    }
    problem(
        "donation",
        "Donation, n = 10^5",
        inputs::donation(100_000),
        inputs::donation(1_000_000),
    );
    problem("jar_of_candies", "Jar, 10^6 counts", inputs::jar(1_000_000), inputs::jar(10_000_000));
}

fn cpu(turns: usize, ours: Contender, theirs: Contender) -> Figures {
    race(turns, |times| times.cpu_ms, ours, theirs)
}

fn problem(name: &str, label: &str, full: Work, tenfold: Work) {
    let scratch = Scratch::empty();
    scratch.write("full", &full.input).write("tenfold", &tenfold.input);
    let (source, plain_source) =
        (shipped(&format!("{name}/src/main.rs")), baseline(&format!("{name}.rs")));
    let ours = rustc(&scratch, &source, &["-O"], "ours");
    let copy = rustc(&scratch, &baseline("copy.rs"), &["-O"], "copy");
    let open = |input: &str| File::open(scratch.root.join(input)).unwrap();
    let run = |program: &str, input: &str, expected: &str| -> Times {
        let mut command = scratch.process(scratch.root.join(program));
        time(&scratch, command.stdin(open(input)), |output| output == expected)
    };
    let solve = |program: &str| run(program, "full", &full.answer);
    // Short runs are noisy, and cheap to repeat.
    let runs = if full.input.len() < 1 << 20 { 301 } else { 101 };

    if is_installed("cc") {
        scratch
            .write("numbers.h", baseline("numbers.h"))
            .write("main.c", baseline(&format!("{name}.c")));
        assert!(
            scratch.process("cc").args(["-O2", "main.c", "-o", "c"]).status().unwrap().success()
        );
        row(
            label,
            "C, `-O2`",
            cpu(runs, &|| solve(&ours), &|| solve("c")),
            "ms",
            Target::AtMost(1.0),
        );
    }
    let plain = rustc(&scratch, &plain_source, &["-O"], "plain");
    row(
        label,
        "plain Rust",
        cpu(runs, &|| solve(&ours), &|| solve(&plain)),
        "ms",
        Target::AtMost(0.6),
    );
    let [slow, slow_plain] = [(&source, "slow"), (&plain_source, "slow_plain")]
        .map(|(source, name)| rustc(&scratch, source, &[], name));
    row(
        label,
        "plain Rust, both unoptimised",
        cpu(31, &|| solve(&slow), &|| solve(&slow_plain)),
        "ms",
        Target::AtMost(1.0),
    );
    row(
        label,
        "a bare copy",
        cpu(runs, &|| solve(&ours), &|| run(&copy, "full", &full.input)),
        "ms",
        Target::None,
    );

    let (large, solve_large) = ("ten times that", || run(&ours, "tenfold", &tenfold.answer));
    row(
        large,
        "a bare copy",
        cpu(11, &solve_large, &|| run(&copy, "tenfold", &tenfold.input)),
        "ms",
        Target::None,
    );
    let growth = tenfold.input.len() as f64 / full.input.len() as f64;
    row(
        large,
        &format!("the first size ({growth:.1} times the bytes)"),
        cpu(11, &solve_large, &|| solve(&ours)),
        "ms",
        Target::None,
    );
    for (input, work, size) in [("full", &full, "first size"), ("tenfold", &tenfold, "ten times")] {
        let peak = peak_mb(&scratch, open(input).into(), &[&ours]);
        assert!(scratch.read("stdout") == work.answer);
        row(
            &format!("peak memory, {size}"),
            "4 MB",
            Figures::of(peak, 4.0),
            "MB",
            Target::AtMost(1.0),
        );
    }
}
