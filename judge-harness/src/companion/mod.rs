//! Turns pages from the browser extension Competitive Companion into crates and their cases.
//!
//! [`listen`] receives the extension's JSON, [`pages`] parses it, and an [`Importer`] writes each
//! page into the workspace.

mod identity;
mod importer;
mod known;
pub mod listen;
mod page;
mod request;
mod samples;
mod settings;

pub use importer::{Imported, Importer};
pub use page::parse_pages;
pub use samples::TRANSCRIPTS_FILE;
