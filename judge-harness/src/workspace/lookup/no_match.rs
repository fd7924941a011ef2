//! Builds the error for a name on the command line that matches no problem or case, and suggests
//! what the user may have meant.

use crate::cases::Stray;
use crate::hint;
use crate::text::names;
use crate::workspace::{Member, Workspace};
use anyhow::{Error, Result, anyhow};

impl Workspace {
    /// Commands use this function to find their problem again after they reload the workspace.
    pub fn member(&self, name: &str) -> Result<&Member> {
        self.problem_named(name).ok_or_else(|| self.no_match(name))
    }

    pub fn no_match(&self, name: &str) -> Error {
        if let Some(member) = self.unlisted_problem_meant_by(name) {
            return anyhow!(
                "`{}` is in {}, but is not a member of the workspace; {}",
                member.name,
                member.path,
                member.how_to_add_to_members()
            );
        }

        if let Some(stray) = self.stray_meant_by(name) {
            return anyhow!("`{name}` matches no case: {}", stray.message);
        }

        let could_name_a_problem = !name.is_empty() && !name.contains(['.', '/', '\\']);
        let remedy = if let Some(meant) = self.similar_name(name) {
            format!("did you mean `{meant}`?")
        } else if could_name_a_problem {
            format!("{} creates that problem", hint::quoted(&["new", name]))
        } else {
            "give a problem, PROBLEM.CASE, or the path of a file in cases/".to_owned()
        };
        anyhow!("`{name}` matches no problem or case; {remedy}")
    }

    fn unlisted_problem_meant_by(&self, name: &str) -> Option<&Member> {
        let path = self.locate(name);

        self.unlisted_problems().find(|member| {
            member.name == name || path.as_ref().is_some_and(|path| member.contains(path))
        })
    }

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

pub fn no_problems() -> Error {
    anyhow!(
        "the workspace has no problems; create one with {}",
        hint::quoted(&["new", "NAME"])
    )
}
