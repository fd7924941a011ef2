//! A compiler's errors and warnings.

use serde_json::Value;

#[derive(Debug, Clone, Default, PartialEq)]
pub struct Diagnostic {
    pub is_error: bool,
    /// Such as "E0432" or "unused_variables".
    pub code: String,
    pub message: String,
    /// All of it, as the compiler lays it out.
    pub text: String,
    /// In the file that was compiled.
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

    /// From rustc's JSON. Its closing counts and advice are left out.
    pub fn from_rustc(stderr: &str, path: &str) -> Vec<Diagnostic> {
        let parse = |line: &str| {
            let json: Value = serde_json::from_str(line).ok()?;
            let text = |value: &Value| value.as_str().unwrap_or("").trim_end().to_owned();
            let spans = json["spans"].as_array()?;
            let (is_error, message) = (json["level"] == "error", text(&json["message"]));
            if spans.is_empty() && (!is_error || message.starts_with("aborting due to")) {
                return None;
            }
            // A span inside a macro leads to where that was called.
            let primary = spans.iter().find(|span| span["is_primary"] == true);
            let line = std::iter::successors(primary, |span| span["expansion"].get("span"))
                .find(|span| text(&span["file_name"]).replace('\\', "/") == path)
                .and_then(|span| Some(span["line_start"].as_u64()? as usize));
            let (code, text) = (text(&json["code"]["code"]), text(&json["rendered"]));
            Some(Diagnostic {
                is_error,
                code,
                message,
                text,
                line,
            })
        };
        stderr.lines().filter_map(parse).collect()
    }

    /// Each runs from one line with `error:` to the next. What precedes the first is warnings.
    pub fn from_cpp(stderr: &str) -> Vec<Diagnostic> {
        let lines: Vec<&str> = stderr
            .lines()
            .skip_while(|line| !line.contains("error:"))
            .collect();
        if lines.len() == 1 {
            // The linker tells the cause first.
            return vec![Diagnostic::error(stderr)];
        }
        let errors = lines.chunk_by(|_, next| !next.contains("error:"));
        errors
            .map(|lines| Diagnostic::error(&lines.join("\n")))
            .collect()
    }

    /// The first few whole, and the number of the rest.
    pub fn first_few(errors: &[Diagnostic]) -> String {
        let (shown, rest) = errors.split_at(errors.len().min(3));
        let mut texts: Vec<String> = shown.iter().map(|error| error.text.clone()).collect();
        if !rest.is_empty() {
            texts.push(format!(
                "… and {}",
                crate::text::count(rest.len(), "more error")
            ));
        }
        texts.join("\n\n")
    }

    /// rustc exits 1 for these too.
    pub fn blames_machine(&self) -> bool {
        let lacks_symbol =
            self.text.contains("undefined ") || self.text.contains("unresolved external");
        self.message.starts_with("linker `")
            || self.message.starts_with("linking with") && !lacks_symbol
            || self.message.contains("(os error 28)")
    }

    /// The names that rustc looked for and did not find, each with its path.
    pub fn missing_names(&self) -> impl Iterator<Item = &str> {
        const CODES: [&str; 10] = [
            "E0255", "E0405", "E0412", "E0422", "E0425", "E0432", "E0433", "E0463", "E0583",
            "E0599",
        ];
        // A plain word in an expression is most likely a mistyped variable.
        let is_lookup = CODES.contains(&self.code.as_str())
            && !self.message.starts_with("cannot find value")
            || self.message.starts_with("cannot find macro");
        // After a method's name comes that of its type.
        let most = if self.code == "E0599" { 1 } else { usize::MAX };
        self.message
            .split('`')
            .skip(1)
            .step_by(2)
            .take(if is_lookup { most } else { 0 })
    }

    /// A path's first word, where that is neither built in nor a module that only lacks its `use`.
    pub fn missing_crate(&self) -> Option<&str> {
        let name = self.missing_names().next()?.split("::").next()?;
        let is_crate = matches!(self.code.as_str(), "E0432" | "E0433" | "E0463")
            && name.starts_with(char::is_lowercase)
            && !["std", "core", "alloc", "crate", "self", "super"].contains(&name)
            && (!self.message.contains("` in ") || self.message.ends_with("in this scope"))
            && !self.text.contains(&format!("use std::{name}"));
        is_crate.then_some(name)
    }
}
