//! Tests a brute force on the stored cases, and then gets answers from it.

use super::{Answer, Judge, checker, compare, lost_output};
use crate::cases::Case;
use crate::cases::origins::{Author, Origins};
use crate::files::Stamps;
use crate::language::Diagnostic;
use crate::model::{Cause, Outcome};
use crate::roles::{self, Helper, Passes, Solved};
use anyhow::{Result, bail};

/// The time limit of a brute force while it is tested on the stored cases. It is short, because
/// some of these cases are far too large for it.
const TEST_TIME_MS: u64 = 1000;

/// The test of a brute force ends after this many cases were too large for it, because the
/// remaining cases are even larger.
const MAX_TOO_LARGE: usize = 5;

impl Judge {
    /// Returns the brute force's answer for `input`. Fails if the brute force is wrong on a stored
    /// case, or if the checker rejects this answer.
    pub fn ask_brute(&self, brute: &Helper, input: &[u8]) -> Result<Solved> {
        self.require_working_brute(brute)?;

        let solved = brute.solve(input)?;
        if let Solved::Answer(output) = &solved
            && self.checker.is_some()
            && self.can_judge_brute()
            && let Some(objection) = self.objection_to(brute, input, output, Answer::OwnOutput)?
        {
            return Err(brute.error(format!(
                "printed a wrong answer: {objection}; fix the brute force"
            )));
        }
        Ok(solved)
    }

    /// Fails if the brute force can lose output, or if it is wrong on a stored case. Only cases
    /// with an answer from the user or the site are used.
    pub fn require_working_brute(&self, brute: &Helper) -> Result<()> {
        brute.trust.get(|| {
            let traps = lost_output::errors(&brute.as_solution(), || brute.reachable_calls())?;
            if !traps.is_empty() {
                let errors = Diagnostic::first_few(&traps);
                let complaint =
                    format!("can lose or reorder its output; fix these errors:\n{errors}");
                return Err(brute.error(complaint));
            }
            if !self.can_judge_brute() {
                return Ok(());
            }

            let cases = self.cases_for_brute()?;

            let files = cases.iter().flat_map(Case::files);
            let stamps = Stamps::of(files.map(|file| file.0.clone()));
            let checker = self.checker.as_ref().map(Helper::version).transpose()?;
            let validator = self.validator.as_ref().map(Helper::version).transpose()?;
            let other_inputs =
                format!("{:?}", (stamps, checker, validator, &self.problem.settings));

            let name = format!("{} for {}", brute.source.path, self.problem.name);
            brute.once_per_version(&name, &other_inputs, || self.test_brute(brute, &cases))
        })?;
        Ok(())
    }

    /// In an interactive or multi-pass problem, the brute force prints data for the interactor or
    /// the checker. That is not an output which a solution could print, so it cannot be judged.
    fn can_judge_brute(&self) -> bool {
        self.interactor.is_none() && !self.checker.as_ref().is_some_and(checker::is_multi_pass)
    }

    /// Returns the cases on which a brute force is tested: first the samples, and then the other
    /// cases from smallest to largest.
    fn cases_for_brute(&self) -> Result<Vec<Case>> {
        // Skip the answers that `stress` saved. They came from a brute force, so they may be wrong.
        let origins = Origins::read(&self.problem)?;
        let mut cases = self.stored_cases()?;
        cases.retain(|case| !case.answers.is_empty() && origins.author(case) == Author::User);

        cases.sort_by_cached_key(|case| {
            let bytes = case.input.0.metadata().map_or(0, |file| file.len());
            (!case.name.starts_with("sample"), bytes)
        });
        Ok(cases)
    }

    fn test_brute(&self, brute: &Helper, cases: &[Case]) -> Result<()> {
        let mut has_passed = false;
        let mut first_crash = None;
        let mut too_large = 0;

        for case in cases {
            if too_large == MAX_TOO_LARGE {
                break;
            }

            // A case that is damaged or invalid shows nothing about the brute force.
            let file = &case.answers[0];
            let (Ok(input), Ok(answer)) = (case.read_input(), file.read()) else {
                continue;
            };
            if let Some(validator) = &self.validator
                && roles::validate(validator, &input)?.is_some()
            {
                continue;
            }

            let output = match brute.solve_within(&input, TEST_TIME_MS) {
                Ok(Solved::Answer(output)) => output,
                Ok(Solved::TooLarge(_)) => {
                    too_large += 1;
                    continue;
                }
                // A correct brute force may crash on a large input, as with `assert!(n <= 20)`.
                Err(error) => {
                    first_crash.get_or_insert((case, error));
                    continue;
                }
            };

            let answer = Answer::Known {
                text: &answer,
                origin: &file.to_string(),
            };
            if let Some(objection) = self.objection_to(brute, &input, &output, answer)? {
                return Err(brute.error(format!(
                    "is wrong on {}: {objection}\n\
                     fix the brute force, or fix {file} if that file is wrong\n\
                     if the brute force cannot solve such an input, make it fail an assertion",
                    case.input
                )));
            }
            has_passed = true;
        }

        if !has_passed && let Some((case, error)) = first_crash {
            bail!(
                "{error:#}\n\
                 the input was {}; if it is too large for the brute force, add a small case with \
                 its answer",
                case.input
            );
        }
        Ok(())
    }

    /// Returns what is wrong with an output of the brute force, or `None` if the output is right.
    fn objection_to(
        &self,
        brute: &Helper,
        input: &[u8],
        output: &[u8],
        answer: Answer,
    ) -> Result<Option<String>> {
        let outcome = match (&self.checker, answer) {
            (Some(checker), _) => {
                let answer = answer.text().unwrap_or(output);
                let other_suspect = format!("the brute force {}", brute.source.path);
                Passes::start(checker)?.check(input, output, answer, &other_suspect)?
            }
            (None, Answer::Known { text, origin }) => {
                compare::compare_texts(self.problem.comparison(), text, origin, output)
            }
            (None, _) => Outcome::accepted(),
        };

        Ok(match outcome.cause {
            Cause::Differs { summary, .. } => Some(summary),
            Cause::Rejected { said, .. } if said.is_empty() => {
                Some("the checker rejects it".to_owned())
            }
            Cause::Rejected { said, .. } => Some(format!("the checker says: {said}")),
            _ => None,
        })
    }
}
