//! Builds every program before the search, so that a compile error is not blamed on some input.

use super::Stress;
use crate::model::Outcome;
use crate::roles::Build;
use anyhow::Result;
use rayon::prelude::*;

impl Stress<'_> {
    /// Compiles the solution and its helpers, and returns the solution's compile error if it has
    /// one. A helper that does not compile gives `Err`.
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

    /// Compiles the checked build and the site's build at the same time.
    fn compile_solution(&self) {
        [Build::Checked, Build::Site].par_iter().for_each(|&build| {
            // The solution remembers the result, and `Judge::compile_error` reports any failure.
            let _ = self.judge.solution.compile(build);
        });
    }
}
