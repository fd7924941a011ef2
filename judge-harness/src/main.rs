fn main() -> std::process::ExitCode {
    judge_harness::main()
}
