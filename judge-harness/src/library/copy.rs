//! Chooses what to copy into a solution: the narrowest that compiles, made smaller if the site needs it.

use super::needs::{Extent, Index};
use super::render::{Rendered, render};
use super::solution::{self, Marked};
use super::words::{Names, Path};
use super::{Id, Kind, Library, ROOT};
use crate::files::atomic;
use crate::language::{Diagnostic, Language, Source, Toolbox};
use crate::model::Problem;
use crate::model::problem::MANIFEST;
use crate::os;
use crate::text::names;
use anyhow::{Error, Result, anyhow, bail, ensure};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};
use std::fmt;

/// What a solution holds after an update.
pub struct Update {
    pub modules: Vec<String>,
    pub has_changed: bool,
    pub source_bytes: usize,
    pub notes: Vec<String>,
    pub warning: Option<String>,
}

/// The error for a copy that the user has changed, with the solution's path.
#[derive(Debug)]
pub struct Edited(String);

impl std::error::Error for Edited {}

impl fmt::Display for Edited {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(
            f,
            "the library's copy in {} has been edited, and is left as it is; move your edits to the library, or drop them with --force",
            self.0
        )
    }
}

struct Copier<'a> {
    toolbox: &'a Toolbox,
    problem: &'a Problem,
    library: &'a Library,
    index: Index<'a>,
    source: Source,
    marked: Marked,
    words: Names,
}

/// A whole source with one choice of the library, and what the compiler says of it.
struct Candidate {
    text: String,
    copy: Rendered,
    extent: Extent,
    errors: Vec<Diagnostic>,
    /// The first one that the copy has without the solution.
    library_error: Option<Diagnostic>,
}

/// Adds these names to a solution's copy, and brings all of it up to date. `None` if nothing is
/// asked for, by the user or by the solution.
pub fn update(
    toolbox: &Toolbox,
    library: &Library,
    problem: &Problem,
    asked: &[String],
    force: bool,
) -> Result<Option<Update>> {
    let source = Source::read(problem.solution_file(), problem.solution_path())?;
    let path = &source.path.clone();
    ensure!(
        source.language == Language::Rust,
        "{path} is not in Rust, so it cannot take the library"
    );
    let old = &String::from_utf8(source.code.clone())
        .map_err(|_| anyhow!("{path} is not UTF-8, as Rust must be; save it as UTF-8"))?;
    let marked = Marked::parse(old, path)?;
    ensure!(force || !marked.is_edited, Edited(path.clone()));
    let (index, words) = (Index::new(library), solution::words(old, &library.name));
    let mut copier = Copier {
        toolbox,
        problem,
        library,
        index,
        source,
        marked,
        words,
    };
    copier.marked.names = copier.names(asked, force)?;

    let (best, notes) = copier.choose()?;
    let sizes = copier.sizes(&best.copy);
    if sizes.is_empty() && copier.marked.names.is_empty() && !super::has_copy(old) {
        return Ok(None);
    }
    if let Some(error) = &best.library_error {
        return Err(copier.refusal(&best.copy, error));
    }
    if let Some(error) = best.errors.first()
        && copier.check(old, problem.edition())?.is_empty()
    {
        bail!(
            "{path} compiles now, and would not with the library as it is, so it is left as it is\n{}",
            error.text
        );
    }
    let (file, has_changed) = (&copier.source.file, best.text != *old);
    atomic::sweep(&file.with_file_name(""));
    if has_changed {
        atomic::replace(file, old.as_bytes(), best.text.as_bytes())?;
    }
    let warning = copier.size_warning(&best.text, &sizes);
    let named = sizes
        .keys()
        .filter(|&&module| module != ROOT || sizes.len() == 1);
    let modules = named.map(|&module| library.title(module)).collect();
    Ok(Some(Update {
        modules,
        has_changed,
        source_bytes: best.text.len(),
        notes,
        warning,
    }))
}

