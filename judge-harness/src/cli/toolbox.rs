//! Opens the compilers and the runner for a command.

use super::console;
use crate::language::Toolbox;
use crate::os;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

/// Opens the toolbox of the workspace at `root`, with its notices of compiling sent to stderr.
pub fn open(root: &Path) -> Result<Arc<Toolbox>> {
    let judge_executable = os::own_executable().unwrap_or_else(|_| "judge".into());
    Toolbox::open(root, judge_executable, announce_compiling)
}

fn announce_compiling(path: &str) {
    console::eprint(&format!("compiling {path}…\n"));
}
