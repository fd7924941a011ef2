//! Runs a problem's `judge/generate.rs`. assets/source.rs is the other end.

use crate::compile::Program;
use crate::engine::{Engine, helper_limits};
use crate::problem::{GENERATOR, Problem};
use crate::run::{Job, Limits};
use crate::text;
use crate::verdict::Finding;
use anyhow::{Context, Result, bail, ensure};
use std::sync::Arc;

const SOURCE: &str = include_str!("../../assets/source.rs");

/// One number that a generator drew.
#[derive(Debug, Clone, Copy, PartialEq)]
pub struct Draw {
    pub value: i64,
    /// The value of its range that is nearest to zero.
    pub simplest: i64,
    pub is_size: bool,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// Empty for an input of the largest size.
    pub draws: Vec<Draw>,
}

pub struct Generator {
    engine: Arc<Engine>,
    program: Program,
    path: String,
    limits: Limits,
}

impl Generator {
    pub fn new(engine: &Arc<Engine>, problem: &Problem) -> Result<Generator> {
        let mut source = problem.source(GENERATOR)?;
        source.code.extend(["\n", SOURCE].concat().bytes());
        Ok(Generator {
            engine: Arc::clone(engine),
            program: engine.compile_helper(&source)?,
            path: source.path,
            limits: helper_limits(&problem.limits),
        })
    }

    pub fn round(&self, seed: u64, round: u64, largest: bool) -> Result<Generated> {
        let mode = if largest { "max" } else { "small" };
        self.ask(&format!("{mode} {} {round}", seed as i64))
    }

    pub fn replay(&self, values: &[i64]) -> Result<Generated> {
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        self.ask(&format!("replay {}", values.join(" ")))
    }

    fn ask(&self, request: &str) -> Result<Generated> {
        let path = &self.path;
        let job = Job::new(&self.program.path, self.limits);
        let run = self.engine.run(job, request.as_bytes(), &[])?;
        if let Some(failure) = Finding::of_run(&run, &self.limits) {
            bail!("the generator {path} {}; correct it", failure.message);
        }
        let mut input = run.stdout;
        let end = input.iter().rposition(|&byte| byte == 0);
        let draws = end.and_then(|end| parse_draws(&input.split_off(end)[1..]));
        let draws = draws.with_context(|| {
            format!("the generator {path} exited early; return from `generate` instead")
        })?;
        ensure!(
            !input.is_empty(),
            "the generator {path} printed nothing; print the input to stdout"
        );
        // As a saved case will be read, so that it fails there as it did here.
        let input = text::decode(input).with_context(|| format!("the output of {path}"))?;
        Ok(Generated { input, draws })
    }
}

fn parse_draws(text: &[u8]) -> Option<Vec<Draw>> {
    let parse = |line: &str| {
        let (kind, numbers) = line.split_once(' ')?;
        let (value, simplest) = numbers.split_once(' ')?;
        Some(Draw {
            value: value.parse().ok()?,
            simplest: simplest.parse().ok()?,
            is_size: kind == "s",
        })
    };
    str::from_utf8(text).ok()?.lines().map(parse).collect()
}
