//! The nouns, as plain data.

mod outcome;
pub mod problem;
pub mod settings;
pub mod site;

pub use outcome::{
    Cause, Evaluation, Excerpt, ExcerptKind, Failure, Note, Outcome, SnapshotState, Verdict,
    VerifiedBy,
};
pub use problem::{Problem, Role};
pub use settings::Settings;
pub use site::Site;
