//! What rustc says when it fails.

use crate::language::CompileError;

/// `None` if the trouble is the machine's, for which rustc exits 1 too.
pub fn rejection(stderr: &str) -> Option<CompileError> {
    let lacks_symbol = stderr.contains("undefined ") || stderr.contains("unresolved external");
    let is_machines = |line: &str| {
        line.starts_with("error: linker `")
            || line.starts_with("error: linking with") && !lacks_symbol
            || line.starts_with("error") && line.contains("(os error 28)")
    };
    let is_error =
        |block: &&str| block.starts_with("error") && !block.starts_with("error: aborting");
    let errors: Vec<&str> = stderr.split("\n\n").filter(is_error).collect();
    let errors = if errors.is_empty() { stderr.trim().to_owned() } else { errors.join("\n\n") };
    (!stderr.lines().any(is_machines)).then_some(CompileError::Rejected(errors))
}
