//! Runs a problem's generator.
//!
//! A generator in C++ or Python gets a seed in its arguments, and prints one input.
//!
//! A generator in Rust is compiled together with the code in `assets/source/`, and reads one
//! request from each line of its stdin. For each request it prints the input, a NUL byte, the
//! random numbers that it used, and another NUL byte.

pub use super::generated::{Generated, RandomNumber};
pub use super::requests::{GenerateRequest, ReducedSize, Reduction};

use super::generated;
use super::helper::Helper;
use super::requests::{NumberReport, fresh_command, replay_command};
use crate::language::Language;
use crate::model::Problem;
use crate::text;
use anyhow::{Error, Result, anyhow};
use std::time::Duration;

/// The generator's time limit is at least this long, even if `--seconds` asks for a shorter search.
const LEAST_MS: u64 = 1000;
const LEAST_MS_FOR_LARGEST_INPUTS: u64 = 5000;
/// In the setting `generator-arguments`, this text is replaced with the seed for each input.
const SEED_PLACEHOLDER: &str = "{seed}";
/// Input `i` of a search gets the seed `search_seed * SEED_SPACING + i`. Without this factor,
/// searches with the seeds 1 and 2 would test almost the same inputs.
const SEED_SPACING: u64 = 1_000_003;
/// A seed that is passed to a generator as an argument is less than this, so that it fits in a C++
/// `int`.
const SEED_BOUND: u64 = 1 << 31;

pub struct Generator {
    pub helper: Helper,
    pub is_max: bool,
    /// The arguments for a C++ or Python generator, in which `{seed}` has not been replaced yet.
    argument_templates: Vec<String>,
}

/// The generator may have printed some complete inputs before it failed, so this type has both the
/// output and the error.
struct GeneratorRun {
    stdout: Vec<u8>,
    error: Option<Error>,
}

impl Generator {
    /// `time` is the time for the whole search. It lowers the generator's time limits, so that one
    /// run that hangs cannot take much longer than `time`.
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

