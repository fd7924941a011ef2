//! What a stress search found, or how far its passing goes.

use super::{paint, usage};
use crate::cases::Case;
use crate::cases::store::Saved;
use crate::hint;
use crate::judge::Judge;
use crate::model::Verdict;
use crate::roles::Build;
use crate::stress::{Search, Stress, Tested};
use crate::text::{self, count};

pub fn passed(stress: &Stress, search: &Search, seed: u64) -> String {
    let (judge, is_max) = (&stress.judge, stress.generator.is_max);
    let scope = if judge.interactor.is_some() {
        "against the interactor"
    } else if is_max {
        "without the brute force; answers were not checked"
    } else if stress.brute.is_some() {
        "against the brute force"
    } else if judge.checker.is_some() {
        "against the checker; with no brute force, optimality was not checked"
    } else {
        "for crashes and broken limits only; with no brute force and no checker, answers were not checked"
    };
    let sizes = match (is_max, stress.generator.is_rust()) {
        (false, _) => "",
        (true, true) => " at the largest sizes,",
        (true, false) => " at the generator's own sizes (only Rust ones know --max),",
    };
    let rounds = count(search.rounds as usize, "round");
    let passed = paint(Verdict::Accepted, &format!("no failure in {rounds}"));
    let (different, largest) = (
        count(search.inputs.len(), "different input"),
        count(search.most_tokens, "token"),
    );
    let mut text =
        format!("{passed} of seed {seed}{sizes} {scope}\n{different}, the largest of {largest}\n");
    if is_max {
        let worst = usage(search.worst, &judge.problem.limits());
        text += &format!(
            "worst, as {} builds it: {}\n",
            judge.problem.site.name,
            worst.trim_start()
        );
    }
    text
}

/// What makes a search tell less than it seems to.
pub fn warnings(stress: &Stress, search: &Search) -> Vec<String> {
    let mut warnings = Vec::new();
    if let Some(slow) = &search.too_large {
        let size = match slow.largest_size() {
            Some(size) if slow.size_excess() >= 2 => format!("size {}", size.value),
            _ => count(slow.input.len(), "byte"),
        };
        warnings.push(format!(
            "the brute force is too slow at {size}, so the search stayed below that"
        ));
    }
    if search.failure.is_none() && search.rounds > 2 && search.inputs.len() == 1 {
        let remedy = if stress.generator.is_rust() {
            "take its choices from `source`"
        } else {
            "seed it from its arguments, with `{seed}` among them"
        };
        warnings.push(format!(
            "every round had the same input; if the generator should vary, {remedy}"
        ));
    }
    warnings
}

pub fn size(found: &Tested) -> String {
    count(text::tokens(&found.generated.input).count(), "token")
}

pub fn rerun(stress: &Stress, found: &Tested, case: &Case) -> String {
    let problem = &stress.judge.problem;
    let submit = hint::command(&["submit", &problem.argument()]);
    match found.build {
        // `test` runs the checked build, which would not show it.
        Build::Site if is_judged(stress, case) => submit,
        Build::Site => format!("{}, then {submit}", hint::command(&["accept", &case.id])),
        _ => super::table::test_command(problem, case),
    }
}

fn is_judged(stress: &Stress, case: &Case) -> bool {
    let Judge {
        interactor,
        checker,
        ..
    } = stress.judge;
    let has_checker = checker.is_some() && case.is_from_stress();
    interactor.is_some() || has_checker || !case.answers.is_empty() || case.snapshot.is_some()
}

pub fn saved(stress: &Stress, how: Saved, case: &Case) -> String {
    let file = &case.input;
    let done = match how {
        Saved::New if case.answers.is_empty() => format!("saved as {file}"),
        Saved::New => format!("saved as {file}, with the brute force's answer"),
        Saved::Answered => format!("already saved as {file}; added the brute force's answer"),
        Saved::Present => format!("already saved as {file}"),
    };
    if is_judged(stress, case) {
        return format!("\n{done}\n");
    }
    let (accept, answer) = (hint::quoted(&["accept", &case.id]), case.sibling("out"));
    format!(
        "\n{done}, without an answer\nafter the fix it is NEW, and passes once {accept} records its output, or you write {answer}\n"
    )
}
