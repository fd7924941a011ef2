//! Finds the problem in the workspace that a page describes, so that no problem is created twice.
//!
//! Only problems with the page's [`Address`] are candidates. A candidate with the page's title is
//! preferred. A candidate with another title needs more evidence, because some rounds have one URL
//! for all their problems.
//!
//! For example, "A. Lamps" was imported from such a URL. A later page "A. Лампы" with the same URL
//! and the same first sample is that problem again. A page "B. Roads" is a new problem.

use super::identity::{Address, may_be_translation};
use super::page::{DecodedSample, Page};
use crate::model::Problem;
use crate::workspace::{Member, Workspace};
use std::collections::{HashMap, HashSet};

/// The problems that a page may turn out to be.
pub struct KnownProblems {
    names_by_address: HashMap<Address, Vec<String>>,
    /// The names of the problems that earlier pages of this import went to. A page with another
    /// title is no translation of these problems, because one import has one language.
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

    /// Adds a problem that was just created from `page`.
    pub fn add(&mut self, problem: &Problem, page: &Page) {
        self.add_at(address_of(page), problem);
    }

    /// Remembers that a page of this import went to `problem`.
    pub fn mark_imported(&mut self, problem: &Problem) {
        self.imported.insert(problem.name.clone());
    }

    /// The problem that `page` describes, if the workspace has that problem already.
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

    /// Whether a candidate is the page's problem, although it lacks the page's title and the
    /// address may hold several problems.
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
            // A problem that was made by `new --url` has no title.
            None => member.cases.is_empty() || has_first_sample(member, samples),
        }
    }

    fn add_at(&mut self, address: Address, problem: &Problem) {
        let names = self.names_by_address.entry(address).or_default();
        names.push(problem.name.clone());
    }
}

/// Whether a candidate has the page's title, and nothing shows that it is another problem.
fn matches_by_title(member: &Member, page: &Page, samples: &[DecodedSample]) -> bool {
    if title_of(member) != Some(&page.name) {
        return false;
    }
    if page.url().is_some() {
        return true;
    }

    // Without a URL the title is weak evidence, so the samples must agree if both sides have any.
    samples.is_empty() || member.cases.is_empty() || has_first_sample(member, samples)
}

/// Whether a crate has a case with the first sample's input, and with its answer or no answer.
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
