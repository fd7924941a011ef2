//! Hides the copy from rust-analyzer, so that the editor completes names from the whole library.

use crate::library::render::Rendered;

/// Adds the lines that make rust-analyzer use the crate `name` in place of the module in `copy`.
/// The problem's `Cargo.toml` must have that crate as a dependency.
pub fn hide_copy(copy: &mut Rendered, name: &str) {
    // Under Cargo, which some sites use, the compiler warns that it does not know `rust_analyzer`.
    // Only an `allow` for the whole solution would stop that warning. So the condition comes after
    // `miri`, which the compiler knows, and which rust-analyzer sets too. No site sets `miri`, so a
    // site never sees the second condition, and a compiler as old as 1.38 gives no warning either.
    let added_lines = [
        "#[cfg(miri)]",
        "#[cfg(rust_analyzer)]",
        "#[rustfmt::skip]",
        &format!("extern crate {name};"),
        "#[cfg_attr(miri, cfg(not(rust_analyzer)))]",
    ];

    // The lines go before the attributes of the module, where the last import or item has ended.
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
