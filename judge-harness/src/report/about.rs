//! Names the subject of a report.

use crate::judge::JudgedCase;
use crate::model::Problem;
use crate::text::excerpt;

/// What a report describes: one case, or a whole problem, as for a compile error.
#[derive(Clone, Copy)]
pub struct About<'a> {
    /// The id of the case, or the name of the problem if the outcome belongs to no single case.
    pub id: &'a str,
    pub problem: &'a Problem,
}

impl<'a> About<'a> {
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
            return excerpt::escape(self.id);
        }
        let path = self.problem.solution_path();
        excerpt::escape(format!("{} ({path})", self.id))
    }
}

pub fn about(judged: &JudgedCase) -> About<'_> {
    About {
        id: &judged.case.id,
        problem: &judged.judge.problem,
    }
}
