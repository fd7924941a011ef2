//! The files that a problem starts from.

use crate::files;
use crate::model::settings::Shared;
use crate::model::{Fault, Problem, Result, Role, Settings};
use crate::text::excerpt;
use std::ops::Range;

const SOLUTION: &str = include_str!("../../assets/solution.rs");
const DIVIDER: &str = "// ---- Input and output";

/// The user's template or ours, fitted to a problem.
pub fn solution(shared: &Shared, settings: &Settings) -> Result<String> {
    let own = shared.template.as_ref().map(|path| files::read_text(&shared.root.join(path)));
    let text = match own.transpose().map_err(Fault::NoTemplate)? {
        Some(bytes) => String::from_utf8_lossy(&bytes).into_owned(),
        None => SOLUTION.to_owned(),
    };
    // Escaped, so that no URL can leave its comment.
    let source = format!("// Source: {}", excerpt::escape(settings.url.as_deref().unwrap_or("")));
    Ok(text.replacen("// Source:", source.trim_end(), 1))
}

/// Whether a source is still its template, apart from comments.
pub fn is_untouched(problem: &Problem, code: &[u8]) -> bool {
    fn statements(text: &str) -> impl Iterator<Item = &str> {
        text.lines().map(str::trim).filter(|line| !line.is_empty() && !line.starts_with("//"))
    }
    let template = solution(&problem.shared, &problem.settings);
    template
        .is_ok_and(|template| statements(&template).eq(statements(&String::from_utf8_lossy(code))))
}

pub fn helper(role: Role) -> &'static str {
    match role {
        Role::Check => include_str!("../../assets/helpers/testlib/check.rs"),
        Role::Brute => include_str!("../../assets/helpers/brute.rs"),
        Role::Generate => include_str!("../../assets/helpers/generate.rs"),
    }
}

/// The numbers of the lines that a source's I/O block takes, if it has one.
pub fn io_block(code: &[u8]) -> Range<usize> {
    let divider = |text: &str| text.lines().position(|line| line.starts_with(DIVIDER));
    let length = SOLUTION.lines().count() - divider(SOLUTION).unwrap_or(0);
    divider(&String::from_utf8_lossy(code)).map_or(0..0, |at| at + 1..at + 1 + length)
}
