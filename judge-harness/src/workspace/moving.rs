//! Renames a problem, or moves it or a round, also into another workspace.
//!
//! All is checked and written down first, and each step can be taken twice. So after a kill, the
//! next `move` finds the plan and finishes it.

use super::locked::resolve;
use super::removal::{check_nothing_else_needs, walk};
use super::{LockedWorkspace, Member, Target, Workspace, crate_name, manifest, member_list};
use crate::cases::{self, Case};
use crate::files::{self, atomic};
use crate::model::problem::MANIFEST;
use crate::os;
use anyhow::{Context, Result, anyhow, bail, ensure};
use serde::{Deserialize, Serialize};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use std::{fs, io};

const PLAN: &str = ".judge-move.json";

#[derive(Serialize, Deserialize)]
pub struct Move {
    /// As they were typed.
    pub arguments: [String; 2],
    /// The old folder, from the old root.
    pub from: String,
    pub to: PathBuf,
    pub to_root: PathBuf,
    /// The crates' new paths, from the new root.
    pub members: Vec<String>,
    new_name: Option<String>,
    case_files: Vec<(PathBuf, PathBuf)>,
    pub warnings: Vec<String>,
}

impl Move {
    /// The plan that a kill left.
    pub fn unfinished(root: &Path) -> Result<Option<Move>> {
        let Ok(text) = fs::read(root.join(PLAN)) else {
            return Ok(None);
        };
        serde_json::from_slice(&text)
            .map_err(|_| anyhow!("{PLAN} is no plan of a move; move that file away"))
    }

    /// Checks everything, and changes nothing.
    pub fn plan(locked: &LockedWorkspace, arguments: [String; 2]) -> Result<Move> {
        let (workspace, [from, to]) = (&locked.workspace, &arguments);
        let (root, problem) = (&workspace.root, workspace.crate_named(from));
        let folder = match (problem, workspace.target(from)) {
            (Some(member), _) => member.folder.clone(),
            (None, Some(Target::Folder(_))) => workspace.locate(from).unwrap_or_default(),
            (None, Some(_)) => bail!("`{from}` is neither a problem nor a folder of problems"),
            (None, None) => return Err(workspace.no_match(from)),
        };
        let mut new_folder = match problem {
            Some(_) if !to.contains(['/', '\\']) => folder.with_file_name(to),
            _ => workspace.new_path(Path::new(to))?,
        };
        if problem.is_some() && to.ends_with(['/', '\\']) {
            new_folder.extend(folder.file_name());
        }
        ensure!(
            !new_folder.starts_with(&folder),
            "`{from}` cannot move into itself"
        );
        ensure!(
            new_folder.symlink_metadata().is_err(),
            "{} exists, and is left as it is; give the whole new path",
            new_folder.display()
        );

        let parent = new_folder.parent().unwrap_or(root).to_owned();
        let to_root = super::root_around(&parent).unwrap_or_else(|| parent.clone());
        let is_other = to_root != *root && manifest::is_root(&to_root);
        let other = if is_other {
            Some(LockedWorkspace::open(&to_root)?)
        } else {
            None
        };
        let destination = if to_root == *root {
            Some(locked)
        } else {
            other.as_ref()
        };
        match destination {
            Some(it) => drop(it.workspace.place_for_problems(&new_folder)?),
            None => ensure!(
                !to_root.join(MANIFEST).exists(),
                "{} is a crate, so no workspace can start there",
                to_root.display()
            ),
        }
        let is_renamed = problem.is_some() && new_folder.file_name() != folder.file_name();
        let new_name = new_folder.file_name().filter(|_| is_renamed);
        let mut plan = Move {
            from: os::relative(&folder, root),
            new_name: new_name.map(|name| name.to_string_lossy().into_owned()),
            to: new_folder,
            to_root,
            members: Vec::new(),
            case_files: Vec::new(),
            warnings: Vec::new(),
            arguments: arguments.clone(),
        };
        for member in workspace
            .crates()
            .filter(|member| member.folder.starts_with(&folder))
        {
            plan.add(member, workspace, destination)?;
        }
        plan.check(workspace, &folder)?;
        Ok(plan)
    }

    fn add(
        &mut self,
        member: &Member,
        workspace: &Workspace,
        destination: Option<&LockedWorkspace>,
    ) -> Result<()> {
        let path = self.moved(&workspace.root, &member.folder);
        if workspace
            .members
            .iter()
            .any(|listed| listed.path == member.path)
            || member.path == self.from
        {
            self.members
                .push(os::with_slashes(path.strip_prefix(&self.to_root)?));
        }
        if !member.is_problem() || self.new_name.is_none() && self.to_root == workspace.root {
            return Ok(());
        }
        let name = self.new_name.clone().unwrap_or_else(|| member.name.clone());
        let has_files = destination.is_some_and(|it| crate_name::has_files_waiting(&name, it));
        let objection = crate_name::objection(&name, destination);
        if let Some(objection) = objection.or(has_files.then_some("has files in cases/ already")) {
            let place = self.to_root.display();
            bail!("the name {name:?} {objection} in {place}; give the problem another");
        }
        self.warnings
            .extend(cases::ownership_warning(&member.name, &member.cases));
        let is_its_own = |case: &&Case| !case.may_be_anothers(&member.name);
        for case in member.cases.iter().filter(is_its_own) {
            for file in case.paths() {
                let old = file.file_name().unwrap_or_default().to_string_lossy();
                let new = format!("{name}.{}{}", case.name, &old[case.id.len()..]);
                self.case_files
                    .push((file.clone(), self.to_root.join(cases::FOLDER).join(new)));
            }
        }
        Ok(())
    }

