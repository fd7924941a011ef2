//! The extension's JSON.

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
#[serde(rename_all = "camelCase")]
struct Stream {
    #[serde(rename = "type")]
    kind: String,
    file_name: Option<String>,
}

/// Takes an object, a list of them, or several in a row. One error stops no other page.
/// `origin` tells where the JSON is from.
pub fn pages(json: &[u8], origin: &str) -> Result<Vec<Result<Page>>> {
    let foreign = || format!("{origin} is not Competitive Companion's JSON");
    let mut values = Vec::new();
    for value in serde_json::Deserializer::from_slice(json).into_iter() {
        match value.with_context(foreign)? {
            Value::Array(list) => values.extend(list),
            single => values.push(single),
        }
    }
    ensure!(!values.is_empty(), "{}: it holds no problem", foreign());
    Ok(values
        .into_iter()
        .map(|value| Page::deserialize(value).with_context(foreign))
        .collect())
}

/// Each input with its answer, decoded as case files are.
pub type Samples = Vec<(Vec<u8>, Vec<u8>)>;

impl Page {
    pub fn url(&self) -> Option<&str> {
        self.url.as_deref().filter(|url| !url.is_empty())
    }

    pub fn is_interactive(&self) -> bool {
        self.interactive == Some(true)
    }

    /// The input and output files. Under `regex` the contestant runs the program on a downloaded
    /// file, so stdin serves. Of a path only its last part counts, so none leads out of a run's folder.
    pub fn files(&self) -> [Option<String>; 2] {
        [(&self.input, "input.txt"), (&self.output, "output.txt")].map(|(stream, usual)| {
            let stream = stream
                .as_ref()
                .filter(|stream| stream.kind == "file" && !self.is_interactive())?;
            let name = stream
                .file_name
                .as_deref()
                .and_then(|path| path.trim().rsplit(['/', '\\']).next());
            Some(
                name.filter(|name| names::is_plain(name))
                    .unwrap_or(usual)
                    .to_owned(),
            )
        })
    }

    /// Whether [`Page::files`] has a name that the page does not.
    pub fn has_odd_file_name(&self) -> bool {
        let given = [&self.input, &self.output]
            .map(|stream| stream.as_ref().and_then(|it| it.file_name.clone()));
        self.files()
            .into_iter()
            .zip(given)
            .any(|(taken, given)| taken.is_some() && taken != given)
    }

    pub fn samples(&self) -> Result<Samples> {
        let decode = |text: &str| text::decode(text.into()).context("a sample");
        self.tests
            .iter()
            .map(|sample| Ok((decode(&sample.input)?, decode(&sample.output)?)))
            .collect()
    }
}
