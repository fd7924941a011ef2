//! Finds and compiles the programs of one problem: the solution and its helpers.

use crate::cases::Case;
use crate::language::{Diagnostic, Lazy, Toolbox};
use crate::model::settings::Protocol;
use crate::model::{Outcome, Problem, Role};
use crate::roles::{Build, Helper, Solution};
use crate::workspace::helpers::Helpers;
use crate::workspace::{Workspace, template};
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// The solution of one problem, and the helper programs that judge it. Each source file is read
/// only once, so editing a file later does not affect an existing `Judge`.
pub struct Judge {
    pub problem: Problem,
    pub solution: Solution,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    pub validator: Option<Helper>,
    /// Whether the user has changed the solution since it was made from the template.
    pub is_started: bool,
    brute: Lazy<Option<Helper>>,
    /// The compile error of each build, with its notes. The index is `build as usize`.
    pub(super) compile_errors: [Lazy<Option<Outcome>>; Build::COUNT],
    pub(super) traps: Lazy<Vec<Diagnostic>>,
    pub(super) toolbox: Arc<Toolbox>,
}

impl Judge {
    /// Reads the source files, but does not compile them yet.
    pub fn new(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Judge> {
        let solution = Solution::read(toolbox, problem)?;
        let helpers = Helpers::of(problem);
        let checker = read_helper(toolbox, problem, &helpers, Role::Check)?;
        let interactor = read_helper(toolbox, problem, &helpers, Role::Interact)?;

        if let Some(checker) = &checker
            && let Some(interactor) = &interactor
        {
            require_output_file_for_checker(checker, interactor)?;
        }

        Ok(Judge {
            problem: problem.clone(),
            is_started: !template::is_untouched(problem, &solution.source.code),
            solution,
            checker,
            interactor,
            validator: read_helper(toolbox, problem, &helpers, Role::Validate)?,
            brute: Lazy::default(),
            compile_errors: Default::default(),
            traps: Lazy::default(),
            toolbox: Arc::clone(toolbox),
        })
    }

    /// Uses `brute` as the brute-force solution, instead of the one in the problem's folder. This
    /// has no effect if [`Judge::brute`] has already been called.
    pub fn with_brute(self, brute: Helper) -> Judge {
        // A `Lazy` keeps the first value that it is given.
        let _ = self.brute.get(|| Ok(Some(brute)));
        self
    }

    /// Few commands need the brute force, so its file is not searched for until the first call.
    pub fn brute(&self) -> Result<Option<&Helper>> {
        let brute = self
            .brute
            .get(|| find_helper(&self.toolbox, &self.problem, Role::Brute))?;
        Ok(brute.as_ref())
    }

    /// Reads the list of all cases of the problem, including those that the user has not selected.
    pub(super) fn stored_cases(&self) -> Result<Vec<Case>> {
        let workspace = Workspace::load_on_this_thread(&self.problem.shared.root)?;
        Ok(workspace.member(&self.problem.name)?.cases.clone())
    }

    /// Compiles the checker, the interactor and the validator in parallel. The caller may ignore an
    /// error, because every run that needs the broken program reports the same error again.
    pub fn build_helpers(&self) -> Result<()> {
        let helpers = [&self.checker, &self.interactor, &self.validator];
        let results: Vec<_> = helpers
            .par_iter()
            .filter_map(|helper| helper.as_ref())
            .map(Helper::compile)
            .collect();

        // Return the first error in the order of `helpers`. The message then does not depend on
        // which compiler finished first.
        for result in results {
            result?;
        }
        Ok(())
    }
}

/// Fails if the interactor is of a kind that writes no output file. In an interactive problem, the
/// checker reads that file. Without the file the checker would never run, and a wrong solution
/// could be accepted.
fn require_output_file_for_checker(checker: &Helper, interactor: &Helper) -> Result<()> {
    if interactor.can_write_tout() {
        return Ok(());
    }

    // A testlib interactor lacks an output file only if it is written as a single function.
    let kind = match interactor.protocol {
        Protocol::Kattis => "follows Kattis's protocol",
        Protocol::Testlib => "is a single function",
    };
    Err(checker.error(format!(
        "would never be run, because the interactor {} {kind} and gives the verdict alone; \
         move the checks into the interactor, and remove the checker",
        interactor.source.path
    )))
}

pub fn find_helper(
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    role: Role,
) -> Result<Option<Helper>> {
    read_helper(toolbox, problem, &Helpers::of(problem), role)
}

fn read_helper(
    toolbox: &Arc<Toolbox>,
    problem: &Problem,
    helpers: &Helpers,
    role: Role,
) -> Result<Option<Helper>> {
    let Some(file) = helpers.find(role)? else {
        return Ok(None);
    };
    Helper::read(toolbox, problem, role, &file).map(Some)
}
