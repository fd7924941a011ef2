//! Compares `judge` with the least that its work could cost. All times are on the wall clock.

use crate::inputs::{self, companion_pages};
use crate::measure::{Clock, Figures, Times, race, time_command, time_work};
use crate::programs::{baseline, compile_rust, if_installed, template};
use crate::support::{Scratch, repository, shipped};
use crate::table::print_row;
use serde_json::json;
use std::cell::Cell;
use std::fs::{self, File};
use std::io::{self, PipeReader, PipeWriter};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::thread;
use std::time::SystemTime;

pub const DONATION_SOURCE: &str = "donation/src/main.rs";

const STRESS_INPUTS: usize = 2000;

const STRESS_THREADS: usize = 2;

/// Compares `judge test` on 200 small cases with a shell loop, and with `oj`.
pub fn many_cases() {
    let scratch = workspace_with_donation(200);
    let work = "`judge test`, 200 cases";
    let ours = || time_judge(&scratch, "test", "200 passed");

    let figures = race(21, Clock::Wall, &ours, &|| time_shell_loop(&scratch));
    print_row(work, "a shell loop", figures, "ms");

    if_installed("oj", || {
        prevent_update_check_of_oj(&scratch);
        let figures = race(7, Clock::Wall, &ours, &|| time_oj(&scratch));
        print_row(work, "`oj test -j 2`", figures, "ms");
    });
}

/// Times a loop that only runs Donation on the 200 cases, each of which has two lines of output.
fn time_shell_loop(scratch: &Scratch) -> Times {
    let script = r#"for input in cases/*.in; do ./solution < "$input"; done"#;
    let mut shell = scratch.process("sh");
    shell.args(["-c", script]);
    time_command(scratch, &mut shell, |output| output.lines().count() == 400)
}

/// Gives `oj` a fresh record of its latest versions, so that `oj` does not ask the network.
fn prevent_update_check_of_oj(scratch: &Scratch) {
    let now = SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs();
    let entry = json!({"time": now, "version": "0.0.0"});
    let record = json!({"online-judge-tools": entry, "online-judge-api-client": entry});
    scratch.write("cache/online-judge-tools/pypi.json", record.to_string());
}

fn time_oj(scratch: &Scratch) -> Times {
    let mut oj = scratch.process("oj");
    oj.args("test -j 2 -c ./solution --tle 2 --mle 128".split(' '));
    oj.env("XDG_CACHE_HOME", scratch.root.join("cache"));
    oj.stderr(Stdio::null());
    time_command(scratch, &mut oj, |log| log.contains("success: 200 cases"))
}

/// Compares `judge test` after an edit with the compiler alone, in a small workspace and then in
/// a large one. The large workspace also serves to measure `judge list`.
pub fn after_an_edit() {
    let scratch = workspace_with_donation(8);
    let edit_count = Cell::new(0);
    let edit_and_test = || {
        edit_count.set(edit_count.get() + 1);
        scratch.write(DONATION_SOURCE, edited_donation(edit_count.get()));
        time_judge(&scratch, "test donation", "8 passed")
    };
    let compile_only = || time_rustc(&scratch);

    let work = "`judge test` after an edit, 8 cases";
    let figures = race(21, Clock::Wall, &edit_and_test, &compile_only);
    print_row(work, "`rustc -O`", figures, "ms");

    scratch.write("pages.json", companion_pages(500));
    scratch.judge("import pages.json --into old").success();
    let figures = race(21, Clock::Wall, &edit_and_test, &compile_only);
    print_row("the same beside 500 problems", "`rustc -O`", figures, "ms");

    let work = "`judge list`, 500 problems";
    let list = || time_judge(&scratch, "list", "problem_500");
    let figures = race(11, Clock::Wall, &list, &|| time_cargo_metadata(&scratch));
    print_row(work, "`cargo metadata`", figures, "ms");
}

