//! `just bench [SECTION…]`: every figure in docs/performance.md, from one run.

#[cfg(unix)]
mod harness;
#[cfg(unix)]
mod inputs;
#[cfg(unix)]
mod measure;
#[cfg(unix)]
mod solutions;
#[path = "../../tests/support/mod.rs"]
mod support;

use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    const SECTIONS: [(&str, fn()); 7] = [
        ("solutions", solutions::run),
        ("cases", harness::many_cases),
        ("edit", harness::after_an_edit),
        ("stress", harness::stress),
        ("talk", harness::interaction),
        ("import", harness::import),
        ("cold", harness::first_build),
    ];
    // Cargo adds the first of these, and `just` the second.
    let is_ours = |word: &String| word != "--bench" && word != "bench";
    let arguments: Vec<String> = std::env::args().skip(1).filter(is_ours).collect();
    if arguments
        .first()
        .is_some_and(|first| first == measure::PEAK)
    {
        measure::report_peak(&arguments[1]);
        return ExitCode::SUCCESS;
    }
    let names = SECTIONS.map(|(name, _)| name);
    if let Some(unknown) = arguments
        .iter()
        .find(|word| !names.contains(&word.as_str()))
    {
        eprintln!(
            "error: no section is called {unknown:?}; use any of {}",
            names.join(", ")
        );
        return ExitCode::from(2);
    }
    // Cargo's folders here would slow the start of every program.
    // SAFETY: no other thread has started.
    unsafe { std::env::remove_var("LD_LIBRARY_PATH") };
    println!("| work | against | ours | theirs | ratio |\n|---|---|---|---|---|");
    for (name, section) in SECTIONS {
        if arguments.is_empty() || arguments.iter().any(|word| word == name) {
            section();
        }
    }
    ExitCode::SUCCESS
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: the benchmark's peers need Linux or macOS");
    ExitCode::from(2)
}
