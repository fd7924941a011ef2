//! `judge accept`, and the rules for recording a snapshot.

use super::batch::Batch;
use super::{Status, atomic};
use crate::case::Case;
use crate::engine::Engine;
use crate::judge::{Judge, Opinion, Standing};
use crate::selection::Selection;
use crate::snapshot;
use crate::verdict::{Finding, Outcome, Verdict};
use crate::workspace::Workspace;
use anyhow::Result;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, PROBLEM.CASE, or a case's path [default: everything]
    #[arg(value_name = "FILTER")]
    filters: Vec<String>,
    /// Also replace snapshots that the output no longer matches
    #[arg(long)]
    update: bool,
}

/// Which snapshots the user has asked for.
#[derive(Clone, Copy, PartialEq)]
pub enum Consent {
    /// Missing ones, where a `.out` or the brute force is there to be asked.
    Checkable,
    Missing,
    MissingAndChanged,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let selection = Selection::new(&workspace, &arguments.filters)?;
    let consent = if arguments.update { Consent::MissingAndChanged } else { Consent::Missing };
    let engine = Engine::start(&workspace.root)?;
    Batch::run(&engine, selection, &|judge, case| record(judge, case, consent)).print()
}

/// Judges a case, and records its snapshot if nothing speaks against the output.
pub fn record(judge: &Judge, case: &Case, consent: Consent) -> Outcome {
    let judged = judge.case(case);
    let done = match judged.standing {
        Standing::Missing => "snapshot recorded",
        Standing::Differs if consent == Consent::MissingAndChanged => "snapshot updated",
        _ => return judged.outcome,
    };
    let grounds = match judge.second_opinion(case, &judged) {
        Opinion::Objection(finding) => return Outcome { finding, ..judged.outcome },
        Opinion::Confirmed => "; the brute force agrees",
        Opinion::TooSlow => ", unverified: the brute force is too slow for this input",
        Opinion::NotAsked if !case.answers.is_empty() => "",
        Opinion::NotAsked if consent == Consent::Checkable => return judged.outcome,
        Opinion::NotAsked => ", unverified: there is no .out and no brute force",
    };
    let content = snapshot::file(&judged.output, &judge.problem.comparison);
    let written = match &case.snapshot {
        Some(file) => atomic::replace(&file.0, content.as_bytes()),
        None => atomic::create(&case.sibling("snap").0, content.as_bytes()),
    };
    let finding = match written {
        Ok(()) => Finding::new(Verdict::Accepted, "").advising(format!("{done}{grounds}")),
        Err(error) => Finding::fail(&error),
    };
    Outcome { finding, ..judged.outcome }
}
