//! `judge run`.

use super::{Status, chosen, console, toolbox};
use crate::files;
use crate::judge::{Evaluation, Judge};
use crate::model::{Case, Fault, Problem};
use crate::report;
use crate::report::outcome::{self, About};
use crate::roles::Build;
use crate::workspace::{Workspace, helpers};
use anyhow::{Result, bail, ensure};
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
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let (problem, case) = subject(&workspace, arguments.subject.as_deref())?;
    ensure!(
        case.is_none() || arguments.input.is_none(),
        "a case is an input already; give it or --input, not both"
    );
    let file = arguments.input.as_deref().map(files::read_text).transpose()?;
    let mut input = case.map(|case| case.input.read()).transpose()?.or(file);

    let answer = case.and_then(|case| case.answers.first()).map(|file| file.read()).transpose()?;
    if let Some(fault) = helpers::lacks_interactor(problem).filter(|_| case.is_some()) {
        return Err(fault.into());
    }

    let judge = Judge::new(&toolbox(&workspace.root)?, problem)?;
    if let Some(error) = judge.compile_error(Build::Local)? {
        console::aside(outcome::in_full(About::problem(&problem.name), &error, None).trim_start());
        return Ok(Status::Failed);
    }
    if input.is_none() && io::stdin().is_terminal() {
        console::aside(&format!("type the input; {} ends it\n", crate::os::END_OF_INPUT));
    }
    if input.is_none() && problem.settings.input_file.is_some() {
        input = Some(files::read_text("-".as_ref())?);
    }
    let labels = outcome::SPEAKERS.map(str::to_owned);
    let Evaluation { outcome, output, talk, .. } = judge.show(input.as_deref(), answer, labels)?;
    io::stdout().write_all(&output).and_then(|()| io::stdout().flush())?;
    if !outcome.passed() || talk.is_some() {
        console::aside(&outcome::in_full(About::problem(&problem.name), &outcome, None));
    }
    let usage = report::usage(outcome.usage.unwrap_or_default(), &problem.limits());
    console::aside(&format!("{}: {}\n", problem.name, usage.trim_start()));
    Ok(outcome.verdict().into())
}

fn subject<'a>(
    workspace: &'a Workspace,
    name: Option<&str>,
) -> Result<(&'a Problem, Option<&'a Case>)> {
    let cases = match (chosen(workspace, name), name) {
        (Err(unknown @ Fault::NoSuchProblem { .. }), Some(name)) => {
            match workspace.cases_matching(name) {
                Err(Fault::NoMatch { .. }) if !name.contains('.') => return Err(unknown.into()),
                cases => cases?,
            }
        }
        (problem, _) => return Ok((problem?, None)),
    };
    let owner =
        workspace.problems().find(|member| member.cases.iter().any(|case| case.id == cases[0].id));
    match (owner, &cases[..]) {
        (Some(owner), [case]) => Ok((workspace.problem(&owner.name)?, Some(case))),
        _ => bail!("several cases have that name; give the path of one's .in file"),
    }
}
