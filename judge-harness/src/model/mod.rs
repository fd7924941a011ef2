//! The nouns, as plain data.

mod failure;
mod outcome;
pub mod problem;
pub mod settings;
pub mod site;

pub use failure::Failure;
pub use outcome::{
    Cause, Evaluation, Excerpt, ExcerptKind, Note, Outcome, SnapshotState, Verdict, VerifiedBy,
};
pub use problem::{Problem, Role};
pub use settings::Settings;
pub use site::Site;