impl Copier<'_> {
    /// Those that were asked for earlier and now, as paths from the root.
    fn names(&self, asked: &[String], force: bool) -> Result<Vec<String>> {
        let known: Vec<String> = self
            .library
            .modules()
            .skip(1)
            .map(|module| self.library.path(module))
            .collect();
        let mut names = BTreeSet::new();
        for name in self.marked.names.iter().chain(asked) {
            if let Some(path) = self.find(name, &known) {
                names.insert(path);
            } else if !asked.contains(name) {
                let path = &self.source.path;
                ensure!(
                    force,
                    "`{name}` was copied into {path} earlier, and the library no longer has it; --force drops it"
                );
            } else if let Some(meant) = names::nearest(name, &known) {
                bail!("the library has no module `{name}`; did you mean `{meant}`?");
            } else {
                bail!(
                    "the library has no module `{name}`; it has: {}",
                    known.join(" ")
                );
            }
        }
        Ok(Vec::from_iter(names))
    }

    /// A name may be a path as in a `use` line, a file, or the end of one module's path.
    fn find(&self, name: &str, modules: &[String]) -> Option<String> {
        let name = name.trim_end_matches([';', '!']).trim_end_matches("::*");
        let name = &name.trim_end_matches(".rs").replace('/', "::")[..];
        let inside = name
            .trim_start_matches("crate::")
            .strip_prefix(&format!("{}::", self.library.name));
        let exists = |path: &&str| {
            let found = self.index.resolver.path(ROOT, &segments(path));
            !found.nodes.is_empty() && found.lacking.is_none()
        };
        if let Some(path) = [name].into_iter().chain(inside).find(exists) {
            return Some(path.to_owned());
        }
        let mut nested = modules
            .iter()
            .filter(|path| path.ends_with(&format!("::{name}")));
        nested.next().filter(|_| nested.next().is_none()).cloned()
    }

    /// Also tells what was done beyond the usual.
    fn choose(&mut self) -> Result<(Candidate, Vec<String>)> {
        let (name, site) = (&self.library.name, self.problem.site);
        let (mut best, mut notes) = (self.try_copy(Extent::Modules, false)?, Vec::new());

        let before = solution::without_extern_paths(&self.marked.before, name);
        let after = solution::without_extern_paths(&self.marked.after, name);
        let misses_crate = best
            .errors
            .iter()
            .any(|it| it.message.contains(&format!("`{name}")));
        if misses_crate && (before != self.marked.before || after != self.marked.after) {
            (self.marked.before, self.marked.after) = (before, after);
            best = self.try_copy(Extent::Modules, false)?;
            notes.push(format!(
                "`{name}` is a module here and no crate, \
                 so some paths now start with `crate::{name}`"
            ));
        }
        if !best.errors.is_empty() {
            let wider = self.try_copy(Extent::Everything, false)?;
            let mends_library = best.library_error.is_some() && wider.library_error.is_none();
            if wider.errors.is_empty() || mends_library {
                best = wider;
                notes.push("less does not compile, so the whole library was copied".to_owned());
            }
        }
        let mut left_out = None;
        for (extent, what) in [
            (best.extent, "indentation and comments"),
            (Extent::Items, "indentation, comments and unused items"),
        ] {
            if site.source_excess(best.text.as_bytes()).is_none() {
                break;
            }
            let smaller = self.try_copy(extent, true)?;
            if smaller.library_error.is_none() && smaller.errors.len() <= best.errors.len() {
                (best, left_out) = (smaller, Some(what));
            }
        }
        notes.extend(
            left_out.map(|what| format!("to fit {}, the copy leaves out {what}", site.name)),
        );
        Ok((best, notes))
    }

    fn try_copy(&self, extent: Extent, is_compact: bool) -> Result<Candidate> {
        let asked: Vec<Path> = self
            .marked
            .names
            .iter()
            .map(|name| segments(name))
            .collect();
        let needed = self.index.needs(&self.words, &asked, extent);
        let copy = render(self.library, &needed, &self.words.imports, is_compact);
        let (text, edition) = (self.marked.with(&copy.text), self.problem.edition());
        let errors = self.check(&text, edition)?;
        let library_error = if errors.is_empty() {
            None
        } else {
            self.check_alone(&copy, edition)?
        };
        Ok(Candidate {
            text,
            copy,
            extent,
            errors,
            library_error,
        })
    }

    fn check(&self, text: &str, edition: &str) -> Result<Vec<Diagnostic>> {
        let mut flags = vec![format!("--edition={edition}")];
        flags.extend(self.problem.site.cfg.map(|cfg| format!("--cfg={cfg}")));
        let source = Source {
            code: text.into(),
            ..self.source.clone()
        };
        let mut errors = self.toolbox.rustc.check(self.toolbox, &source, flags)?;
        errors.retain(|diagnostic| diagnostic.is_error);
        Ok(errors)
    }

    /// The solution's own errors may hide the library's, or seem to be that.
    fn check_alone(&self, copy: &Rendered, edition: &str) -> Result<Option<Diagnostic>> {
        Ok(self
            .check(&format!("{}fn main() {{}}", copy.text), edition)?
            .into_iter()
            .next())
    }

    fn refusal(&self, copy: &Rendered, error: &Diagnostic) -> Error {
        let Copier {
            problem, library, ..
        } = *self;
        let (mut place, mut module) = (problem.shared.library().to_owned(), ROOT);
        if let Some((id, line)) = error.line.and_then(|line| *copy.origins.get(line - 1)?) {
            let node = &library.nodes[id];
            place = format!("{}:{line}", os::relative(&node.file, &problem.shared.root));
            module = node.module;
        }
        let (site, edition, message) = (problem.site.name, problem.edition(), &error.message);
        let works =
            |other: &&&str| **other != edition && matches!(self.check_alone(copy, other), Ok(None));
        let cause = if let Some(other) = problem.site.editions.iter().find(works) {
            let manifest = problem.path(MANIFEST);
            format!(
                "{message}; {site} also offers edition {other}, which would do, so set that in {manifest}"
            )
        } else if let Some(name) = error.missing_crate() {
            let module = library.title(module);
            format!(
                "the library's `{module}` needs the crate `{name}`, which a pasted file cannot have; rewrite it with std alone"
            )
        } else {
            format!("{message}; correct the library, which is built as edition {edition} here")
        };
        anyhow!(
            "nothing was copied into {}: {place}: {cause}",
            self.source.path
        )
    }

    /// The bytes of each module that has code in a copy.
    fn sizes(&self, copy: &Rendered) -> BTreeMap<Id, usize> {
        let mut sizes = BTreeMap::new();
        for (line, origin) in copy.text.lines().zip(&copy.origins) {
            if let Some(node) = origin.map(|(id, _)| &self.library.nodes[id])
                && !matches!(
                    node.kind,
                    Kind::Module | Kind::Use { .. } | Kind::InnerAttribute
                )
            {
                *sizes.entry(node.module).or_default() += line.len() + 1;
            }
        }
        sizes
    }

    fn size_warning(&self, text: &str, sizes: &BTreeMap<Id, usize>) -> Option<String> {
        let (path, site) = (&self.source.path, self.problem.site);
        let excess = site.source_excess(text.as_bytes())?;
        let mut modules = Vec::from_iter(sizes);
        modules.sort_by_key(|&(_, bytes)| Reverse(bytes));
        let entry = |&(&id, bytes): &(&Id, &usize)| format!("{} ({bytes})", self.library.title(id));
        let largest = modules
            .iter()
            .take(5)
            .map(entry)
            .collect::<Vec<String>>()
            .join(", ");
        Some(format!(
            "{path} is still {excess} too large for {}; the largest modules, in bytes: {largest}",
            site.name
        ))
    }
}

fn segments(name: &str) -> Path {
    name.split("::").map(str::to_owned).collect()
}
