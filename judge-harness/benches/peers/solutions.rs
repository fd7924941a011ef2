//! Compares the shipped solutions with C, and the template with plain Rust, by CPU time.

use crate::inputs::{self, Case};
use crate::measure::{Clock, Figures, Times, peak_mb, race, time_command};
use crate::programs::{baseline, compile_c_baseline, compile_rust, if_installed, template};
use crate::support::{Scratch, shipped};
use crate::table::print_row;
use std::fs::File;
use std::thread;

/// The file in the scratch folder that the programs read.
const INPUT_FILE: &str = "input";

/// An input of fewer bytes than this gets more turns. Short runs are noisy, and cheap to repeat.
const SHORT_INPUT_BYTES: usize = 1 << 20;

/// Two programs that solve the same problem, as paths from the scratch folder.
struct Rivals {
    ours: String,
    theirs: String,
    /// What the table calls the other side's program.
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

fn template_against_plain_rust(scratch: &Scratch) {
    let template = template();
    let io_block = &template[template.find("// ---- ").unwrap()..];
    let solve = "fn solve(io: &mut Io) { \
        let n = io.read(); let list: Vec<i64> = io.list(n); io.row(&list); }";
    let rivals = Rivals {
        ours: compile_rust(scratch, &format!("{solve}\n{io_block}"), "ours"),
        theirs: compile_rust(scratch, &baseline("list.rs"), "plain"),
        their_label: "plain Rust",
    };

    let work = "`io.list` and `io.row`, 10^6 values";
    compare_times(scratch, work, &rivals, &inputs::list(1_000_000));
}

fn compile_solution_and_baseline(scratch: &Scratch, problem: &str) -> Rivals {
    let solution = shipped(&format!("{problem}/src/main.rs"));
    Rivals {
        ours: compile_rust(scratch, &solution, problem),
        theirs: compile_c_baseline(scratch, problem),
        their_label: "C",
    }
}

/// Prints a row with the CPU time that each rival takes on a case.
fn compare_times(scratch: &Scratch, work: &str, rivals: &Rivals, case: &Case) {
    scratch.write(INPUT_FILE, &case.input);
    let is_short = case.input.len() < SHORT_INPUT_BYTES;
    let turns = if is_short { 301 } else { 101 };

    let ours = || time_program(scratch, &rivals.ours, &case.answer);
    let theirs = || time_program(scratch, &rivals.theirs, &case.answer);
    let figures = race(turns, Clock::Cpu, &ours, &theirs);
    print_row(work, rivals.their_label, figures, "ms");
}

/// Prints a row with the peak memory of each rival on a case.
fn compare_memory(scratch: &Scratch, work: &str, rivals: &Rivals, case: &Case) {
    scratch.write(INPUT_FILE, &case.input);

    let ours = peak_mb(scratch, &rivals.ours, open_input(scratch));
    let theirs = peak_mb(scratch, &rivals.theirs, open_input(scratch));
    print_row(work, rivals.their_label, Figures::of(ours, theirs), "MB");
}

/// Times a program on the input file, and checks that the program prints `answer`.
fn time_program(scratch: &Scratch, program: &str, answer: &str) -> Times {
    let mut command = scratch.process(scratch.root.join(program));
    command.stdin(open_input(scratch));
    time_command(scratch, &mut command, |output| output == answer)
}

fn open_input(scratch: &Scratch) -> File {
    File::open(scratch.root.join(INPUT_FILE)).unwrap()
}
