//! Runs a problem's `judge/generate.rs`. assets/source.rs is the other end.

use super::helper::Helper;
use crate::files;
use crate::language::Toolbox;
use crate::model::{HelperFault, Problem, Result, Role};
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

pub struct Generator(pub Helper);

impl Generator {
    pub fn find(toolbox: &Arc<Toolbox>, problem: &Problem) -> Result<Option<Generator>> {
        let Some(mut helper) = Helper::find(toolbox, problem, Role::Generate)? else {
            return Ok(None);
        };
        helper.source.code.extend(["\n", SOURCE].concat().bytes());
        helper.compile()?;
        Ok(Some(Generator(helper)))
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
        let output = self.0.output(&[], requests.join("\n").as_bytes())?;
        let parts: Vec<&[u8]> = output.split(|&byte| byte == 0).collect();
        if parts.len() != 2 * requests.len() + 1 {
            return Err(self.0.fault(HelperFault::Garbled));
        }
        let generated = |&[input, draws]: &[&[u8]; 2]| {
            if input.is_empty() {
                return Err(self.0.fault(HelperFault::PrintedNothing));
            }
            // As a saved case will be read, so that it fails there as it did here.
            let input =
                files::decode(input.to_vec()).map_err(|_| self.0.fault(HelperFault::Garbled))?;
            Ok(Generated {
                input,
                draws: parse_draws(draws).ok_or_else(|| self.0.fault(HelperFault::Garbled))?,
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
