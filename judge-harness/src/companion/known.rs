//! Checks whether an imported web page describes a problem that the workspace already has, so that
//! no problem is created twice.
//!
//! Only the problems with the page's URL are considered. URLs are compared as [`UrlKey`]s, so that
//! different spellings of one URL are equal. The URL alone is not always enough, because some
//! contests have one URL for all their problems.
//!
//! For example, suppose that "A. Lamps" was imported from such a shared URL. A later page with that
//! URL is treated as follows:
//!
//! | title of the page | result                                                  |
//! |-------------------|---------------------------------------------------------|
//! | "A. Lamps"        | It is the existing problem.                             |
//! | "A. Лампы"        | It is the existing problem if its first sample matches. |
//! | "B. Roads"        | It is a new problem.                                    |

use super::identity::{UrlKey, may_be_translation};
use super::page::{DecodedSample, Page};
use crate::model::Problem;
use crate::workspace::{Member, Workspace};
use std::collections::{HashMap, HashSet};

pub struct KnownProblems {
    names_by_url: HashMap<UrlKey, Vec<String>>,
    /// The names of the problems that the current import has already created or updated.
    ///
    /// All the pages of one import are in the same language. So if a later page has a different
    /// title, it is a different problem and not a translation.
    imported: HashSet<String>,
}

impl KnownProblems {
    pub fn in_workspace(workspace: &Workspace) -> KnownProblems {
        let mut known = KnownProblems {
            names_by_url: HashMap::new(),
            imported: HashSet::new(),
        };

        for problem in workspace.crates().flat_map(Member::problem) {
            known.add(problem);
        }
        known
    }

    pub fn add(&mut self, problem: &Problem) {
        let url_key = UrlKey::new(problem.settings.url.as_deref(), problem.title.as_deref());
        let names = self.names_by_url.entry(url_key).or_default();
        names.push(problem.name.clone());
    }

    pub fn mark_imported(&mut self, problem: &Problem) {
        self.imported.insert(problem.name.clone());
    }

    pub fn find_existing<'a>(
        &self,
        workspace: &'a Workspace,
        page: &Page,
        samples: &[DecodedSample],
    ) -> Option<&'a Problem> {
        let url_key = UrlKey::new(page.url(), Some(&page.name));
        let names = self.names_by_url.get(&url_key)?;
        let same_url: Vec<&Member> = names
            .iter()
            .filter_map(|name| workspace.crates().find(|member| member.name == *name))
            .collect();

        // Prefer a problem that has the page's title too.
        for member in &same_url {
            if is_same_problem_by_title(member, page, samples) {
                return member.problem().ok();
            }
        }

        // The title may differ because the page is in another language. A URL such as
        // `atcoder.jp/contests/a/tasks/a_1` belongs to one problem, so an equal URL proves that the
        // problem is the same. Any other URL may be shared by a whole contest, and needs more
        // evidence.
        for member in &same_url {
            if url_key.identifies_one_problem
                || self.is_same_problem_despite_title(member, page, samples)
            {
                return member.problem().ok();
            }
        }
        None
    }

    /// The caller has checked that the URLs are equal, but a whole contest may share that URL.
    fn is_same_problem_despite_title(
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
                may_be_translation(title, &page.name) && has_case_for_first_sample(member, samples)
            }
            // A problem that was created with `judge new --url` has no title to compare.
            None => member.cases.is_empty() || has_case_for_first_sample(member, samples),
        }
    }
}

/// The caller has checked that the problem and the page have the same URL, or that neither has a
/// URL.
fn is_same_problem_by_title(member: &Member, page: &Page, samples: &[DecodedSample]) -> bool {
    if title_of(member) != Some(&page.name) {
        return false;
    }
    if page.url().is_some() {
        return true;
    }

    // Two different problems can both be called "A. Sum", so compare their samples too. If the page
    // has no samples or the problem has no cases, the title alone decides.
    samples.is_empty() || member.cases.is_empty() || has_case_for_first_sample(member, samples)
}

fn has_case_for_first_sample(member: &Member, samples: &[DecodedSample]) -> bool {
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