/// Returns a version of Donation that is different for each `edit_number`.
///
/// Like a real edit, each version changes the code of `solve`. Each version is also one line
/// longer than the one before, which moves all the code that follows.
pub fn edited_donation(edit_number: usize) -> String {
    const ANCHOR: &str = "io.line(total);";

    let source = shipped(DONATION_SOURCE);
    assert!(
        source.contains(ANCHOR),
        "{DONATION_SOURCE} has no `{ANCHOR}`, so the benchmark cannot edit it"
    );

    let blank_lines = "\n".repeat(edit_number);
    let replacement = format!("{blank_lines}assert!(total != -{edit_number});\n    {ANCHOR}");
    source.replace(ANCHOR, &replacement)
}

fn time_rustc(scratch: &Scratch) -> Times {
    let mut rustc = scratch.process("rustc");
    rustc.args(["-O", DONATION_SOURCE]);
    time_command(scratch, &mut rustc, |_| scratch.has("main"))
}

fn time_cargo_metadata(scratch: &Scratch) -> Times {
    let mut cargo = scratch.process("cargo");
    cargo.args(["metadata", "--quiet", "--no-deps", "--format-version=1"]);
    time_command(scratch, &mut cargo, |text| text.contains("problem_500"))
}

/// Compares `judge test` on 100 problems that are not started with the same on 2 such problems.
/// Each run begins with an empty build cache.
pub fn not_started() {
    let [many, few] = [100, 2].map(|problem_count| {
        let scratch = Scratch::empty();
        scratch.write("pages.json", companion_pages(problem_count));
        scratch.judge("import pages.json").success();
        scratch
    });
    let time_cold = |scratch: &Scratch| {
        let _ = fs::remove_dir_all(scratch.root.join("target"));
        time_judge(scratch, "test", " 0 failed")
    };

    let work = "`judge test`, 100 problems that are not started";
    let figures = race(11, Clock::Wall, &|| time_cold(&many), &|| time_cold(&few));
    print_row(work, "2 such problems", figures, "ms");
}

/// Compares `judge stress` with only starting the solution and the brute force equally often.
pub fn stress() {
    let scratch = workspace_with_donation(10);
    compile_rust(&scratch, &shipped("donation/judge/brute.rs"), "brute");

    let arguments =
        format!("stress donation -j {STRESS_THREADS} --seed 1 --rounds {STRESS_INPUTS}");
    let ours = || time_judge(&scratch, &arguments, "no failure");
    let theirs = || time_work(|| run_programs_in_threads(&scratch));

    let work = format!("`judge stress`, {STRESS_INPUTS} inputs");
    let figures = race(11, Clock::Wall, &ours, &theirs);
    print_row(&work, "only starting both programs", figures, "ms");
}

/// Runs the solution and the brute force as often, and in as many threads, as `judge stress` does.
fn run_programs_in_threads(scratch: &Scratch) {
    thread::scope(|scope| {
        for _ in 0..STRESS_THREADS {
            scope.spawn(|| {
                for _ in 0..STRESS_INPUTS / STRESS_THREADS {
                    run_on_small_input(scratch, "solution");
                    run_on_small_input(scratch, "brute");
                }
            });
        }
    });
}

fn run_on_small_input(scratch: &Scratch, program: &str) {
    let mut command = Command::new(scratch.root.join(program));
    command.env_clear();
    command.stdin(File::open(scratch.root.join("test/10.in")).unwrap());
    command.stdout(Stdio::null());
    assert!(command.status().unwrap().success());
}

/// Compares an interaction through `judge` with the same two programs joined directly by pipes.
pub fn interaction() {
    // The template writes back what it reads, which is the reply that the interactor wants.
    let solution_source = template();
    let interactor_source = baseline("asker.rs");

    let scratch = Scratch::with("time-limit-ms = 60000", &solution_source);
    scratch.write("p/judge/interact.rs", &interactor_source);
    scratch.write("cases/p.x.in", "");
    let solution = compile_rust(&scratch, &solution_source, "solution");
    let interactor = compile_rust(&scratch, &interactor_source, "asker");

    let ours = || time_judge(&scratch, "test", "1 passed");
    let theirs = || time_work(|| run_joined_by_pipes(&scratch, &solution, &interactor));
    let figures = race(11, Clock::Wall, &ours, &theirs);
    print_row("100,000 exchanges", "bare pipes", figures, "ms");
}

