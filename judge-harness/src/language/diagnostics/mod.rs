//! A compiler's errors and warnings.

mod meaning;
mod parse;

use crate::text;

const ERRORS_SHOWN: usize = 3;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Diagnostic {
    pub is_error: bool,
    /// rustc's error code or the name of a lint, such as "E0432" or "unused_variables".
    pub code: String,
    /// The one-line description from rustc, without the source excerpt. It is empty for C++.
    pub message: String,
    /// The full text of the error or warning, exactly as the compiler formats it.
    pub text: String,
    /// The line in the compiled file that the error or warning is about.
    pub line: Option<usize>,
}

impl Diagnostic {
    pub fn error(text: &str) -> Diagnostic {
        Diagnostic {
            is_error: true,
            text: text.trim_end().to_owned(),
            ..Diagnostic::default()
        }
    }

    pub fn first_few(errors: &[Diagnostic]) -> String {
        let (shown, left_out) = errors.split_at(errors.len().min(ERRORS_SHOWN));

        let mut paragraphs: Vec<String> = shown.iter().map(|error| error.text.clone()).collect();
        if !left_out.is_empty() {
            let more_errors = text::count(left_out.len(), "more error");
            paragraphs.push(format!("… and {more_errors}"));
        }
        paragraphs.join("\n\n")
    }
}
