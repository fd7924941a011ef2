//! What goes wrong through no fault of the solution. Each is exit 2, and `report/fault.rs` words it.

use super::{Case, Failure, Role, Site};
use crate::language::{self, CompileError};
use crate::{files, os, process};

pub type Result<T> = std::result::Result<T, Fault>;

#[derive(Debug, Clone, PartialEq)]
pub enum Fault {
    File(files::Error),
    Process(process::Error),
    Tool(language::Error),

    NoWorkspace {
        start: String,
    },
    Manifest {
        path: String,
        fault: Box<ManifestFault>,
    },
    UnknownSite(String),
    SameName {
        name: String,
        folders: [String; 2],
    },
    NoTemplate(files::Error),
    NoSource {
        path: String,
        cause: os::Error,
    },
    Stray(Stray),
    NotASnapshot {
        path: String,
        case: String,
    },
    NoProblems,
    NoCases {
        problem: String,
    },

    NoSuchProblem {
        name: String,
        meant: Option<String>,
    },
    Ambiguous {
        prefix: String,
        candidates: Vec<String>,
    },
    BadFolder {
        folder: String,
    },
    HoldsOtherCrate {
        folder: String,
        other: String,
    },
    Library(LibraryFault),
    NoMatch {
        filter: String,
        meant: Option<String>,
    },
    FilterIsStray {
        filter: String,
        stray: Stray,
    },
    BadCrateName {
        name: String,
        fault: NameFault,
        better: String,
        into: Option<String>,
    },
    NotAdded {
        path: String,
        fault: Box<Fault>,
    },
    CaseExists {
        id: String,
    },

    TwoHelpers {
        role: Role,
        paths: Vec<String>,
    },
    NoInteractor {
        problem: String,
    },
    /// With what the validator said.
    InvalidInput {
        validator: String,
        failure: Box<Failure>,
        said: String,
    },
    MisnamedHelper {
        path: String,
        meant: String,
    },
    Helper {
        role: Role,
        path: String,
        fault: Box<HelperFault>,
    },
}

#[derive(Debug, Clone, PartialEq)]
pub enum ManifestFault {
    Unreadable(os::Error),
    /// In the parser's words.
    NotToml(String),
    NoPackageName,
    NotAList {
        key: &'static str,
    },
    BadPattern(String),
    NotATable {
        table: &'static str,
    },
    UnknownKey {
        table: &'static str,
        key: String,
        meant: String,
    },
    BadValue {
        table: &'static str,
        key: String,
        value: String,
    },
    UnknownSite(String),
    EditionNotOffered {
        edition: String,
        site: &'static Site,
    },
    /// `table` is the path of keys that leads to it.
    Misplaced {
        key: String,
        table: String,
        is_shared: bool,
    },
    OtherBinary(String),
}

/// A file in `cases/` that is part of no case, and should be.
#[derive(Debug, Clone, PartialEq)]
pub struct Stray {
    /// From `cases/`.
    pub path: String,
    pub kind: StrayKind,
    /// The problems it may concern; none if that is anyone's guess.
    pub problems: Vec<String>,
}

impl Stray {
    /// Whether it seems meant to be one of this case's files.
    pub fn touches(&self, case: &Case) -> bool {
        let words =
            |name: &str| name.to_lowercase().replace(['_', '-', ' ', '/'], ".").replace("..", ".");
        let path = words(&self.path);
        let rest = path.strip_prefix(&words(&case.id));
        // `a.1` and `a.10` are two cases, as are `a.b` and `a.big`; but `a.1out` lacks only a dot.
        let is_numbered = case.id.ends_with(|c: char| c.is_ascii_digit());
        rest.is_some_and(|rest| {
            rest.chars()
                .next()
                .is_none_or(|next| next == '.' || is_numbered && !next.is_ascii_digit())
        })
    }
}

#[derive(Debug, Clone, PartialEq)]
pub enum StrayKind {
    Unlistable(String),
    UnknownForm,
    InSubfolder,
    SameCaseAs(String),
    NoInput {
        id: String,
    },
    FitsTwo,
    FitsNone,
    /// It is named after the crate in this folder, which is not judged.
    NotAProblem {
        folder: String,
        is_listed: bool,
    },
}

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum NameFault {
    BadLetter,
    BadStart,
    TooLong,
    Keyword,
    Reserved,
    Taken,
    TakesCases,
}

#[derive(Debug, Clone, PartialEq)]
pub enum HelperFault {
    DoesNotCompile(CompileError),
    Failed(Failure),
    /// Under Kattis's protocol, where exit 0 is no verdict.
    NoVerdict,
    /// A checker failed while it held an output to this answer, or else to itself.
    FailedOn {
        failure: Failure,
        answer: Option<String>,
    },
    PrintedNothing,
    Garbled,
}

#[derive(Debug, Clone, PartialEq)]
pub enum LibraryFault {
    Missing { folder: String },
    NotRust { path: String, line: usize },
    NoFile { module: String, path: String },
    NoModule { name: String, was_copied: bool, meant: Option<String>, known: Vec<String> },
    NeedsCrate { module: String, name: String },
    Edited { path: String },
    MarksBroken { path: String },
}

impl From<files::Error> for Fault {
    fn from(error: files::Error) -> Fault {
        Fault::File(error)
    }
}

impl From<process::Error> for Fault {
    fn from(error: process::Error) -> Fault {
        Fault::Process(error)
    }
}

impl From<language::Error> for Fault {
    fn from(error: language::Error) -> Fault {
        Fault::Tool(error)
    }
}
