//! Searches a source or a program for signs that it depends on the operating system.

use super::program::Program;
use super::source::{Language, Source};
use crate::files;
use anyhow::Result;
use std::fs;

impl Source {
    /// Returns each line with its number, and without its comment. A `//` or `#` inside a string is
    /// mistaken for a comment. This is acceptable, because callers only search for words.
    pub fn lines_without_comments(&self) -> Vec<(usize, String)> {
        let code = String::from_utf8_lossy(&self.code);
        let mut lines = Vec::new();
        let mut is_in_block = false;

        for (number, mut line) in (1..).zip(code.lines()) {
            if self.language == Language::Python {
                lines.push((number, text_before(line, "#").to_owned()));
                continue;
            }

            let mut kept = String::new();
            while !line.is_empty() {
                let (text, sign) = if is_in_block {
                    (line, "*/")
                } else {
                    (text_before(line, "//"), "/*")
                };
                if !is_in_block {
                    kept += text_before(text, sign);
                }
                let Some(start) = text.find(sign) else { break };
                line = &line[start + sign.len()..];
                is_in_block = !is_in_block;
            }
            lines.push((number, kept));
        }
        lines
    }

    /// Returns each string that is a path in `/dev`, such as `/dev/stdin`, with its line number.
    pub fn device_paths(&self) -> Vec<(usize, String)> {
        let mut paths = Vec::new();
        // This quick test saves time, because the search is made for every failed run.
        if !String::from_utf8_lossy(&self.code).contains("/dev/") {
            return paths;
        }

        for (number, line) in self.lines_without_comments() {
            let after_quotes = line.split(['"', '\'']).skip(1);
            let devices = after_quotes.filter(|text| text.starts_with("/dev/"));
            paths.extend(devices.map(|path| (number, path.to_owned())));
        }
        paths
    }

    /// Returns whether the source may ask which operating system it is on, as `#[cfg(unix)]` does.
    pub fn asks_for_system(&self) -> bool {
        let signs: &[&str] = match self.language {
            Language::Rust => &[
                "unix",
                "windows",
                "target_os",
                "target_family",
                "consts::OS",
                "consts::FAMILY",
            ],
            Language::Cpp => &[
                "WIN32",
                "WIN64",
                "__MINGW",
                "_MSC_VER",
                "__linux",
                "__unix",
                "__APPLE__",
            ],
            Language::Python => &["platform", "os.name"],
        };

        // Ignore the slice method `.windows(…)`, which is not about the operating system.
        let mut lines = self.lines_without_comments().into_iter();
        lines.any(|(_, line)| {
            let line = line.replace(".windows(", "");
            signs.iter().any(|sign| line.contains(sign))
        })
    }
}

impl Program {
    /// Lists the functions that the program imports from the GNU C library. Each one appears in the
    /// executable as a symbol such as `mmap@GLIBC_2.2.5`. The list is empty on a system without
    /// that C library.
    pub fn imported_c_functions(&self) -> Result<Vec<String>> {
        let bytes = fs::read(&self.executable).map_err(files::read_error(&self.executable))?;
        let symbols = bytes
            .split(|&byte| byte == 0)
            .filter_map(|text| str::from_utf8(text).ok());

        let imports = symbols.filter_map(|symbol| symbol.split_once("@GLIBC_"));
        Ok(imports
            .map(|(name, _)| name.trim_end_matches('@').to_owned())
            .collect())
    }
}

fn text_before<'a>(text: &'a str, sign: &str) -> &'a str {
    text.split_once(sign).map_or(text, |(before, _)| before)
}
