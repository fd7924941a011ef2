//! Prints the verdicts of a batch of cases, for the commands `judge test`, `judge accept`, `judge
//! add` and `judge watch`.

use super::console;
use super::status::Status;
use crate::judge::batch::{self, Batch};
use crate::report::outcome::{self, About};
use crate::report::{self, table};
use crate::roles::Build;
use anyhow::Result;

#[derive(Clone, Copy, PartialEq)]
pub enum Format {
    /// A table of verdicts, with the details of the first few failures.
    Table,
    /// A table of verdicts, with the details of every case.
    Verbose,
    Json,
}

pub fn print(mut batch: Batch, format: Format) -> Result<Status> {
    // Finding the input lines that cause a failure takes extra runs. So search only for the
    // failures that the report shows in detail.
    let shows_every_case = format != Format::Table;
    let detailed = table::positions_shown_in_full(&batch.cases);
    batch::locate_failures(&mut batch.cases, Build::Checked, |index| {
        shows_every_case || detailed.contains(&index)
    });

    match format {
        Format::Table => console::print(&table::cases(&batch.cases, &table::rerun_by_test))?,
        Format::Verbose => console::print(&table::verbose(&batch.cases, &table::rerun_by_test))?,
        Format::Json => {}
    }
    if format != Format::Json {
        for (problem, error) in &batch.compile_errors {
            console::print(&outcome::in_full(About::problem(problem), error, None))?;
        }
    }

    console::notes(&batch.notes);
    console::warnings(&batch.warnings);
    console::errors(&batch.errors);

    // The summary comes last, so that it stays on the screen.
    if format == Format::Json {
        console::print_data(&report::json(&batch))?;
    } else {
        console::print(&table::summary(&batch.cases, batch.errors.len()))?;
    }
    Ok(Status::of_batch(&batch))
}
