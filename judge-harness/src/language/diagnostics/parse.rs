//! Splits a compiler's stderr into errors and warnings.

use super::Diagnostic;
use serde_json::Value;

impl Diagnostic {
    /// Reads rustc's JSON messages about the source at `path`. The counts and the advice that
    /// rustc ends with are left out.
    pub fn from_rustc(stderr: &str, path: &str) -> Vec<Diagnostic> {
        stderr
            .lines()
            .filter_map(|line| parse_rustc_message(line, path))
            .collect()
    }

    /// Reads the errors of a C++ compiler. An error reaches from one line with `error:` to the
    /// next such line. The text before the first error holds only warnings, and is left out.
    pub fn from_cpp(stderr: &str) -> Vec<Diagnostic> {
        let lines: Vec<&str> = stderr
            .lines()
            .skip_while(|line| !starts_cpp_error(line))
            .collect();

        // A linker prints the cause first, and says `error:` only in its last line.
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

/// Reads one line of rustc's stderr. Returns `None` if the line is no error or warning to show.
fn parse_rustc_message(line: &str, path: &str) -> Option<Diagnostic> {
    let json: Value = serde_json::from_str(line).ok()?;
    let spans = json["spans"].as_array()?;
    let is_error = json["level"] == "error";
    let message = trimmed_string(&json["message"]);

    let is_closing_remark =
        spans.is_empty() && (!is_error || message.starts_with("aborting due to"));
    if is_closing_remark {
        return None;
    }

    Some(Diagnostic {
        is_error,
        code: trimmed_string(&json["code"]["code"]),
        message,
        text: trimmed_string(&json["rendered"]),
        line: line_in_file(spans, path),
    })
}

/// The line in the file at `path` that a message is about. A span is rustc's word for a place in
/// the code.
fn line_in_file(spans: &[Value], path: &str) -> Option<usize> {
    let mut span = spans.iter().find(|span| span["is_primary"] == true)?;

    // A span inside a macro from another file leads to the place where the macro was called.
    while trimmed_string(&span["file_name"]).replace('\\', "/") != path {
        span = span["expansion"].get("span")?;
    }

    let line = span["line_start"].as_u64()?;
    Some(line as usize)
}

/// A JSON string without its final whitespace. Any other JSON value gives an empty string.
fn trimmed_string(value: &Value) -> String {
    value.as_str().unwrap_or("").trim_end().to_owned()
}
