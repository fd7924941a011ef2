//! Guesses which problem the user is working on, when a command is given no problem name.

use super::no_match::no_problems;
use crate::workspace::root::current_folder;
use crate::workspace::{Member, Workspace};
use anyhow::Result;
use std::cmp::Reverse;

impl Workspace {
    /// Also returns the reason for the choice, for a message, such as "which was edited last".
    pub fn default_problem(&self) -> Result<(&Member, &'static str)> {
        let here = current_folder()?;
        if let Some(member) = self.problem_around(&here) {
            return Ok((member, "whose folder this is"));
        }

        // The current folder may belong to a problem that is missing from `workspace.members`. The
        // user means that problem, so report an error instead of choosing another.
        let mut unlisted = self.unlisted_problems();
        if unlisted.any(|member| member.contains(&here)) {
            return Err(self.no_match("."));
        }

        // If the current folder contains problems, as a contest's folder does, choose only among
        // those problems.
        let mut candidates = self.problems_in(&here);
        if candidates.is_empty() {
            candidates = self.problems().collect();
        }
        candidates.sort_by_cached_key(|member| Reverse(member.edit_time()));

        // Prefer a problem that the user has edited. A problem that was just imported has a newer
        // file, but the user is not working on it yet.
        let newest = candidates.first().ok_or_else(no_problems)?;
        let newest_started = candidates.iter().find(|member| member.is_started());
        Ok((newest_started.unwrap_or(newest), "which was edited last"))
    }

    /// Returns the problem whose solution the user edited last, followed by the problems that were
    /// created after that edit. If the user has edited no solution, returns all problems, the
    /// oldest first.
    ///
    /// Example: the user edits `a`, and then imports `b` and `c`. This function returns `a`, `b`
    /// and `c`.
    pub fn edited_last(&self) -> Vec<&Member> {
        let mut oldest_first: Vec<&Member> = self.problems().collect();
        oldest_first.sort_by_cached_key(|member| member.edit_time());

        let newest_started = oldest_first.iter().rposition(|member| member.is_started());
        oldest_first.split_off(newest_started.unwrap_or(0))
    }
}
