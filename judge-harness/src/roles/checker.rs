//! Decides where several answers are right, by testlib's convention.

use super::helper::Helper;
use crate::language::Toolbox;
use crate::model::{Cause, HelperFault, Problem, Result, Role};
use crate::process::Ending;
use std::sync::Arc;

pub struct Checker(pub Helper);

impl Checker {
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Option<Checker>> {
        Ok(Helper::find(toolbox, problem, Role::Check)?.map(Checker))
    }

    /// `origin` names the answer; without one, it is the output itself.
    pub fn check(
        &self,
        input: &[u8],
        output: &[u8],
        answer: &[u8],
        origin: Option<&str>,
    ) -> Result<Cause> {
        let (mut job, folder) = self.0.prepare()?;
        for (name, content) in [("input", input), ("output", output), ("answer", answer)] {
            job.arguments.push(folder.put(name, content)?.into());
        }
        let ran = self.0.run(job, &folder, b"")?;
        let said = ran.run.stderr.split_whitespace().collect::<Vec<&str>>().join(" ");
        match (ran.failure, ran.run.ending) {
            (None, _) => Ok(Cause::Passed(said)),
            (_, Ending::Exit(1 | 2)) => Ok(Cause::Rejected(said)),
            (Some(failure), _) => Err(self
                .0
                .fault(HelperFault::FailedOn { failure, answer: origin.map(str::to_owned) })),
        }
    }
}
