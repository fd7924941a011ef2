//! Runs a problem's generator.
//!
//! A generator in C++ or Python gets a seed in its arguments, and prints one input. A generator in
//! Rust is compiled with `assets/source/`, and reads one request from each line of its stdin. It
//! replies to each request with the input, a NUL byte, a report of its draws, and another NUL byte.

pub use super::draws::{Draw, Generated};
pub use super::requests::{GenerateRequest, Hold};

use super::draws;
use super::helper::{Helper, HelperRun};
use super::requests::{DrawReport, fresh_command, replay_command};
use crate::language::Language;
use crate::model::Problem;
use crate::text;
use anyhow::{Error, Result, anyhow};
use std::time::Duration;

/// A short search never lowers the generator's time limit below this.
const LEAST_MS: u64 = 1000;
/// Under `--max`, a short search never lowers the generator's time limit below this.
const LEAST_MS_FOR_LARGEST_INPUTS: u64 = 5000;
/// The text in `generator-arguments` that is replaced with the seed of each input.
const SEED_PLACEHOLDER: &str = "{seed}";
/// The search's seed is multiplied by this, so that neighbouring seeds give different inputs.
const SEED_SPACING: u64 = 1_000_003;
/// A seed in the arguments is below this, so that it fits a C++ `int`.
const SEED_BOUND: u64 = 1 << 31;

pub struct Generator {
    pub helper: Helper,
    /// Whether the generator is asked for its largest inputs, as under `--max`.
    pub is_max: bool,
    /// The arguments for a generator that is not in Rust, with the seed still a placeholder.
    argument_patterns: Vec<String>,
}

/// What one run of a generator gave. A run that failed may still have printed some whole inputs.
struct GeneratorRun {
    stdout: Vec<u8>,
    error: Option<Error>,
}

impl Generator {
    /// Makes a generator of a helper. If the search is limited to `time`, the helper's time limits
    /// are lowered, so that no single run takes much longer than the whole search should.
    pub fn new(
        mut helper: Helper,
        problem: &Problem,
        is_max: bool,
        time: Option<Duration>,
    ) -> Generator {
        if let Some(time) = time {
            let least_ms = if is_max {
                LEAST_MS_FOR_LARGEST_INPUTS
            } else {
                LEAST_MS
            };
            let most_ms = least_ms.max(time.as_millis() as u64);
            helper.limits.cpu_ms = helper.limits.cpu_ms.min(most_ms);
            helper.limits.idle_ms = helper.limits.idle_ms.min(most_ms);
        }

        let argument_patterns = match &problem.settings.generator_arguments {
            Some(patterns) => patterns.clone(),
            None => vec![SEED_PLACEHOLDER.to_owned()],
        };
        Generator {
            helper,
            is_max,
            argument_patterns,
        }
    }

    /// Whether the generator is in Rust. Only a Rust generator reports its draws, and makes
    /// several inputs in one run.
    pub fn is_rust(&self) -> bool {
        self.helper.source.language == Language::Rust
    }

    /// Makes one input, with a generator in any language.
    pub fn generate(&self, request: GenerateRequest) -> Result<Generated> {
        if self.is_rust() {
            self.send_one(fresh_command(&request), DrawReport::FirstSizes)
        } else {
            self.call_with_arguments(request)
        }
    }

    /// Makes many inputs in one run of a Rust generator. If the run fails, the list ends early with
    /// an error.
    pub fn generate_many(&self, requests: &[GenerateRequest]) -> Vec<Result<Generated>> {
        let commands: Vec<String> = requests.iter().map(fresh_command).collect();
        self.send(&commands, DrawReport::FirstSizes)
    }

    /// Makes an input again with a Rust generator, and returns all the draws behind that input.
    pub fn draws(&self, request: GenerateRequest) -> Result<Vec<Draw>> {
        let generated = self.send_one(fresh_command(&request), DrawReport::All)?;
        Ok(generated.draws)
    }

    /// Has a Rust generator make an input from given draws. This fails if the generator needs more
    /// than `most_draws` draws.
    pub fn replay(&self, draws: &[Draw], most_draws: usize) -> Result<Generated> {
        self.send_one(replay_command(draws, most_draws), DrawReport::All)
    }

