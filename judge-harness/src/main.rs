//! The `judge` executable. Its code is in the library crate, because the tests use that code too.

fn main() -> std::process::ExitCode {
    judge_harness::main()
}
