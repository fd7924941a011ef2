//! Completes the start of a problem's name, so that `a` can stand for `a_lamps`.
//!
//! Nearly every round has a problem that starts with `a`, so the candidates are narrowed down in
//! steps. A step that would leave no candidate is skipped. Suppose that `d` starts `r11/d_trees`,
//! `r12/d_sums` and `r12/donation`:
//!
//! 1. Prefer the round that the user is in. At the root, this step changes nothing.
//! 2. Prefer the round that was edited last. If that round is `r12`, then `d_trees` drops out.
//! 3. Prefer a name in which `_` follows the prefix. This step leaves `d_sums`.
//!
//! If the user names the round, as in `r12/d`, only the problems of that round are candidates.

use crate::workspace::root::current_folder;
use crate::workspace::{Member, Workspace};
use anyhow::{Result, bail};
use std::path::{MAIN_SEPARATOR, Path, PathBuf};

/// The parts of a name of the form `[ROUND/]PREFIX[.CASE]`.
struct ShortName<'a> {
    round: Option<&'a str>,
    prefix: &'a str,
    /// The `.CASE` part with its dot, or an empty string.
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
    /// Turns `[ROUND/]PREFIX[.CASE]` into `PROBLEM[.CASE]`, and returns any other name unchanged.
    /// Fails if the prefix could stand for several problems.
    pub fn expand_prefix(&self, name: &str) -> Result<String> {
        let short = ShortName::parse(name);
        let prefix = short.prefix;

        let is_whole_name = short.round.is_none() && self.has_listed_or_unlisted_problem(prefix);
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
                    "`{prefix}` starts several names; type more of one, or ROUND/{prefix}: {}",
                    names.join(", ")
                )
            }
        }
    }

    /// The problem of the current round that `name` would stand for as a prefix, if `name` were not
    /// the whole name of another problem. For example, an old problem `a` hides today's `a_lamps`.
    pub fn hidden_by(&self, name: &str) -> Option<&Member> {
        let name = name.split('.').next()?;
        let exact_match = self.problem_named(name)?;

        let mut longer_matches = self.problems_starting_with(name);
        longer_matches.retain(|member| member.name != name);
        if longer_matches.is_empty() {
            return None;
        }

        let round = self.round_here().or_else(|| self.round_edited_last())?;
        let here = current_folder().ok()?;
        let exact_match_is_elsewhere = !self.is_in_round(exact_match, &round);

        longer_matches.into_iter().find(|member| {
            member.contains(&here) || (exact_match_is_elsewhere && self.is_in_round(member, &round))
        })
    }

    fn has_listed_or_unlisted_problem(&self, name: &str) -> bool {
        self.crates()
            .any(|member| member.is_problem() && member.name == name)
    }

    /// The problems that a short name most likely stands for.
    fn best_candidates(&self, short: &ShortName) -> Vec<&Member> {
        let prefix = short.prefix;
        let mut candidates = self.problems_starting_with(prefix);

        if let Some(round) = short.round {
            let Some(folder) = self.locate(round) else {
                return Vec::new();
            };
            candidates.retain(|member| member.lies_in(&folder));
            prefer(&mut candidates, |member| member.name == prefix);
        } else if candidates.len() > 1 {
            let likely_rounds = [self.round_here(), self.round_edited_last()];
            for round in likely_rounds.iter().flatten() {
                prefer(&mut candidates, |member| self.is_in_round(member, round));
            }
        }

        prefer(&mut candidates, |member| is_label_of(member, prefix));
        candidates
    }

    /// The problems whose names start with `prefix`, in either upper or lower case.
    fn problems_starting_with(&self, prefix: &str) -> Vec<&Member> {
        let prefix = prefix.to_lowercase();
        self.problems()
            .filter(|member| member.name.to_lowercase().starts_with(&prefix))
            .collect()
    }

    /// The folder of the round that the user is in. A user at the root is in no round.
    fn round_here(&self) -> Option<PathBuf> {
        let here = current_folder().ok()?;
        if let Some(member) = self.problem_around(&here) {
            return round_of(member);
        }

        let is_a_round = here != self.root && !self.problems_in(&here).is_empty();
        if is_a_round { Some(here) } else { None }
    }

    /// The folder of the round whose problem was edited last. An import counts as an edit.
    fn round_edited_last(&self) -> Option<PathBuf> {
        let member = self.problems().max_by_key(|member| member.edit_time())?;
        round_of(member)
    }

    /// Whether a problem belongs to the round in this folder. The root counts as the round of only
    /// those problems that lie directly in the root.
    fn is_in_round(&self, member: &Member, round: &Path) -> bool {
        let lies_directly_in_it = member.folder.parent() == Some(round);
        lies_directly_in_it || (round != self.root && member.lies_in(round))
    }
}

fn round_of(member: &Member) -> Option<PathBuf> {
    member.folder.parent().map(Path::to_owned)
}

/// Whether `_` follows the prefix in a problem's name. `d` is the label of `d_sums`, but is only
/// the start of `donation`.
fn is_label_of(member: &Member, prefix: &str) -> bool {
    let rest = member.name.get(prefix.len()..);
    rest.is_some_and(|rest| rest.starts_with('_'))
}

/// Keeps only the candidates that fit. If no candidate fits, all of them stay.
fn prefer(candidates: &mut Vec<&Member>, fits: impl Fn(&Member) -> bool) {
    if candidates.iter().any(|member| fits(member)) {
        candidates.retain(|member| fits(member));
    }
}
