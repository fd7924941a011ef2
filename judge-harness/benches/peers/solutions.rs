//! Compares the shipped solutions with C, and the template with plain Rust, by CPU time.

use crate::inputs::{self, Case};
use crate::measure::{Clock, Figures, Times, peak_mb, race, time_command};
use crate::programs::{baseline, compile_c_baseline, compile_rust, if_installed, template};
use crate::support::{Scratch, shipped};
use crate::table::print_row;
use std::fs::File;
use std::thread;

const INPUT_FILE: &str = "input";

/// An input of fewer bytes than this gets more turns. Short runs are noisy, and cheap to repeat.
const SHORT_INPUT_BYTES: usize = 1 << 20;

const TURNS: usize = 61;
const BILLION: i64 = 1_000_000_000;

/// Two programs that solve the same problem, as paths from the scratch folder.
struct Rivals {
    ours: String,
    theirs: String,
    their_label: &'static str,
}

pub fn run() {
    // Only this new thread is tied to one core, so the other sections keep all cores.
    let section = thread::spawn(|| {
        #[cfg(target_os = "linux")]
        stay_on_this_core();

        let scratch = Scratch::empty();
        if_installed("cc", || solutions_against_c(&scratch));
        template_against_plain_rust(&scratch);
    });
    section.join().unwrap();
}

/// Ties this thread and the programs that it starts to one core. The cores of a shared machine
/// differ in speed from moment to moment, by more than the programs do.
#[cfg(target_os = "linux")]
fn stay_on_this_core() {
    use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};

    let this_thread = nix::unistd::Pid::from_raw(0);
    let mut cores = CpuSet::new();
    cores.set(sched_getcpu().unwrap()).unwrap();
    sched_setaffinity(this_thread, &cores).unwrap();
}

fn solutions_against_c(scratch: &Scratch) {
    let jar = compile_solution_and_baseline(scratch, "jar_of_candies");
    let donation = compile_solution_and_baseline(scratch, "donation");

    let case = inputs::donation(100_000);
    compare_times(scratch, "Donation, n = 10^5", &donation, &case);

    let case = inputs::donation(1_000_000);
    compare_times(scratch, "Donation, n = 10^6", &donation, &case);

    let with_scanf = Rivals {
        ours: donation.ours.clone(),
        theirs: compile_c_baseline(scratch, "donation_scanf"),
        their_label: "`scanf`, `printf`",
    };
    compare_times(scratch, "Donation, n = 10^6", &with_scanf, &case);
    compare_memory(scratch, "its peak memory", &donation, &case);

    let case = inputs::jar(1_000_000);
    compare_times(scratch, "Jar of Candies, 10^6 counts", &jar, &case);
}

/// Does the work of `baselines/echo.rs` with `Io`.
const ECHO_WITH_IO: &str = r#"
fn solve(io: &mut Io) {
    let (kind, n): (String, usize) = io.read();
    match kind.as_str() {
        "integers" => { let values: Vec<i64> = io.list(n); io.lines(&values); }
        "words" => { let words: Vec<String> = io.list(n); io.lines(&words); }
        "grid" => { let grid: Vec<Vec<u8>> = io.list(n); io.lines(&grid); }
        "reals" => for value in io.list::<f64>(n) { io.line(format_args!("{value:.6}")); },
        "pairs" => { let pairs: Vec<(usize, i64)> = io.list(n); io.lines(&pairs); }
        _ => for _ in 0..n { let line = io.read_line(); io.line(line); },
    }
}"#;

fn template_against_plain_rust(scratch: &Scratch) {
    let template = template();
    let io_block = &template[template.find("// ---- ").unwrap()..];
    let rivals = Rivals {
        ours: compile_rust(scratch, &format!("{ECHO_WITH_IO}\n{io_block}"), "ours"),
        theirs: compile_rust(scratch, &baseline("echo.rs"), "plain"),
        their_label: "plain Rust",
    };
    let compare = |work, kind, lines, make_line| {
        let case = inputs::echo(kind, lines, make_line);
        compare_times(scratch, work, &rivals, &case);
    };

    compare("`Io`, 10^6 integers", "integers", 1_000_000, |random| {
        random.i64(-BILLION..=BILLION).to_string()
    });
    compare("`Io`, 500,000 pairs", "pairs", 500_000, |random| {
        format!("{} {}", random.u32(1..=200_000), random.i64(0..=BILLION))
    });
    compare("`Io`, 500,000 real numbers", "reals", 500_000, |random| {
        format!("{:.6}", random.f64() * 1e4)
    });
    compare("`Io`, 10^6 words", "words", 1_000_000, |random| {
        inputs::word(random, 10)
    });
    compare("`Io`, a grid of 3000 by 3000", "grid", 3000, |random| {
        let cell = |_| if random.bool() { '#' } else { '.' };
        (0..3000).map(cell).collect()
    });
    compare("`Io`, 10^6 short lines", "lines", 1_000_000, |random| {
        format!("{} {}", inputs::word(random, 3), random.u8(..100))
    });
    negative_against_positive(scratch, &rivals.ours);
}

fn negative_against_positive(scratch: &Scratch, program: &str) {
    let negative = inputs::echo("integers", 500_000, |random| {
        random.i64(-BILLION..0).to_string()
    });
    let positive = inputs::echo("integers", 500_000, |random| {
        random.i64(1..=BILLION).to_string()
    });
    let time = |case: &Case| {
        scratch.write(INPUT_FILE, &case.input);
        time_program(scratch, program, &case.answer)
    };

    let figures = race(TURNS, Clock::Cpu, &|| time(&negative), &|| time(&positive));
    print_row(
        "`Io`, 500,000 negative integers",
        "positive ones",
        figures,
        "ms",
    );
}

fn compile_solution_and_baseline(scratch: &Scratch, problem: &str) -> Rivals {
    let solution = shipped(&format!("{problem}/src/main.rs"));
    Rivals {
        ours: compile_rust(scratch, &solution, problem),
        theirs: compile_c_baseline(scratch, problem),
        their_label: "C",
    }
}

fn compare_times(scratch: &Scratch, work: &str, rivals: &Rivals, case: &Case) {
    scratch.write(INPUT_FILE, &case.input);
    let is_short = case.input.len() < SHORT_INPUT_BYTES;
    let turns = if is_short { 5 * TURNS } else { TURNS };

    let ours = || time_program(scratch, &rivals.ours, &case.answer);
    let theirs = || time_program(scratch, &rivals.theirs, &case.answer);
    let figures = race(turns, Clock::Cpu, &ours, &theirs);
    print_row(work, rivals.their_label, figures, "ms");
}

fn compare_memory(scratch: &Scratch, work: &str, rivals: &Rivals, case: &Case) {
    scratch.write(INPUT_FILE, &case.input);

    let ours = peak_mb(scratch, &rivals.ours, open_input(scratch));
    let theirs = peak_mb(scratch, &rivals.theirs, open_input(scratch));
    print_row(work, rivals.their_label, Figures::of(ours, theirs), "MB");
}

fn time_program(scratch: &Scratch, program: &str, answer: &str) -> Times {
    let mut command = scratch.process(scratch.root.join(program));
    command.stdin(open_input(scratch));
    time_command(scratch, &mut command, |output| output == answer)
}

fn open_input(scratch: &Scratch) -> File {
    File::open(scratch.root.join(INPUT_FILE)).unwrap()
}
