//! What the user needs to see of a failure: input, answer, output, stderr, and likely causes.

use super::{Answer, Judge, Subject, Trial};
use crate::cases::snapshot;
use crate::language::{Diagnostic, crash};
use crate::library::{self, Library};
use crate::model::{Cause, Evaluation, Excerpt, ExcerptKind, Note, Outcome, Verdict};
use crate::process::Transcript;
use crate::text::{NearMiss, excerpt};
use crate::workspace::template;

/// The rows of a text that is too large to show whole.
pub const FEW_ROWS: usize = 4;
/// Those of the start and of the end of an interaction that is too long to show whole.
const INTERACTION_ROWS: (usize, usize) = (6, 12);

/// Gives the outcome each text that it does not show yet.
pub fn add(
    trial: Trial,
    Evaluation {
        outcome,
        output,
        stderr,
        transcript,
        ..
    }: &mut Evaluation,
) {
    if matches!(
        outcome.excerpts.first(),
        Some(Excerpt {
            kind: ExcerptKind::Input(_),
            ..
        })
    ) {
        // A later pass failed, and has its own.
        return;
    }
    if let Some(transcript) = transcript {
        outcome.excerpts.insert(0, interaction(transcript));
    } else if outcome.usage.is_some() && outcome.excerpts.is_empty() {
        if let Some((origin, answer)) = answer(trial.subject) {
            outcome.show(
                ExcerptKind::Expected(origin),
                excerpt::view(&answer, FEW_ROWS),
            );
        }
        let rows = if outcome.cause == Cause::NoAnswer {
            10
        } else {
            FEW_ROWS
        };
        outcome.show(ExcerptKind::Output, excerpt::view(output, rows));
    }
    if outcome.cause == Cause::NoAnswer && excerpt::whole(output).is_none() {
        outcome.notes.push(Note::OutputIsCut);
    }
    if outcome.usage.is_some() && !matches!(outcome.cause, Cause::Passed(_) | Cause::Error(_)) {
        let input_file = trial.judge.problem.settings.input_file.clone();
        outcome.notes.extend(input_file.map(Note::InputIsInFile));
        add_likely_causes(trial, outcome, output.len());
    }
    let stderr = crash::without_boilerplate(stderr);
    if !stderr.trim().is_empty() {
        // A crash's own words take the last few lines.
        let rows = if outcome.verdict() == Verdict::RuntimeError {
            5
        } else {
            2
        };
        outcome.show(ExcerptKind::Stderr, excerpt::tail(&stderr, rows));
    }
    let origin = match trial.subject {
        Subject::Case(case) => case.input.to_string(),
        Subject::Input { origin, .. } => origin.to_owned(),
    };
    if let Ok(input) = trial.subject.input() {
        let rows = excerpt::view(&input, FEW_ROWS);
        outcome.excerpts.insert(
            0,
            Excerpt {
                kind: ExcerptKind::Input(origin),
                rows,
            },
        );
    }
}

/// The classic traps of `Io`, and the compiler's first warnings on the user's own lines.
fn add_likely_causes(trial: Trial, outcome: &mut Outcome, output_bytes: usize) {
    let solution = &trial.judge.solution;
    let source = String::from_utf8_lossy(&solution.source.code);
    let own = library::own_lines(&source);
    let line_with = |calls: &[&str]| {
        let found = own
            .iter()
            .find(|(_, line)| calls.iter().any(|call| has_call(line, call)));
        found.map(|&(number, _)| number)
    };
    let uses_io = !template::io_block(&source).is_empty()
        && line_with(&[".line(", ".row(", ".word(", "io.lines("]).is_some();
    let is_close = |note: &Note| {
        matches!(
            note,
            Note::NearMiss(NearMiss::Tolerance(_) | NearMiss::Case)
        )
    };
    if uses_io && !outcome.notes.iter().any(is_close) && outcome.verdict() == Verdict::WrongAnswer {
        let may_be_cut =
            !matches!(outcome.cause, Cause::Differs { offset, .. } if offset < output_bytes);
        if let Some(line) = line_with(&["println!", "print!"]) {
            outcome
                .notes
                .retain(|note| !matches!(note, Note::NearMiss(_)));
            outcome.notes.push(Note::PrintsBesideIo { line });
        }
        if let Some(line) = line_with(&["exit("]).filter(|_| may_be_cut) {
            outcome.notes.push(Note::ExitsBeforeFlush { line });
        }
    }
    if let Ok(Ok(program)) = solution.compile(trial.build)
        && outcome.cause != Cause::NoAnswer
    {
        let mut warnings = program.build_info.warnings.clone();
        warnings.retain(|(line, _)| own.iter().any(|(own, _)| own == line));
        for (line, message) in warnings.into_iter().take(3) {
            outcome.notes.push(Note::Warning { line, message });
        }
    }
}

