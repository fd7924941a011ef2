//! Runs a problem's generator. For one in Rust, assets/source/ is the other end.

use super::Helper;
use crate::language::Language;
use crate::text;
use anyhow::{Error, Result, ensure};
use std::fmt::Write;

/// One number that a generator drew.
#[derive(Debug, Clone, Copy, PartialEq, Hash)]
pub struct Draw {
    /// The call that drew it.
    pub place: u64,
    pub value: i64,
    /// The value of its range that is nearest to zero.
    pub simplest: i64,
    pub is_size: bool,
}

#[derive(Clone)]
pub struct Generated {
    pub input: Vec<u8>,
    /// All of them if that was asked for, and else the first size of each place.
    pub draws: Vec<Draw>,
}

/// Which input to make.
#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub seed: u64,
    pub turn: u64,
    pub hold: Hold,
}

/// Under `--max`, the size of one place may be held down, so that those after it have room.
#[derive(Debug, Clone, Copy)]
pub enum Hold {
    None,
    Low(u64),
    Root(u64),
}

impl GenerateRequest {
    /// The only argument of a generator that is not in Rust. It fits a C++ `int`.
    pub fn plain_seed(self) -> u64 {
        self.seed.wrapping_mul(1_000_003).wrapping_add(self.turn) % (1 << 31)
    }
}

pub struct Generator {
    pub helper: Helper,
    /// `--max`.
    pub is_max: bool,
}

impl Generator {
    /// Only then does it tell its draws, and make several inputs in one run.
    pub fn is_rust(&self) -> bool {
        self.helper.source.language == Language::Rust
    }

    pub fn one(&self, request: GenerateRequest) -> Result<Generated> {
        if self.is_rust() {
            return Ok(self.many(&[request])?.remove(0));
        }
        let input = self.output(&[request.plain_seed().to_string()], b"")?;
        Ok(Generated { input: self.decode(&input)?, draws: Vec::new() })
    }

    pub fn many(&self, requests: &[GenerateRequest]) -> Result<Vec<Generated>> {
        self.ask("sizes", &Vec::from_iter(requests.iter().map(fresh)))
    }

    pub fn draws(&self, request: GenerateRequest) -> Result<Vec<Draw>> {
        Ok(self.ask("all", &[fresh(&request)])?.remove(0).draws)
    }

    /// It fails if it takes more than `most` draws.
    pub fn replay(&self, draws: &[Draw], most: usize) -> Result<Generated> {
        let mut request = format!("replay {most}");
        for Draw { place, value, .. } in draws {
            let _ = write!(request, " {place} {value}");
        }
        Ok(self.ask("all", &[request])?.remove(0))
    }

    /// Each request is answered with an input, a NUL, the draws and a NUL.
    fn ask(&self, report: &str, requests: &[String]) -> Result<Vec<Generated>> {
        let sizes = if self.is_max { "max" } else { "small" };
        let lines: String =
            requests.iter().map(|request| format!("{sizes} {report} {request}\n")).collect();
        let output = self.output(&[], lines.as_bytes())?;
        let parts: Vec<&[u8]> = output.split(|&byte| byte == 0).collect();
        let garbled = || self.garbled();
        ensure!(parts.len() == 2 * requests.len() + 1, garbled());
        let generated = |&[input, draws]: &[&[u8]; 2]| {
            Ok(Generated {
                input: self.decode(input)?,
                draws: parse_draws(draws).ok_or_else(garbled)?,
            })
        };
        parts.as_chunks().0.iter().map(generated).collect()
    }

    /// As a saved case will be read, so that it fails there as it did here.
    fn decode(&self, input: &[u8]) -> Result<Vec<u8>> {
        let input = text::decode(input.to_vec()).map_err(|_| self.garbled())?;
        ensure!(!input.is_empty(), self.helper.error("printed nothing; print the input to stdout"));
        Ok(input)
    }

    fn garbled(&self) -> Error {
        self.helper.error("exited early, or printed what is not UTF-8 text; correct it")
    }

    fn output(&self, arguments: &[String], input: &[u8]) -> Result<Vec<u8>> {
        let folder = self.helper.toolbox.scratch.run_folder()?;
        let mut job = self.helper.job(&folder)?;
        job.add_arguments(arguments);
        let (run, output) = self.helper.run(job, &folder, input)?;
        match self.helper.failure(&run)? {
            Some(failure) => Err(self.helper.error(format!("{failure}; correct it"))),
            None => Ok(output),
        }
    }
}

fn fresh(&GenerateRequest { seed, turn, hold }: &GenerateRequest) -> String {
    let (place, how) = match hold {
        Hold::None => (0, 0),
        Hold::Low(place) => (place, 1),
        Hold::Root(place) => (place, 2),
    };
    format!("fresh {} {turn} {place} {how}", seed as i64)
}

fn parse_draws(text: &[u8]) -> Option<Vec<Draw>> {
    let parse = |line: &str| {
        let mut words = line.split(' ');
        let is_size = words.next()? == "size";
        let mut number = || words.next()?.parse::<i64>().ok();
        Some(Draw { place: number()? as u64, value: number()?, simplest: number()?, is_size })
    };
    str::from_utf8(text).ok()?.lines().map(parse).collect()
}