        let argument_templates = match &problem.settings.generator_arguments {
            Some(templates) => templates.clone(),
            None => vec![SEED_PLACEHOLDER.to_owned()],
        };
        Generator {
            helper,
            is_max,
            argument_templates,
        }
    }

    /// Only a Rust generator reports its random numbers, and can make several inputs in one run.
    pub fn is_rust(&self) -> bool {
        self.helper.source.language == Language::Rust
    }

    pub fn generate(&self, request: GenerateRequest) -> Result<Generated> {
        if self.is_rust() {
            self.send_one(fresh_command(&request), NumberReport::FirstSizes)
        } else {
            self.generate_with_arguments(request)
        }
    }

    /// Makes one input for each request, in a single run of a Rust generator. If the run fails, the
    /// returned list contains the inputs made so far, and then the error.
    pub fn generate_many(&self, requests: &[GenerateRequest]) -> Vec<Result<Generated>> {
        let commands: Vec<String> = requests.iter().map(fresh_command).collect();
        self.send(&commands, NumberReport::FirstSizes)
    }

    /// Runs a Rust generator again for `request`, and returns all the random numbers that it used
    /// to make that input.
    pub fn all_random_numbers(&self, request: GenerateRequest) -> Result<Vec<RandomNumber>> {
        let generated = self.send_one(fresh_command(&request), NumberReport::All)?;
        Ok(generated.numbers)
    }

    /// Runs a Rust generator that uses `numbers` instead of new random numbers, and returns the
    /// input that it makes. Fails if the generator asks for more than `most_numbers` numbers.
    pub fn replay(&self, numbers: &[RandomNumber], most_numbers: usize) -> Result<Generated> {
        self.send_one(replay_command(numbers, most_numbers), NumberReport::All)
    }

    /// Returns the command-line arguments that make a C++ or Python generator print the input for
    /// `request`.
    pub fn arguments(&self, request: GenerateRequest) -> Vec<String> {
        let first_seed = request.seed.wrapping_mul(SEED_SPACING);
        let seed = first_seed.wrapping_add(request.input_number) % SEED_BOUND;

        self.argument_templates
            .iter()
            .map(|template| template.replace(SEED_PLACEHOLDER, &seed.to_string()))
            .collect()
    }

    fn generate_with_arguments(&self, request: GenerateRequest) -> Result<Generated> {
        let arguments = self.arguments(request);
        let run = self.run(&arguments, b"");
        let decoded = match run.error {
            Some(error) => Err(error),
            None => self.decode_input(&run.stdout),
        };

        // The error includes the whole command line, because wrong arguments may have caused it.
        let input = decoded.map_err(|error| {
            let path = &self.helper.source.path;
            let words = shlex::try_join(arguments.iter().map(String::as_str)).unwrap_or_default();
            anyhow!(
                "{error:#}\nthe generator was called as `{path} {words}`; \
                 to change the arguments, set `generator-arguments` in the problem's Cargo.toml"
            )
        })?;
        Ok(Generated {
            input,
            numbers: Vec::new(),
        })
    }

    fn send_one(&self, command: String, report: NumberReport) -> Result<Generated> {
        self.send(&[command], report).remove(0)
    }

    /// Runs a Rust generator once, with one command on each line of its stdin. Returns the
    /// generated input for each command, in order. If the generator stops early, the list ends with
    /// an error for the first command that it did not answer.
    fn send(&self, commands: &[String], report: NumberReport) -> Vec<Result<Generated>> {
        let sizes = if self.is_max { "max" } else { "small" };
        let report = report.word();
        let stdin: String = commands
            .iter()
            .map(|command| format!("{sizes} {report} {command}\n"))
            .collect();

        let run = self.run(&[], stdin.as_bytes());
        let mut replies = self.parse_replies(&run.stdout);

        if run.error.is_some() || replies.len() != commands.len() {
            // The list must not be longer than `commands`. So if the generator answered every
            // command and failed afterwards, the error replaces its last answer.
            replies.truncate(commands.len() - 1);
            replies.push(Err(run.error.unwrap_or_else(|| self.bad_output_error())));
        }
        replies
    }

    /// An incomplete last reply is ignored.
    fn parse_replies(&self, stdout: &[u8]) -> Vec<Result<Generated>> {
        let mut parts: Vec<&[u8]> = stdout.split(|&byte| byte == b'\0').collect();
        // Each complete part ends with a NUL byte, so the text after the last NUL byte is dropped.
        parts.pop();

        let (replies, _incomplete_reply) = parts.as_chunks();
        replies
            .iter()
            .map(|[input, report]| self.parse_reply(input, report))
            .collect()
    }

    fn parse_reply(&self, input: &[u8], report: &[u8]) -> Result<Generated> {
        Ok(Generated {
            input: self.decode_input(input)?,
            numbers: generated::parse_numbers(report).ok_or_else(|| self.bad_output_error())?,
        })
    }

    /// Decodes a generated input in the same way as an input file is decoded. If the input is later
    /// saved as a file, the solution then gets the same bytes and fails in the same way.
    fn decode_input(&self, printed: &[u8]) -> Result<Vec<u8>> {
        let input = text::decode(printed.to_vec()).map_err(|_| self.bad_output_error())?;
        if input.is_empty() {
            let complaint = "printed nothing; it must print the input to stdout";
            return Err(self.helper.error(complaint));
        }
        Ok(text::with_line_end(input))
    }

    fn bad_output_error(&self) -> Error {
        let complaint =
            "exited too early, or printed bytes that are not UTF-8 text; fix the generator";
        self.helper.error(complaint)
    }

    fn run(&self, arguments: &[String], stdin: &[u8]) -> GeneratorRun {
        let mut stdout = Vec::new();
        let mut run_and_check = || {
            let folder = self.helper.toolbox.scratch.run_folder()?;
            let mut job = self.helper.job(&folder)?;
            job.add_arguments(arguments);
            let ended = self.helper.run(job, &folder, stdin)?;
            stdout = ended.stdout;

            match self.helper.failure(&ended.run)? {
                Some(failure) => Err(self.helper.error(format!("{failure}; fix the generator"))),
                None => Ok(()),
            }
        };

        let error = run_and_check().err();
        GeneratorRun { stdout, error }
    }
}
