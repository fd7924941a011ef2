//! Asks rustc which functions a source can call when it runs on the site.
//!
//! rustc generates code only for what `main` can reach, after it has expanded macros and applied
//! `cfg`. So comments, unused functions and code under `if false` are not listed. The calls are
//! read from the unoptimised LLVM IR, in which a `println!` in line 9 of `solve` looks like this:
//!
//! ```text
//! ; call std::io::stdio::_print
//!   call void @_RNvNtNtCs…6__print(ptr %0, ptr %1), !dbg !21
//!
//! !9 = !DIFile(filename: "solution.rs", directory: "")
//! !16 = distinct !DISubprogram(name: "solve", file: !9, line: 6)
//! !21 = !DILocation(line: 9, column: 17, scope: !16)
//! ```

use super::job::{self, Variables};
use super::library::Rlib;
use crate::files::{self, Slot};
use crate::language::options::{BuildOptions, Profile};
use crate::language::source::Source;
use crate::language::toolbox::Toolbox;
use anyhow::Result;
use serde::{Deserialize, Serialize};
use std::collections::HashMap;
use std::fs;

/// The name of the source in the IR. The real path could have characters that LLVM escapes.
const SOURCE_NAME: &str = "solution.rs";

/// These flags make rustc write LLVM IR in which no call is inlined or merged. Each call has its
/// line number and the full name of the called function.
const IR_FLAGS: [&str; 5] = [
    "--emit=llvm-ir",
    "-Cdebuginfo=line-tables-only",
    "-Cno-prepopulate-passes",
    "-Csymbol-mangling-version=v0",
    "--cap-lints=allow",
];

/// A call that is written in the source file. Calls inside `std` are not listed.
#[derive(Serialize, Deserialize)]
pub struct Call {
    /// The full name of the called function, such as `<main::contest_io::Io>::line::<u32>`. A C
    /// function has its plain name, such as `mmap`.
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
        profile: Profile::Site(&IR_FLAGS),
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

    // Read every `.ll` file, because `#![crate_name]` can change the name of the IR file.
    let mut ir = Vec::new();
    for name in files::names_in(folder.path()) {
        if name.ends_with(".ll") {
            let path = folder.path().join(name);
            ir.extend(fs::read(&path).map_err(files::read_error(&path))?);
        }
    }

    let calls = calls_in(&String::from_utf8_lossy(&ir));
    slot.store_value(&calls);
    Ok(calls)
}

fn calls_in(ir: &str) -> Vec<Call> {
    let metadata: HashMap<&str, &str> = ir
        .lines()
        .filter(|line| line.starts_with('!'))
        .filter_map(|line| line.split_once(" = "))
        .collect();

    let mut calls = Vec::new();
    // The debug location can come two lines after the name, because an `invoke` takes two lines.
    let mut pending_callee = None;
    for line in ir.lines() {
        pending_callee = pending_callee.or_else(|| callee_in(line));
        if line.starts_with(';') || line.contains("invoke ") {
            continue;
        }

        if let Some(callee) = pending_callee.take()
            && let Some((line, column)) = place_in_source(line, &metadata)
        {
            calls.push(Call {
                callee: callee.to_owned(),
                line,
                column,
            });
        }
    }
    calls
}

/// Returns the function that a line of IR calls. A Rust function is named in a comment above the
/// call. A C function has no such comment.
fn callee_in(line: &str) -> Option<&str> {
    if line.starts_with(';') {
        return line
            .strip_prefix("; call ")
            .or_else(|| line.strip_prefix("; invoke "));
    }

    let (before, after) = line.split_once(" @")?;
    let (symbol, _) = after.split_once('(')?;
    let is_call = before.contains(" call ") || before.contains(" invoke ");
    let is_name = symbol.chars().all(|c| c.is_alphanumeric() || c == '_');
    (is_call && is_name).then_some(symbol)
}

/// Returns an instruction's line and column in the source file, or `None` for code from `std`.
fn place_in_source(instruction: &str, metadata: &HashMap<&str, &str>) -> Option<(usize, usize)> {
    let location = metadata.get(field(instruction, "!dbg ")?)?;
    let scope = metadata.get(field(location, "scope: ")?)?;
    let file = metadata.get(field(scope, "file: ")?)?;
    if !file.starts_with(&format!("!DIFile(filename: \"{SOURCE_NAME}\"")) {
        return None;
    }

    // Code that the compiler generated has line 0. With MSVC, there are no columns.
    let line = field(location, "line: ")?.parse().ok()?;
    let column = field(location, "column: ").unwrap_or("1").parse().ok()?;
    (line > 0).then_some((line, column))
}

/// Returns the value after `label`, such as `9` for the label `line: ` in `(line: 9, column: 17)`.
fn field<'a>(text: &'a str, label: &str) -> Option<&'a str> {
    let (_, rest) = text.rsplit_once(label)?;
    rest.split([',', ')']).next()
}
