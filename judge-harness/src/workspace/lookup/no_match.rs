//! Explains why a name stands for nothing, and suggests what the user may have meant.

use crate::cases::Stray;
use crate::hint;
use crate::text::names;
use crate::workspace::{Member, Workspace};
use anyhow::{Error, Result, anyhow};

impl Workspace {
    /// The problem with this whole name, or the error that explains why there is none.
    /// A command that loads the workspace again uses this to find the problem that it had before.
    pub fn member(&self, name: &str) -> Result<&Member> {
        self.problem_named(name).ok_or_else(|| self.no_match(name))
    }

    /// The error for a name for which [`Workspace::target`] finds nothing.
    pub fn no_match(&self, name: &str) -> Error {
        if let Some(member) = self.unlisted_problem_meant_by(name) {
            return anyhow!(
                "`{}` is in {}, but is no member of the workspace; {}",
                member.name,
                member.path,
                member.how_to_list()
            );
        }

        if let Some(stray) = self.stray_meant_by(name) {
            return anyhow!("`{name}` matches no case: {}", stray.message);
        }

        let remedy = self.remedy_for_unknown_name(name);
        anyhow!("`{name}` matches no problem or case; {remedy}")
    }

    /// The unlisted problem that has this name, or whose folder contains this path.
    fn unlisted_problem_meant_by(&self, name: &str) -> Option<&Member> {
        let path = self.locate(name);

        self.unlisted_problems().find(|member| {
            member.name == name || path.as_ref().is_some_and(|path| member.contains(path))
        })
    }

    /// The first stray file whose path in `cases/` starts with this name.
    fn stray_meant_by(&self, name: &str) -> Option<&Stray> {
        let name = name.replace('\\', "/");
        let start = name.trim_start_matches("cases/");
        if start.is_empty() {
            return None;
        }

        self.strays
            .iter()
            .find(|stray| stray.path.starts_with(start))
    }

    fn remedy_for_unknown_name(&self, name: &str) -> String {
        if let Some(meant) = self.similar_name(name) {
            return format!("did you mean `{meant}`?");
        }

        let could_name_a_problem = !name.is_empty() && !name.contains(['.', '/', '\\']);
        if could_name_a_problem {
            format!("{} creates that problem", hint::quoted(&["new", name]))
        } else {
            "give a problem, PROBLEM.CASE, or the path of a file in cases/".to_owned()
        }
    }

    /// The name of a problem or a case that `name` is a prefix or a misspelling of.
    fn similar_name(&self, name: &str) -> Option<String> {
        if let Ok(expanded) = self.expand_prefix(name)
            && expanded != name
        {
            return Some(expanded);
        }

        let problem_names = self.problems().map(|member| &member.name);
        let case_ids = self
            .problems()
            .flat_map(|member| &member.cases)
            .map(|case| &case.id);
        names::nearest(name, problem_names.chain(case_ids))
    }
}

/// The error for a command that needs a problem, in a workspace that has none.
pub fn no_problems() -> Error {
    anyhow!(
        "the workspace has no problems; create one with {}",
        hint::quoted(&["new", "NAME"])
    )
}
