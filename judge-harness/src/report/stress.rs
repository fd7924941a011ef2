//! Formats the result of `judge stress`: the failing input that it found, or what it checked
//! without finding a failure.

use super::rerun::test_command;
use super::style::{paint, usage};
use crate::cases::Case;
use crate::cases::store::Saved;
use crate::hint;
use crate::model::Verdict;
use crate::roles::Build;
use crate::stress::{Search, Stress, Tested, has_size_to_lower};
use crate::text::{self, count};

/// If fewer inputs than this were generated, they may all be equal by chance.
const LEAST_INPUTS_TO_EXPECT_VARIETY: u64 = 3;

pub fn passed(stress: &Stress, search: &Search, seed: u64) -> String {
    let tried = count(search.rounds as usize, "input");
    let result = paint(Verdict::Accepted, &format!("no failure in {tried}"));
    let sizes = describe_sizes(stress);
    let checks = describe_checks(stress);
    let problem = &stress.judge.problem;
    let name = &problem.name;
    let mut text = format!("{name}: {result} with seed {seed}{sizes} {checks}\n");

    let different = count(search.inputs.len(), "different input");
    let largest = count(search.most_tokens, "token");
    text += &format!("{different}; the largest has {largest}\n");

    if stress.generator.is_max {
        let site = problem.site.name;
        let worst = usage(search.worst, &problem.limits());
        text += &format!(
            "highest time and memory, on the site's build ({site}): {}\n",
            worst.trim_start()
        );
    }
    text
}

fn describe_sizes(stress: &Stress) -> &'static str {
    if !stress.generator.is_max {
        ""
    } else if stress.generator.is_rust() {
        " at the largest sizes,"
    } else {
        " at the sizes that the generator chooses (--max works only with Rust generators),"
    }
}

fn describe_checks(stress: &Stress) -> &'static str {
    if stress.judge.interactor.is_some() {
        "against the interactor"
    } else if stress.generator.is_max {
        "without the brute force; answers were not checked"
    } else if stress.brute.is_some() {
        "against the brute force"
    } else if stress.judge.checker.is_some() {
        "against the checker; there is no brute force, so a better answer may exist"
    } else {
        "without a brute force or a checker; answers were not checked"
    }
}

/// Returns warnings about a stress test that checked less than the user may think.
pub fn warnings(stress: &Stress, search: &Search) -> Vec<String> {
    let mut warnings = Vec::new();
    warnings.extend(brute_force_limit_warning(search));
    warnings.extend(same_input_warning(stress, search));
    warnings
}

fn brute_force_limit_warning(search: &Search) -> Option<String> {
    let too_large = search.too_large.as_ref()?;

    let size = match too_large.largest_size() {
        Some(size) if has_size_to_lower(too_large) => {
            format!("size {}", size.value)
        }
        _ => count(too_large.input.len(), "byte"),
    };
    Some(format!(
        "the brute force ran out of time or memory at {size}, so only smaller inputs were tried"
    ))
}

fn same_input_warning(stress: &Stress, search: &Search) -> Option<String> {
    let never_varied = search.rounds >= LEAST_INPUTS_TO_EXPECT_VARIETY && search.inputs.len() == 1;
    if search.failure.is_some() || !never_varied {
        return None;
    }

    let remedy = if stress.generator.is_rust() {
        "take its random values from `source`"
    } else {
        "pass `{seed}` as an argument to the generator, and use it as the random seed"
    };
    Some(format!(
        "the generator made the same input every time; to get different inputs, {remedy}"
    ))
}

pub fn size(found: &Tested) -> String {
    count(text::tokens(&found.generated.input).count(), "token")
}

/// Returns the shell command that reproduces a failure, after its input has been saved as `case`.
pub fn rerun(stress: &Stress, found: &Tested, case: &Case) -> String {
    let problem = &stress.judge.problem;
    if found.build != Build::Site {
        return test_command(problem, case);
    }

    // Only the site's build failed, and `judge test` does not run that build. `judge submit` runs
    // it, but needs an answer, a snapshot or a helper to check the output.
    let submit = hint::command(&["submit", &problem.command_line_name()]);
    if can_be_judged(stress, case) {
        submit
    } else {
        let accept = hint::command(&["accept", &case.id]);
        format!("{accept}, then {submit}")
    }
}

/// Says where a failing input was saved, and what to do if the new case has no answer.
pub fn saved(stress: &Stress, how: Saved, case: &Case) -> String {
    let file = &case.input;
    let done = match how {
        Saved::New if case.answers.is_empty() => format!("saved as {file}"),
        Saved::New => format!("saved as {file}, with the brute force's answer"),
        Saved::Answered => format!("already saved as {file}; added the brute force's answer"),
        Saved::Present => format!("already saved as {file}"),
    };
    if can_be_judged(stress, case) {
        return format!("\n{done}\n");
    }

    let accept = hint::quoted(&["accept", &case.id]);
    let answer = case.sibling("out");
    format!(
        "\n{done}, without an answer\n\
         after you fix the solution, the case gets the verdict NEW; \
         to make it pass, record the output with {accept}, or write the answer in {answer}\n"
    )
}

/// Returns whether an answer or a helper can confirm an output. Otherwise even a right solution
/// gets the verdict `NEW`.
fn can_be_judged(stress: &Stress, case: &Case) -> bool {
    let judge = stress.judge;
    let has_answer = !case.answers.is_empty() || case.snapshot.is_some();
    // Without an answer, a checker can make a case pass only if `judge stress` saved the case.
    let checker_decides = judge.checker.is_some() && case.is_from_stress();

    has_answer || checker_decides || judge.interactor.is_some()
}
