//! Saves the samples from a problem's web page. An existing file is never overwritten, even if the
//! sample on the page has changed.

use super::page::DecodedSample;
use crate::cases::store::{CaseStore, Name, Saved};
use crate::files::{self, atomic};
use crate::model::Problem;
use anyhow::Result;

/// The samples of an interactive problem are dialogues, which cannot be run as cases. They are
/// saved in this file in the problem's folder, only for the user to read.
pub const TRANSCRIPTS_FILE: &str = "samples.txt";

/// Saves the samples as the cases `sample1`, `sample2` and so on. Returns how many were added.
pub fn save_as_cases(
    mut store: CaseStore,
    samples: &[DecodedSample],
    warnings: &mut Vec<String>,
) -> Result<usize> {
    // Some web pages give only sample inputs, and every output is empty. Those empty outputs must
    // not be saved as expected answers.
    let page_has_answers = samples
        .iter()
        .any(|sample| !sample.output.trim_ascii().is_empty());

    let mut added = 0;
    for (number, sample) in (1..).zip(samples) {
        let name = format!("sample{number}");
        let answer = page_has_answers.then_some(sample.output.as_slice());
        let input_with_same_name = store.named(&name).map(|case| case.input.clone());

        let (saved, case) = store.save_input_once(Name::Like(&name), &sample.input, answer)?;
        if saved != Saved::Present {
            added += 1;
        }

        // Find a stored file that contradicts this sample, to warn the user about it.
        let differing_file = match saved {
            // The input is new. An older case with the same name, such as `sample1`, must be a
            // different version of this sample.
            Saved::New => input_with_same_name,
            // A case has this input, but its answer is not the answer on the page.
            Saved::Present if answer.is_some_and(|answer| !case.has_answer(answer)) => {
                case.answers.first().cloned()
            }
            Saved::Present | Saved::Answered => None,
        };
        if let Some(stored) = differing_file {
            warnings.push(format!(
                "sample {number} on the problem's page differs from {stored}; `judge` kept your \
                 file; if the page is right, delete that case and import again"
            ));
        }
    }
    Ok(added)
}

/// Returns how many samples were added.
pub fn save_as_transcripts(
    problem: &Problem,
    samples: &[DecodedSample],
    warnings: &mut Vec<String>,
) -> Result<usize> {
    let transcripts: Vec<String> = (1..)
        .zip(samples)
        .map(|(number, sample)| transcript(number, sample))
        .collect();
    let text = transcripts.join("\n");

    let path = problem.folder.join(TRANSCRIPTS_FILE);
    atomic::sweep(&problem.folder);

    if path.exists() {
        if files::read_text(&path)? != text.as_bytes() {
            let stored = problem.path(TRANSCRIPTS_FILE);
            warnings.push(format!(
                "the samples on the problem's page differ from {stored}; `judge` kept your file; \
                 if the page is right, delete that file and import again"
            ));
        }
        return Ok(0);
    }

    if !samples.is_empty() {
        atomic::create(&path, text.as_bytes())?;
    }
    Ok(samples.len())
}

fn transcript(number: usize, sample: &DecodedSample) -> String {
    let input = String::from_utf8_lossy(sample.input.trim_ascii_end());
    let output = String::from_utf8_lossy(sample.output.trim_ascii_end());
    format!(
        "# Sample {number}: the solution reads\n{input}\n\n\
         # Sample {number}: the solution writes\n{output}\n"
    )
}
