//! `judge run`.

use super::{Status, console, problem_or_case, toolbox};
use crate::files;
use crate::judge::{Answer, Judge, Subject};
use crate::model::{Cause, Evaluation, Failure};
use crate::process::Speaker;
use crate::report::outcome::{self, About};
use crate::report::{self, advice};
use crate::roles::Build;
use crate::text::excerpt;
use crate::workspace::{Workspace, helpers};
use anyhow::{Result, ensure};
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, or a case for its input [default: the problem you are in, or edited last]
    #[arg(value_name = "PROBLEM[.CASE]")]
    subject: Option<String>,
    /// The input [default: the case's, or stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Never stop it for its time, memory or output
    #[arg(long)]
    no_limits: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, case) = &problem_or_case(&workspace, arguments.subject.as_ref())?;
    ensure!(
        case.is_none() || arguments.input.is_none(),
        "a case is an input already; give it or --input, not both"
    );
    let mut input = arguments
        .input
        .as_deref()
        .map(files::read_text)
        .transpose()?;
    if case.is_some() {
        helpers::require_interactor(problem)?;
    }
    let (judge, about) = (
        Judge::new(&toolbox(&workspace.root)?, problem)?,
        About::problem(problem),
    );
    if let Some(error) = judge.compile_error(Build::Local)? {
        console::aside(outcome::in_full(about, &error, None).trim_start());
        return Ok(Status::Failed);
    }
    if case.is_none() && input.is_none() {
        if io::stdin().is_terminal() {
            console::aside(&format!(
                "type the input; {} ends it\n",
                crate::os::END_OF_INPUT
            ));
        }
        if problem.settings.input_file.is_some() {
            input = Some(files::read_text("-".as_ref())?);
        }
    }
    let given = input.as_deref().map(|text| Subject::Input {
        text,
        origin: "",
        answer: Answer::Unchecked,
    });
    let subject = case.as_ref().map(Subject::Case).or(given);
    let Evaluation {
        outcome,
        output,
        transcript,
        ..
    } = judge.show(subject, !arguments.no_limits, print_line)?;
    io::stdout()
        .write_all(&output)
        .and_then(|()| io::stdout().flush())?;
    if !outcome.passed() || transcript.is_some() {
        console::aside(&outcome::in_full(about, &outcome, None));
    } else {
        advice::all(about, &outcome).iter().for_each(console::note);
    }
    if matches!(
        outcome.cause,
        Cause::Failed(Failure::Cpu { .. } | Failure::Memory { .. } | Failure::Output { .. })
    ) {
        console::note("--no-limits lets it run to its end");
    }
    let usage = report::usage(outcome.usage.unwrap_or_default(), &problem.limits());
    console::aside(&format!("{}: {}\n", problem.name, usage.trim_start()));
    Ok(outcome.verdict().into())
}

fn print_line(speaker: Speaker, line: &str) {
    let (label, line) = (
        outcome::label(Some(speaker)),
        excerpt::escape(line.trim_end()),
    );
    let _ = console::print(&format!("{label}{line}\n"));
}
