//! Refuses library code that behaves differently in the problem's edition of Rust.
//!
//! A file has only one edition, so the copy of the library gets the edition of the problem. A
//! library from `cargo new` often has a newer one.

use super::compile::Compiler;
use super::refusal::place_in_library;
use super::{fragments, line_breaks};
use crate::language::Source;
use crate::language::rust::{Action, Difference, ProgramWithLibrary};
use crate::library::crates::{Crate, LIBRARY_CRATE};
use crate::library::index::Index;
use crate::library::marks::SplitSolution;
use crate::library::names::Names;
use crate::library::needs::{self, Extent};
use crate::library::render::{self, Origin};
use crate::library::tree::Library;
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Error, Result, anyhow};

const LIBRARY_PATH: &str = "library.rs";
const SOLUTION_PATH: &str = "solution.rs";

/// In code with one of these words, it may matter when a value is dropped.
const WORDS_OF_DROPS: [&str; 4] = ["Drop", "RefCell", "Mutex", "RwLock"];

/// Guesses from the words in `code` whether it may behave differently in the two editions. The
/// guess saves the builds of [`ensure_no_difference`] for most libraries.
pub fn is_likely_to_matter(code: &str, edition: &str, other_edition: &str) -> bool {
    let has_any = |words: &[&str]| words.iter().any(|word| code.contains(word));

    // `into_iter` changed for arrays in edition 2021, and for boxed slices in edition 2024.
    let has_array_change = edition.min(other_edition) < "2021";
    let iterates_differently =
        has_any(&["into_iter"]) && (has_array_change || has_any(&["Box<[", "boxed_slice"]));

    edition != other_edition && (has_any(&WORDS_OF_DROPS) || iterates_differently)
}

/// Fails if the library code that the solution uses behaves differently in the problem's edition
/// than in `library_edition`. `text` is the solution with its copy, and `names` are its names.
pub fn ensure_no_difference(
    index: &Index,
    text: &str,
    names: &Names,
    library_edition: &str,
    compiler: &Compiler,
) -> Result<()> {
    let (library, problem) = (index.library, compiler.problem);
    let source = |path: &str, code: &str| Source {
        path: path.to_owned(),
        code: code.into(),
        ..compiler.source.clone()
    };
    let solution = with_real_crate(text, &library.name, &compiler.source.path)?;

    // The smallest part of the library is tried first, because unused code cannot change a result.
    for extent in [Extent::Items, Extent::Modules, Extent::Everything] {
        let part = render::as_crate(library, &needs::find(index, names, &[], extent));
        let part = line_breaks::after_brackets(&part);
        let program = ProgramWithLibrary {
            program: source(SOLUTION_PATH, &solution),
            edition: problem.edition(),
            cfg: problem.site.cfg,
            library: source(LIBRARY_PATH, &part.text),
            library_name: &library.name,
        };
        let Some(differences) = program.differences(compiler.toolbox, library_edition)? else {
            continue;
        };

        for Difference { line, action } in differences {
            if let Some(origin) = part.origin_of(line)
                && library.crate_of(origin.node).edition() == library_edition
            {
                return Err(refusal(&action, origin, library, problem));
            }
        }

        let older = library_edition.min(problem.edition());
        let newer = library_edition.max(problem.edition());
        if let Some(code) = fragments::with_old_meaning(&part.text, names, older, newer)
            && !program.is_same_with(compiler.toolbox, &source(LIBRARY_PATH, &code), newer)?
        {
            return Err(refusal_of_macro(library_edition, library, problem));
        }
        break;
    }
    Ok(())
}

/// Returns the solution with `extern crate` in place of the module that has the copied code. The
/// imports before that module stay.
fn with_real_crate(text: &str, library_name: &str, path: &str) -> Result<String> {
    let split = SplitSolution::parse(text, path)?;
    let imports = split.copy.split("pub mod ").next().unwrap_or_default();
    let (before, after) = (&split.before, &split.after);
    Ok(format!(
        "{before}{imports}#[macro_use] extern crate {library_name};\n{after}"
    ))
}

fn refusal(action: &Action, origin: Origin, library: &Library, problem: &Problem) -> Error {
    let advice = match action {
        Action::Call(callee) => format!(
            "Only one of these editions calls `{callee}` here.\n  \
             Name the function that you mean, such as `iter` in place of `into_iter`"
        ),
        Action::Drop(type_name) => format!(
            "These editions drop a `{type_name}` from this line at different moments.\n  \
             Create that value in a separate `let` statement"
        ),
    };
    let place = place_in_library(Some(origin), library, problem);
    explain(&place, &advice, library.crate_of(origin.node), problem)
}

fn refusal_of_macro(library_edition: &str, library: &Library, problem: &Problem) -> Error {
    let mut crates = library.crates.iter();
    let owner = crates.find(|found| found.edition() == library_edition);
    let advice = "These editions choose different macro rules for an argument such as `_`, \
                  `const { … }` or `A | B`.\n  \
                  Move the rule for that argument to the top of its macro";
    let owner = owner.unwrap_or(&library.crates[LIBRARY_CRATE]);
    explain("a library macro", advice, owner, problem)
}

/// Builds the message about the library code at `place`, which is in the crate `owner`. `advice`
/// says what differs and how to rewrite the code. The advice to change the edition is added here.
fn explain(place: &str, advice: &str, owner: &Crate, problem: &Problem) -> Error {
    let (library_edition, edition) = (owner.edition(), problem.edition());
    let setting = if problem.site.editions.contains(&library_edition) {
        let manifest = problem.path(MANIFEST);
        format!(
            "`edition = \"{library_edition}\"` in {manifest} and choose that edition on the site"
        )
    } else {
        let manifest = os::relative(&owner.folder.join(MANIFEST), &problem.shared.root);
        format!("`edition = \"{edition}\"` in {manifest}")
    };

    anyhow!(
        "a copy of {place} could give a different result\n  \
         The library uses Rust edition {library_edition}, but {} uses edition {edition}.\n  \
         {advice}, or set {setting}.",
        problem.name
    )
}