    /// The arguments with which a generator that is not in Rust is called for a request.
    pub fn arguments(&self, request: GenerateRequest) -> Vec<String> {
        let first_seed = request.seed.wrapping_mul(SEED_SPACING);
        let seed = first_seed.wrapping_add(request.turn) % SEED_BOUND;

        self.argument_patterns
            .iter()
            .map(|pattern| pattern.replace(SEED_PLACEHOLDER, &seed.to_string()))
            .collect()
    }

    /// Makes one input with a generator that is not in Rust. An error shows the whole call, because
    /// the arguments may be what is wrong.
    fn call_with_arguments(&self, request: GenerateRequest) -> Result<Generated> {
        let arguments = self.arguments(request);
        let run = self.run(&arguments, b"");
        let decoded = match run.error {
            Some(error) => Err(error),
            None => self.decode_input(&run.stdout),
        };

        let input = decoded.map_err(|error| {
            let path = &self.helper.source.path;
            let words = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
            anyhow!(
                "{error:#}\nit was called as `{path} {words}`, which `generator-arguments` sets"
            )
        })?;
        Ok(Generated {
            input,
            draws: Vec::new(),
        })
    }

    fn send_one(&self, command: String, report: DrawReport) -> Result<Generated> {
        self.send(&[command], report).remove(0)
    }

    /// Sends commands to one run of a Rust generator, and returns its replies in order. The first
    /// command without a reply gets an error, which ends the list.
    fn send(&self, commands: &[String], report: DrawReport) -> Vec<Result<Generated>> {
        let scale = if self.is_max { "max" } else { "small" };
        let report = report.word();
        let stdin: String = commands
            .iter()
            .map(|command| format!("{scale} {report} {command}\n"))
            .collect();

        let run = self.run(&[], stdin.as_bytes());
        let mut replies = self.parse_replies(&run.stdout);

        if run.error.is_some() || replies.len() != commands.len() {
            // If the generator failed after its last reply, the last command gets the error.
            replies.truncate(commands.len() - 1);
            replies.push(Err(run.error.unwrap_or_else(|| self.garbled_error())));
        }
        replies
    }

    /// Reads the whole replies in a Rust generator's output, and ignores an unfinished last reply.
    fn parse_replies(&self, stdout: &[u8]) -> Vec<Result<Generated>> {
        let mut parts: Vec<&[u8]> = stdout.split(|&byte| byte == b'\0').collect();
        // The text after the last NUL byte is not a finished part.
        parts.pop();

        let (replies, _input_without_report) = parts.as_chunks();
        replies
            .iter()
            .map(|[input, report]| self.parse_reply(input, report))
            .collect()
    }

    fn parse_reply(&self, input: &[u8], report: &[u8]) -> Result<Generated> {
        Ok(Generated {
            input: self.decode_input(input)?,
            draws: draws::parse(report).ok_or_else(|| self.garbled_error())?,
        })
    }

    /// Decodes an input in the same way as a case's file is decoded. An input that makes the
    /// solution fail now will then also make it fail as a saved case.
    fn decode_input(&self, printed: &[u8]) -> Result<Vec<u8>> {
        let input = text::decode(printed.to_vec()).map_err(|_| self.garbled_error())?;
        if input.is_empty() {
            let complaint = "printed nothing; print the input to stdout";
            return Err(self.helper.error(complaint));
        }
        Ok(text::with_line_end(input))
    }

    fn garbled_error(&self) -> Error {
        let complaint = "exited early, or printed what is not UTF-8 text; correct it";
        self.helper.error(complaint)
    }

    /// Runs the generator once. A generator that cannot be started counts as a run that failed
    /// before it printed anything.
    fn run(&self, arguments: &[String], stdin: &[u8]) -> GeneratorRun {
        self.try_run(arguments, stdin)
            .unwrap_or_else(|error| GeneratorRun {
                stdout: Vec::new(),
                error: Some(error),
            })
    }

    fn try_run(&self, arguments: &[String], stdin: &[u8]) -> Result<GeneratorRun> {
        let folder = self.helper.toolbox.scratch.run_folder()?;
        let mut job = self.helper.job(&folder)?;
        job.add_arguments(arguments);
        let HelperRun { run, stdout } = self.helper.run(job, &folder, stdin)?;

        let failure = self.helper.failure(&run)?;
        let error = failure.map(|failure| self.helper.error(format!("{failure}; correct it")));
        Ok(GeneratorRun { stdout, error })
    }
}
