//! Resolves the names that the user typed to problems and cases.
//!
//! The rules are in `workspace/`. This file also tells the user what a name was taken for,
//! whenever that was a guess.

use super::console;
use crate::cases::Case;
use crate::model::Problem;
use crate::workspace::{Target, Workspace};
use anyhow::{Result, bail};

/// What a single name on the command line stands for.
pub struct ProblemOrCase {
    /// The named problem, or the problem that the named case belongs to.
    pub problem: Problem,
    pub case: Option<Case>,
}

/// Resolves a name that must be one problem. Without a name, it takes the default problem.
pub fn problem(workspace: &Workspace, name: Option<&str>) -> Result<Problem> {
    let ProblemOrCase { problem, case } = problem_or_case(workspace, name)?;
    if let Some(case) = case {
        bail!(
            "`{}` is a case; name its problem, `{}`",
            case.id,
            problem.name
        );
    }
    Ok(problem)
}

/// Resolves a name that must be one problem or one case. Without a name, it takes the default
/// problem.
pub fn problem_or_case(workspace: &Workspace, name: Option<&str>) -> Result<ProblemOrCase> {
    let Some(name) = name else {
        return Ok(ProblemOrCase {
            problem: default_problem(workspace)?,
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
                bail!("several cases are called `{name}`; give the path of one's .in file");
            };
            Ok(ProblemOrCase {
                problem: member.problem()?.clone(),
                case: Some(case.clone()),
            })
        }
        Target::Everything | Target::Folder(_) => bail!("`{name}` is a folder; name one problem"),
    }
}

/// Looks up a whole name or a path. A name that matches nothing is an error.
pub fn target<'a>(workspace: &'a Workspace, whole_name: &str) -> Result<Target<'a>> {
    workspace
        .target(whole_name)
        .ok_or_else(|| workspace.no_match(whole_name))
}

/// Replaces each name that is a prefix with the whole name, and tells the user.
pub fn expand_all(workspace: &Workspace, names: &[String]) -> Result<Vec<String>> {
    names.iter().map(|name| expand(workspace, name)).collect()
}

/// Replaces a prefix with the whole name, and tells the user. Any other name stays as it is.
fn expand(workspace: &Workspace, name: &str) -> Result<String> {
    let whole_name = workspace.expand_prefix(name)?;

    if whole_name != name {
        console::note(format!("taking `{whole_name}` for `{name}`"));
    } else if let Some(hidden) = workspace.hidden_by(name) {
        console::warning(format!(
            "taking `{name}`, which is a whole name, and not `{}` of this round",
            hidden.name
        ));
    }
    Ok(whole_name)
}

/// Takes the problem that the user most likely means, and says why it was chosen.
fn default_problem(workspace: &Workspace) -> Result<Problem> {
    let (member, reason) = workspace.default_problem()?;
    console::note(format!("taking `{}`, {reason}", member.name));
    Ok(member.problem()?.clone())
}
