//! Checks an input with the problem's validator before `judge add` stores it.

use crate::cli::toolbox;
use crate::judge;
use crate::model::{Problem, Role};
use crate::roles::{self, Helper};
use crate::text;
use crate::workspace::helpers::Helpers;
use anyhow::{Result, bail};
use std::path::Path;

/// Decides which inputs may be stored. A problem without a validator accepts every input.
pub struct Validator {
    helper: Option<Helper>,
}

impl Validator {
    pub fn compile(root: &Path, problem: &Problem) -> Result<Validator> {
        // Return before `toolbox::open`, which fails if no compiler is installed. Without a
        // validator, storing a case needs no compiler.
        if Helpers::of(problem).find(Role::Validate)?.is_none() {
            return Ok(Validator { helper: None });
        }

        let toolbox = toolbox::open(root)?;
        let helper = judge::find_helper(&toolbox, problem, Role::Validate)?;
        if let Some(helper) = &helper {
            helper.compile()?;
        }
        Ok(Validator { helper })
    }

    pub fn check(&self, input: &[u8]) -> Result<()> {
        if let Some(helper) = &self.helper
            && let Some(objection) = roles::validate(helper, &text::with_line_end(input.to_vec()))?
        {
            bail!(objection);
        }
        Ok(())
    }
}
