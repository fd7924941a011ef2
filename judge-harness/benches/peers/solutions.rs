//! The shipped solutions against C, and the template against plain Rust.

use crate::inputs::{self, Work, baseline, rustc};
use crate::measure::{Figures, is_installed, peak_mb, race, row, time};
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
    let scratch = Scratch::empty();
    if is_installed("cc") {
        let (jar, donation) = (
            built(&scratch, "jar_of_candies"),
            built(&scratch, "donation"),
        );
        compare(
            &scratch,
            "Donation, n = 10^5",
            "C",
            &donation,
            inputs::donation(100_000),
        );
        compare(
            &scratch,
            "Donation, n = 10^6",
            "C",
            &donation,
            inputs::donation(1_000_000),
        );
        let with_scanf = [donation[0].clone(), cc(&scratch, "donation_scanf")];
        compare(
            &scratch,
            "Donation, n = 10^6",
            "`scanf`, `printf`",
            &with_scanf,
            inputs::donation(1_000_000),
        );
        let [ours, theirs] = donation.map(|program| peak_mb(&scratch, &program, input(&scratch)));
        row("its peak memory", "C", Figures::of(ours, theirs), "MB");
        compare(
            &scratch,
            "Jar of Candies, 10^6 counts",
            "C",
            &jar,
            inputs::jar(1_000_000),
        );
    }
    let template = shipped("judge-harness/assets/solution.rs");
    let solve = "fn solve(io: &mut Io) { let n = io.read(); let list: Vec<i64> = io.list(n); io.row(&list); }";
    let ours = format!(
        "{solve}\n{}",
        &template[template.find("// ---- ").unwrap()..]
    );
    let programs = [
        rustc(&scratch, &ours, "ours"),
        rustc(&scratch, &baseline("list.rs"), "plain"),
    ];
    compare(
        &scratch,
        "`io.list` and `io.row`, 10^6 values",
        "plain Rust",
        &programs,
        inputs::list(1_000_000),
    );
}

/// The solution, and its baseline in C.
fn built(scratch: &Scratch, name: &str) -> [String; 2] {
    [
        rustc(scratch, &shipped(&format!("{name}/src/main.rs")), name),
        cc(scratch, name),
    ]
}

fn cc(scratch: &Scratch, name: &str) -> String {
    let in_c = format!("./{name}_c");
    scratch
        .write("numbers.h", baseline("numbers.h"))
        .write("main.c", baseline(&format!("{name}.c")));
    assert!(
        scratch
            .process("cc")
            .args(["-O2", "main.c", "-o", &in_c])
            .status()
            .unwrap()
            .success()
    );
    in_c
}

fn input(scratch: &Scratch) -> File {
    File::open(scratch.root.join("input")).unwrap()
}

fn compare(
    scratch: &Scratch,
    label: &str,
    against: &str,
    [ours, theirs]: &[String; 2],
    work: Work,
) {
    scratch.write("input", &work.input);
    let solve = |program: &str| {
        let mut command = scratch.process(scratch.root.join(program));
        time(scratch, command.stdin(input(scratch)), |output| {
            output == work.answer
        })
    };
    // Short runs are noisy, and cheap to repeat.
    let turns = if work.input.len() < 1 << 20 { 301 } else { 101 };
    row(
        label,
        against,
        race(turns, |times| times.cpu_ms, &|| solve(ours), &|| {
            solve(theirs)
        }),
        "ms",
    );
}
