//! The messages of `judge submit` about a solution that passes here but may fail on the site.

use crate::model::Problem;
use crate::model::problem::MANIFEST;

/// The advice names `since`, and not the site's real version. Cargo refuses a `rust-version` that
/// is newer than the installed Rust, and `since` cannot be newer, because the code compiled here.
pub fn too_new(problem: &Problem, line: usize, name: &str, since: &str) -> String {
    let source = problem.solution_path();
    let site = problem.site.name;
    let version = site_version(problem);
    let manifest = problem.path(MANIFEST);

    format!(
        "{source}:{line} uses `{name}`, which needs Rust {since}, but {site} has {version}; \
         use something else. If the site now has Rust {since} or newer, set \
         `rust-version = \"{since}\"` under [package] in {manifest}"
    )
}

pub fn unix_only(problem: &Problem, line: usize) -> String {
    let source = problem.solution_path();
    let site = problem.site.name;

    format!(
        "{source}:{line} does not compile on Windows, and {site} judges on Windows. There, \
         `std::os::unix` and `std::os::fd` do not exist, and code under `#[cfg(unix)]` is ignored. \
         Use `std::io`, or write a version that compiles under `#[cfg(windows)]`"
    )
}

pub fn unix_path(problem: &Problem, line: usize, path: &str) -> String {
    let source = problem.solution_path();
    let site = problem.site.name;

    format!(
        "{source}:{line} uses `{path}`, but {site} judges on Windows, which has no such file; \
         use the standard input and output directly"
    )
}

pub fn starts_thread(problem: &Problem, line: usize) -> String {
    let source = problem.solution_path();
    let site = problem.site.name;

    format!(
        "{source}:{line} starts a thread, but {site} allows no threads; call the function \
         directly. The main thread's stack is large enough there"
    )
}

pub fn clippy_missing(problem: &Problem) -> String {
    let site = problem.site.name;
    let version = site_version(problem);

    format!(
        "{site} has Rust {version}, which may lack a function that you use. Clippy can check \
         that; install it with `rustup component add clippy`"
    )
}

pub fn other_line_breaks(id: &str) -> String {
    format!(
        "{id} passes, but the output has different line breaks from the answer; \
         if the site checks line breaks, set `compare = \"lines\"`"
    )
}

pub fn writes_to_stderr(id: &str) -> String {
    format!(
        "your solution writes to stderr on {id}; remove debug prints such as `dbg!`, because \
         they can make the solution too slow"
    )
}

/// Returns the site's version of Rust, or an empty string if it is not known.
fn site_version(problem: &Problem) -> &str {
    problem.rustc_version().unwrap_or("")
}
