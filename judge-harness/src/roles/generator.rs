//! Runs a problem's generator. For one in Rust, assets/source/ is the other end.

use super::Helper;
use crate::language::Language;
use crate::model::Problem;
use crate::text;
use anyhow::{Error, Result, anyhow, ensure};
use std::fmt::Write;
use std::time::Duration;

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

impl Generated {
    /// The size that lies furthest above its lower bound.
    pub fn largest_size(&self) -> Option<&Draw> {
        self.draws
            .iter()
            .filter(|draw| draw.is_size)
            .max_by_key(|size| size.value - size.simplest)
    }

    pub fn size_excess(&self) -> u32 {
        self.largest_size()
            .map_or(0, |size| (size.value - size.simplest).min(1 << 20) as u32)
    }
}

/// Which input to make.
#[derive(Debug, Clone, Copy)]
pub struct GenerateRequest {
    pub seed: u64,
    pub turn: u64,
    pub hold: Hold,
    /// How far a size may exceed its lower bound, at most.
    pub room: u32,
}

/// Under `--max`, the size of one place may be held down, so that those after it have room.
#[derive(Debug, Clone, Copy)]
pub enum Hold {
    None,
    Low(u64),
    Root(u64),
}

pub struct Generator {
    pub helper: Helper,
    /// `--max`.
    pub is_max: bool,
    /// For one that is not in Rust. `{seed}` is replaced.
    arguments: Vec<String>,
}

impl Generator {
    /// No run of it may take much longer than the search's `time`.
    pub fn new(
        mut helper: Helper,
        problem: &Problem,
        is_max: bool,
        time: Option<Duration>,
    ) -> Generator {
        let least_ms = if is_max { 5000 } else { 1000 };
        let most_ms = time.map_or(u64::MAX, |time| least_ms.max(time.as_millis() as u64));
        helper.limits.cpu_ms = helper.limits.cpu_ms.min(most_ms);
        helper.limits.idle_ms = helper.limits.idle_ms.min(most_ms);
        let arguments = problem.settings.generator_arguments.clone();
        Generator {
            helper,
            is_max,
            arguments: arguments.unwrap_or(vec!["{seed}".to_owned()]),
        }
    }

    /// Of one that is not in Rust. The seed fits a C++ `int`.
    pub fn arguments(&self, request: GenerateRequest) -> Vec<String> {
        let seed = request
            .seed
            .wrapping_mul(1_000_003)
            .wrapping_add(request.turn)
            % (1 << 31);
        self.arguments
            .iter()
            .map(|word| word.replace("{seed}", &seed.to_string()))
            .collect()
    }

    /// Only then does it tell its draws, and make several inputs in one run.
    pub fn is_rust(&self) -> bool {
        self.helper.source.language == Language::Rust
    }

    pub fn one(&self, request: GenerateRequest) -> Result<Generated> {
        if self.is_rust() {
            return self.ask("sizes", &[fresh(&request)]).remove(0);
        }
        let arguments = self.arguments(request);
        let input = self
            .run(&arguments, b"")
            .and_then(|(output, failure)| failure.map_or_else(|| self.decode(&output), Err));
        let input = input.map_err(|error| {
            let call = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
            anyhow!(
                "{error:#}\nit was called as `{} {call}`, which `generator-arguments` sets",
                self.helper.source.path
            )
        });
        Ok(Generated {
            input: input?,
            draws: Vec::new(),
        })
    }

    /// In one run, up to the first that fails.
    pub fn many(&self, requests: &[GenerateRequest]) -> Vec<Result<Generated>> {
        self.ask("sizes", &Vec::from_iter(requests.iter().map(fresh)))
    }

    pub fn draws(&self, request: GenerateRequest) -> Result<Vec<Draw>> {
        Ok(self.ask("all", &[fresh(&request)]).remove(0)?.draws)
    }

    /// It fails if it takes more than `most` draws.
    pub fn replay(&self, draws: &[Draw], most: usize) -> Result<Generated> {
        let mut request = format!("replay {most}");
        for Draw { place, value, .. } in draws {
            let _ = write!(request, " {place} {value}");
        }
        self.ask("all", &[request]).remove(0)
    }

    /// Each request is answered with an input, a NUL, the draws and a NUL. The first without an
    /// answer gets an error, and is the last in the list.
    fn ask(&self, report: &str, requests: &[String]) -> Vec<Result<Generated>> {
        let sizes = if self.is_max { "max" } else { "small" };
        let lines: String = requests
            .iter()
            .map(|request| format!("{sizes} {report} {request}\n"))
            .collect();
        let (output, failure) = self
            .run(&[], lines.as_bytes())
            .unwrap_or_else(|error| (Vec::new(), Some(error)));
        let parts: Vec<&[u8]> = output.split(|&byte| byte == 0).collect();
        let generated = |&[input, draws]: &[&[u8]; 2]| {
            Ok(Generated {
                input: self.decode(input)?,
                draws: parse_draws(draws).ok_or_else(|| self.garbled())?,
            })
        };
        let mut answers: Vec<Result<Generated>> = parts[..parts.len() - 1]
            .as_chunks()
            .0
            .iter()
            .map(generated)
            .collect();
        if failure.is_some() || answers.len() != requests.len() {
            answers.truncate(requests.len() - 1);
            answers.push(Err(failure.unwrap_or_else(|| self.garbled())));
        }
        answers
    }

    /// As a saved case will be read, so that it fails there as it did here.
    fn decode(&self, input: &[u8]) -> Result<Vec<u8>> {
        let input = text::decode(input.to_vec()).map_err(|_| self.garbled())?;
        ensure!(
            !input.is_empty(),
            self.helper
                .error("printed nothing; print the input to stdout")
        );
        Ok(input)
    }

    fn garbled(&self) -> Error {
        self.helper
            .error("exited early, or printed what is not UTF-8 text; correct it")
    }

    /// Gives what it printed, and how it failed.
    fn run(&self, arguments: &[String], input: &[u8]) -> Result<(Vec<u8>, Option<Error>)> {
        let folder = self.helper.toolbox.scratch.run_folder()?;
        let mut job = self.helper.job(&folder)?;
        job.add_arguments(arguments);
        let (run, output) = self.helper.run(job, &folder, input)?;
        let failure = self.helper.failure(&run)?;
        Ok((
            output,
            failure.map(|failure| self.helper.error(format!("{failure}; correct it"))),
        ))
    }
}

fn fresh(
    &GenerateRequest {
        seed,
        turn,
        hold,
        room,
    }: &GenerateRequest,
) -> String {
    let (place, how) = match hold {
        Hold::None => (0, 0),
        Hold::Low(place) => (place, 1),
        Hold::Root(place) => (place, 2),
    };
    format!("fresh {} {turn} {place} {how} {room}", seed as i64)
}

fn parse_draws(text: &[u8]) -> Option<Vec<Draw>> {
    let parse = |line: &str| {
        let mut words = line.split(' ');
        let is_size = words.next()? == "size";
        let mut number = || words.next()?.parse::<i64>().ok();
        Some(Draw {
            place: number()? as u64,
            value: number()?,
            simplest: number()?,
            is_size,
        })
    };
    str::from_utf8(text).ok()?.lines().map(parse).collect()
}
