use std::process::ExitCode;

#[cfg(unix)]
fn main() -> ExitCode {
    judge_harness::main()
}

#[cfg(not(unix))]
fn main() -> ExitCode {
    eprintln!("error: judge needs Linux or macOS to enforce limits; on Windows, run it in WSL");
    ExitCode::from(2)
}
