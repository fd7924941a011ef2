//! `just bench [SECTION…]` measures every figure in docs/performance.md in one run.

#[cfg(unix)]
mod harness;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod library;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod programs;
#[cfg(unix)]
mod solutions;
#[path = "../../tests/support/mod.rs"]
mod support;
#[cfg(unix)]
mod table;

use std::process::ExitCode;

const USAGE_ERROR: u8 = 2;

#[cfg(unix)]
const SECTIONS: [(&str, fn()); 9] = [
    ("solutions", solutions::run),
    ("cases", harness::many_cases),
    ("edit", harness::after_an_edit),
    ("not-started", harness::not_started),
    ("library", library::run),
    ("stress", harness::stress),
    ("talk", harness::interaction),
    ("import", harness::import),
    ("cold", harness::first_build),
];

#[cfg(unix)]
fn main() -> ExitCode {
    let arguments = user_arguments();
    if arguments.first().map(String::as_str) == Some(measure::PEAK_FLAG) {
        measure::report_peak(&arguments[1]);
        return ExitCode::SUCCESS;
    }

    let names = SECTIONS.map(|(name, _)| name);
    for argument in &arguments {
        if !names.contains(&argument.as_str()) {
            let choices = names.join(", ");
            eprintln!("error: no section is called {argument:?}; use any of {choices}");
            return ExitCode::from(USAGE_ERROR);
        }
    }

    // Cargo adds its folders to this variable, which would slow the start of every program.
    // SAFETY: no other thread has started.
    unsafe { std::env::remove_var("LD_LIBRARY_PATH") };

    table::print_header();
    for (name, run_section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|argument| argument == name) {
            run_section();
        }
    }
    ExitCode::SUCCESS
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: the benchmark's peers need Linux or macOS");
    ExitCode::from(USAGE_ERROR)
}

/// Returns the arguments without `--bench`, which Cargo adds, and `bench`, which `just` adds.
#[cfg(unix)]
fn user_arguments() -> Vec<String> {
    std::env::args()
        .skip(1)
        .filter(|argument| argument != "--bench" && argument != "bench")
        .collect()
}
