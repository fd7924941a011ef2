//! `judge run` runs a solution once and shows its output. The output is not checked.
//!
//! The input is a case, a file or stdin. `judge` prints its own messages to stderr, so stdout
//! contains only the text from the solution and, if there is one, from the interactor.

mod stdin;

use super::names::{self, ProblemOrCase};
use super::status::Status;
use super::use_library::automatic;
use super::{console, keyboard, toolbox};
use crate::judge::{Answer, RunInput, Subject};
use crate::model::{Cause, Evaluation, Failure, Outcome, Problem};
use crate::process::Speaker;
use crate::report::outcome::{self, About};
use crate::report::{self, advice};
use crate::roles::Build;
use crate::text::{self, excerpt};
use crate::workspace::{Workspace, helpers};
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// A problem, or a case to use as the input [default: the problem you are in, or edited last]
    #[arg(value_name = "PROBLEM[.CASE]")]
    subject: Option<String>,
    /// The file with the input [default: the input of the given case, or stdin]
    #[arg(long, value_name = "FILE")]
    input: Option<PathBuf>,
    /// Do not stop the solution when it exceeds the time, memory or output limit
    #[arg(long)]
    no_limits: bool,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let ProblemOrCase { problem, case } =
        names::problem_or_case(&workspace, arguments.subject.as_deref())?;
    ensure!(
        case.is_none() || arguments.input.is_none(),
        "you gave both a case and --input, but `run` takes one input; remove one of them"
    );

    if let Some(name) = &arguments.subject {
        names::say_if_completed(&workspace, name)?;
    }

    let mut input = None;
    if let Some(file) = &arguments.input {
        input = Some(text::with_line_end(keyboard::read_file_or_stdin(file)?));
    }
    if case.is_some() {
        helpers::require_interactor(&problem)?;
    }

    // Stdin is opened before compiling, because the user may paste during that time.
    let needs_stdin = case.is_none() && input.is_none();
    let (mut reader, _terminal) = if needs_stdin {
        keyboard::open()?
    } else {
        (Box::new(io::empty()) as keyboard::Stdin, None)
    };

    let toolbox = toolbox::open(&workspace.root)?;
    let judge = automatic::judge(&toolbox, &problem, &[Build::Local])?;
    if let Some(error) = judge.compile_and_report(Build::Local)? {
        console::eprint(outcome::in_full(About::problem(&problem), &error, None).trim_start());
        return Ok(Status::Failed);
    }

    // Stdin is read after compiling, so that the user does not type an input and then get a compile
    // error.
    if needs_stdin {
        input = stdin::prepare(&problem, &mut reader)?;
    }
    // If there is still no input, stdin is forwarded to the solution while the solution runs.
    let input = match (&case, &input) {
        (Some(case), _) => RunInput::Whole(Subject::Case(case)),
        (None, Some(text)) => RunInput::Whole(Subject::Input {
            text,
            origin: "",
            answer: Answer::Unchecked,
        }),
        (None, None) => RunInput::Live(stdin::start_relay(reader)?),
    };

    let has_limits = !arguments.no_limits;
    let evaluation = judge.run_on_terminal(input, has_limits, print_dialogue_line)?;

    // If the problem has an output file, `output` is the text of that file, which has not been
    // printed yet.
    io::stdout().write_all(&evaluation.output)?;
    io::stdout().flush()?;

    report_ending(&problem, &evaluation);
    Ok(evaluation.outcome.verdict().into())
}

fn print_dialogue_line(speaker: Speaker, line: &str) {
    let label = outcome::speaker_margin(Some(speaker));
    let line = excerpt::escape(line.trim_end());
    let _ = console::print(&format!("{label}{line}\n"));
}

fn report_ending(problem: &Problem, evaluation: &Evaluation) {
    let about = About::problem(problem);
    let outcome = &evaluation.outcome;

    let was_interactive = evaluation.transcript.is_some();
    if !outcome.passed() || was_interactive {
        console::eprint(&outcome::in_full(about, outcome, None));
    } else {
        for remark in advice::all(about, outcome) {
            console::note(remark);
        }
    }

    if exceeded_a_limit(outcome) {
        console::note("add --no-limits to let the solution run until it ends");
    }

    let usage = report::usage(outcome.usage.unwrap_or_default(), &problem.limits());
    console::eprint(&format!("{}: {}\n", problem.name, usage.trim_start()));
}

/// These are the limits that `--no-limits` removes.
fn exceeded_a_limit(outcome: &Outcome) -> bool {
    matches!(
        outcome.cause,
        Cause::Failed(
            Failure::Cpu { .. }
                | Failure::Memory { .. }
                | Failure::Allocation { .. }
                | Failure::Output { .. }
        )
    )
}
