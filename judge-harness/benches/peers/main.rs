//! `just bench [SECTION…]`: every figure in docs/performance.md, from one run.

mod harness;
mod inputs;
mod measure;
mod oj;
mod solutions;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::env;
use std::process::ExitCode;

const SECTIONS: [(&str, fn()); 7] = [
    ("solutions", solutions::run),
    ("cases", harness::many_cases),
    ("edit", harness::after_an_edit),
    ("stress", harness::stress),
    ("scale", harness::large_workspace),
    ("output", harness::large_output),
    ("cold", harness::cold_start),
];

fn main() -> ExitCode {
    let arguments: Vec<String> = env::args().skip(1).filter(|word| word != "--bench").collect();
    if arguments.first().is_some_and(|first| first == measure::PEAK) {
        measure::report_peak(&arguments[1..]);
        return ExitCode::SUCCESS;
    }
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = arguments.iter().find(|word| !names.contains(&word.as_str())) {
        eprintln!("error: no section is called {unknown:?}; use any of {}", names.join(", "));
        return ExitCode::from(2);
    }
    println!("| work | against | ours | theirs | ratio | target |\n|---|---|---|---|---|---|");
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|word| word == name) {
            section();
        }
    }
    ExitCode::SUCCESS
}
