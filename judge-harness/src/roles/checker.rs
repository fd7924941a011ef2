//! Decides where several answers are right.

use super::helper::Helper;
use super::protocol;
use crate::language::Toolbox;
use crate::model::settings::Protocol;
use crate::model::{Cause, HelperFault, Problem, Result, Role};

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
        let stdin = match self.0.protocol {
            Protocol::Testlib => {
                for (name, content) in [("input", input), ("output", output), ("answer", answer)] {
                    job.arguments.push(folder.put(name, content)?.into());
                }
                b""
            }
            Protocol::Kattis => {
                job.arguments.extend(protocol::kattis_arguments(&folder, input, answer)?);
                output
            }
        };
        let run = self.0.run(job, &folder, stdin)?.run;
        protocol::decision(&self.0, &run, &folder).map_err(|fault| {
            self.0.fault(match fault {
                HelperFault::Failed(failure) => {
                    HelperFault::FailedOn { failure, answer: origin.map(str::to_owned) }
                }
                fault => fault,
            })
        })
    }
}
