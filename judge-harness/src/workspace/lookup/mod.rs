//! Finds the problems or cases that a name on the command line refers to.

mod default_problem;
pub(super) mod no_match;
mod prefix;
mod whole_name;

use super::Member;
use crate::cases::Case;

pub enum Target<'a> {
    Everything,
    /// All problems in one folder, such as the folder of a contest.
    Folder(Vec<&'a Member>),
    Problem(&'a Member),
    /// A problem, and the path of a file in its folder that is judged instead of `src/main.rs`.
    Solution(&'a Member, String),
    /// A problem and some of its cases. Usually there is one case. There are several if the files
    /// differ only in the separator after the problem's name, such as `a.1.in` and `a_1.in`.
    Cases(&'a Member, Vec<&'a Case>),
}
