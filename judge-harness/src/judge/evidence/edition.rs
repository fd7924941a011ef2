//! Finds out whether the Rust edition is the reason why a solution does not compile.

use crate::judge::Judge;
use crate::language::{BuildOptions, Diagnostic};
use crate::roles::Build;

/// The Rust edition that most sites use, so most solutions are written for it.
const USUAL_EDITION: &str = "2021";
/// The newest Rust edition. If code needs this edition, rustc mentions the year in its error.
const NEWEST_EDITION: &str = "2024";
/// The error code for an unstable feature. Rust 1.89 gives it for a `let` chain, without the year.
const UNSTABLE_FEATURE: &str = "E0658";

/// Returns another Rust edition in which the solution compiles, or `None` if none is found. Only
/// the most likely edition is tried, because each try delays the report of the compile error.
pub fn that_compiles(judge: &Judge, build: Build, errors: &[Diagnostic]) -> Option<&'static str> {
    let own_edition = judge.problem.edition();
    let may_need_newest = errors
        .iter()
        .any(|error| error.text.contains(NEWEST_EDITION) || error.code == UNSTABLE_FEATURE);
    let other_edition = if may_need_newest && own_edition != NEWEST_EDITION {
        NEWEST_EDITION
    } else {
        USUAL_EDITION
    };
    if other_edition == own_edition || !passes_type_check(judge, build, other_edition)? {
        return None;
    }

    // A type check misses some errors, such as an error from the linker. If the solution's own
    // edition also passes the type check, the error is of that kind, and another edition will not
    // help.
    if passes_type_check(judge, build, own_edition)? {
        return None;
    }
    Some(other_edition)
}

/// Returns whether the solution has no type errors in `edition`, or `None` if rustc could not run.
fn passes_type_check(judge: &Judge, build: Build, edition: &str) -> Option<bool> {
    let options = BuildOptions {
        edition,
        ..judge.solution.options(build)
    };
    let source = &judge.solution.source;
    let rustc = options.rustc;
    let errors = rustc.errors_in(&judge.toolbox, source, &source.code, options.flags());
    Some(errors.ok()?.is_empty())
}
