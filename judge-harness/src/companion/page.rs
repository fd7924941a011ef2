//! The extension's JSON.

use crate::text::{self, DecodeError};
use serde::Deserialize;
use serde_json::Value;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase", expecting = "an object that describes a problem")]
pub struct Page {
    pub name: String,
    url: Option<String>,
    interactive: Option<bool>,
    /// In MB, which most judges mean as MiB.
    pub memory_limit: Option<f64>,
    pub time_limit: Option<f64>,
    tests: Vec<Sample>,
    input: Option<Stream>,
    output: Option<Stream>,
}

#[derive(Deserialize)]
struct Sample {
    input: String,
    output: String,
}

#[derive(Deserialize)]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
}

/// Why a page was not imported.
#[derive(Debug)]
pub enum Refusal {
    /// In the parser's words.
    NotAPage(String),
    Empty,
    Interactive,
    Files,
    UnknownStream(String),
    BadSample(DecodeError),
    Fault(crate::model::Fault),
}

/// Takes an object, a list of them, or several in a row. One refusal stops no other page.
pub fn pages(json: &[u8]) -> Result<Vec<Result<Page, Refusal>>, Refusal> {
    let foreign = |error: serde_json::Error| Refusal::NotAPage(error.to_string());
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value.map_err(foreign)? {
            Value::Array(list) => values.extend(list),
            single => values.push(single),
        }
    }
    if values.is_empty() {
        return Err(Refusal::Empty);
    }
    Ok(values.into_iter().map(|value| Page::deserialize(value).map_err(foreign)).collect())
}

/// Each input with its answer, decoded as case files are.
pub type Samples = Vec<(Vec<u8>, Vec<u8>)>;

impl Page {
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn samples(&self) -> Result<Samples, Refusal> {
        if self.interactive == Some(true) {
            return Err(Refusal::Interactive);
        }
        for (stream, standard) in [(&self.input, "stdin"), (&self.output, "stdout")] {
            match stream.as_ref().map_or(standard, |stream| &stream.kind) {
                "file" | "regex" => return Err(Refusal::Files),
                kind if kind != standard => return Err(Refusal::UnknownStream(kind.to_owned())),
                _ => {}
            }
        }
        let decode = |text: &str| text::decode(text.into()).map_err(Refusal::BadSample);
        self.tests
            .iter()
            .map(|sample| Ok((decode(&sample.input)?, decode(&sample.output)?)))
            .collect()
    }
}
