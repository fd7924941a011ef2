//! Finds crates that the member list lacks, so that their cases go to no other problem.

use crate::files::names_in;
use crate::model::case;
use crate::model::problem::{MANIFEST, SOLUTION};
use std::collections::{BTreeSet, HashSet};
use std::path::Path;

/// Their paths: up to two folders deep, and beside any member.
pub fn find(root: &Path, members: &[String]) -> BTreeSet<String> {
    let listed: HashSet<&str> = members.iter().map(String::as_str).collect();
    let inside = |folder: &str| {
        let names = names_in(&root.join(folder)).into_iter().filter(|name| !name.starts_with('.'));
        let paths = names.map(|name| format!("{folder}/{name}").trim_start_matches('/').to_owned());
        paths.filter(|path| !listed.contains(path.as_str())).collect::<Vec<String>>()
    };
    let is_crate =
        |path: &String| [MANIFEST, SOLUTION].iter().any(|file| root.join(path).join(file).exists());
    let top = inside("").into_iter().filter(|path| path != "target" && path != case::FOLDER);
    let (mut crates, mut folders): (BTreeSet<String>, BTreeSet<String>) = top.partition(is_crate);
    folders.extend(members.iter().filter_map(|path| Some(path.rsplit_once('/')?.0.to_owned())));
    crates.extend(folders.iter().flat_map(|folder| inside(folder)).filter(is_crate));
    crates
}
