//! Hides a solution's copy of the library from rust-analyzer. The editor then uses the real crate,
//! and completes names from the whole library.

use crate::library::render::Rendered;

/// Adds the lines that make rust-analyzer use the crate `name` in place of the module in `copy`.
/// The problem's `Cargo.toml` must have that crate as a dependency.
pub fn hide_copy(copy: &mut Rendered, name: &str) {
    // Under Cargo, which some sites use, the compiler warns that it does not know `rust_analyzer`.
    // Only an `allow` for the whole solution would stop that warning. So `miri` is tested first.
    // The compiler knows that name, and rust-analyzer sets it too. No site sets `miri`, so a site's
    // compiler never evaluates `rust_analyzer`. Even Rust 1.38 gives no warning.
    let added_lines = [
        "#[cfg(miri)]",
        "#[cfg(rust_analyzer)]",
        "#[rustfmt::skip]",
        &format!("extern crate {name};"),
        "#[cfg_attr(miri, cfg(not(rust_analyzer)))]",
    ];

    // Insert the lines before the attributes of `pub mod`, after the last line that ends with `;`.
    let mut lines: Vec<&str> = copy.text.split('\n').collect();
    let mut position = 0;
    for (index, line) in lines.iter().enumerate() {
        if line.starts_with("pub mod ") {
            break;
        }
        if line.ends_with(';') {
            position = index + 1;
        }
    }

    lines.splice(position..position, added_lines);
    copy.origins
        .splice(position..position, added_lines.map(|_| None));
    copy.text = lines.join("\n");
}
