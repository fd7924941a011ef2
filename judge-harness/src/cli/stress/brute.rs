//! Finds the brute force program that the user gave with `judge stress --brute`.

use crate::cli::names;
use crate::language::{Language, Source, Toolbox};
use crate::model::{Problem, Role};
use crate::os;
use crate::roles::Helper;
use crate::workspace::{Workspace, template};
use anyhow::{Result, ensure};
use std::sync::Arc;

/// Loads the brute force for `problem`. `name` is the name of another problem, or the path of a
/// source file.
///
/// If the file belongs to another problem, it is compiled and run with that problem's settings.
/// That problem may use a different Rust edition, or read its input from a different file.
pub fn named(
    workspace: &Workspace,
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    name: &str,
) -> Result<Helper> {
    // Find the problem whose settings the brute force needs. A file such as `/tmp/slow.rs` belongs
    // to no problem, so it uses the settings of the problem that is being tested.
    let named_file = workspace.locate(name).filter(|path| path.is_file());
    let is_file_of_no_problem = named_file.is_some() && workspace.target(name).is_none();
    let written_for = if is_file_of_no_problem {
        problem.clone()
    } else {
        names::say_if_completed(workspace, name)?;
        names::problem(workspace, Some(name))?
    };

    let file = named_file.unwrap_or_else(|| written_for.solution_file());
    let path = os::relative(&file, &workspace.root);
    ensure!(
        Language::of(&path).is_some(),
        "{path} cannot be used as a brute force; give a problem, or a .rs, .cpp, .cc or .py file"
    );
    ensure!(
        path != problem.solution_path(),
        "{path} cannot be its own brute force; give another problem or file"
    );

    let source = Source::read(file, path)?;
    ensure!(
        !template::is_untouched(&written_for, &source.code),
        "{} is still the template, so it cannot give the right answers; \
         solve that problem first, or give another brute force",
        source.path
    );

    let mut brute = Helper::new(toolbox, problem, Role::Brute, source);
    brute.solves = Some(written_for);
    Ok(brute)
}