    fn check(&self, workspace: &Workspace, folder: &PathBuf) -> Result<()> {
        let (root, mut taken) = (&workspace.root, HashSet::new());
        for (old, new) in &self.case_files {
            let is_free = new.symlink_metadata().is_err()
                && taken.insert(new.to_string_lossy().to_lowercase());
            let (old, new) = (old.display(), new.display());
            ensure!(
                is_free,
                "{old} would replace {new}, so nothing was moved; rename one"
            );
        }
        for manifest in [root, &self.to_root, folder].map(|folder| folder.join(MANIFEST)) {
            let is_read_only = manifest
                .metadata()
                .is_ok_and(|file| file.permissions().readonly());
            ensure!(
                !is_read_only,
                "{} is read-only, so nothing was moved",
                manifest.display()
            );
        }
        let leaving = Vec::from_iter(
            [folder]
                .into_iter()
                .chain(self.case_files.iter().map(|(old, _)| old)),
        );
        check_nothing_else_needs(workspace, &leaving)?;
        for entry in leaving.into_iter().flat_map(|path| walk(path)) {
            let (link, Ok(target)) = (entry.path(), fs::read_link(entry.path())) else {
                continue;
            };
            let from = |link: &Path| resolve(link.with_file_name(""), &target);
            let holds = from(&self.moved(root, link)) == self.moved(root, &from(link));
            let link = link.display();
            ensure!(
                holds,
                "the link {link} would break, so nothing was moved; replace it with a copy"
            );
        }
        Ok(())
    }

    /// Where a path will be afterwards.
    fn moved(&self, root: &Path, path: &Path) -> PathBuf {
        if let Some((_, new)) = self.case_files.iter().find(|(old, _)| old == path) {
            return new.clone();
        }
        let inside = path.strip_prefix(root.join(&self.from));
        inside.map_or(path.to_owned(), |rest| resolve(self.to.clone(), rest))
    }

    /// The caller holds the lock of `root`.
    pub fn carry_out(&self, root: &Path) -> Result<()> {
        let (plan, folder) = (root.join(PLAN), root.join(&self.from));
        if !plan.exists() {
            atomic::create(&plan, &serde_json::to_vec(self)?)?;
        }
        let steps = || -> Result<()> {
            super::start(&self.to_root)?;
            let _other = (self.to_root != root)
                .then(|| atomic::lock(&self.to_root))
                .transpose()?;
            for written in [
                root,
                &self.to_root,
                &self.to_root.join(cases::FOLDER),
                &self.to,
            ] {
                atomic::sweep(written);
            }
            transfer(&folder, &self.to)?;
            self.case_files
                .iter()
                .try_for_each(|(old, new)| transfer(old, new))?;
            if let Some(name) = &self.new_name {
                member_list::rename_package(&self.to, name)?;
            }
            member_list::remove(root, &self.from)?;
            member_list::add(&self.to_root, &self.members)
        };
        steps().with_context(|| {
            format!("the move is unfinished; run it again, or delete {PLAN} to give up")
        })?;
        // A round's folder goes with its last problem.
        let _ = folder.parent().map(fs::remove_dir);
        fs::remove_file(&plan).map_err(files::writing(&plan))
    }
}

/// Replaces nothing. Between disks it copies, and deletes each file once its copy is whole.
fn transfer(from: &Path, to: &Path) -> Result<()> {
    if from.symlink_metadata().is_err() {
        return Ok(());
    }
    if to.symlink_metadata().is_err() {
        fs::create_dir_all(to.with_file_name("")).map_err(files::writing(to))?;
        match os::retry(|| fs::rename(from, to)) {
            Err(error) if error.kind() == io::ErrorKind::CrossesDevices => {}
            renamed => return renamed.map_err(files::writing(to)),
        }
    }
    ensure!(
        !from.is_symlink(),
        "the link {} cannot go to another disk; replace it with a copy",
        from.display()
    );
    if from.is_dir() {
        fs::create_dir_all(to).map_err(files::writing(to))?;
        atomic::sweep(to);
        for name in files::names_in(from) {
            transfer(&from.join(&name), &to.join(&name))?;
        }
        return fs::remove_dir(from).map_err(files::writing(from));
    }
    let content = fs::read(from).map_err(files::reading(from))?;
    if fs::read(to).ok().as_ref() != Some(&content) {
        atomic::create(to, &content)?;
    }
    let _ = from
        .metadata()
        .and_then(|file| fs::set_permissions(to, file.permissions()));
    fs::remove_file(from).map_err(files::writing(from))
}
