//! Formats the `judge` commands that messages suggest to the user, such as `judge test a`.

use std::borrow::Cow;
use std::env;

/// Returns a `judge` command line in backticks, for use inside a sentence.
pub fn quoted(arguments: &[&str]) -> String {
    format!("`{}`", command(arguments))
}

/// Returns a `judge` command line with shell quoting, so that the user can paste it into a shell.
pub fn command(arguments: &[&str]) -> String {
    let mut line = program();

    for argument in arguments {
        let shell_word = shlex::try_quote(argument).unwrap_or(Cow::Borrowed(argument));
        line.push(' ');
        line.push_str(&shell_word);
    }
    line
}

/// Returns the command that the user typed to start this process: `just`, `cargo judge` or `judge`.
fn program() -> String {
    // The justfile sets this variable.
    if let Ok(command) = env::var("JUDGE_COMMAND") {
        return command;
    }

    let is_run_by_cargo = env::var("CARGO_PKG_NAME").is_ok_and(|name| name == "judge-harness");
    if is_run_by_cargo {
        "cargo judge".to_owned()
    } else {
        "judge".to_owned()
    }
}
