//! Names the case or the problem that a report is about.

use crate::judge::JudgedCase;
use crate::model::Problem;
use crate::text::excerpt;

/// What an outcome belongs to: a whole problem, or one case of a problem.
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

    /// The name to print in a heading. A solution other than `src/main.rs` is named too.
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

/// Names one case as the subject of a report.
pub fn about(judged: &JudgedCase) -> About<'_> {
    About {
        id: &judged.case.id,
        problem: &judged.judge.problem,
    }
}