fn run_joined_by_pipes(scratch: &Scratch, solution: &str, interactor: &str) {
    let (questions, to_solution) = io::pipe().unwrap();
    let (replies, to_interactor) = io::pipe().unwrap();

    let mut solution = start(scratch, solution, questions, to_interactor);
    let mut interactor = start(scratch, interactor, replies, to_solution);

    assert!(solution.wait().unwrap().success());
    assert!(interactor.wait().unwrap().success());
}

fn start(scratch: &Scratch, program: &str, input: PipeReader, output: PipeWriter) -> Child {
    let mut command = scratch.process(scratch.root.join(program));
    command.stdin(input).stdout(output).spawn().unwrap()
}

/// Compares one large import with ten small imports. The ratio is 1 if the time grows in step
/// with the number of problems.
pub fn import() {
    let all_at_once = || time_import(500);
    let in_ten_parts = || Times {
        wall_ms: (0..10).map(|_| time_import(50).wall_ms).sum(),
        // This race reads only the wall clock.
        cpu_ms: 0.0,
    };

    let figures = race(5, Clock::Wall, &all_at_once, &in_ten_parts);
    print_row("importing 500 problems", "10 times 50", figures, "ms");
}

fn time_import(problem_count: usize) -> Times {
    let scratch = Scratch::empty();
    scratch.write("pages.json", companion_pages(problem_count));

    let last_problem = format!("created problem_{problem_count}/");
    time_judge(&scratch, "import pages.json", &last_problem)
}

/// Compares the first `cargo judge test` in a fresh clone of the last commit with the second.
/// The time to download the crates is not counted.
pub fn first_build() {
    let scratch = Scratch::empty();
    let clone = scratch.root.with_file_name("clone");
    fs::create_dir(&clone).unwrap();

    let origin = repository().to_str().unwrap();
    time_in_folder(&scratch, &clone, "git", &["clone", "--quiet", origin, "."]);
    time_in_folder(&scratch, &clone, "cargo", &["fetch", "--quiet"]);

    let first = time_in_folder(&scratch, &clone, "cargo", &["judge", "test"]);
    let second = time_in_folder(&scratch, &clone, "cargo", &["judge", "test"]);
    let seconds = Figures::of(first.wall_ms / 1e3, second.wall_ms / 1e3);
    print_row("the first `cargo judge test`", "the second", seconds, "s");
}

fn time_in_folder(scratch: &Scratch, folder: &Path, program: &str, arguments: &[&str]) -> Times {
    let mut command = scratch.process(program);
    command.args(arguments);
    command.current_dir(folder);
    command.stderr(Stdio::null());
    time_command(scratch, &mut command, |_| true)
}

/// Makes a workspace that holds Donation with its helpers and `case_count` cases.
///
/// The other side of a race gets the compiled solution as `./solution`. That side also gets a
/// copy of each case in `test/`, where `oj` looks for cases.
pub fn workspace_with_donation(case_count: usize) -> Scratch {
    let scratch = Scratch::empty();
    scratch.problem("donation", "", "");
    for path in [
        "donation/Cargo.toml",
        DONATION_SOURCE,
        "donation/judge/brute.rs",
        "donation/judge/generate.rs",
    ] {
        scratch.write(path, shipped(path));
    }

    for number in 1..=case_count {
        let case = inputs::donation(number);
        scratch.case(&format!("donation.{number}"), &case.input, &case.answer);
        scratch.write(&format!("test/{number}.in"), &case.input);
        scratch.write(&format!("test/{number}.out"), &case.answer);
    }

    scratch.judge("accept").success();
    compile_rust(&scratch, &shipped(DONATION_SOURCE), "solution");
    scratch
}

fn time_judge(scratch: &Scratch, arguments: &str, expected: &str) -> Times {
    let mut judge = scratch.judge_process(arguments);
    time_command(scratch, &mut judge, |report| report.contains(expected))
}
