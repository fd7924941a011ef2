//! Finds calls of C functions that only Unix has. They link here, but not on a site that runs
//! Windows.

use super::{Build, Solution};
use crate::language::{Diagnostic, Language, Program};
use anyhow::Result;

/// The functions of Unix that contestants use for fast input, memory and a larger stack. Windows
/// has `read`, `write`, `open` and the functions of standard C, so those are not listed.
const UNIX_FUNCTIONS: &str = "mmap mmap64 munmap mremap madvise mprotect brk sbrk memalign \
    posix_memalign aligned_alloc getrlimit getrlimit64 setrlimit setrlimit64 getrusage sysconf \
    getpagesize fork syscall ioctl fcntl pread pwrite readv writev memrchr memmem getrandom \
    random srandom drand48 lrand48 srand48 getchar_unlocked putchar_unlocked getc_unlocked \
    putc_unlocked fgetc_unlocked fputc_unlocked fgets_unlocked fputs_unlocked fread_unlocked \
    fwrite_unlocked fflush_unlocked";

/// The GNU C library inlines these functions. The executable then calls only an internal function.
/// Each pair is the internal name and the public name.
const INLINED: [(&str, &str); 2] = [
    ("__uflow", "getchar_unlocked"),
    ("__overflow", "putchar_unlocked"),
];

impl Solution {
    /// Returns the errors that the site's linker would give. `program` is the compiled `build`.
    pub(super) fn link_errors(&self, build: Build, program: &Program) -> Result<Vec<Diagnostic>> {
        let site = self.problem.site;
        if !site.is_on_windows {
            return Ok(Vec::new());
        }

        let path = &self.source.path;
        let mut calls = Vec::new();
        match self.source.language {
            Language::Rust if self.declares_unix_function() => {
                let options = self.options_for_listing_calls();
                for call in self.source.calls_on_windows(&self.toolbox, &options)? {
                    if is_unix_function(&call.callee) {
                        calls.push((format!("{path}:{}", call.line), call.callee));
                    }
                }
            }
            Language::Cpp if self.imitates_windows(build) => {
                for symbol in program.imported_c_functions()? {
                    let inlined = INLINED.iter().find(|(inner, _)| *inner == symbol);
                    let name = inlined.map_or(symbol.as_str(), |(_, name)| name);
                    if is_unix_function(name) {
                        calls.push((path.clone(), name.to_owned()));
                    }
                }
            }
            _ => {}
        }
        calls.dedup();

        let errors = calls.iter().map(|(place, name)| {
            Diagnostic::error(&format!(
                "error: {place} calls `{name}`, but {} judges on Windows, which has no such \
                 function; use the standard library instead",
                site.name
            ))
        });
        Ok(errors.collect())
    }

    /// Returns whether a Rust source has the word `extern` and the name of a Unix function. Most
    /// solutions do not have both, and then need no extra run of the compiler.
    fn declares_unix_function(&self) -> bool {
        let code = String::from_utf8_lossy(&self.source.code);
        let mut words = code.split(|letter: char| !letter.is_alphanumeric() && letter != '_');
        code.contains("extern") && words.any(is_unix_function)
    }
}

fn is_unix_function(name: &str) -> bool {
    UNIX_FUNCTIONS.split(' ').any(|function| function == name)
}
