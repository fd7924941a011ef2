//! Asks rustc which functions a source can call when it runs on the site.
//!
//! rustc generates code only for what `main` can reach, after it has expanded macros and applied
//! `cfg`. So comments, unused functions and code under `if false` are not listed.

use super::ir;
use super::job::{self, Variables};
use super::library::Rlib;
use crate::files::Slot;
use crate::language::options::{BuildOptions, Profile};
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::Result;
use serde::{Deserialize, Serialize};

/// The name of the source in the IR. The real path could have characters that LLVM escapes.
const SOURCE_NAME: &str = "solution.rs";

/// A call that is written in the source file. Calls inside `std` are not listed.
#[derive(Serialize, Deserialize)]
pub struct Call {
    /// See [`ir::Call::callee`].
    pub callee: String,
    pub line: usize,
    pub column: usize,
}

/// Lists the calls that `main` can reach in the build with `options`. The calls of one function are
/// next to each other. The list is empty if the source does not compile.
pub fn reachable_calls(
    toolbox: &Toolbox,
    source: &Source,
    options: &BuildOptions,
) -> Result<Vec<Call>> {
    reachable_with_flags(toolbox, source, options, Vec::new())
}

pub(super) fn reachable_with_flags(
    toolbox: &Toolbox,
    source: &Source,
    options: &BuildOptions,
    mut flags: Vec<String>,
) -> Result<Vec<Call>> {
    let unoptimised = BuildOptions {
        profile: Profile::Site(&ir::FLAGS),
        name: "calls",
        ..*options
    };
    flags.extend(unoptimised.flags());
    // A site that optimises has no debug assertions. This build is not optimised, so rustc would
    // turn them on by default.
    if matches!(options.profile, Profile::Site([_, ..])) {
        flags.push("-Cdebug-assertions=off".to_owned());
    }

    let library = options.library.map(|library| library.fingerprint);
    let mut recipe = format!("{:?}", (&options.rustc.identity, &flags, library)).into_bytes();
    recipe.extend(&source.code);
    let slot = Slot::open(&toolbox.scratch, &unoptimised.cache_name(source), &recipe)?;
    if let Some(calls) = slot.fetch_value() {
        return Ok(calls);
    }

    let folder = toolbox.scratch.temporary_folder()?;
    let variables = Variables::AllButCargos;
    let renamed = Source {
        path: SOURCE_NAME.to_owned(),
        ..source.clone()
    };
    let mut job = job::prepare(options.rustc, &renamed, flags, variables, folder.path())?;
    job.add_arguments(options.library.map(Rlib::extern_flag));
    let diagnostics = job::run(toolbox, job, source)?;
    if diagnostics.iter().any(|diagnostic| diagnostic.is_error) {
        return Ok(Vec::new());
    }

    let functions = ir::functions_in(&ir::texts_in(folder.path())?);
    let all_calls = functions.iter().flat_map(ir::Function::calls);
    let calls = all_calls.filter_map(call_in_source).collect();
    slot.store_value(&calls);
    Ok(calls)
}

fn call_in_source(call: &ir::Call) -> Option<Call> {
    let place = call.place.as_ref()?;
    (place.file == SOURCE_NAME).then(|| Call {
        callee: call.callee.clone(),
        line: place.line,
        column: place.column,
    })
}
