//! The `judge` executable. Its code is in the library, which `cargo test` uses too.

fn main() -> std::process::ExitCode {
    judge_harness::main()
}
