//! Splits a compiler's stderr into errors and warnings.

use super::Diagnostic;
use serde_json::Value;

impl Diagnostic {
    /// Parses rustc's JSON messages about the source file at `path`. The summary lines at the end,
    /// such as "aborting due to 2 previous errors", are skipped.
    pub fn from_rustc(stderr: &str, path: &str) -> Vec<Diagnostic> {
        stderr
            .lines()
            .filter_map(|line| parse_rustc_message(line, path))
            .collect()
    }

    /// Parses the errors of a C++ compiler. Each line that contains `error:` starts a new error.
    /// The text before the first error contains only warnings, so it is skipped.
    pub fn from_cpp(stderr: &str) -> Vec<Diagnostic> {
        let lines: Vec<&str> = stderr
            .lines()
            .skip_while(|line| !starts_cpp_error(line))
            .collect();

        // A linker prints the cause first, and prints `error:` only in its last line. So if nothing
        // follows the first `error:` line, all of stderr is kept as one error.
        let is_from_linker = lines.len() == 1;
        if is_from_linker {
            return vec![Diagnostic::error(stderr)];
        }

        lines
            .chunk_by(|_, next_line| !starts_cpp_error(next_line))
            .map(|error_lines| Diagnostic::error(&error_lines.join("\n")))
            .collect()
    }
}

fn starts_cpp_error(line: &str) -> bool {
    line.contains("error:")
}

/// Returns `None` if the line is not an error or a warning that the user should see.
fn parse_rustc_message(line: &str, path: &str) -> Option<Diagnostic> {
    let json: Value = serde_json::from_str(line).ok()?;
    let spans = json["spans"].as_array()?;
    let is_error = json["level"] == "error";
    let message = trimmed_string(&json["message"]);

    // A summary such as "2 warnings emitted" has no source location (*span*). Some real errors,
    // such as a linker error, have no location either, and those must be kept.
    let is_summary = spans.is_empty() && (!is_error || message.starts_with("aborting due to"));
    if is_summary {
        return None;
    }

    let mut diagnostic = Diagnostic {
        is_error,
        code: trimmed_string(&json["code"]["code"]),
        message,
        text: trimmed_string(&json["rendered"]),
        line: line_in_file(spans, path),
    };

    // Remove rustc's advice, which is to create the module's file in the temporary build folder.
    if diagnostic.is_missing_module_file() {
        let lines = diagnostic.text.lines();
        let kept: Vec<&str> = lines.filter(|line| !line.contains("= help: ")).collect();
        diagnostic.text = kept.join("\n");
    }
    Some(diagnostic)
}

fn line_in_file(spans: &[Value], path: &str) -> Option<usize> {
    let mut span = spans.iter().find(|span| span["is_primary"] == true)?;

    // The location may be inside a macro from another file, such as `println!`. Then move to the
    // place where the macro is used, and repeat until the location is in the file `path`.
    while trimmed_string(&span["file_name"]).replace('\\', "/") != path {
        span = span["expansion"].get("span")?;
    }

    let line = span["line_start"].as_u64()?;
    Some(line as usize)
}

fn trimmed_string(value: &Value) -> String {
    value.as_str().unwrap_or("").trim_end().to_owned()
}
