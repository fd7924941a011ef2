//! Prints the results as a Markdown table.

use crate::measure::Figures;

pub fn print_header() {
    println!("| work | against | ours | theirs | ratio |");
    println!("|---|---|---|---|---|");
}

pub fn print_row(work: &str, against: &str, figures: Figures, unit: &str) {
    let ours = with_unit(figures.ours, unit);
    let theirs = with_unit(figures.theirs, unit);
    let ratio = figures.ratio;
    println!("| {work} | {against} | {ours} | {theirs} | {ratio:.2} |");
}

fn with_unit(value: f64, unit: &str) -> String {
    let decimals = if value < 100.0 { 1 } else { 0 };
    format!("{value:.decimals$} {unit}")
}
