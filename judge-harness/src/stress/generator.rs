//! Runs a problem's `judge/generate.rs`. assets/source.rs is the other end.

use crate::engine::Engine;
use crate::helper::Helper;
use crate::problem::{GENERATOR, Problem};
use crate::text;
use anyhow::{Context, Result, bail, ensure};
use std::ops::Range;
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

pub struct Generator(Helper);

impl Generator {
    pub fn new(engine: &Arc<Engine>, problem: &Problem) -> Result<Generator> {
        let mut helper = Helper::new(engine, problem, GENERATOR)?;
        helper.source.code.extend(["\n", SOURCE].concat().bytes());
        helper.compile()?;
        Ok(Generator(helper))
    }

    pub fn round(&self, seed: u64, round: u64, largest: bool) -> Result<Generated> {
        Ok(self.rounds(seed, round..round + 1, largest)?.remove(0))
    }

    /// One input for each round, from a single process.
    pub fn rounds(&self, seed: u64, rounds: Range<u64>, largest: bool) -> Result<Vec<Generated>> {
        let mode = if largest { "max" } else { "small" };
        self.ask(
            &rounds.map(|round| format!("{mode} {} {round}", seed as i64)).collect::<Vec<String>>(),
        )
    }

    pub fn replay(&self, values: &[i64]) -> Result<Generated> {
        let values: Vec<String> = values.iter().map(i64::to_string).collect();
        Ok(self.ask(&[format!("replay {}", values.join(" "))])?.remove(0))
    }

    /// Each request is answered with an input, a NUL, the draws and a NUL.
    fn ask(&self, requests: &[String]) -> Result<Vec<Generated>> {
        let path = &self.0.source.path;
        let (run, failure) = self.0.run(requests.join("\n").as_bytes(), &[])?;
        if let Some(failure) = failure {
            bail!("the generator {path} {}; correct it", failure.message);
        }
        let garbled =
            || format!("the generator {path} exited early or printed a NUL byte; correct it");
        let parts: Vec<&[u8]> = run.stdout.split(|&byte| byte == 0).collect();
        ensure!(parts.len() == 2 * requests.len() + 1, garbled());
        let generated = |&[input, draws]: &[&[u8]; 2]| {
            ensure!(
                !input.is_empty(),
                "the generator {path} printed nothing; print the input to stdout"
            );
            Ok(Generated {
                // As a saved case will be read, so that it fails there as it did here.
                input: text::decode(input.to_vec())
                    .with_context(|| format!("the output of {path}"))?,
                draws: parse_draws(draws).with_context(garbled)?,
            })
        };
        parts.as_chunks().0.iter().map(generated).collect()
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
