//! The nouns, as plain data.

pub mod case;
mod fault;
mod outcome;
pub mod problem;
pub mod settings;
pub mod site;
mod verdict;

pub use case::{Case, CaseFile};
pub use fault::{
    Fault, HelperFault, LibraryFault, ManifestFault, NameFault, Result, Stray, StrayKind,
};
pub use outcome::{CaseOutcome, Cause, Exhibit, Failure, Grounds, Note, Outcome, Shown};
pub use problem::{Problem, Role};
pub use settings::Settings;
pub use site::Site;
pub use verdict::Verdict;
