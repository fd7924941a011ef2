//! Compares two builds of one program, whose sources differ only in their edition of Rust.
//!
//! An edition can change what code does in two ways, without a compile error:
//!
//! - The code calls another function. `[1, 2].into_iter()` gives references until edition 2018, and
//!   values from edition 2021.
//! - A value is dropped at another moment. Until edition 2021, the cell is still borrowed in the
//!   `else` branch of `if let Some(x) = cell.borrow().first()`. In edition 2024, it is not.
//!
//! So each build is described as a set of [`Fact`]s about its calls and drops, and the two sets are
//! compared.

use super::effects::Effects;
use super::flow::Flow;
use super::ir::{Call, Function, Place};
use std::collections::{BTreeSet, HashMap, HashSet};

/// `panic!` calls functions whose names contain one of these texts. The calls differ between
/// editions, but the program panics in each edition, so they all count as the same step.
const PANIC_PARTS: [&str; 3] = ["::panicking::", "fmt::Arguments>", "fmt::rt::"];

/// Something that the two builds do not do in the same way.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub struct Difference {
    pub action: Action,
    pub line: usize,
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// The function with this name is called.
    Call(String),
    /// A value of this type is dropped.
    Drop(String),
}

/// The fact that a function makes a certain call or drop.
#[derive(PartialEq, Eq, Hash)]
struct Fact<'a> {
    function: &'a str,
    step: Step<'a>,
    /// For a drop, the next step whose result can depend on the drop, on one path through the
    /// function. This is `None` if that path has no such step, and for a call.
    next: Option<Step<'a>>,
}

/// What identifies a call or a drop in both builds.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct Step<'a> {
    callee: &'a str,
    /// For a drop, this is where the source creates the dropped value. The line of the drop itself
    /// can differ between editions, even if the drop runs at the same time.
    place: Option<&'a Place>,
}

impl<'a> Step<'a> {
    fn of(call: &'a Call) -> Step<'a> {
        if is_part_of_panic(call) {
            return Step {
                callee: "panic",
                place: None,
            };
        }

        let place = match call.dropped_type() {
            Some(_) => &call.place_of_argument,
            None => &call.place,
        };
        Step {
            callee: &call.callee,
            place: place.as_ref(),
        }
    }
}

/// Returns the differences in the code of the source file `file`, with the calls first.
pub fn differences(left: &[Function], right: &[Function], file: &str) -> BTreeSet<Difference> {
    let (left_facts, right_facts) = (facts(left, file), facts(right, file));

    // If only one build has a function, the call of that function is already a difference.
    let (left_names, right_names) = (names(left), names(right));
    let is_in_both = |name| left_names.contains(name) && right_names.contains(name);

    let mut found = BTreeSet::new();
    for (own, other) in [(&left_facts, &right_facts), (&right_facts, &left_facts)] {
        for (fact, call) in own {
            if is_in_both(fact.function) && !other.contains_key(fact) {
                found.extend(describe(call, fact.step, file));
            }
        }
    }
    found
}

fn names(functions: &[Function]) -> HashSet<&str> {
    functions.iter().map(|found| found.name.as_str()).collect()
}

fn describe(call: &Call, step: Step, file: &str) -> Option<Difference> {
    let action = match call.dropped_type() {
        Some(type_name) => Action::Drop(type_name.to_owned()),
        None => Action::Call(call.callee.clone()),
    };
    // A macro may drop a value that comes from another file.
    let mut places = step.place.into_iter().chain(&call.place);
    let line = places.find(|place| place.file == file)?.line;
    Some(Difference { action, line })
}

/// Returns the facts about the calls and drops in `file`, each with the call that it is about.
fn facts<'a>(functions: &'a [Function], file: &str) -> HashMap<Fact<'a>, &'a Call> {
    let effects = Effects::of(functions);

    let mut facts = HashMap::new();
    for function in functions {
        let flow = Flow::of(function);
        for block in flow.blocks_without_panic() {
            for (position, call) in function.blocks[block].calls.iter().enumerate() {
                let is_in_file = call.place.as_ref().is_some_and(|place| place.file == file);
                if !is_in_file || is_part_of_panic(call) || effects.is_silent_drop(call) {
                    continue;
                }

                let notices = |later: &Call| effects.can_notice(later, call);
                let later_calls = match call.dropped_type() {
                    Some(_) => flow.next_calls(block, position + 1, notices),
                    None => vec![None],
                };
                for later in later_calls {
                    let fact = Fact {
                        function: &function.name,
                        step: Step::of(call),
                        next: later.map(Step::of),
                    };
                    facts.insert(fact, call);
                }
            }
        }
    }
    facts
}

fn is_part_of_panic(call: &Call) -> bool {
    PANIC_PARTS.iter().any(|part| call.callee.contains(part))
}
