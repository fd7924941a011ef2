//! What became of a page.

use super::{count, hint, mebibytes};
use crate::companion::listen::BadRequest;
use crate::companion::{Imported, Refusal, Remark, TRANSCRIPTS};
use crate::model::problem::{MANIFEST, SOLUTION};
use crate::model::{Fault, Problem};

pub fn imported(Imported { problem, is_new, samples_added, .. }: &Imported) -> String {
    let (path, limits) = (problem.path(SOLUTION), problem.limits());
    let (site, memory) = (problem.site.name, mebibytes(limits.memory_kib));
    let news = match is_new {
        true => format!("created {path} ({site}, {} ms, {memory})", limits.cpu_ms),
        false => format!("kept {path}, which exists"),
    };
    let as_text = problem.settings.interactive == Some(true) && *samples_added > 0;
    let place = if as_text { format!(" to {}", problem.path(TRANSCRIPTS)) } else { String::new() };
    format!("{news}; {} added{place}\n", count(*samples_added, "sample"))
}

pub fn remark(problem: &Problem, remark: &Remark) -> String {
    let manifest = problem.path(MANIFEST);
    match remark {
        Remark::NoTimeLimit => {
            format!("the page has no usable time limit; check the default in {manifest}")
        }
        Remark::NoMemoryLimit => {
            format!("the page has no usable memory limit; check the default in {manifest}")
        }
        Remark::LimitDiffers { key, stored, on_page } => {
            format!(
                "a limit differs: the page has {key} = {on_page}, and {manifest} keeps {stored}"
            )
        }
        Remark::SampleDiffers { number, stored } => {
            format!(
                "sample {number} on the page differs from {stored}, which is kept; if the page is right, delete that case and import again"
            )
        }
        Remark::Interactive => Fault::NoInteractor { problem: problem.name.clone() }.to_string(),
        Remark::OddFileName => format!(
            "the page has no plain name for a file; check `input-file` and `output-file` in {manifest}"
        ),
        Remark::TemplateOpensNoFiles => {
            format!(
                "your template does not open the files that {manifest} names; do that in {}",
                problem.path(SOLUTION)
            )
        }
        Remark::TranscriptsDiffer => {
            format!("the page's samples differ from {}, which is kept", problem.path(TRANSCRIPTS))
        }
        Remark::KindDiffers => format!(
            "the page differs in `interactive`, `input-file` or `output-file` from {manifest}, which is kept"
        ),
        Remark::NoSamples => {
            format!(
                "the page has no samples; add a case with {}",
                hint::quoted(&["add", &problem.name])
            )
        }
    }
}

/// `subject` is the page's title, or else where the JSON is from.
pub fn refusal(subject: &str, refusal: &Refusal) -> String {
    let reason = match refusal {
        Refusal::NotAPage(error) => {
            return format!("{subject} is not Competitive Companion's JSON: {error}");
        }
        Refusal::Empty => {
            return format!("{subject} is not Competitive Companion's JSON: it holds no problem");
        }
        Refusal::BadSample(error) => format!("a sample: {error}"),
        Refusal::Fault(fault) => fault.to_string(),
    };
    format!("\"{}\" was not imported: {reason}", crate::text::excerpt::clip(subject, 80))
}

pub fn bad_request(bad: BadRequest) -> String {
    let reason = match bad {
        BadRequest::Malformed => "it is malformed, cut short or stalled",
        BadRequest::NotPost => "it is not a POST",
        BadRequest::OtherHost => "it is addressed to a host other than localhost",
        BadRequest::NotJson => "its content type is not application/json",
        BadRequest::NoLength => "it has no Content-Length",
        BadRequest::TooLarge => "its body is over 32 MiB",
    };
    format!("a request was refused: {reason}")
}
