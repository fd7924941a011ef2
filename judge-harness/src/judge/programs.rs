//! Finds and builds the programs of one problem: its solution and its helpers.

use crate::language::{Lazy, Toolbox};
use crate::model::settings::Protocol;
use crate::model::{Problem, Role};
use crate::roles::{Helper, Solution};
use crate::workspace::helpers::Helpers;
use crate::workspace::template;
use anyhow::Result;
use rayon::prelude::*;
use std::sync::Arc;

/// The programs of one problem. Their sources are read once, so a later edit does not affect a
/// judge that exists already.
pub struct Judge {
    pub problem: Problem,
    pub solution: Solution,
    pub checker: Option<Helper>,
    pub interactor: Option<Helper>,
    pub validator: Option<Helper>,
    /// Whether the user has changed the solution since it was made from the template.
    pub is_started: bool,
    brute: Lazy<Option<Helper>>,
    pub(super) toolbox: Arc<Toolbox>,
}

impl Judge {
    /// Reads the sources of the problem's programs. Nothing is compiled yet.
    pub fn new(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Judge> {
        let solution = Solution::read(toolbox, problem)?;
        let helpers = Helpers::of(problem);
        let checker = read_helper(toolbox, problem, &helpers, Role::Check)?;
        let interactor = read_helper(toolbox, problem, &helpers, Role::Interact)?;

        if let Some(checker) = &checker
            && let Some(interactor) = &interactor
        {
            require_checker_can_follow(checker, interactor)?;
        }

        Ok(Judge {
            problem: problem.clone(),
            is_started: !template::is_untouched(problem, &solution.source.code),
            solution,
            checker,
            interactor,
            validator: read_helper(toolbox, problem, &helpers, Role::Validate)?,
            brute: Lazy::default(),
            toolbox: Arc::clone(toolbox),
        })
    }

    /// Makes the judge use `brute` in place of the problem's own brute force. This has no effect
    /// after the first call of [`Judge::brute`].
    pub fn with_brute(self, brute: Helper) -> Judge {
        // A `Lazy` keeps the first value that it is given.
        let _ = self.brute.get(|| Ok(Some(brute)));
        self
    }

    /// The problem's brute force. Few commands need one, so it is looked for on the first call.
    pub fn brute(&self) -> Result<Option<&Helper>> {
        let brute = self
            .brute
            .get(|| find_helper(&self.toolbox, &self.problem, Role::Brute))?;
        Ok(brute.as_ref())
    }

    /// Builds the checker, the interactor and the validator in parallel. A caller may ignore an
    /// error, because each trial that needs the broken helper reports the error again.
    pub fn build_helpers(&self) -> Result<()> {
        let helpers = [&self.checker, &self.interactor, &self.validator];
        let results: Vec<_> = helpers
            .par_iter()
            .filter_map(|helper| helper.as_ref())
            .map(Helper::compile)
            .collect();

        // The error is chosen by the order of the helpers, so that it does not depend on timing.
        for result in results {
            result?;
        }
        Ok(())
    }
}

/// Fails if the interactor leaves no output for the checker. The checker would then never run, and
/// a solution that breaks its rules would pass.
fn require_checker_can_follow(checker: &Helper, interactor: &Helper) -> Result<()> {
    if interactor.can_write_tout() {
        return Ok(());
    }

    let kind = match interactor.protocol {
        Protocol::Kattis => "follows Kattis's protocol",
        Protocol::Testlib => "is one function",
    };
    Err(checker.error(format!(
        "would never be run, because the interactor {} {kind} and gives the verdict alone; \
         move the checks into the interactor, and remove the checker",
        interactor.source.path
    )))
}

/// Reads the problem's helper for a role, if the problem has such a helper.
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
