//! General code for reading and writing files. It knows nothing about problems or cases.
//!
//! The user's files are written only through [`atomic`]. The files that `judge` makes for itself
//! are managed by [`Scratch`], which contains the build cache and a folder for each run.

pub mod atomic;
mod cache;
mod entries;
mod errors;
mod incremental;
mod memo;
mod read;
mod run_folder;
mod scratch;
mod stamps;

pub use cache::{BuildInfo, Dependency, Slot};
pub use entries::{modified, names_in, remove_parent_if_empty};
pub use errors::{read_error, write_error};
pub use incremental::Incremental;
pub use memo::Memo;
pub use read::{MAX_FILE_BYTES, read_capped, read_raw, read_text};
pub use run_folder::RunFolder;
pub use scratch::Scratch;
pub use stamps::Stamps;
