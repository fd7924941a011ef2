//! Compiles the solution and its helper programs before any input is generated. Otherwise a compile
//! error would be reported as a failure on the first input.

use super::Stress;
use crate::model::Outcome;
use crate::roles::Build;
use anyhow::Result;
use rayon::prelude::*;

impl Stress<'_> {
    /// Returns `Ok(Some(_))` if the solution does not compile, and `Err` if a helper does not.
    pub fn compile_all(&self) -> Result<Option<Outcome>> {
        let generator_and_brute = [self.brute, Some(&self.generator.helper)];
        let compile_helpers = || {
            let helpers = generator_and_brute.par_iter().flatten();
            helpers.try_for_each(|helper| helper.compile().map(drop))
        };
        let compile_solution = || self.judge.solution.compile_checked_and_site();

        let (compiled, ()) = rayon::join(compile_helpers, compile_solution);
        let other_helpers = self.judge.build_helpers();
        compiled?;
        other_helpers?;

        let checked_error = self.judge.compile_and_report(Build::Checked)?;
        let site_error = self.judge.compile_and_report(Build::Site)?;
        Ok(checked_error.or(site_error))
    }
}
