//! Makes *probes*: wrong texts that test whether a checker, interactor or validator rejects
//! anything.
//!
//! Some probes are nonsense. A working helper may crash on those, but so may a helper that reads a
//! number and then accepts every value. So the other probes are *lookalikes* of a right text. The
//! lookalikes of `YES 3 5` are `YES 0 0`, `YES -1999999999 -1999999999`, and so on.

use super::helper::Helper;
use super::passes::Passes;
use super::verdict;
use crate::model::Role;
use crate::text;
use anyhow::Result;

/// Several lines with words, huge numbers, odd characters and spaces, and no final line end.
const NONSENSE: &str = "nonsense ?! \n\n -99999999999999999999 99999999999999999999 \u{1}ж\t~ ";

/// The number of copies of [`NONSENSE`] in the long probe. A helper that checks only the length of
/// a text should reject that probe.
const REPEATS: usize = 40_000;

/// The numbers in lookalikes. They fit in 32 bits, so that a helper can read them.
const WRONG_NUMBERS: [&str; 3] = ["0", "-1999999999", "1999999999"];

/// If a multi-pass checker asks for more than this many passes, the probe counts as rejected.
const MAX_PASSES: usize = 10;

/// Rust code with one of these texts may reject a value, by itself or in another file.
const MAY_REJECT: [&str; 8] = [
    "assert",
    "panic!",
    "unreachable!",
    ".unwrap()",
    ".expect(",
    "exit(",
    "mod ",
    "library::",
];

/// What a checker or an interactor did with the probes.
pub enum Probed {
    SaysNo,
    CrashesOnlyOnNonsense,
    AcceptsAll,
}

/// Tries a checker or an interactor on wrong outputs for `input`. `output` is an output that it
/// should accept.
pub fn probe(
    helper: &Helper,
    input: &[u8],
    output: &[u8],
    answer: Option<&[u8]>,
) -> Result<Probed> {
    // A crash on a lookalike, such as a failed assertion, counts as a rejection. It shows that the
    // helper checks the values.
    for probe in lookalikes(output) {
        if accepts(helper, input, &probe, answer)? != Some(true) {
            return Ok(Probed::SaysNo);
        }
    }

    if only_complains(helper) {
        return Ok(Probed::AcceptsAll);
    }

    let mut result = Probed::AcceptsAll;
    for probe in nonsense() {
        match accepts(helper, input, &probe, answer)? {
            Some(true) => {}
            Some(false) => return Ok(Probed::SaysNo),
            None => result = Probed::CrashesOnlyOnNonsense,
        }
    }
    Ok(result)
}

/// Returns whether the helper accepts a solution that prints `probe` in every pass, or `None` if
/// the helper gives no verdict.
fn accepts(
    helper: &Helper,
    input: &[u8],
    probe: &[u8],
    answer: Option<&[u8]>,
) -> Result<Option<bool>> {
    let passes = Passes::start(helper)?;
    let mut input = input.to_vec();

    for _ in 0..MAX_PASSES {
        let ended = if helper.role == Role::Interact {
            passes.run_interactor_alone(&input, probe, answer)?
        } else {
            passes.run_checker(&input, probe, answer.unwrap_or_default())?
        };
        let feedback = passes.feedback.as_ref();
        let Ok(outcome) = verdict::of_helper(helper, &ended.run, feedback, None) else {
            return Ok(None);
        };

        // If the interactor wrote an output file, it has not accepted the probe. The answer file or
        // the checker gives the verdict later.
        if helper.role == Role::Interact && !passes.read_interactor_output().is_empty() {
            return Ok(Some(false));
        }
        match passes.take_next_input()? {
            Some(next_input) if outcome.passed() => input = next_input,
            _ => return Ok(Some(outcome.passed())),
        }
    }
    Ok(Some(false))
}

/// Returns whether a helper that is one Rust function prints or returns, but has no code that
/// rejects. `Io` rejects nonsense for such a helper, so only a lookalike shows that it works.
pub(super) fn only_complains(helper: &Helper) -> bool {
    if helper.has_own_main() {
        return false;
    }

    let lines = helper.source.lines_without_comments();
    let has = |text: &str| lines.iter().any(|(_, line)| line.contains(text));
    // A validator may check only the format, and return early for that purpose.
    let returns = helper.role != Role::Validate && has("return");
    let prints = has("print!") || has("println!");

    (prints || returns) && !MAY_REJECT.into_iter().any(has)
}

pub(super) fn nonsense() -> impl Iterator<Item = Vec<u8>> {
    let repeats = [1, 0, REPEATS];
    repeats.into_iter().map(|n| NONSENSE.repeat(n).into_bytes())
}

/// Returns copies of `right` in which every number is replaced. If `right` has no numbers, every
/// word is replaced. If it is blank, a lookalike is one number.
pub(super) fn lookalikes(right: &[u8]) -> impl Iterator<Item = Vec<u8>> {
    let has_numbers = text::tokens(right).any(is_number);

    WRONG_NUMBERS.into_iter().map(move |number| {
        if right.trim_ascii().is_empty() {
            return format!("{number}\n").into_bytes();
        }

        let mut lookalike = Vec::new();
        for piece in right.split_inclusive(u8::is_ascii_whitespace) {
            let token = piece.trim_ascii_end();
            if !token.is_empty() && (is_number(token) || !has_numbers) {
                lookalike.extend(number.as_bytes());
                lookalike.extend(&piece[token.len()..]);
            } else {
                lookalike.extend(piece);
            }
        }
        lookalike
    })
}

fn is_number(token: &[u8]) -> bool {
    str::from_utf8(token).is_ok_and(|token| token.parse::<f64>().is_ok())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_lookalike_keeps_the_shape_of_the_text() {
        for (right, wrong) in [
            ("YES\n3  -2.5\r\n", "YES\n0  0\r\n"),
            ("ab c\n\nd", "0 0\n\n0"),
            ("\n", "0\n"),
        ] {
            let first = lookalikes(right.as_bytes()).next().unwrap();
            assert_eq!(String::from_utf8(first).unwrap(), wrong);
        }
    }
}
