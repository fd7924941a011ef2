//! `judge list` prints the problems, grouped by contest, and shows which ones pass. It uses saved
//! verdicts, so it compiles and runs nothing.

use super::status::Status;
use super::{console, names};
use crate::model::{Problem, Verdict};
use crate::report::paint;
use crate::text::names::natural_key;
use crate::text::{self, excerpt};
use crate::workspace::state::{self, State};
use crate::workspace::{Member, Target, Workspace};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

const STATE_WIDTH: usize = "not started".len();
const CASES_WIDTH: usize = "999 cases".len();

#[derive(clap::Args)]
pub struct Arguments {
    /// What to list: a problem (the start of its name is enough) or a folder [default: all
    /// problems]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Print the list as one JSON object
    #[arg(long)]
    json: bool,
}

struct Row<'a> {
    member: &'a Member,
    problem: &'a Problem,
    state: State,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let members = select_members(&workspace, &arguments.filters)?;

    // A problem whose `Cargo.toml` is invalid is left out of the list, and its error is printed.
    let errors: Vec<_> = members
        .iter()
        .filter_map(|member| member.problem().err())
        .collect();
    let rows: Vec<Row> = members
        .into_par_iter()
        .filter_map(|member| row_of(&workspace, member))
        .collect();

    if arguments.json {
        let problems: Vec<Value> = rows.iter().map(json_object).collect();
        console::print_data(&format!("{}\n", json!({ "problems": problems })))?;
    } else {
        console::print(&as_table(&rows))?;
    }
    console::errors(&errors);

    if errors.is_empty() {
        Ok(Status::Passed)
    } else {
        Ok(Status::Broken)
    }
}

fn select_members<'a>(workspace: &'a Workspace, filters: &[String]) -> Result<Vec<&'a Member>> {
    let mut members: Vec<&Member> = Vec::new();
    if filters.is_empty() {
        members.extend(workspace.problems());
    }
    for filter in names::expand_all(workspace, filters)? {
        match names::target(workspace, &filter)? {
            Target::Everything => members.extend(workspace.problems()),
            Target::Folder(inside) => members.extend(inside),
            Target::Problem(member) | Target::Solution(member, _) | Target::Cases(member, _) => {
                members.push(member)
            }
        }
    }

    members.sort_by_cached_key(|member| {
        (
            natural_key(parent_folder(member)),
            natural_key(&member.name),
        )
    });
    members.dedup_by_key(|member| &member.name);
    Ok(members)
}

/// Returns the folder that contains a problem, such as `r1` for `r1/a`. Returns an empty string for
/// a problem in the workspace's root.
fn parent_folder(member: &Member) -> &str {
    member
        .path
        .rsplit_once('/')
        .map_or("", |(folder, _)| folder)
}

fn row_of<'a>(workspace: &Workspace, member: &'a Member) -> Option<Row<'a>> {
    let problem = member.problem().ok()?;

    // A stray file in `cases/` may be a case with a mistyped name. Such a case was never tested, so
    // ignore the saved verdict if there is a stray file.
    let has_stray_file = workspace
        .strays
        .iter()
        .any(|stray| stray.problems.contains(&member.name));

    let state = if !member.is_started() {
        State::NotStarted
    } else if has_stray_file {
        State::Changed
    } else {
        state::load(problem, &member.cases)
    };
    Some(Row {
        member,
        problem,
        state,
    })
}

fn json_object(row: &Row) -> Value {
    json!({
        "name": row.member.name,
        "folder": row.member.path,
        "site": row.problem.site.name,
        "cases": row.member.cases.len(),
        "state": state_in_json(row.state),
    })
}

fn as_table(rows: &[Row]) -> String {
    let name_width = rows
        .iter()
        .map(|row| row.member.name.len())
        .max()
        .unwrap_or(0);

    let mut table = String::new();
    let mut current_folder = "";
    for row in rows {
        let folder = parent_folder(row.member);
        if folder != current_folder {
            table += &format!("{}/\n", excerpt::escape(folder));
            current_folder = folder;
        }

        let name = &row.member.name;
        let state = state_cell(row.state);
        let cases = text::count(row.member.cases.len(), "case");
        let site = row.problem.site.name;
        table += &format!("  {name:name_width$}  {state}  {cases:>CASES_WIDTH$}  {site}\n");
    }
    table
}

fn state_cell(state: State) -> String {
    // The text is padded before it is coloured, because `format!` would count the colour codes.
    let pad = |text: &str| format!("{text:STATE_WIDTH$}");
    match state {
        State::NotStarted => pad("not started"),
        State::Passing => paint(Verdict::Accepted, &pad("passing")),
        State::Failing => paint(Verdict::WrongAnswer, &pad("failing")),
        State::Changed => paint(Verdict::New, &pad("not tested")),
    }
}

/// Scripts read these values, so they must not change.
fn state_in_json(state: State) -> &'static str {
    match state {
        State::NotStarted => "not-started",
        State::Passing => "passing",
        State::Failing => "failing",
        State::Changed => "changed",
    }
}
