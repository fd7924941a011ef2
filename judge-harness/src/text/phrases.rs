//! Small pieces of wording that many messages share.

const KIB_PER_MIB: u64 = 1024;

/// Replaces each run of whitespace with one space, and trims both ends.
pub fn in_one_line(text: &str) -> String {
    let words: Vec<&str> = text.split_whitespace().collect();
    words.join(" ")
}

/// Formats a size with its unit, such as "125 MiB", "62.5 MiB" or "100 KiB".
pub fn size(kib: u64) -> String {
    if kib < KIB_PER_MIB {
        return format!("{kib} KiB");
    }

    let mib = format!("{:.1}", kib as f64 / KIB_PER_MIB as f64);
    format!("{} MiB", mib.trim_end_matches(".0"))
}

/// Formats a number with its noun in the singular or the plural, such as "1 case" or "2 cases".
pub fn count(number: usize, noun: &str) -> String {
    let plural = if number == 1 { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Returns the ending for a message that mentions only the first of `total` items. For a total of 3
/// the ending is " (and 2 more)", and for a total of 1 it is empty.
pub fn and_the_rest(total: usize) -> String {
    if total > 1 {
        format!(" (and {} more)", total - 1)
    } else {
        String::new()
    }
}
