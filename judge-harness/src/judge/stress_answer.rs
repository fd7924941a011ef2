//! Updates an answer file that `judge stress` saved, if the brute force now prints another answer.

use super::Judge;
use super::second_opinion::{self, Opinion};
use crate::cases::Case;
use crate::cases::origins::{self, Author, Origins, OtherBrute};
use crate::files::Stamps;
use crate::language::Source;
use crate::model::problem::SOLUTION;
use crate::model::{Evaluation, Note, Outcome, Role, SnapshotState, Verdict, VerifiedBy};
use crate::os;
use crate::roles::{Helper, Solved};
use crate::workspace::{self, Workspace};
use anyhow::{Error, Result};

pub(super) enum Renewal {
    Kept,
    Replaced,
    /// The brute force does not work, so the stored answer could not be confirmed.
    BruteFailed(Error),
}

impl Judge {
    /// Returns where the brute force is, if it was given with `--brute`.
    pub fn other_brute(&self) -> Option<OtherBrute> {
        let brute = self.brute().ok()??;
        let problem = brute.solves.as_ref()?;
        Some(OtherBrute {
            problem: problem.name.clone(),
            file: workspace::path_between(&problem.folder, &brute.source.file),
        })
    }

    /// Replaces the answer file of `case`, if `stress` wrote it and the brute force now gives
    /// another answer. The answer stays if the brute force is gone, or is too slow for the case.
    pub(super) fn renew_stress_answer(&self, case: &Case) -> Result<Renewal> {
        let Author::Stress(other) = Origins::read(&self.problem)?.author(case) else {
            return Ok(Renewal::Kept);
        };
        let other_brute;
        let brute = match other {
            None => self.brute()?,
            Some(other) => {
                other_brute = self.read_other_brute(&other)?;
                other_brute.as_ref()
            }
        };
        let Some(brute) = brute else {
            return Ok(Renewal::Kept);
        };

        // The brute force may be the solution itself. It must then not replace the answer, because
        // the solution would always pass.
        let solutions = [self.problem.path(SOLUTION), self.problem.solution_path()];
        if solutions.contains(&brute.source.path) {
            return Ok(Renewal::Kept);
        }

        let input = case.read_input()?;
        let stamps = Stamps::of(case.files().map(|file| file.0.clone()));
        let mut has_answered = false;
        let mut renewal = Renewal::Kept;
        let result = brute.once_per_version(&case.id, &format!("{stamps:?}"), || {
            if let Solved::Answer(answer) = self.ask_brute(brute, &input)? {
                has_answered = true;
                if origins::replace_answer(&self.problem, case, &input, &answer)? {
                    renewal = Renewal::Replaced;
                }
            }
            Ok(())
        });

        match result {
            Err(error) if !has_answered => Ok(Renewal::BruteFailed(error)),
            _ => result.map(|()| renewal),
        }
    }

    /// Adds a note to `evaluation`, or changes its verdict, depending on `renewal`.
    pub(super) fn apply_renewal(&self, renewal: Renewal, case: &Case, evaluation: &mut Evaluation) {
        let Some(file) = case.answers.first() else {
            return;
        };
        let differs_from_answer = evaluation.outcome.verdict() == Verdict::WrongAnswer
            && evaluation.snapshot == SnapshotState::Irrelevant;

        match renewal {
            Renewal::Replaced => {
                let note = Note::AnswerReplaced(file.to_string());
                evaluation.outcome.notes.push(note);
            }
            // The brute force failed, so the answer that it gave earlier may be wrong. Report the
            // brute force's error, and not a wrong answer of the solution.
            Renewal::BruteFailed(error) if differs_from_answer => {
                second_opinion::apply_objection(self, case, Outcome::error(error), evaluation);
            }
            Renewal::Kept if differs_from_answer && self.has_unknown_author(case) => {
                let opinion = second_opinion::ask(self, case, &evaluation.output);
                if let Opinion::NoObjection(VerifiedBy::Brute) = opinion {
                    let note = Note::AnswerMayBeStale(file.to_string());
                    evaluation.outcome.notes.push(note);
                }
            }
            Renewal::Kept | Renewal::BruteFailed(_) => {}
        }
    }

    fn has_unknown_author(&self, case: &Case) -> bool {
        let origins = Origins::read(&self.problem);
        self.interactor.is_none()
            && origins.is_ok_and(|origins| origins.author(case) == Author::Unknown)
    }

    /// Returns `None` if the file or its problem no longer exists.
    fn read_other_brute(&self, other: &OtherBrute) -> Result<Option<Helper>> {
        let workspace = Workspace::load_on_this_thread(&self.problem.shared.root)?;
        let Ok(member) = workspace.member(&other.problem) else {
            return Ok(None);
        };
        let written_for = member.problem()?;
        let file = workspace::join_lexically(written_for.folder.clone(), other.file.as_ref());
        if !file.is_file() {
            return Ok(None);
        }

        let path = os::relative(&file, &workspace.root);
        let source = Source::read(file, path)?;
        let mut brute = Helper::new(&self.toolbox, &self.problem, Role::Brute, source);
        brute.solves = Some(written_for.clone());
        Ok(Some(brute))
    }
}
