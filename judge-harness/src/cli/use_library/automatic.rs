//! Updates a solution's copy of the library before `run`, `stress` or `submit` runs the solution.

use crate::cli::{console, toolbox};
use crate::judge::Judge;
use crate::judge::library_copy::{self, Refreshed};
use crate::language::Toolbox;
use crate::library::copy::{Effort, Refresher, force_command};
use crate::model::Problem;
use crate::roles::{Build, Solution};
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::sync::Arc;

/// Updates the solution's copy of the library, and then creates the problem's [`Judge`]. `builds`
/// are the builds that the caller needs.
///
/// If the update fails, this only warns, because the solution may still run without the update.
pub fn judge(toolbox: &Arc<Toolbox>, problem: &Problem, builds: &[Build]) -> Result<Judge> {
    let judge = Judge::new(toolbox, problem)?;
    if !library_copy::is_possible(problem) {
        return Ok(judge);
    }

    // The update needs only the first build. Compile the others in parallel with it, to save time.
    let refresher = Refresher::new(toolbox);
    library_copy::looking_ahead(&refresher, problem, || {
        builds.par_iter().for_each(|&build| {
            let _ = judge.solution.compile(build);
        });
    });
    let refreshed = library_copy::refresh(&refresher, problem, &judge.solution, builds[0]);
    announce(&refreshed);
    console::warnings(refreshed.error.as_slice());

    if refreshed.has_changed {
        Judge::new(toolbox, problem)
    } else {
        Ok(judge)
    }
}

/// Updates the solution's copy of the library. Fails if an update is needed but not possible, or if
/// the copy could behave differently from the library's crate.
pub fn require_current(problem: &Problem) -> Result<()> {
    if !library_copy::is_possible(problem) {
        return Ok(());
    }

    let toolbox = toolbox::open(&problem.shared.root)?;
    let solution = Solution::read(&toolbox, problem)?;
    let mut refresher = Refresher::new(&toolbox);
    refresher.effort = Effort::Full;
    library_copy::looking_ahead(&refresher, problem, || {
        let _ = solution.compile(Build::Checked);
    });
    let refreshed = library_copy::refresh(&refresher, problem, &solution, Build::Checked);
    announce(&refreshed);

    if let Some(error) = refreshed.error {
        bail!(error);
    }

    let source = &solution.source;
    if refresher.has_edited_copy_that_differs(problem, source) {
        let replace = force_command(problem);
        console::warning(format!(
            "you have edited the copy of the library in {}, so changes in the library do not \
             reach it; {replace} replaces the copy, and discards your edits",
            source.path
        ));
    }
    Ok(())
}

fn announce(refreshed: &Refreshed) {
    console::notes(refreshed.note.as_slice());
    console::warnings(refreshed.warning.as_slice());
}
