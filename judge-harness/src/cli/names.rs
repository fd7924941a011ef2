//! Finds the problem or case that a name on the command line refers to.
//!
//! The lookup rules are in `workspace/`. This file also prints which problem was chosen, if the
//! user gave no name.

use super::console;
use crate::cases::Case;
use crate::model::Problem;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};

pub struct ProblemOrCase {
    pub problem: Problem,
    pub case: Option<Case>,
}

/// Works like [`problem_or_case`], but returns an error if `name` refers to a case.
pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    let ProblemOrCase { problem, case } = problem_or_case(workspace, name)?;
    if let Some(case) = case {
        bail!(
            "`{}` is a case, but this command needs a problem; give `{}`",
            case.id,
            problem.name
        );
    }
    Ok(problem)
}

/// Returns the one problem or case that `name` refers to. Without a name, it returns the problem in
/// the current folder, or the one that was edited last.
pub fn problem_or_case(workspace: &Workspace, name: Option<&str>) -> Result<ProblemOrCase> {
    let Some(name) = name else {
        let (member, reason) = workspace.default_problem()?;
        console::note(format!("using `{}`, {reason}", member.name));
        return Ok(ProblemOrCase {
            problem: member.problem()?.clone(),
            case: None,
        });
    };

    let name = expand(workspace, name)?;
    match target(workspace, &name)? {
        Target::Problem(member) => Ok(ProblemOrCase {
            problem: member.problem()?.clone(),
            case: None,
        }),
        Target::Solution(member, file) => Ok(ProblemOrCase {
            problem: member.problem_with(&file)?,
            case: None,
        }),
        Target::Cases(member, cases) => {
            let [case] = cases[..] else {
                bail!("several cases are called `{name}`; give the path of the .in file instead");
            };
            Ok(ProblemOrCase {
                problem: member.problem()?.clone(),
                case: Some(case.clone()),
            })
        }
        Target::Everything | Target::Folder(_) => {
            bail!("`{name}` is a folder, but this command needs one problem")
        }
    }
}

pub fn target<'a>(workspace: &'a Workspace, whole_name: &str) -> Result<Target<'a>> {
    workspace
        .target(whole_name)
        .ok_or_else(|| workspace.no_match(whole_name))
}

/// Prints the problem's full name if `name` is only the start of it. A command calls this if its
/// own output does not show the full name.
pub fn say_if_completed(workspace: &Workspace, name: &str) -> Result<()> {
    let whole_name = workspace.expand_prefix(name)?;
    if whole_name != name {
        console::note(format!("using `{whole_name}` for `{name}`"));
    }
    Ok(())
}

pub fn expand_all(workspace: &Workspace, names: &[String]) -> Result<Vec<String>> {
    names.iter().map(|name| expand(workspace, name)).collect()
}

/// If `name` is the start of a problem's name, returns the full name. Any other name is returned
/// unchanged.
///
/// Suppose that `a` is the full name of an old problem, and the current contest has a problem
/// `a_sum`. Then `a` means the old problem, and the user gets a warning.
fn expand(workspace: &Workspace, name: &str) -> Result<String> {
    let whole_name = workspace.expand_prefix(name)?;

    if whole_name == name
        && let Some(hidden) = workspace.hidden_by(name)
    {
        console::warning(format!(
            "using the problem `{name}`; if you meant `{}` of the current round, type that name",
            hidden.name
        ));
    }
    Ok(whole_name)
}
