//! Formats paths in the same way on every operating system, for `Cargo.toml` files and for reports.

use std::path::{MAIN_SEPARATOR, Path};

/// Formats a path with `/` between its parts, even on Windows.
pub fn with_slashes(path: &Path) -> String {
    path.to_string_lossy().replace(MAIN_SEPARATOR, "/")
}

/// Formats a path relative to `base`, with `/` between its parts. A path outside `base` is not
/// shortened.
pub fn relative(path: &Path, base: &Path) -> String {
    with_slashes(path.strip_prefix(base).unwrap_or(path))
}
