//! What rustc says when it fails.

use crate::language::{CompileError, Missing};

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
    (!stderr.lines().any(is_machines))
        .then_some(CompileError::Rejected { missing: missing(&errors), errors })
}

fn missing(errors: &str) -> Vec<Missing> {
    const IMPORTS: [&str; 2] = ["error[E0432]", "error[E0463]"];
    const OTHERS: [&str; 5] = [
        "error[E0433]",
        "error[E0583]",
        "error[E0412]",
        "error[E0425]",
        "error: cannot find macro",
    ];
    let mut missing = Vec::new();
    for line in errors.lines() {
        let is_one_of = |starts: &[&str]| starts.iter().any(|start| line.starts_with(start));
        let quoted = line
            .split('`')
            .skip(1)
            .step_by(2)
            .filter(|_| is_one_of(&IMPORTS) || is_one_of(&OTHERS));
        let path = |name: &str| name.split("::").map(str::to_owned).collect();
        // A plain word in an expression is most likely a mistyped variable.
        let is_variable = |name: &&str| line.contains("cannot find value") && !name.contains("::");
        missing.extend(
            quoted
                .filter(|name| !is_variable(name))
                .map(|name| Missing { path: path(name), is_import: is_one_of(&IMPORTS) }),
        );
    }
    missing
}
