//! Chooses what to copy into a solution: the narrowest that compiles, made smaller if the site needs it.

use super::marks::Marked;
use super::needs::{Extent, Index};
use super::render::{Rendered, render};
use super::words::{Path, Words};
use super::{Id, Kind, Library, ROOT, solution};
use crate::files::atomic;
use crate::language::{Diagnostic, Source, Toolbox};
use crate::model::Problem;
use crate::os;
use crate::text::names;
use anyhow::{Error, Result, anyhow, bail, ensure};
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
    words: Words,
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
    let path = &problem.path(&problem.solution);
    ensure!(path.ends_with(".rs"), "{path} is not in Rust, so it cannot take the library");
    let source = Source::read(problem.folder.join(&problem.solution), path.clone())?;
    let old = &String::from_utf8(source.code.clone())
        .map_err(|_| anyhow!("{path} is not UTF-8, as Rust must be; save it as UTF-8"))?;
    let marked = Marked::parse(old, path)?;
    ensure!(force || !marked.is_edited, Edited(path.clone()));
    let (index, words) = (Index::new(library), solution::words(old, &library.name));
    let mut copier = Copier { toolbox, problem, library, index, source, marked, words };
    copier.marked.names = copier.names(asked, force)?;

    let (best, notes) = copier.choose()?;
    let modules = copier.sizes(&best.copy);
    if modules.is_empty() && copier.marked.names.is_empty() && !super::has_copy(old) {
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
    let file = &copier.source.file;
    atomic::sweep(&file.with_file_name(""));
    if best.text != *old {
        atomic::replace(file, old.as_bytes(), best.text.as_bytes())?;
    }
    let name =
        |&module: &Id| if module == ROOT { "lib.rs".to_owned() } else { library.path(module) };
    let warning = problem.site.source_excess(best.text.as_bytes()).map(|excess| {
        let mut largest = Vec::from_iter(&modules);
        largest.sort_by_key(|&(_, &bytes)| std::cmp::Reverse(bytes));
        let largest: Vec<String> =
            largest.iter().take(5).map(|(id, bytes)| format!("{} ({bytes})", name(id))).collect();
        format!(
            "{path} is still {excess} too large for {}; the largest modules, in bytes: {}",
            problem.site.name,
            largest.join(", ")
        )
    });
    let modules =
        modules.keys().filter(|&&id| id != ROOT || modules.len() == 1).map(name).collect();
    Ok(Some(Update {
        modules,
        has_changed: best.text != *old,
        source_bytes: best.text.len(),
        notes,
        warning,
    }))
}

