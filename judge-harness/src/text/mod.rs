//! Decodes, compares and formats texts and names. No function here reads or writes a file.

mod blame;
pub mod compare;
mod decode;
mod difference;
pub mod excerpt;
mod fingerprint;
mod glyphs;
pub mod names;
mod near_miss;
mod phrases;
mod row;
mod split;

pub use blame::blamed_offset;
pub use decode::{BOM, decode, from_bytes};
pub use difference::difference;
pub use fingerprint::fingerprint;
pub use near_miss::{NearMiss, near_miss};
pub use phrases::{and_the_rest, count, in_one_line, size};
pub use row::{Row, RowKind};
pub use split::{lacks_line_end, line_number, lines, tokens, with_line_end};
