//! What all the programs in `judge/` share.

use super::{Ran, run_to_file};
use crate::files::{self, RunFolder};
use crate::language::{Program, Source, Toolbox};
use crate::model::settings::Protocol;
use crate::model::{Failure, Fault, HelperFault, Problem, Result, Role};
use crate::process::{Job, Limits, OUTPUT_LIMIT, Run, Stream};
use crate::workspace::helpers;
use std::sync::{Arc, OnceLock};

pub struct Helper {
    pub source: Source,
    pub toolbox: Arc<Toolbox>,
    pub role: Role,
    pub protocol: Protocol,
    limits: Limits,
    program: OnceLock<Result<Program>>,
}

/// Roomier than the solution's, since helpers are written to be obvious and not fast.
pub fn limits(solution: &Limits) -> Limits {
    let cpu_ms = (2 * solution.cpu_ms).max(5000);
    Limits {
        cpu_ms,
        idle_ms: cpu_ms,
        memory_kib: solution.memory_kib.max(2 << 20),
        stack_kib: Some(1 << 20),
        output_bytes: solution.output_bytes.max(OUTPUT_LIMIT),
        reserved_kib: None,
    }
}

impl Helper {
    /// It is compiled when first needed.
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem, role: Role) -> Result<Option<Helper>> {
        let Some(file) = helpers::find(problem, role)? else {
            return Ok(None);
        };
        Ok(Some(Helper {
            source: problem.source(&file)?,
            toolbox: Arc::clone(toolbox),
            role,
            protocol: problem.protocol(),
            // A generator makes many inputs in one run, or the largest one with its draws.
            limits: match role {
                Role::Generate => {
                    let usual = limits(&problem.limits());
                    Limits { cpu_ms: 3 * usual.cpu_ms, output_bytes: files::MAX_BYTES, ..usual }
                }
                _ => limits(&problem.limits()),
            },
            program: OnceLock::new(),
        }))
    }

    pub fn compile(&self) -> Result<&Program> {
        let compile = || {
            let compiled = self.toolbox.build_helper(&self.source, self.limits.stack_kib)?;
            compiled.map_err(|error| self.fault(HelperFault::DoesNotCompile(error)))
        };
        self.program.get_or_init(compile).as_ref().map_err(Fault::clone)
    }

    pub fn prepare(&self) -> Result<(Job, RunFolder)> {
        let folder = self.toolbox.scratch.run_folder()?;
        Ok((self.compile()?.job(&folder, self.limits), folder))
    }

    pub fn run(&self, mut job: Job, folder: &RunFolder, input: &[u8]) -> Result<Ran> {
        let stdout = folder.path("stdout");
        job.input = Stream::File(folder.put("stdin", input)?.into());
        job.output = Stream::File(stdout.clone().into());
        let (run, output) = run_to_file(&self.toolbox, job, &stdout)?;
        Ok(Ran {
            failure: self.failure(&run),
            run,
            output: output.unwrap_or_default(),
            missing_file: None,
        })
    }

    pub fn failure(&self, run: &Run) -> Option<Failure> {
        Failure::of(run, &self.limits, self.source.language)
    }

    /// Its output for these arguments and this input. Any failure is its own fault.
    pub fn output(&self, arguments: &[String], input: &[u8]) -> Result<Vec<u8>> {
        let (mut job, folder) = self.prepare()?;
        job.arguments.extend(arguments.iter().map(Into::into));
        let Ran { output, failure, .. } = self.run(job, &folder, input)?;
        failure.map_or(Ok(output), |failure| Err(self.fault(HelperFault::Failed(failure))))
    }

    pub fn fault(&self, fault: HelperFault) -> Fault {
        Fault::Helper { role: self.role, path: self.source.path.clone(), fault: Box::new(fault) }
    }
}
