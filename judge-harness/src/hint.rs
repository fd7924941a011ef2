//! Wording for remedies: commands to type, and names that were probably meant.

use std::borrow::Cow;
use std::env;

/// A `judge` command line in backticks.
pub fn quoted(arguments: &[&str]) -> String {
    format!("`{}`", command(arguments))
}

/// A `judge` command line, spelled the way the user started this one.
pub fn command(arguments: &[&str]) -> String {
    let through_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "judge-harness");
    let mut line = match env::var("JUDGE_COMMAND") {
        Ok(command) => command,
        Err(_) if through_cargo => "cargo judge".to_owned(),
        Err(_) => "judge".to_owned(),
    };
    for argument in arguments {
        line.push(' ');
        line.push_str(&shlex::try_quote(argument).unwrap_or(Cow::Borrowed(argument)));
    }
    line
}

/// The candidate most like `word`, if any is within `min_similarity` (0 to 1).
pub fn nearest<'a>(
    word: &str,
    candidates: impl IntoIterator<Item = &'a str>,
    min_similarity: f64,
) -> Option<&'a str> {
    let word = word.to_lowercase();
    let scored = candidates.into_iter().map(|candidate| {
        let lowercase = candidate.to_lowercase();
        (strsim::jaro_winkler(&word, &lowercase), candidate)
    });
    scored
        .filter(|(score, _)| *score >= min_similarity)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, candidate)| candidate)
}

/// The similarity above which two names are probably one name and its typo.
pub const TYPO: f64 = 0.85;

/// "1 case", "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}
