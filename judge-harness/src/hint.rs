//! Commands to type, for remedies.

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
