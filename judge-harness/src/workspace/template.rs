//! The files that a problem starts from.

use crate::model::Role;
use crate::text::excerpt;
use std::ops::Range;

const SOLUTION: &str = include_str!("../../assets/solution.rs");
const DIVIDER: &str = "// ---- Input and output";

/// The URL is escaped, so that it cannot leave its comment.
pub fn solution(url: Option<&str>) -> String {
    let line = format!("// Source: {}", excerpt::escape(url.unwrap_or("")));
    SOLUTION.replacen("// Source:", line.trim_end(), 1)
}

pub fn helper(role: Role) -> &'static str {
    match role {
        Role::Generate => include_str!("../../assets/generate.rs"),
        _ => include_str!("../../assets/brute.rs"),
    }
}

/// The numbers of the lines that a source's I/O block takes, if it has one.
pub fn io_block(code: &[u8]) -> Range<usize> {
    let divider = |text: &str| text.lines().position(|line| line.starts_with(DIVIDER));
    let length = SOLUTION.lines().count() - divider(SOLUTION).unwrap_or(0);
    divider(&String::from_utf8_lossy(code)).map_or(0..0, |at| at + 1..at + 1 + length)
}
