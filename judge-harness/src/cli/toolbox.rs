//! Creates the [`Toolbox`], which a command uses to compile and run programs.

use super::console;
use crate::language::Toolbox;
use crate::os;
use anyhow::Result;
use std::path::Path;
use std::sync::Arc;

pub fn open(root: &Path) -> Result<Arc<Toolbox>> {
    let judge_executable = os::own_executable().unwrap_or_else(|_| "judge".into());
    Toolbox::open(root, judge_executable, |path| {
        console::eprint(&format!("compiling {path}…\n"))
    })
}
