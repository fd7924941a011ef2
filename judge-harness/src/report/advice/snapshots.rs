//! The text of the notes about snapshots (recorded outputs), and about cases that have no answer.
//! An `id` parameter identifies a case, such as `a_sum.1`.

use crate::hint;
use crate::model::{Limit, VerifiedBy};
use crate::report::about::About;

pub fn no_answer(about: About) -> String {
    let id = about.id;

    // Only the output of `src/main.rs` can be recorded as a snapshot, so `accept` is not suggested
    // for another solution file.
    if about.problem.has_own_solution() {
        let accept = hint::quoted(&["accept", id]);
        format!(
            "if the output is right, record it with {accept}; or write the answer in cases/{id}.out"
        )
    } else {
        format!("write the answer in cases/{id}.out")
    }
}

pub fn only_checker_accepts() -> String {
    "the checker accepts the output, but it had no answer file to compare with. A better answer \
     may exist, so the case does not pass yet"
        .to_owned()
}

pub fn output_is_cut(id: &str) -> String {
    format!("{} prints all of the output", hint::quoted(&["run", id]))
}

pub fn differs(id: &str) -> String {
    let update = hint::quoted(&["accept", "--update", id]);
    format!("if the new output is right, record it with {update}")
}

pub fn only_snapshot_differs(id: &str) -> String {
    let remedy = differs(id);
    format!("the output matches the .out file, and only the snapshot differs; {remedy}")
}

pub fn outdated(id: &str) -> String {
    let accept = hint::quoted(&["accept", id]);
    format!("the snapshot is outdated, because the case has changed; {accept} records a new one")
}

pub fn checker_rejects_output(id: &str) -> String {
    format!(
        "an output that the checker rejects cannot be recorded; \
         if the snapshot is wrong, delete cases/{id}.snap"
    )
}

pub fn too_large() -> String {
    "no snapshot was recorded, because the output is large; the .out file is enough".to_owned()
}

pub fn not_recorded() -> String {
    "no snapshot was recorded".to_owned()
}

pub fn recorded(verified_by: VerifiedBy) -> String {
    format!("snapshot recorded{}", describe_verification(verified_by))
}

pub fn updated(verified_by: VerifiedBy) -> String {
    format!("snapshot updated{}", describe_verification(verified_by))
}

pub fn answer_replaced(file: &str) -> String {
    format!("replaced {file}, because the brute force now gives another answer")
}

pub fn answer_may_be_stale(file: &str) -> String {
    let remove = hint::quoted(&["remove", file]);
    format!(
        "the brute force agrees with your output. If you did not write the answer yourself, it \
         came from an older brute force; delete it with {remove}"
    )
}

pub fn passed_without_answer(id: &str, verified_by: VerifiedBy) -> String {
    format!(
        "{id} has no .out file{}",
        describe_verification(verified_by)
    )
}

/// Returns the end of a message, which says what confirmed that the output is right. An example is
/// "; the brute force agrees".
fn describe_verification(verified_by: VerifiedBy) -> &'static str {
    match verified_by {
        VerifiedBy::Answer => "",
        VerifiedBy::Brute => "; the brute force agrees",
        VerifiedBy::Checker => {
            "; the checker accepts the output, but had no answer to compare it with"
        }
        VerifiedBy::Nothing {
            brute_broke: Some(Limit::Memory),
        } => ", unverified: the brute force runs out of memory on this input",
        VerifiedBy::Nothing {
            brute_broke: Some(_),
        } => ", unverified: the brute force is too slow for this input",
        VerifiedBy::Nothing { .. } => ", unverified: there is no .out file and no brute force",
    }
}
