//! Tests the solution on one generated input.

use super::{Stress, Tested};
use crate::judge::{Answer, Subject, Trial};
use crate::model::{Note, Outcome, Verdict};
use crate::process::Limits;
use crate::roles::generator::Generated;
use crate::roles::{self, Build, Solved};
use anyhow::{Result, bail};

/// One input in this many is tested on [`Build::Site`], because that build may behave differently:
/// it has no debug assertions, and its input may have CRLF line ends.
const SITE_BUILD_INTERVAL: u64 = 4;

impl Stress<'_> {
    /// `index` is the position of the input in the search, and decides which build runs.
    pub(super) fn test_in_search(&self, index: u64, generated: Generated) -> Tested {
        let limits = self.judge.problem.limits();
        if self.generator.is_max {
            self.test_on_both_builds(generated, limits)
        } else if index % SITE_BUILD_INTERVAL == 1 {
            self.test_on_site_build_first(generated, limits)
        } else {
            self.test(generated, Build::Checked, limits)
        }
    }

    /// The site's build runs last, so that a passing input reports the time of that build.
    fn test_on_both_builds(&self, generated: Generated, limits: Limits) -> Tested {
        let on_checked = self.test(generated, Build::Checked, limits);
        if !on_checked.outcome.passed() {
            return on_checked;
        }
        self.test(on_checked.generated, Build::Site, limits)
    }

    /// If both builds fail, the failure of the checked build is returned. Overflow checks give a
    /// more exact cause, and `judge test` can repeat that failure.
    fn test_on_site_build_first(&self, generated: Generated, limits: Limits) -> Tested {
        let on_site = self.test(generated, Build::Site, limits);
        if !blames_solution(&on_site.outcome) {
            return on_site;
        }

        let on_checked = self.test(on_site.generated.clone(), Build::Checked, limits);
        if blames_solution(&on_checked.outcome) {
            on_checked
        } else {
            on_site
        }
    }

    /// The validator and the brute force run first, so that an invalid input is not reported as a
    /// failure of the solution.
    pub(super) fn test(&self, generated: Generated, build: Build, limits: Limits) -> Tested {
        let mut tested = Tested {
            generated,
            build,
            answer: None,
            outcome: Outcome::accepted(),
            is_too_large: false,
        };

        let helpers_result = self
            .validate(&tested.generated.input)
            .and_then(|()| self.add_brute_answer(&mut tested));

        let mut trial = self.trial(&tested);
        let evaluation = match helpers_result {
            Ok(()) => {
                trial.limits = limits;
                trial.evaluate()
            }
            // The validator or the brute force reported an error, so the solution does not run.
            Err(error) => trial.with_evidence(Outcome::error(error).into()),
        };
        tested.outcome = evaluation.outcome;

        if build == Build::Site {
            let note = Note::OnSiteBuild(self.judge.problem.site);
            tested.outcome.notes.push(note);
        }
        tested
    }

    fn validate(&self, input: &[u8]) -> Result<()> {
        if let Some(validator) = &self.judge.validator
            && let Some(objection) = roles::validate(validator, input)?
        {
            let complaint = format!("made an invalid input\n{objection}");
            bail!(self.generator.helper.error(complaint));
        }
        Ok(())
    }

    /// If the brute force runs out of time or memory, sets `tested.is_too_large` and returns an
    /// error.
    fn add_brute_answer(&self, tested: &mut Tested) -> Result<()> {
        let Some(brute) = self.brute else {
            return Ok(());
        };

        match self.judge.ask_brute(brute, &tested.generated.input)? {
            Solved::Answer(answer) => {
                tested.answer = Some(answer);
                Ok(())
            }
            Solved::TooLarge(failure) => {
                tested.is_too_large = true;
                let remedy = "fix the brute force, or change the generator to make smaller inputs";
                Err(brute.error(format!("{failure}; {remedy}")))
            }
        }
    }

    pub fn trial<'a>(&'a self, tested: &'a Tested) -> Trial<'a> {
        let answer = if let Some(brute) = self.brute
            && let Some(text) = &tested.answer
        {
            let origin = &brute.source.path;
            Answer::Known { text, origin }
        } else if self.generator.is_max {
            Answer::Unchecked
        } else {
            // No answer is known, but a checker can still reject an invalid output.
            Answer::OwnOutput
        };

        let subject = Subject::Input {
            text: &tested.generated.input,
            origin: &self.generator.helper.source.path,
            answer,
        };
        self.judge.trial(subject, tested.build)
    }
}

/// `Verdict::Fail` means that `judge` or a helper failed, and not the solution.
fn blames_solution(outcome: &Outcome) -> bool {
    !matches!(outcome.verdict(), Verdict::Accepted | Verdict::Fail)
}
