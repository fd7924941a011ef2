//! Parses the JSON that the browser extension Competitive Companion sends for a problem's web page.

use crate::text::{self, names};
use anyhow::{Context, Result, ensure};
use serde::Deserialize;
use serde_json::Value;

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
    /// The memory limit in "MB". On most online judges, this unit really means MiB.
    pub memory_limit: Option<f64>,
    /// The time limit in milliseconds.
    pub time_limit: Option<f64>,
    #[serde(rename = "tests")]
    samples: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

/// A sample input and its output after [`text::decode`]. Test case files are decoded in the same
/// way, so a sample can be compared with them byte by byte.
pub struct DecodedSample {
    pub input: Vec<u8>,
    pub output: Vec<u8>,
}

/// Where a solution reads its input from, or writes its output to.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Stream {
    /// The kind of input or output: "stdin", "stdout", "file" or "regex".
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// Parses the JSON from Competitive Companion. The text may contain one or more JSON values. Each
/// value is either one [`Page`] or an array of pages.
///
/// Each page gets a separate `Result`, so that the valid pages can be imported even if one page is
/// invalid. `origin` is the name of the JSON's source for error messages, such as "stdin".
pub fn parse_pages(json: &[u8], origin: &str) -> Result<Vec<Result<Page>>> {
    let complaint = format!("{origin} does not have Competitive Companion's format");

    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value.with_context(|| complaint.clone())? {
            Value::Array(list) => values.extend(list),
            single => values.push(single),
        }
    }
    ensure!(!values.is_empty(), "{complaint}: it describes no problems");

    let has_several = values.len() > 1;
    let mut pages = Vec::new();
    for (number, value) in (1..).zip(values) {
        let place = if has_several {
            format!("problem {number} in ")
        } else {
            String::new()
        };
        pages.push(Page::deserialize(value).context(format!("{place}{complaint}")));
    }
    Ok(pages)
}

impl Page {
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    pub fn samples(&self) -> Result<Vec<DecodedSample>> {
        self.samples.iter().map(Sample::decode).collect()
    }

    /// Returns the name of the file that a solution must read, or `None` if it reads stdin.
    pub fn input_file(&self) -> Option<String> {
        let stream = self.stream_if_file(&self.input)?;
        Some(stream.safe_file_name().unwrap_or("input.txt").to_owned())
    }

    /// Returns the name of the file that a solution must write, or `None` if it writes to stdout.
    pub fn output_file(&self) -> Option<String> {
        let stream = self.stream_if_file(&self.output)?;
        Some(stream.safe_file_name().unwrap_or("output.txt").to_owned())
    }

    /// A name is unsafe if it is not a plain file name. An example is `../a.in`.
    pub fn has_missing_or_unsafe_file_name(&self) -> bool {
        [&self.input, &self.output]
            .into_iter()
            .filter_map(|stream| self.stream_if_file(stream))
            .any(Stream::has_missing_or_unsafe_file_name)
    }

    /// An interactive problem and a problem with a downloaded input always use stdin and stdout,
    /// whatever the JSON says.
    fn stream_if_file<'a>(&self, stream: &'a Option<Stream>) -> Option<&'a Stream> {
        if self.is_interactive() || self.input_is_downloaded() {
            return None;
        }
        stream.as_ref().filter(|stream| stream.kind == "file")
    }

    /// Returns whether contestants download the input and run the solution themselves, as in Meta
    /// Hacker Cup. Competitive Companion gives such an input the type "regex".
    ///
    /// Such a problem is imported with stdin and stdout. The output file name in the JSON is
    /// ignored, because the contest does not require a particular name.
    fn input_is_downloaded(&self) -> bool {
        self.input
            .as_ref()
            .is_some_and(|input| input.kind == "regex")
    }
}

impl Sample {
    fn decode(&self) -> Result<DecodedSample> {
        Ok(DecodedSample {
            input: text::decode(self.input.as_str().into())
                .context("cannot read the input of a sample")?,
            output: text::decode(self.output.as_str().into())
                .context("cannot read the output of a sample")?,
        })
    }
}

impl Stream {
    /// Returns the file name, or `None` if the page gives no name. Also returns `None` if at least
    /// one operating system forbids the name, as Windows forbids `a?.in`.
    ///
    /// Any folders in the name are dropped, so `../a.in` becomes `a.in`. Otherwise a web page could
    /// make `judge` access a file outside the temporary folder in which the solution runs.
    fn safe_file_name(&self) -> Option<&str> {
        let path = self.file_name.as_deref()?.trim();
        let last_part = path.rsplit(['/', '\\']).next()?;
        names::is_plain(last_part).then_some(last_part)
    }

    fn has_missing_or_unsafe_file_name(&self) -> bool {
        match self.safe_file_name() {
            Some(safe_name) => self.file_name.as_deref() != Some(safe_name),
            None => true,
        }
    }
}
