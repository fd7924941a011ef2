//! Collects the names that are already used in a workspace, so that a new crate or case does not
//! get one of them.

use super::Workspace;
use super::manifest::references::Manifest;
use crate::{cases, files};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;
use std::sync::OnceLock;

/// Ids are stored in lower case, because some file systems treat upper and lower case as equal.
pub struct Taken {
    /// The id of every file in `cases/`.
    pub file_ids: BTreeSet<String>,
    /// The id of every case of a workspace member.
    pub case_ids: BTreeSet<String>,
    /// The names of all crates, and of all files and folders in the folder where new crates are
    /// created. Each name is normalised with [`comparable`].
    names: HashSet<String>,
    /// The normalised names of all packages that Cargo loads, including the root package and path
    /// dependencies. They are read on first use, because most commands do not need to check a new
    /// name.
    package_names: OnceLock<HashSet<String>>,
}

impl Taken {
    pub fn of(workspace: &Workspace) -> Taken {
        let file_ids = files::names_in(&workspace.root.join(cases::FOLDER))
            .iter()
            .map(|file_name| id_of(file_name))
            .collect();
        let case_ids = workspace
            .members
            .iter()
            .flat_map(|member| &member.cases)
            .map(|case| case.id.to_lowercase())
            .collect();
        let names = workspace
            .crates()
            .map(|member| comparable(&member.name))
            .collect();

        let mut taken = Taken {
            file_ids,
            case_ids,
            names,
            package_names: OnceLock::new(),
        };
        taken.add_names_in(&workspace.root);
        taken
    }

    pub fn contains_name(&self, name: &str, workspace: &Workspace) -> bool {
        let package_names = self.package_names.get_or_init(|| {
            let manifests = workspace.cargo_manifests();
            let names = manifests.iter().filter_map(Manifest::package_name);
            names.map(comparable).collect()
        });

        let name = comparable(name);
        self.names.contains(&name) || package_names.contains(&name)
    }

    pub fn add_name(&mut self, name: &str) {
        self.names.insert(comparable(name));
    }

    pub fn add_names_in(&mut self, folder: &Path) {
        for name in files::names_in(folder) {
            self.add_name(&name);
        }
    }
}

/// Normalises a crate name, so that names which would conflict become equal. Cargo treats `-` as
/// `_`, and some file systems treat upper and lower case as equal.
pub fn comparable(name: &str) -> String {
    name.to_lowercase().replace('-', "_")
}

fn id_of(file_name: &str) -> String {
    match file_name.rsplit_once('.') {
        Some((id, _extension)) => id.to_lowercase(),
        None => file_name.to_lowercase(),
    }
}
