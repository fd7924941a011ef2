//! Each fault with its file, its cause and its remedy.

mod library;
mod machine;
mod workspace;

use super::hint::quoted;
use crate::model::{Failure, Fault, HelperFault, NameFault, Role, Verdict, case};
use std::fmt::{self, Display, Formatter};

impl std::error::Error for Fault {}

impl Display for Fault {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        let cases = case::FOLDER;
        match self {
            Fault::File(error) => error.fmt(f),
            Fault::Process(error) => error.fmt(f),
            Fault::Tool(error) => error.fmt(f),
            Fault::Stray(stray) => stray.fmt(f),
            Fault::Manifest { path, fault } => f.write_str(&workspace::manifest(path, fault)),
            Fault::UnknownSite(name) => f.write_str(&workspace::unknown_site(name)),
            Fault::Helper { role, path, fault } => f.write_str(&helper(*role, path, fault)),
            Fault::MisnamedHelper { path, meant } => {
                write!(f, "{path} would never be run; rename it to {meant}, or move it away")
            }
            Fault::Library(fault) => fault.fmt(f),
            Fault::NoTemplate(error) => write!(f, "the `template` of Cargo.toml: {error}"),
            Fault::Ambiguous { prefix, candidates } => {
                write!(
                    f,
                    "`{prefix}` starts several names; type more of one: {}",
                    candidates.join(", ")
                )
            }
            Fault::BadFolder { folder } => {
                write!(
                    f,
                    "problems cannot go into {folder:?}; name a plain folder inside the workspace, "
                )?;
                write!(f, "and outside its crates, {cases}/ and target/")
            }
            Fault::HoldsOtherCrate { folder, other } => {
                write!(f, "{folder} holds {other} too, so nothing was removed; move that out first")
            }
            Fault::TwoHelpers { role, paths } => {
                write!(f, "{} are each the {role}; keep one", paths.join(" and "))
            }
            Fault::NoInteractor { problem } => {
                let helper = quoted(&["helper", problem, "interact"]);
                write!(
                    f,
                    "`{problem}` is not judged: it is interactive, and has no interactor; {helper} writes a start"
                )
            }
            Fault::InvalidInput { validator, failure, said } => {
                let is_telling = matches!(**failure, Failure::Crashed { .. }) || said.is_empty();
                let said = if is_telling {
                    format!("it {failure}")
                } else {
                    crate::text::excerpt::clip(said, 160)
                };
                write!(
                    f,
                    "the input is invalid, says {validator}: {said}; correct the input, or the validator"
                )
            }
            Fault::NotAdded { path, fault } => write!(f, "{path} was not added: {fault}"),
            Fault::NoWorkspace { start } => {
                write!(f, "no workspace in {start} or above; ")?;
                let new = quoted(&["new", "NAME"]);
                write!(
                    f,
                    "{new} starts one in a folder without a Cargo.toml, as does a Cargo.toml that holds the line [workspace]"
                )
            }
            Fault::SameName { name, folders: [a, b] } => {
                write!(f, "{a} and {b} are both called `{name}`; rename one package")
            }
            Fault::NoSource { path, cause } => {
                write!(f, "cannot read {path}: {cause}; restore that file")
            }
            Fault::NotASnapshot { path, case } => {
                let update = quoted(&["accept", "--update", case]);
                write!(
                    f,
                    "{path} is not an insta snapshot; restore it, or record it anew with {update}"
                )
            }
            Fault::NoProblems => {
                write!(
                    f,
                    "the workspace has no problems; create one with {}",
                    quoted(&["new", "NAME"])
                )
            }
            Fault::NoCases { problem } => {
                let add = quoted(&["add", problem]);
                write!(f, "`{problem}` has no cases; add {cases}/{problem}.NAME.in, or use {add}")
            }
            Fault::NoSuchProblem { name, meant: Some(meant) } => {
                write!(f, "no problem is called `{name}`; did you mean `{meant}`?")
            }
            Fault::NoSuchProblem { name, meant: None } => {
                write!(
                    f,
                    "no problem is called `{name}`; create it with {}",
                    quoted(&["new", name])
                )
            }
            Fault::NoMatch { filter, meant } => {
                write!(f, "`{filter}` matches no problem or case; ")?;
                match meant {
                    Some(meant) => write!(f, "did you mean `{meant}`?"),
                    None => {
                        write!(f, "give a problem, PROBLEM.CASE, or the path of a file in {cases}/")
                    }
                }
            }
            Fault::FilterIsStray { filter, stray } => {
                write!(f, "`{filter}` matches no case: {stray}")
            }
            Fault::BadCrateName { name, fault, better, into } => {
                let mut again = vec!["new", better];
                again.extend(into.iter().flat_map(|folder| ["--into", folder]));
                write!(f, "the name {name:?} {}; try {}", crate_name(*fault), quoted(&again))
            }
            Fault::CaseExists { id } => {
                write!(
                    f,
                    "the case {cases}/{id} exists, and is left as it is; choose another name, or give none"
                )
            }
        }
    }
}

fn crate_name(fault: NameFault) -> &'static str {
    match fault {
        NameFault::BadLetter => "may hold only Latin letters, digits, _ and -",
        NameFault::BadStart => "must start with a letter",
        NameFault::TooLong => "is too long",
        NameFault::Keyword => "is a Rust keyword",
        NameFault::Reserved => "is reserved",

        NameFault::TakesCases => "would take over files in cases/",
        NameFault::Taken => "is taken by a crate, a folder or a file",
    }
}

impl Display for Role {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.write_str(match self {
            Role::Check => "checker",
            Role::Interact => "interactor",
            Role::Validate => "validator",
            Role::Brute => "brute force",
            Role::Generate => "generator",
        })
    }
}

fn helper(role: Role, path: &str, fault: &HelperFault) -> String {
    let what = match fault {
        HelperFault::DoesNotCompile(errors) => format!("does not compile; correct it\n{errors}"),
        HelperFault::Failed(failure) if role == Role::Brute => match failure.verdict() {
            Verdict::TimeLimit | Verdict::MemoryLimit => format!(
                "{failure}; correct it, or have the generator keep its sizes small unless `source.is_max()`"
            ),
            _ => format!("{failure}; correct it, or the input if that is invalid"),
        },
        HelperFault::Failed(failure @ Failure::Exit { code: 42 | 43, .. })
        | HelperFault::FailedOn {
            failure: failure @ Failure::Exit { code: 42 | 43, .. }, ..
        } => {
            format!("{failure}; if it is written for Kattis, set `protocol = \"kattis\"`")
        }
        HelperFault::Failed(failure) => format!("{failure}; correct it"),
        HelperFault::FailedOn { failure, answer: None } => {
            format!("{failure}; correct it, or the solution, whose output stood in for the answer")
        }
        HelperFault::FailedOn { failure, answer: Some(answer) } => {
            format!("{failure}; correct it, or {answer} if that is wrong")
        }
        HelperFault::NoVerdict => {
            "exited with code 0, which is no verdict for Kattis; exit 42 or 43, or drop `protocol`"
                .to_owned()
        }
        HelperFault::PrintedNothing => "printed nothing; print the input to stdout".to_owned(),
        HelperFault::Garbled => {
            "exited early, or printed what is not UTF-8 text; correct it".to_owned()
        }
    };
    format!("the {role} {path} {what}")
}
