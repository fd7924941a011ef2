//! Problems from the browser extension Competitive Companion.

mod identity;
mod import;
pub mod listen;
mod page;

pub use import::{Imported, Importer, Remark, TRANSCRIPTS};
pub use page::{Refusal, pages};
