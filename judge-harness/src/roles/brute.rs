//! The slow, obviously right solution.

use super::helper::Helper;
use crate::language::Toolbox;
use crate::model::{Fault, HelperFault, Problem, Result, Role, Verdict};
use std::sync::Arc;

pub struct Brute(pub Helper);

impl Brute {
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Option<Brute>> {
        Ok(Helper::find(toolbox, problem, Role::Brute)?.map(Brute))
    }

    pub fn solve(&self, input: &[u8]) -> Result<Vec<u8>> {
        let output = self.0.output(&[], input)?;
        // As a saved answer will be read. On Windows, C++ ends its lines with CRLF.
        Ok(if output.contains(&b'\r') {
            crate::text::decode(output.clone()).unwrap_or(output)
        } else {
            output
        })
    }

    /// `None` if the input is too large for it.
    pub fn try_solve(&self, input: &[u8]) -> Result<Option<Vec<u8>>> {
        let is_too_slow = |fault: &HelperFault| {
            matches!(fault, HelperFault::Failed(failure)
                if matches!(failure.verdict(), Verdict::TimeLimit | Verdict::MemoryLimit))
        };
        match self.solve(input) {
            Err(Fault::Helper { fault, .. }) if is_too_slow(&fault) => Ok(None),
            solved => solved.map(Some),
        }
    }
}
