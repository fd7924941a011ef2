//! `judge list`.

use super::{Status, console, whole_names};
use crate::model::{Problem, Verdict};
use crate::report::paint;
use crate::text::{self, excerpt, names};
use crate::workspace::state::{self, State};
use crate::workspace::{Member, Target, Workspace};
use anyhow::Result;
use rayon::prelude::*;
use serde_json::{Value, json};

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem or a prefix of it, or a folder [default: everything]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Print the list as one JSON object
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let mut members: Vec<&Member> = Vec::new();
    for filter in whole_names(&workspace, &arguments.filters)? {
        match workspace
            .target(&filter)
            .ok_or_else(|| workspace.no_match(&filter))?
        {
            Target::Everything => members.extend(workspace.problems()),
            Target::Folder(inside) => members.extend(inside),
            Target::Problem(member) | Target::Solution(member, _) | Target::Cases(member, _) => {
                members.push(member)
            }
        }
    }
    if arguments.filters.is_empty() {
        members.extend(workspace.problems());
    }
    members.sort_by_cached_key(|member| [round(member), &member.name].map(names::natural_key));
    members.dedup_by_key(|member| &member.name);

    let errors: Vec<_> = members
        .iter()
        .filter_map(|member| member.problem().err())
        .collect();
    let row = |member| {
        Some((
            member,
            Member::problem(member).ok()?,
            state_of(&workspace, member),
        ))
    };
    let rows: Vec<(&Member, &Problem, State)> = members.into_par_iter().filter_map(row).collect();
    if arguments.json {
        let object = |&(member, problem, state): &(&Member, &Problem, State)| {
            json!({
                "name": member.name,
                "folder": member.path,
                "site": problem.site.name,
                "cases": member.cases.len(),
                "state": name_and_colour(state).0,
            })
        };
        let problems = Value::from_iter(rows.iter().map(object));
        console::print_data(&format!("{}\n", json!({ "problems": problems })))?;
    } else {
        console::print(&table(&rows))?;
    }
    errors.iter().for_each(console::error);
    Ok(if errors.is_empty() {
        Status::Passed
    } else {
        Status::Broken
    })
}

fn round(member: &Member) -> &str {
    member.path.rsplit_once('/').map_or("", |(round, _)| round)
}

fn state_of(workspace: &Workspace, member: &Member) -> State {
    let has_stray = workspace
        .strays
        .iter()
        .any(|stray| stray.problems.contains(&member.name));
    match member.problem() {
        _ if !member.is_started() => State::NotStarted,
        Ok(problem) if !has_stray => state::load(problem, &member.cases),
        _ => State::Changed,
    }
}

fn name_and_colour(state: State) -> (&'static str, Option<Verdict>) {
    match state {
        State::NotStarted => ("not-started", None),
        State::Passing => ("passing", Some(Verdict::Accepted)),
        State::Failing => ("failing", Some(Verdict::WrongAnswer)),
        State::Changed => ("changed", Some(Verdict::New)),
    }
}

fn table(rows: &[(&Member, &Problem, State)]) -> String {
    let width = rows
        .iter()
        .map(|(member, ..)| member.name.len())
        .max()
        .unwrap_or(0);
    let (mut table, mut last_round) = (String::new(), "");
    for &(member, problem, state) in rows {
        if round(member) != last_round {
            last_round = round(member);
            table += &format!("{}/\n", excerpt::escape(last_round));
        }
        let (state, colour) = name_and_colour(state);
        let state = colour.map_or(state.to_owned(), |colour| {
            paint(colour, &format!("{state:11}"))
        });
        let (name, cases) = (&member.name, text::count(member.cases.len(), "case"));
        table += &format!(
            "  {name:width$}  {state}  {cases:>9}  {}\n",
            problem.site.name
        );
    }
    table
}
