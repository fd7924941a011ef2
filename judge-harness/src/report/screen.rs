//! A round of `watch`, fitted to a terminal.

use super::outcome::{self, About};
use super::{paint, table};
use crate::judge::{Batch, JudgedCase};
use crate::model::{Cause, Verdict};
use crate::text::{self, excerpt};
use crate::workspace::state::State;

/// For what stands around a failure's excerpts: its heading, notes and the lines at the bottom.
const OTHER_ROWS: usize = 9;

/// One problem's verdict, which comes first, and then its first failure in about so many rows.
pub fn problem(cases: &[JudgedCase], rows: usize) -> String {
    if table::is_not_started(cases) {
        return format!("{} is not started\n", cases[0].judge.problem.name);
    }
    let Some(failure) = cases.iter().find(|case| !case.outcome.passed()) else {
        let verdict = if cases.len() > 1 {
            table::folded(cases)
        } else {
            String::new()
        };
        return verdict + &table::cases(cases, &table::rerun_by_test);
    };
    let mut outcome = failure.outcome.clone();
    let most = (rows.saturating_sub(OTHER_ROWS) / outcome.excerpts.len().max(1)).max(3) - 1;
    let mut is_cut = false;
    for excerpt in &mut outcome.excerpts {
        is_cut |= excerpt.rows.len() > most;
        excerpt.keep_rows(most);
    }
    let about = if matches!(outcome.cause, Cause::DoesNotCompile(_)) {
        About::problem(&failure.judge.problem)
    } else {
        table::about(failure)
    };
    let rerun =
        is_cut.then(|| table::rerun_by_test(failure) + "  (shows the rows that are cut here)");
    table::folded(cases)
        + outcome::in_full(about, &outcome, rerun.as_deref()).trim_start_matches('\n')
}

/// The report, cut so that the errors and a line for the other problems fit under it.
pub fn compose(
    report: &str,
    others: &[(&String, State)],
    batch: &Batch,
    (rows, columns): (usize, usize),
) -> String {
    let mut bottom = String::new();
    for (label, messages) in [("error:", &batch.errors), ("warning:", &batch.warnings)] {
        if let Some(first) = messages.first() {
            let more = text::and_the_rest(messages.len());
            let first = excerpt::clip(first.lines().next().unwrap_or(""), 2 * columns);
            bottom += &format!("{} {first}{more}\n", paint(Verdict::Fail, label));
        }
    }
    if !others.is_empty() {
        bottom += &format!(
            "{}\n",
            console::truncate_str(&others_line(others), columns, "…")
        );
    }
    bottom += "watching for changes; Ctrl-C ends\n";

    let height = |line: &str| {
        console::measure_text_width(line)
            .div_ceil(columns.max(1))
            .max(1)
    };
    // One row is the cursor's, and one may mark the cut.
    let mut room = rows.saturating_sub(bottom.lines().map(height).sum::<usize>() + 2);
    let mut text = String::new();
    for line in report.lines() {
        let Some(left) = room.checked_sub(height(line)) else {
            return text + "… the rest is cut\n" + &bottom;
        };
        (room, text) = (left, text + line + "\n");
    }
    text + "\n" + &bottom
}

fn others_line(others: &[(&String, State)]) -> String {
    let mut parts = Vec::new();
    for state in [
        State::Passing,
        State::NotStarted,
        State::Changed,
        State::Failing,
    ] {
        let names: Vec<&str> = others
            .iter()
            .filter(|it| it.1 == state)
            .map(|it| &it.0[..])
            .collect();
        let count = names.len();
        parts.push(match state {
            _ if count == 0 => continue,
            State::Passing => format!("{count} passing"),
            State::NotStarted => format!("{count} not started"),
            State::Changed => format!("{count} not judged"),
            State::Failing => paint(
                Verdict::WrongAnswer,
                &format!("{count} failing: {}", names.join(" ")),
            ),
        });
    }
    format!("others: {}", parts.join(", "))
}
