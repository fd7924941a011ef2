//! Imports problems from the browser extension Competitive Companion. The extension reads a
//! problem's web page, and sends the title, the limits and the samples as JSON.
//!
//! [`listen`] receives that JSON, and [`parse_pages`] parses it. An [`Importer`] then creates a
//! crate for each problem, and saves the samples as test cases.

mod dialogue;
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
