//! Guesses which problem the user is working on, for a command that names no problem.

use super::no_match::no_problems;
use crate::workspace::root::current_folder;
use crate::workspace::{Member, Workspace};
use anyhow::Result;
use std::cmp::Reverse;

impl Workspace {
    /// The problem for a command that names none, and a phrase that tells the user why.
    pub fn default_problem(&self) -> Result<(&Member, &'static str)> {
        let here = current_folder()?;
        if let Some(member) = self.problem_around(&here) {
            return Ok((member, "whose folder this is"));
        }

        // A user in the folder of an unlisted problem means that problem, and no other.
        let mut unlisted = self.unlisted_problems();
        if unlisted.any(|member| member.contains(&here)) {
            return Err(self.no_match("."));
        }

        // Inside the folder of a round, only the problems of that round count.
        let mut candidates = self.problems_in(&here);
        if candidates.is_empty() {
            candidates = self.problems().collect();
        }
        candidates.sort_by_cached_key(|member| Reverse(member.edit_time()));

        // A problem that was just imported has a newer file, but the user has not edited it.
        let newest = candidates.first().ok_or_else(no_problems)?;
        let newest_started = candidates.iter().find(|member| member.is_started());
        Ok((newest_started.unwrap_or(newest), "which was edited last"))
    }

    /// The started problem that was edited last, followed by the problems that were created since.
    /// If no problem is started, all problems are returned, the oldest first.
    pub fn edited_last(&self) -> Vec<&Member> {
        let mut oldest_first: Vec<&Member> = self.problems().collect();
        oldest_first.sort_by_cached_key(|member| member.edit_time());

        let newest_started = oldest_first.iter().rposition(|member| member.is_started());
        oldest_first.split_off(newest_started.unwrap_or(0))
    }
}
