//! Copies the user's library into the solutions that `judge new` and `judge import` create. The
//! copy is needed when the user's solution template uses the library.

use crate::cli::{console, toolbox};
use crate::language::Toolbox;
use crate::library::Library;
use crate::library::copy::{self, CleanSources, Copier};
use crate::model::settings::WorkspaceSettings;
use crate::model::{Problem, Settings};
use crate::workspace::template;
use anyhow::Result;
use std::sync::Arc;

/// A failure is printed as a warning, and does not fail the command.
pub fn add_to(problems: &[Problem], clean_sources: &CleanSources) {
    let Some(first) = problems.first() else {
        return;
    };
    let (toolbox, library) = match open_tools(&first.shared) {
        Ok(Some(tools)) => tools,
        Ok(None) => return,
        Err(error) => {
            for problem in problems {
                warn_of_failure(problem, &error);
            }
            return;
        }
    };

    let copier = Copier {
        toolbox: &toolbox,
        library: &library,
        clean_sources,
    };
    let force = false;
    for problem in problems {
        match copier.update(problem, &[], force) {
            Ok(update) => console::warnings(update.and_then(|update| update.warning).as_slice()),
            Err(error) => warn_of_failure(problem, &error),
        }
    }
}

/// Returns `None` if the solution template does not use the library.
fn open_tools(shared: &WorkspaceSettings) -> Result<Option<(Arc<Toolbox>, Library)>> {
    if shared.template_file().is_none() {
        return Ok(None);
    }

    let source = template::solution(shared, &Settings::default())?;
    let Some(library) = copy::library_wanted_by(&source, shared)? else {
        return Ok(None);
    };
    let toolbox = toolbox::open(&shared.root)?;
    Ok(Some((toolbox, library)))
}

fn warn_of_failure(problem: &Problem, error: &anyhow::Error) {
    let name = &problem.name;
    console::warning(format!(
        "your template uses the library, but `{name}` has no copy of it yet: {error:#}"
    ));
}
