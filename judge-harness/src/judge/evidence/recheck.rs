//! Runs extra type checks to find out why a solution does not compile. A check uses only a part of
//! the solution, or other compiler flags.

use crate::judge::Judge;
use crate::language::{BuildOptions, Diagnostic};

/// Type-checks `code` in place of the solution's own code, and returns the compiler's errors.
/// Returns `None` if the compiler could not run.
pub fn errors_in(judge: &Judge, code: &[u8], options: &BuildOptions) -> Option<Vec<Diagnostic>> {
    let key = (code.to_vec(), options.flags());

    // The lock is held while the compiler runs, so that parallel cases wait for one check.
    let mut known_errors = judge.recheck_cache.known_errors.lock().ok()?;
    if let Some(errors) = known_errors.get(&key) {
        return Some(errors.clone());
    }

    let source = &judge.solution.source;
    let checked = options
        .rustc
        .errors_in(&judge.toolbox, source, code, options.flags());
    let errors = checked.ok()?;

    known_errors.insert(key, errors.clone());
    Some(errors)
}