/// Outside a comment, and not as the end of a longer name.
fn has_call(line: &str, call: &str) -> bool {
    let code = line.split("//").next().unwrap_or("");
    let starts_a_word = |at: usize| !code[..at].ends_with(char::is_alphanumeric);
    code.match_indices(call)
        .any(|(at, _)| call.starts_with('.') || starts_a_word(at))
}

/// With where it is from.
fn answer(subject: Subject) -> Option<(String, Vec<u8>)> {
    let case = match subject {
        Subject::Case(case) => case,
        Subject::Input {
            answer: Answer::Known { text, origin },
            ..
        } => {
            return Some((origin.to_owned(), text.to_vec()));
        }
        Subject::Input { .. } => return None,
    };
    if let Some(file) = case.answers.first() {
        return Some((file.to_string(), file.read().ok()?));
    }
    let file = case.snapshot.as_ref()?;
    let recorded = snapshot::parse(file.read_raw().ok()?)?;
    recorded
        .is_current(case)
        .ok()?
        .then(|| (file.to_string(), recorded.output))
}

/// The outcome of a source that does not compile, with what may mend it.
pub fn compile_error(
    Judge {
        problem, solution, ..
    }: &Judge,
    errors: &[Diagnostic],
) -> Outcome {
    let mut outcome = Outcome::new(Cause::DoesNotCompile(errors.to_vec()));
    let source = String::from_utf8_lossy(&solution.source.code);
    // Most missing methods are typos, unless a copy lacks them.
    let may_be_copied = |error: &&Diagnostic| error.code != "E0599" || library::has_copy(&source);
    let paths = errors
        .iter()
        .filter(may_be_copied)
        .flat_map(Diagnostic::missing_names);
    let mut names: Vec<&str> = paths.flat_map(|path| path.split("::")).collect();
    names.retain(|name| !source.contains(&format!("fn {name}(")));
    if !names.is_empty()
        && Library::load(&problem.shared).is_ok_and(|it| names.iter().any(|name| it.has_name(name)))
    {
        outcome.notes.push(Note::InLibrary);
    } else if let Some(name) = errors.iter().find_map(Diagnostic::missing_crate) {
        outcome.notes.push(Note::NoCrates(name.to_owned()));
    }
    if problem.edition() != "2021" && problem.solution.ends_with(".rs") {
        outcome.notes.push(Note::Edition);
    }
    outcome
}

fn interaction(Transcript { start, end }: &Transcript) -> Excerpt {
    let lines: Vec<_> = start.iter().chain(end).map(Some).collect();
    let first = &lines[..INTERACTION_ROWS.0.min(start.len())];
    let shown = match end.len() {
        0 if lines.is_empty() => vec![None],
        0 if lines.len() <= excerpt::SAMPLE_ROWS => lines.clone(),
        0 => [first, &[None], &lines[lines.len() - INTERACTION_ROWS.1..]].concat(),
        after_cut => [
            first,
            &[None],
            &lines[lines.len() - INTERACTION_ROWS.1.min(after_cut)..],
        ]
        .concat(),
    };
    let mark = if lines.is_empty() {
        "(empty)"
    } else {
        "… the middle is cut"
    };
    let row =
        |line: &Option<&(_, String)>| match line.map(|(_, text)| (text, text.strip_suffix('\n'))) {
            Some((_, Some(whole))) => excerpt::clip(whole.trim_end_matches('\r'), 64),
            Some((unfinished, None)) => excerpt::clip(unfinished, 50) + " (no line end)",
            None => mark.to_owned(),
        };
    let speakers = shown
        .iter()
        .map(|line| line.map(|(speaker, _)| *speaker))
        .collect();
    Excerpt {
        kind: ExcerptKind::Interaction(speakers),
        rows: shown.iter().map(row).collect(),
    }
}
