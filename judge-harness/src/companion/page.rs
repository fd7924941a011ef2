//! Parses the JSON in which Competitive Companion describes a problem's page.

use crate::text::{self, names};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

/// A problem's page, as the extension describes it.
#[derive(Deserialize)]
#[serde(
    rename_all = "camelCase",
    expecting = "an object that describes a problem"
)]
pub struct Page {
    /// The problem's title, such as "C1. Lamps".
    pub name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// The memory limit in MB, by which most sites mean MiB.
    pub memory_limit: Option<f64>,
    /// The time limit in milliseconds.
    pub time_limit: Option<f64>,
    #[serde(rename = "tests")]
    samples: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

/// An example from the problem's statement, as the extension sends it.
#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// A sample whose texts have been decoded in the same way as the files of a case.
pub struct DecodedSample {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

/// Where a solution reads its input from, or writes its output to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    /// The extension sends "stdin", "stdout", "file" or "regex".
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// Parses JSON that holds one page, a list of pages, or several of these in a row.
///
/// Each page has a result of its own, so that one bad page stops no other. `origin` says in error
/// messages where the JSON came from.
pub fn parse_pages(json: &[u8], origin: &str) -> Result<Vec<Result<Page>>> {
    let complaint = format!("{origin} is not Competitive Companion's JSON");

    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value.with_context(|| complaint.clone())? {
            Value::Array(list) => values.extend(list),
            single => values.push(single),
        }
    }
    ensure!(!values.is_empty(), "{complaint}: it holds no problem");

    let pages = values
        .into_iter()
        .map(|value| Page::deserialize(value).with_context(|| complaint.clone()))
        .collect();
    Ok(pages)
}

impl Page {
    /// The page's URL. An empty URL counts as none.
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    pub fn samples(&self) -> Result<Vec<DecodedSample>> {
        self.samples.iter().map(Sample::decode).collect()
    }

    /// The file that a solution must read, or `None` if a solution reads stdin.
    pub fn input_file(&self) -> Option<String> {
        let stream = self.file_stream(&self.input)?;
        Some(stream.safe_file_name().unwrap_or("input.txt").to_owned())
    }

    /// The file that a solution must write, or `None` if a solution writes to stdout.
    pub fn output_file(&self) -> Option<String> {
        let stream = self.file_stream(&self.output)?;
        Some(stream.safe_file_name().unwrap_or("output.txt").to_owned())
    }

    /// Whether the page asks for an input or output file without giving a name that can be used
    /// as it is.
    pub fn has_odd_file_name(&self) -> bool {
        [&self.input, &self.output]
            .into_iter()
            .filter_map(|stream| self.file_stream(stream))
            .any(Stream::has_odd_file_name)
    }

    /// Returns the page's input or output stream if that stream is a file.
    ///
    /// An interactive problem never uses files.
    fn file_stream<'a>(&self, stream: &'a Option<Stream>) -> Option<&'a Stream> {
        if self.is_interactive() || self.is_run_by_contestant() {
            return None;
        }
        stream.as_ref().filter(|stream| stream.kind == "file")
    }

    /// Whether the contestant runs the program on a downloaded file, as in Meta Hacker Cup. Stdin
    /// and stdout then serve best, and the extension only makes up the name of the output file.
    fn is_run_by_contestant(&self) -> bool {
        self.input
            .as_ref()
            .is_some_and(|input| input.kind == "regex")
    }
}

impl Sample {
    fn decode(&self) -> Result<DecodedSample> {
        Ok(DecodedSample {
            input: text::decode(self.input.as_str().into()).context("a sample")?,
            output: text::decode(self.output.as_str().into()).context("a sample")?,
        })
    }
}

impl Stream {
    /// The file's name, if the page gives a plain one.
    ///
    /// Only the last part of a path counts, so that no page can lead out of a run's folder.
    fn safe_file_name(&self) -> Option<&str> {
        let path = self.file_name.as_deref()?.trim();
        let last_part = path.rsplit(['/', '\\']).next()?;
        names::is_plain(last_part).then_some(last_part)
    }

    /// Whether the file's name is missing, or had to be changed to be safe.
    fn has_odd_file_name(&self) -> bool {
        match self.safe_file_name() {
            Some(safe_name) => self.file_name.as_deref() != Some(safe_name),
            None => true,
        }
    }
}
