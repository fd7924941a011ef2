//! Identifies the case or the problem that a report describes.

use crate::judge::JudgedCase;
use crate::model::Problem;
use crate::text::excerpt;

/// The thing that a report describes: a whole problem, or one case of a problem.
#[derive(Clone, Copy)]
pub struct About<'a> {
    /// The id of the case, or the name of the problem if the outcome belongs to no single case.
    pub id: &'a str,
    pub problem: &'a Problem,
}

impl<'a> About<'a> {
    /// Returns the [`About`] for a report on a whole problem, such as a compile error.
    pub fn problem(problem: &'a Problem) -> About<'a> {
        About {
            id: &problem.name,
            problem,
        }
    }

    /// Returns the name to print in a heading, such as `a_sum.1`. If the solution file is not
    /// `src/main.rs`, its path follows in parentheses.
    pub fn title(self) -> String {
        if self.problem.has_own_solution() {
            excerpt::escape(self.id)
        } else {
            excerpt::escape(format!(
                "{} ({})",
                self.id,
                self.problem.command_line_name()
            ))
        }
    }
}

/// Returns the [`About`] for a report on this one case.
pub fn about(judged: &JudgedCase) -> About<'_> {
    About {
        id: &judged.case.id,
        problem: &judged.judge.problem,
    }
}
