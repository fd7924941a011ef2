//! `judge submit` tests a solution in the same way as the site will. It then prints the source,
//! which the user pastes into the site.
//!
//! Nothing is uploaded. Only the source goes to stdout, so that it can be piped or redirected.

mod checks;
mod clipboard;

use super::status::Status;
use super::use_library::automatic;
use super::{console, names};
use crate::hint;
use crate::language::Source;
use crate::model::{Problem, Verdict};
use crate::report;
use crate::text::excerpt;
use crate::workspace::{Selection, Target, Workspace};
use anyhow::{Context, Result};
use clipboard::Copied;
use std::io::{self, IsTerminal, Write};
use std::path::PathBuf;

#[derive(clap::Args)]
pub struct Arguments {
    /// The problem [default: the problem whose folder you are in, or the one that you edited last]
    problem: Option<String>,
    /// Print the source even if a check fails. The exit code is then 1
    #[arg(long)]
    force: bool,
    /// Copy the source to the clipboard. If that works, the source is not printed on the terminal
    #[arg(long)]
    copy: bool,
    /// The rustc to use in place of the site's compiler [default: the site's version of Rust, if
    /// you have installed it with rustup]
    #[arg(long, value_name = "PATH")]
    rustc: Option<PathBuf>,
}

pub fn run(arguments: &Arguments) -> Result<Status> {
    let workspace = Workspace::find()?;
    let problem = names::problem(&workspace, arguments.problem.as_deref())?;

    // Updating the copy of the library may change the solution's file. So do it before anything
    // reads that file.
    let refresh = automatic::require_current(&problem);

    let member = workspace.member(&problem.name)?;
    let selection = Selection::of(&workspace, &[Target::Problem(member)]);

    // The source is read only once, so that the printed text is the text that was judged, even if
    // the file changes meanwhile.
    let source = Source::read(problem.solution_file(), problem.solution_path())?;

    // An error is printed instead of returned, so that `--force` can still print the source.
    let rustc = arguments.rustc.as_deref();
    let checked = refresh.and_then(|()| checks::run(&selection, &problem, &source, rustc));
    let status = Status::or_report(checked);
    if status != Status::Passed && !arguments.force {
        let not_ready = report::paint(Verdict::WrongAnswer, "not ready to submit");
        let force = hint::quoted(&["submit", &problem.command_line_name(), "--force"]);
        console::eprint(&format!(
            "\n{not_ready}; {force} prints the source anyway\n"
        ));
        return Ok(status);
    }

    let copy_result = arguments.copy.then(|| clipboard::copy(&source.code));

    // On a terminal, a long source pushes the verdicts off the screen. So do not print the source
    // there if a tool has copied it to the clipboard.
    let is_on_clipboard = matches!(copy_result, Some(Ok(Copied::ByTool)));
    let hides_source = is_on_clipboard && io::stdout().is_terminal();
    if !hides_source {
        print_source(&source)?;
        if io::stdout().is_terminal() && !source.code.ends_with(b"\n") {
            // Without this line break, the user would copy the next message together with the
            // source's last line.
            console::print("\n")?;
        }
    }

    say_where_to_paste(&problem, &source, status);
    if let Some(result) = copy_result {
        report_copying(result);
    }

    // With `--force`, the exit code is 1 for any source that has not passed. So `Broken`, which is
    // exit code 2, becomes `Failed`.
    Ok(status.min(Status::Failed))
}

/// A closed pipe is an error here, because an incomplete source must not be submitted.
fn print_source(source: &Source) -> Result<()> {
    let mut stdout = io::stdout().lock();
    stdout
        .write_all(&source.code)
        .and_then(|()| stdout.flush())
        .with_context(|| format!("cannot write all of {} to stdout", source.path))
}

fn say_where_to_paste(problem: &Problem, source: &Source, status: Status) {
    let readiness = if status == Status::Passed {
        report::paint(Verdict::Accepted, "ready")
    } else {
        report::paint(
            Verdict::WrongAnswer,
            "forced, although the solution has not passed",
        )
    };

    let mut line = format!("{readiness}: paste {}", source.path);
    if let Some(url) = &problem.settings.url {
        line += &format!(" at {}", excerpt::escape(url));
    }
    console::eprint(&format!("{line}\n"));
}

/// A failure is only a warning, because the user can still copy the printed source.
fn report_copying(result: Result<Copied>) {
    match result {
        Ok(Copied::ByTool) => console::eprint("copied to the clipboard\n"),
        Ok(Copied::ByTerminal) => console::eprint(
            "asked the terminal to put the source on the clipboard (OSC 52); some terminals \
             ignore this\n",
        ),
        Err(error) => console::warning(format!("nothing was copied to the clipboard: {error:#}")),
    }
}
