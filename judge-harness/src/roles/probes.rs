//! Makes *probes*: wrong texts that show whether a checker, interactor or validator can say no.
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

/// How often the long probe repeats [`NONSENSE`]. It is for a helper that checks only a length.
const REPEATS: usize = 40_000;

/// The numbers in lookalikes. They fit in 32 bits, so that a helper can read them.
const WRONG_NUMBERS: [&str; 3] = ["0", "-1999999999", "1999999999"];

/// A multi-pass checker that still asks for more after this many passes has not accepted a probe.
const MAX_PASSES: usize = 10;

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
    // A helper that crashes on a lookalike, as on a failed assertion, does look at the values.
    for probe in lookalikes(output) {
        if accepts(helper, input, &probe, answer)? != Some(true) {
            return Ok(Probed::SaysNo);
        }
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

        // An interactor that writes the probe down leaves the verdict to the answer or the checker.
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
