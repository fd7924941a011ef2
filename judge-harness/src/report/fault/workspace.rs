//! Faults of manifests and of files in `cases/`.

use crate::model::settings::{MEMORY_KIB, OUTPUT_KIB, TIME_MS};
use crate::model::{ManifestFault, Stray, StrayKind, case, site};
use crate::report::hint::quoted;
use crate::text::excerpt::escape;
use crate::text::names;
use std::fmt::{self, Display, Formatter};
use std::ops::RangeInclusive;

pub fn manifest(path: &str, fault: &ManifestFault) -> String {
    match fault {
        ManifestFault::Unreadable(cause) => {
            format!(
                "cannot read {path}: {cause}; restore it as UTF-8, or correct the workspace's member list"
            )
        }
        ManifestFault::NotToml(error) => {
            format!("{path} is not valid TOML; correct it\n{}", error.trim_end())
        }
        ManifestFault::NoPackageName => format!("{path} has no package name; add one"),
        ManifestFault::NotAList { key } => {
            format!("{path}: `workspace.{key}` must be a list of strings")
        }
        ManifestFault::BadPattern(pattern) => {
            format!("{path}: correct the member pattern {pattern:?}")
        }
        ManifestFault::NotATable { table } => format!("{path}, [{table}]: it must be a table"),
        ManifestFault::UnknownKey { table, key, meant } => {
            format!("{path}, [{table}]: unknown key `{key}`; did you mean `{meant}`?")
        }
        ManifestFault::BadValue { table, key, value } => {
            format!("{path}, [{table}]: `{key}` must be {}, not {value}", wanted(key))
        }
        ManifestFault::EditionNotOffered { edition, site } => format!(
            "{path} has edition {edition}, which {} does not offer; {first} is used, so set `edition = \"{first}\"`",
            site.name,
            first = site.editions[0]
        ),
        ManifestFault::Misplaced { key, table, is_shared } => {
            let home = match is_shared {
                true => "the top Cargo.toml's [workspace.metadata.judge]",
                false => "a problem's [package.metadata.judge]",
            };
            let place =
                if table.is_empty() { "at the top".to_owned() } else { format!("in [{table}]") };
            format!("{path}: `{key}` has no effect {place}; it belongs in {home}")
        }
        ManifestFault::OtherBinary(file) => format!(
            "{path}: [[bin]] names {file}, but only src/main.rs is judged and pasted; move the solution there, and drop `path`"
        ),
        ManifestFault::UnknownSite(name) => format!("{path}: {}", unknown_site(name)),
    }
}

fn wanted(key: &str) -> String {
    let number = |range: RangeInclusive<u64>| {
        format!("a whole number from {} to {}", range.start(), range.end())
    };
    match key {
        "time-limit-ms" => number(TIME_MS),
        "memory-limit-kib" => number(MEMORY_KIB),
        "output-limit-kib" => number(OUTPUT_KIB),
        "compare" => r#""lines", "tokens" or "exact""#.to_owned(),
        "protocol" => r#""testlib" or "kattis""#.to_owned(),
        "input-file" | "output-file" => "a plain file name, without a folder".to_owned(),
        "ignore-case" | "interactive" => "true or false".to_owned(),
        "float-tolerance" => "a number between 0 and 1, such as 1e-6".to_owned(),
        _ => "a string".to_owned(),
    }
}

pub fn unknown_site(name: &str) -> String {
    let known: Vec<&str> = site::SITES.iter().map(|site| site.name).collect();
    match names::nearest(name, &known, names::TYPO) {
        Some(meant) => format!("unknown site {name:?}; did you mean {meant:?}?"),
        None => format!("unknown site {name:?}; use one of {}", known.join(", ")),
    }
}

impl Display for Stray {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let cases = case::FOLDER;
        write!(f, "{cases}/{}", escape(&self.path))?;
        match (&self.kind, &self.problems[..]) {
            (StrayKind::Unlistable(cause), _) => {
                write!(f, " cannot be listed: {cause}; check its permissions")
            }
            (StrayKind::UnknownForm, _) => {
                write!(
                    f,
                    " would never be judged; end its name with .in or .out, or move it out of {cases}/"
                )
            }
            (StrayKind::InSubfolder, _) => {
                let add = quoted(&["add", "PROBLEM", "--from", "FOLDER"]);
                write!(f, " lies in a subfolder, where it is not judged; ")?;
                write!(
                    f,
                    "move it up as {cases}/PROBLEM.NAME.in, or move the folder out and use {add}"
                )
            }
            (StrayKind::SameCaseAs(other), _) => {
                write!(f, " and {cases}/{} claim the same case; rename one", escape(other))
            }
            (StrayKind::NoInput { id }, _) => {
                write!(f, ": no input goes with it; add {cases}/{}.in, or delete it", escape(id))
            }
            (StrayKind::NotAProblem { folder, is_listed }, _) => {
                let remedy = match is_listed {
                    true => format!("give {folder}/Cargo.toml a [package.metadata.judge] table"),
                    false => format!("add \"{folder}\" to the members in Cargo.toml"),
                };
                write!(
                    f,
                    " is named after the crate {folder}, which is not judged; {remedy}, or rename the case"
                )
            }
            (StrayKind::FitsTwo, problems) => {
                write!(f, " fits both `{}`; rename it to PROBLEM.NAME.in", problems.join("` and `"))
            }
            (StrayKind::FitsNone, [meant, ..]) => {
                write!(f, " belongs to no problem; did you mean {meant}.NAME.in?")
            }
            (StrayKind::FitsNone, []) => {
                write!(f, " belongs to no problem; rename it to PROBLEM.NAME.in, ")?;
                write!(f, "where PROBLEM is a workspace member with [package.metadata.judge]")
            }
        }
    }
}
