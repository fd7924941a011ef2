//! Says whether an input is legal.

use super::helper::Helper;
use super::protocol::in_one_line;
use crate::language::Toolbox;
use crate::model::{Failure, Fault, HelperFault, Problem, Result, Role, Verdict};
use crate::process::Ending;
use std::sync::Arc;

pub struct Validator(pub Helper);

impl Validator {
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Option<Validator>> {
        Ok(Helper::find(toolbox, problem, Role::Validate)?.map(Validator))
    }

    /// Many validators are a list of assertions, so a crash is a rejection too.
    pub fn validate(&self, input: &[u8]) -> Result<()> {
        let (job, folder) = self.0.prepare()?;
        let line_end: &[u8] = if input.is_empty() || input.ends_with(b"\n") { b"" } else { b"\n" };
        let ran = self.0.run(job, &folder, &[input, line_end].concat())?;
        let is_kattis_verdict =
            |failure: &Failure| matches!(failure, Failure::Exit { code: 42, .. });
        match ran.failure {
            _ if ran.run.ending == Ending::Exit(self.0.protocol.accepting_code()) => Ok(()),
            None => Err(self.0.fault(HelperFault::NoVerdict)),
            Some(failure)
                if failure.verdict() != Verdict::RuntimeError || is_kattis_verdict(&failure) =>
            {
                Err(self.0.fault(HelperFault::Failed(failure)))
            }
            Some(failure) => {
                let said =
                    in_one_line(&[ran.run.stderr, crate::text::from_bytes(&ran.output)].join(" "));
                Err(Fault::InvalidInput {
                    validator: self.0.source.path.clone(),
                    failure: Box::new(failure),
                    said,
                })
            }
        }
    }
}
