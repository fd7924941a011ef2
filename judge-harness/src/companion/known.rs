//! Checks whether an imported web page describes a problem that the workspace already has, so that
//! no problem is created twice.
//!
//! The candidates are the problems that have the same [`Address`] (normalised URL) as the page. A
//! candidate that also has the same title is preferred. A candidate with a different title needs
//! more evidence, because some contests have one URL for all their problems.
//!
//! For example, suppose that "A. Lamps" was imported from such a shared URL. A later page "A.
//! Лампы" with the same URL and the same first sample is the same problem. A page "B. Roads" is a
//! new problem.

use super::identity::{Address, may_be_translation};
use super::page::{DecodedSample, Page};
use crate::model::Problem;
use crate::workspace::{Member, Workspace};
use std::collections::{HashMap, HashSet};

/// An index of the workspace's problems by URL, used to detect that a problem is imported again.
pub struct KnownProblems {
    names_by_address: HashMap<Address, Vec<String>>,
    /// The names of the problems that the current import has already created or updated. All the
    /// pages of one import are in the same language. So a later page with a different title cannot
    /// be a translation of one of these problems.
    imported: HashSet<String>,
}

impl KnownProblems {
    pub fn in_workspace(workspace: &Workspace) -> KnownProblems {
        let mut known = KnownProblems {
            names_by_address: HashMap::new(),
            imported: HashSet::new(),
        };

        for problem in workspace.crates().flat_map(Member::problem) {
            let address = Address::new(problem.settings.url.as_deref(), problem.title.as_deref());
            known.add_at(address, problem);
        }
        known
    }

    /// Adds `problem`, which was just created from `page`, to the index of known problems.
    pub fn add(&mut self, problem: &Problem, page: &Page) {
        self.add_at(address_of(page), problem);
    }

    /// Records that the current import has created or updated `problem`.
    pub fn mark_imported(&mut self, problem: &Problem) {
        self.imported.insert(problem.name.clone());
    }

    /// Returns the existing problem that `page` describes, or `None` if the problem is new.
    pub fn recognise<'a>(
        &self,
        workspace: &'a Workspace,
        page: &Page,
        samples: &[DecodedSample],
    ) -> Option<&'a Problem> {
        let address = address_of(page);
        let names = self.names_by_address.get(&address)?;
        let candidates: Vec<&Member> = names
            .iter()
            .filter_map(|name| workspace.crates().find(|member| member.name == *name))
            .collect();

        for member in &candidates {
            if matches_by_title(member, page, samples) {
                return member.problem().ok();
            }
        }
        for member in &candidates {
            if address.is_one_problem || self.matches_despite_title(member, page, samples) {
                return member.problem().ok();
            }
        }
        None
    }

    /// Returns whether `page` describes the existing problem `member`, although their titles
    /// differ. They have the same URL, but that URL may be shared by several problems.
    fn matches_despite_title(
        &self,
        member: &Member,
        page: &Page,
        samples: &[DecodedSample],
    ) -> bool {
        if page.url().is_none() || self.imported.contains(&member.name) {
            return false;
        }

        match title_of(member) {
            Some(title) => {
                may_be_translation(title, &page.name) && has_first_sample(member, samples)
            }
            // A problem that was created with `judge new --url` has no title to compare.
            None => member.cases.is_empty() || has_first_sample(member, samples),
        }
    }

    fn add_at(&mut self, address: Address, problem: &Problem) {
        let names = self.names_by_address.entry(address).or_default();
        names.push(problem.name.clone());
    }
}

/// Returns whether the existing problem `member` has the same title as `page`. If the page has no
/// URL, the first sample is compared too.
fn matches_by_title(member: &Member, page: &Page, samples: &[DecodedSample]) -> bool {
    if title_of(member) != Some(&page.name) {
        return false;
    }
    if page.url().is_some() {
        return true;
    }

    // Two different problems can have the same title, and there is no URL to compare. So the first
    // sample must match a stored case, unless there are no samples or no stored cases.
    samples.is_empty() || member.cases.is_empty() || has_first_sample(member, samples)
}

/// Returns whether the problem `member` has a test case that matches the first sample. The inputs
/// must be equal. If the case has an expected answer, it must equal the sample's output.
fn has_first_sample(member: &Member, samples: &[DecodedSample]) -> bool {
    let Some(sample) = samples.first() else {
        return false;
    };

    member.cases.iter().any(|case| {
        case.input.holds(&sample.input)
            && (case.answers.is_empty() || case.has_answer(&sample.output))
    })
}

fn title_of(member: &Member) -> Option<&str> {
    member.problem().ok()?.title.as_deref()
}

fn address_of(page: &Page) -> Address {
    Address::new(page.url(), Some(&page.name))
}
