//! Problems from the browser extension Competitive Companion.

mod import;
pub mod listen;
mod page;

pub use import::{Imported, Remark, import};
pub use page::{Refusal, pages};
