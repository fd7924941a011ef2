//! The plain data types that the other modules share, such as a problem, a verdict and a note.

mod evaluation;
mod excerpt;
mod failure;
mod note;
mod outcome;
pub mod problem;
pub mod settings;
pub mod site;
mod verdict;

pub use evaluation::{Evaluation, SnapshotState};
pub use excerpt::{Excerpt, ExcerptKind};
pub use failure::{Failure, Limit};
pub use note::{GaveUp, Note, VerifiedBy};
pub use outcome::{Cause, Outcome};
pub use problem::{Problem, Role};
pub use settings::Settings;
pub use site::Site;
pub use verdict::Verdict;
