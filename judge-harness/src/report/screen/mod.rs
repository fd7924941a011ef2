//! Lays out the results of `judge watch` so that they fit on the terminal's screen.
//!
//! The top of the screen shows the report of one problem. The footer below it shows the first
//! note, error and warning, and one line for all the other problems.

mod wrap;

use super::about::{About, about};
use super::grouping::{first_failure, is_not_started};
use super::outcome::in_full;
use super::rerun::rerun_by_test;
use super::style::paint;
use super::table;
use crate::judge::{Batch, JudgedCase};
use crate::model::{Cause, Verdict};
use crate::text::{self, excerpt};
use crate::workspace::state::State;

/// The rows for the heading, the notes and the footer. The other rows show excerpts.
const ROWS_AROUND_EXCERPTS: usize = 9;
const LEAST_EXCERPT_ROWS: usize = 2;
/// An error or a warning at the bottom of the screen is cut to about this many rows.
const ROWS_PER_MESSAGE: usize = 2;
/// One row of the screen is left for the cursor, and one row separates the report from the footer.
const SPARE_ROWS: usize = 2;

/// Returns the report of one problem, in about `rows` rows: its verdict, and then its first
/// failure.
pub fn problem(cases: &[JudgedCase], rows: usize) -> String {
    if is_not_started(cases) {
        return format!("{} is not started\n", cases[0].judge.problem.name);
    }

    match first_failure(cases) {
        Some(failure) => table::folded(cases) + &shortened_details(failure, rows),
        None if cases.len() > 1 => table::folded(cases) + &table::cases(cases, &rerun_by_test),
        None => table::cases(cases, &rerun_by_test),
    }
}

fn shortened_details(failure: &JudgedCase, rows: usize) -> String {
    let mut outcome = failure.outcome.clone();
    let most_rows = rows_per_excerpt(rows, outcome.excerpts.len());

    let mut rerun = None;
    let mut excerpts = outcome.excerpts.iter();
    if excerpts.any(|excerpt| excerpt.rows.len() > most_rows) {
        rerun = Some(rerun_by_test(failure) + "  (shows more lines)");
    }
    for excerpt in &mut outcome.excerpts {
        excerpt.keep_rows(most_rows);
    }

    let subject = match outcome.cause {
        Cause::DoesNotCompile(_) => About::problem(&failure.judge.problem),
        _ => about(failure),
    };
    let report = in_full(subject, &outcome, rerun.as_deref());
    report.trim_start_matches('\n').to_owned()
}

/// Returns how many rows each excerpt may take, without its title row.
fn rows_per_excerpt(screen_rows: usize, excerpt_count: usize) -> usize {
    let free_rows = screen_rows.saturating_sub(ROWS_AROUND_EXCERPTS);
    let rows_with_title = free_rows / excerpt_count.max(1);
    rows_with_title.saturating_sub(1).max(LEAST_EXCERPT_ROWS)
}

/// Returns the text of the whole screen: the lines of `report` that fit, and then the footer.
/// `others` has the name and the state of every other problem.
pub fn compose(
    report: &str,
    others: &[(&String, State)],
    batch: &Batch,
    (rows, columns): (usize, usize),
) -> String {
    let footer: String = footer(others, batch, columns)
        .lines()
        .map(|line| wrap::between_words(line, columns) + "\n")
        .collect();
    let mut rows_left = rows.saturating_sub(height(&footer, columns) + SPARE_ROWS);

    let mut screen = String::new();
    let mut separator = "\n";
    for line in report.lines() {
        let wrapped = wrap::between_words(line, columns) + "\n";
        let line_rows = height(&wrapped, columns);
        if line_rows > rows_left {
            separator = "… the rest is cut\n";
            break;
        }
        rows_left -= line_rows;
        screen += &wrapped;
    }

    screen + separator + &footer
}

fn height(text: &str, columns: usize) -> usize {
    text.lines()
        .map(textwrap::core::display_width)
        .map(|width| width.div_ceil(columns.max(1)).max(1))
        .sum()
}

fn footer(others: &[(&String, State)], batch: &Batch, columns: usize) -> String {
    let mut footer = String::new();

    footer.extend(first_message_line("note:", &batch.notes, columns));
    footer.extend(first_message_line("error:", &batch.errors, columns));
    footer.extend(first_message_line("warning:", &batch.warnings, columns));
    if !others.is_empty() {
        footer += &console::truncate_str(&others_line(others), columns, "…");
        footer.push('\n');
    }

    footer + "watching for changes; press Ctrl-C to stop\n"
}

/// Returns a line with the start of the first message and the number of other messages.
fn first_message_line(label: &str, messages: &[String], columns: usize) -> Option<String> {
    let first_line = messages.first()?.lines().next().unwrap_or("");

    let label = paint(Verdict::Fail, label);
    let shown = excerpt::clip(first_line, ROWS_PER_MESSAGE * columns);
    let more = text::and_the_rest(messages.len());
    Some(format!("{label} {shown}{more}\n"))
}

/// Returns a summary such as `others: 2 passing, 1 not started, 2 failing: a b`.
fn others_line(others: &[(&String, State)]) -> String {
    let mut parts = Vec::new();

    for (state, words) in [
        (State::Passing, "passing"),
        (State::NotStarted, "not started"),
        (State::Changed, "not tested"),
    ] {
        let count = names_in_state(others, state).len();
        if count > 0 {
            parts.push(format!("{count} {words}"));
        }
    }

    let failing = names_in_state(others, State::Failing);
    if !failing.is_empty() {
        let part = format!("{} failing: {}", failing.len(), failing.join(" "));
        parts.push(paint(Verdict::WrongAnswer, &part));
    }

    format!("others: {}", parts.join(", "))
}

fn names_in_state<'a>(problems: &[(&'a String, State)], wanted: State) -> Vec<&'a str> {
    problems
        .iter()
        .filter(|(_, state)| *state == wanted)
        .map(|(name, _)| name.as_str())
        .collect()
}
