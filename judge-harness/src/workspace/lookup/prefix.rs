//! Completes the start of a problem's name, so that the user can type `a` instead of `a_lamps`.
//!
//! Nearly every round has a problem that starts with `a`, so several problems may match.
//! The steps below reduce the candidates. A step is skipped if it would remove all of them. Suppose
//! that the user types `d`, and the problems are `r11/d_trees`, `r12/d_sums` and `r12/donation`:
//!
//! 1. Prefer the round that contains the current folder, if there is one.
//! 2. Prefer the round that was edited last. If that round is `r12`, then `d_trees` is removed.
//! 3. Prefer a name in which `_` follows the typed text. This step leaves `d_sums`.
//!
//! If the user also types the round, as in `r12/d`, only the problems of that round are candidates.
//! Steps 1 and 2 are then replaced by another step: prefer a problem whose whole name is `d`.

use crate::workspace::root::current_folder;
use crate::workspace::{Member, Workspace};
use anyhow::{Result, bail};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// An abbreviated name that the user typed, split into its parts. In `r12/d.1`, `round` is `r12`,
/// `prefix` is `d`, and `case_suffix` is `.1`.
struct ShortName<'a> {
    round: Option<&'a str>,
    prefix: &'a str,
    case_suffix: &'a str,
}

impl ShortName<'_> {
    fn parse(name: &str) -> ShortName<'_> {
        let (round, rest) = name
            .rsplit_once(['/', MAIN_SEPARATOR])
            .unwrap_or(("", name));
        let prefix_length = rest.find('.').unwrap_or(rest.len());
        let (prefix, case_suffix) = rest.split_at(prefix_length);

        ShortName {
            round: if round.is_empty() { None } else { Some(round) },
            prefix,
            case_suffix,
        }
    }
}

impl Workspace {
    /// Completes an abbreviated problem name. For example, `r12/d.1` becomes `d_sums.1`. Returns
    /// `name` unchanged if it is already complete or matches nothing. Fails if several problems
    /// match equally well.
    pub fn expand_prefix(&self, name: &str) -> Result<String> {
        let short = ShortName::parse(name);
        let prefix = short.prefix;

        let mut problems = self.problems().chain(self.unlisted_problems());
        let is_whole_name = short.round.is_none() && problems.any(|member| member.name == prefix);
        if prefix.is_empty() || is_whole_name || self.target(name).is_some() {
            return Ok(name.to_owned());
        }

        let candidates = self.best_candidates(&short);
        match candidates[..] {
            [] => Ok(name.to_owned()),
            [member] => Ok(format!("{}{}", member.name, short.case_suffix)),
            _ => {
                let names: Vec<&str> = candidates
                    .iter()
                    .map(|member| member.name.as_str())
                    .collect();
                bail!(
                    "several problems start with `{prefix}`: {}; type more of the name, or type \
                     ROUND/{prefix}",
                    names.join(", ")
                )
            }
        }
    }

    /// `name` may be both the whole name of one problem and the start of another problem's name.
    /// Returns that second problem if the user probably means it.
    ///
    /// For example, an old round has a problem called `a`, and the current round has `a_lamps`.
    /// Typing `a` selects the old problem, although the user probably means `a_lamps`. So `a` hides
    /// `a_lamps`, and this function returns `a_lamps`.
    pub fn hidden_by(&self, name: &str) -> Option<&Member> {
        // Drop the part that selects a case, such as `.1` in `a.1`.
        let name = name.split('.').next()?;
        let exact_match = self.problem_named(name)?;

        let mut longer_matches = self.problems_starting_with(name);
        longer_matches.retain(|member| member.name != name);
        if longer_matches.is_empty() {
            return None;
        }

        let round = self
            .round_of_current_folder()
            .or_else(|| self.round_edited_last())?;
        let here = current_folder().ok()?;
        let exact_match_is_elsewhere = !self.is_in_round(exact_match, &round);

        // The user probably means a problem with a longer name in two cases: the current folder is
        // inside that problem, or that problem is in `round` while `exact_match` is not.
        longer_matches.into_iter().find(|member| {
            member.contains(&here) || (exact_match_is_elsewhere && self.is_in_round(member, &round))
        })
    }

    /// Reduces the candidates with the steps that are listed at the top of this file.
    fn best_candidates(&self, short: &ShortName) -> Vec<&Member> {
        let prefix = short.prefix;
        let mut candidates = self.problems_starting_with(prefix);

        if let Some(round) = short.round {
            let Some(folder) = self.locate(round) else {
                return Vec::new();
            };
            candidates.retain(|member| member.lies_in(&folder));
            narrow_if_possible(&mut candidates, |member| member.name == prefix);
        } else if candidates.len() > 1 {
            let likely_rounds = [self.round_of_current_folder(), self.round_edited_last()];
            for round in likely_rounds.iter().flatten() {
                narrow_if_possible(&mut candidates, |member| self.is_in_round(member, round));
            }
        }

        narrow_if_possible(&mut candidates, |member| {
            let rest = member.name.get(prefix.len()..);
            rest.is_some_and(|rest| rest.starts_with('_'))
        });
        candidates
    }

    fn problems_starting_with(&self, prefix: &str) -> Vec<&Member> {
        let prefix = prefix.to_lowercase();
        self.problems()
            .filter(|member| member.name.to_lowercase().starts_with(&prefix))
            .collect()
    }

    /// The workspace root does not count as a round here.
    fn round_of_current_folder(&self) -> Option<PathBuf> {
        let here = current_folder().ok()?;
        if let Some(member) = self.problem_around(&here) {
            return round_containing(member);
        }

        let is_a_round = here != self.root && !self.problems_in(&here).is_empty();
        if is_a_round { Some(here) } else { None }
    }

    /// A newly imported solution also counts as edited.
    fn round_edited_last(&self) -> Option<PathBuf> {
        let member = self.problems().max_by_key(|member| member.edit_time())?;
        round_containing(member)
    }

    /// If `round` is the workspace root, the problems in its subfolders belong to other rounds.
    fn is_in_round(&self, member: &Member, round: &Path) -> bool {
        let lies_directly_in_it = member.folder.parent() == Some(round);
        lies_directly_in_it || (round != self.root && member.lies_in(round))
    }
}

fn round_containing(member: &Member) -> Option<PathBuf> {
    member.folder.parent().map(Path::to_owned)
}

fn narrow_if_possible(candidates: &mut Vec<&Member>, is_preferred: impl Fn(&Member) -> bool) {
    if candidates.iter().any(|member| is_preferred(member)) {
        candidates.retain(|member| is_preferred(member));
    }
}
