//! Builds or finds the programs that the benchmark runs.

use crate::support::{Scratch, shipped};
use std::env;

pub fn template() -> String {
    shipped("judge-harness/assets/solution.rs")
}

pub fn baseline(file: &str) -> String {
    shipped(&format!("judge-harness/benches/peers/baselines/{file}"))
}

/// Compiles `source` to a program called `name`, and returns its path from the scratch folder.
pub fn compile_rust(scratch: &Scratch, source: &str, name: &str) -> String {
    scratch.write("source.rs", source);

    let mut rustc = scratch.process("rustc");
    rustc.args(["--edition=2021", "source.rs", "-O", "-o", name]);
    assert!(rustc.status().unwrap().success());

    format!("./{name}")
}

/// Compiles `baselines/NAME.c`, and returns the program's path from the scratch folder.
pub fn compile_c_baseline(scratch: &Scratch, name: &str) -> String {
    scratch.write("numbers.h", baseline("numbers.h"));
    scratch.write("main.c", baseline(&format!("{name}.c")));

    let program = format!("./{name}_c");
    let mut cc = scratch.process("cc");
    cc.args(["-O2", "main.c", "-o", &program]);
    assert!(cc.status().unwrap().success());

    program
}

pub fn if_installed(program: &str, print_rows: impl FnOnce()) {
    let path = env::var_os("PATH").unwrap();
    if env::split_paths(&path).any(|folder| folder.join(program).is_file()) {
        print_rows();
    } else {
        eprintln!("note: `{program}` is not installed, so its rows are skipped");
    }
}
