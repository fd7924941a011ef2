//! Compiles the solution and its helper programs before any input is generated. Otherwise a compile
//! error would be reported as a failure on the first input.

use super::Stress;
use crate::model::Outcome;
use crate::roles::Build;
use anyhow::Result;
use rayon::prelude::*;

impl Stress<'_> {
    /// Compiles the solution and its helper programs, such as the generator. Returns `Ok(Some(_))`
    /// if the solution does not compile, and `Err` if a helper does not compile.
    pub fn compile_all(&self) -> Result<Option<Outcome>> {
        let (generator_and_brute, ()) = rayon::join(
            || self.compile_generator_and_brute(),
            || self.compile_solution(),
        );
        let other_helpers = self.judge.build_helpers();
        generator_and_brute?;
        other_helpers?;

        let checked_error = self.judge.compile_and_report(Build::Checked)?;
        let site_error = self.judge.compile_and_report(Build::Site)?;
        Ok(checked_error.or(site_error))
    }

    fn compile_generator_and_brute(&self) -> Result<()> {
        let helpers = [self.brute, Some(&self.generator.helper)];
        helpers.par_iter().flatten().try_for_each(|helper| {
            helper.compile()?;
            Ok(())
        })
    }

    /// Compiles two builds of the solution in parallel: one with overflow checks, and one with the
    /// compiler flags of the online judge.
    fn compile_solution(&self) {
        [Build::Checked, Build::Site].par_iter().for_each(|&build| {
            // The result can be ignored here, because `compile` caches it. `compile_all` reads the
            // cached result later, and reports any error.
            let _ = self.judge.solution.compile(build);
        });
    }
}