impl Copier<'_> {
    /// Those that were asked for earlier and now, as paths from the root.
    fn names(&self, asked: &[String], force: bool) -> Result<Vec<String>> {
        let known: Vec<String> =
            self.library.modules().skip(1).map(|module| self.library.path(module)).collect();
        let find = |name: &str| {
            let name = name
                .trim_end_matches([';', '!'])
                .trim_end_matches("::*")
                .trim_end_matches(".rs")
                .replace('/', "::");
            let inside = name
                .trim_start_matches("crate::")
                .strip_prefix(&format!("{}::", self.library.name));
            let exists = |path: &&str| {
                let found = self.index.resolver.path(ROOT, &segments(path));
                !found.nodes.is_empty() && found.lacking.is_none()
            };
            let mut nested = known.iter().filter(|path| path.ends_with(&format!("::{name}")));
            let whole =
                [Some(&name[..]), inside].into_iter().flatten().find(exists).map(str::to_owned);
            whole.or_else(|| nested.next().filter(|_| nested.next().is_none()).cloned())
        };
        let mut names = BTreeSet::new();
        for name in self.marked.names.iter().chain(asked) {
            match (find(name), names::nearest(name, &known)) {
                (Some(path), _) => drop(names.insert(path)),
                _ if !asked.contains(name) => ensure!(
                    force,
                    "`{name}` was copied into {} earlier, and the library no longer has it; --force drops it",
                    self.source.path
                ),
                (_, Some(meant)) => {
                    bail!("the library has no module `{name}`; did you mean `{meant}`?")
                }
                (_, None) => {
                    bail!("the library has no module `{name}`; it has: {}", known.join(" "))
                }
            }
        }
        Ok(Vec::from_iter(names))
    }

    /// Also tells what was done beyond the usual.
    fn choose(&mut self) -> Result<(Candidate, Vec<String>)> {
        let (mut best, mut notes, name) =
            (self.try_copy(Extent::Modules, false)?, Vec::new(), &self.library.name);
        let [before, after] = [&self.marked.before, &self.marked.after]
            .map(|text| solution::without_extern_paths(text, name));
        let misses_crate =
            best.errors.iter().any(|error| error.message.contains(&format!("`{name}")));
        if misses_crate && (before != self.marked.before || after != self.marked.after) {
            (self.marked.before, self.marked.after) = (before, after);
            best = self.try_copy(Extent::Modules, false)?;
            notes.push(format!("`{name}` is a module here and no crate, so some paths now start with `crate::{name}`"));
        }
        if !best.errors.is_empty() {
            let wider = self.try_copy(Extent::Everything, false)?;
            if wider.errors.is_empty()
                || best.library_error.is_some() && wider.library_error.is_none()
            {
                best = wider;
                notes.push("less does not compile, so the whole library was copied".to_owned());
            }
        }
        for (extent, what) in [
            (best.extent, "indentation and comments"),
            (Extent::Items, "what the solution does not use"),
        ] {
            if self.problem.site.source_excess(best.text.as_bytes()).is_none() {
                break;
            }
            let smaller = self.try_copy(extent, true)?;
            if smaller.library_error.is_none() && smaller.errors.len() <= best.errors.len() {
                best = smaller;
                notes
                    .push(format!("to fit {}, the copy leaves out {what}", self.problem.site.name));
            }
        }
        Ok((best, notes))
    }

    fn try_copy(&self, extent: Extent, is_compact: bool) -> Result<Candidate> {
        let asked: Vec<Path> = self.marked.names.iter().map(|name| segments(name)).collect();
        let needed = self.index.needs(&self.words, &asked, extent);
        let copy = render(self.library, &needed, &self.words.imports, is_compact);
        let (text, edition) = (self.marked.with(&copy.text), self.problem.edition());
        let errors = self.check(&text, edition)?;
        let library_error =
            if errors.is_empty() { None } else { self.check_alone(&copy, edition)? };
        Ok(Candidate { text, copy, extent, errors, library_error })
    }

    fn check(&self, text: &str, edition: &str) -> Result<Vec<Diagnostic>> {
        let mut flags = vec![format!("--edition={edition}")];
        flags.extend(self.problem.site.cfg.map(|cfg| format!("--cfg={cfg}")));
        let mut errors = self.toolbox.rustc.check(
            self.toolbox,
            &Source { code: text.into(), ..self.source.clone() },
            flags,
        )?;
        errors.retain(|diagnostic| diagnostic.is_error);
        Ok(errors)
    }

    /// The solution's own errors may hide the library's, or seem to be that.
    fn check_alone(&self, copy: &Rendered, edition: &str) -> Result<Option<Diagnostic>> {
        Ok(self.check(&format!("{}fn main() {{}}", copy.text), edition)?.into_iter().next())
    }

    fn refusal(&self, copy: &Rendered, error: &Diagnostic) -> Error {
        let origin = error.line.and_then(|line| *copy.origins.get(line - 1)?);
        let (place, module) = origin.map_or(
            (self.problem.shared.library().to_owned(), String::new()),
            |(id, line)| {
                let (node, root) = (&self.library.nodes[id], &self.problem.shared.root);
                let file = &self.library.files[node.file];
                (
                    format!("{}:{line}", os::with_slashes(file.strip_prefix(root).unwrap_or(file))),
                    self.library.path(node.module),
                )
            },
        );
        let (site, module) =
            (self.problem.site, if module.is_empty() { "lib.rs" } else { &module });
        let works = |edition: &&&str| {
            **edition != self.problem.edition()
                && matches!(self.check_alone(copy, edition), Ok(None))
        };
        let cause = match (site.editions.iter().find(works), error.missing_crate()) {
            (Some(edition), _) => {
                let manifest = self.problem.path(crate::model::problem::MANIFEST);
                format!(
                    "{}; {} also offers edition {edition}, which would do, so set that in {manifest}",
                    error.message, site.name
                )
            }
            (None, Some(name)) => format!(
                "the library's `{module}` needs the crate `{name}`, which a pasted file cannot have; rewrite it with std alone"
            ),
            (None, None) => format!(
                "{}; correct the library, which {} builds as edition {}",
                error.message,
                site.name,
                self.problem.edition()
            ),
        };
        anyhow!("nothing was copied into {}: {place}: {cause}", self.source.path)
    }

    /// The bytes of each module that has code in a copy.
    fn sizes(&self, copy: &Rendered) -> BTreeMap<Id, usize> {
        let mut sizes = BTreeMap::new();
        for (line, origin) in copy.text.lines().zip(&copy.origins) {
            let node = origin.map(|(id, _)| &self.library.nodes[id]);
            if let Some(node) = node.filter(|it| {
                !matches!(it.kind, Kind::Module | Kind::Use { .. } | Kind::InnerAttribute)
            }) {
                *sizes.entry(node.module).or_default() += line.len() + 1;
            }
        }
        sizes
    }
}

fn segments(name: &str) -> Path {
    name.split("::").map(str::to_owned).collect()
}
