//! Works out what a name on the command line stands for.

mod default_problem;
pub(super) mod no_match;
mod prefix;
mod whole_name;

use super::Member;
use crate::cases::Case;

/// The part of a workspace that a name or a path stands for.
pub enum Target<'a> {
    Everything,
    /// The problems in a folder, such as a round.
    Folder(Vec<&'a Member>),
    Problem(&'a Member),
    /// A problem, and a file of its folder that is judged in place of `src/main.rs`.
    Solution(&'a Member, String),
    /// Some cases of a problem. One name stands for several cases only if their files differ just
    /// in how they spell the problem's part, as `a.1.in` and `a_1.in` do.
    Cases(&'a Member, Vec<&'a Case>),
}
