//! Reads a workspace from the disk: its crates, and the cases of each problem.

use super::manifest::top::TopManifest;
use super::root::find_root;
use super::{Member, UnfinishedMove, Workspace};
use crate::cases::{self, Outsiders, Stray};
use crate::files;
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::text::names;
use anyhow::{Result, bail};
use rayon::prelude::*;
use std::collections::BTreeSet;
use std::path::Path;

const SEARCH_DEPTH: usize = 4;

impl Workspace {
    /// Loads the workspace that contains the current folder.
    pub fn find() -> Result<Workspace> {
        Workspace::load(&find_root()?)
    }

    pub fn load(root: &Path) -> Result<Workspace> {
        let top = TopManifest::read(root)?;

        // A workspace may have hundreds of problems, so their manifests are read in parallel.
        let paths = top.members.par_iter();
        let members = paths.map(|path| Member::load(root, &top, path)).collect();
        Workspace::with_members(root, top, members)
    }

    /// Use this function while cases are being judged, because loading in parallel could then
    /// deadlock. A thread that waits for parallel work judges other cases meanwhile. Such a case
    /// could need a lock that the same thread already holds.
    pub fn load_on_this_thread(root: &Path) -> Result<Workspace> {
        let top = TopManifest::read(root)?;
        let paths = top.members.iter();
        let members = paths.map(|path| Member::load(root, &top, path)).collect();
        Workspace::with_members(root, top, members)
    }

    fn with_members(root: &Path, top: TopManifest, mut members: Vec<Member>) -> Result<Workspace> {
        members.sort_by_cached_key(|member| names::natural_key(&member.name));
        check_names_are_unique(&members)?;

        let mut unlisted: Vec<Member> = find_unlisted_crates(root, &top.members)
            .iter()
            .map(|path| Member::load(root, &top, path))
            .collect();

        let mut strays = assign_cases(root, &mut members, &mut unlisted);
        if let Ok(Some(unfinished)) = UnfinishedMove::concerning(root) {
            unfinished.explain_strays(root, &mut strays);
            unfinished.mark_half_moved_problems_broken(root, &mut members);
        }

        Ok(Workspace {
            root: root.to_owned(),
            members,
            unlisted,
            strays,
            top,
        })
    }
}

fn check_names_are_unique(sorted_members: &[Member]) -> Result<()> {
    for neighbours in sorted_members.windows(2) {
        if let [first, second] = neighbours
            && first.name == second.name
        {
            bail!(
                "{} and {} are both called `{}`; rename one of the packages",
                first.path,
                second.path,
                first.name
            );
        }
    }
    Ok(())
}

/// Fills in the `cases` field of each problem. Returns the files in `cases/` that belong to no
/// case.
fn assign_cases(root: &Path, members: &mut [Member], unlisted: &mut [Member]) -> Vec<Stray> {
    let problem_names: Vec<&str> = members
        .iter()
        .filter(|member| member.is_problem())
        .map(|member| member.name.as_str())
        .collect();
    let outsiders = find_outsiders(members, unlisted);
    let (mut cases_by_problem, strays) =
        cases::scan(&root.join(cases::FOLDER), &problem_names, &outsiders);

    for member in members.iter_mut().chain(unlisted) {
        if member.is_problem() {
            member.cases = cases_by_problem.remove(&member.name).unwrap_or_default();
        }
    }
    strays
}

/// Lists the crates that are not judged, so that [`cases::scan`] does not assign their files to a
/// problem. For example, `a_2.1.in` belongs to the unlisted crate `a_2`, not to the problem `a`.
fn find_outsiders<'a>(members: &'a [Member], unlisted: &'a [Member]) -> Outsiders<'a> {
    let other_crates = members
        .iter()
        .filter(|member| !member.is_problem())
        .map(|member| (member, member.how_to_make_a_problem()));
    let unlisted = unlisted
        .iter()
        .map(|member| (member, member.how_to_add_to_members()));

    let mut outsiders = Outsiders::new();
    for (member, remedy) in other_crates.chain(unlisted) {
        // The two names differ if the user copied a crate and did not rename the package.
        outsiders.insert(member.folder_name(), remedy.clone());
        outsiders.insert(&member.name, remedy);
    }

    // If a judged problem has the same name as a crate that is not judged, the cases with that name
    // belong to the problem.
    for problem in members.iter().filter(|member| member.is_problem()) {
        outsiders.remove(problem.name.as_str());
    }
    outsiders
}

/// Returns the paths, relative to `root`, of the crates that are missing from `workspace.members`.
/// The search goes [`SEARCH_DEPTH`] folders deep. It also covers the parent folder of every member,
/// at any depth.
pub(super) fn find_unlisted_crates(root: &Path, sorted_members: &[String]) -> BTreeSet<String> {
    // Each folder is stored with a trailing slash, such as `r12/`, so that a name can be appended.
    // The root is the empty string.
    let mut folders_to_search = BTreeSet::from([String::new()]);
    for member in sorted_members {
        if let Some((parent, _)) = member.rsplit_once('/') {
            folders_to_search.insert(format!("{parent}/"));
        }
    }

    let mut crates = BTreeSet::new();
    while let Some(folder) = folders_to_search.pop_first() {
        for name in files::names_in(&root.join(&folder)) {
            let path = format!("{folder}{name}");
            let is_ignored = name.starts_with('.') || name == "target" || path == cases::FOLDER;
            if is_ignored || sorted_members.binary_search(&path).is_ok() {
                continue;
            }

            let has = |file| root.join(&path).join(file).exists();
            if has(MANIFEST) || has(SOLUTION) {
                crates.insert(path);
            } else if path.split('/').count() < SEARCH_DEPTH {
                folders_to_search.insert(path + "/");
            }
        }
    }
    crates
}
