//! Compares two builds of one program, whose source differs only in its edition of Rust.
//!
//! An edition can change what code does in two ways, without a compile error:
//!
//! - The code calls another function. `[1, 2].into_iter()` gives references until edition 2018, and
//!   values from edition 2021.
//! - A value is dropped at another moment. In `if let Some(x) = cell.borrow().first() {…} else {…}`,
//!   the cell is still borrowed in the `else` branch until edition 2021, but not in edition 2024.
//!
//! So each build is described as a set of [`Fact`]s about its calls and drops, and the two sets are
//! compared. A drop that only frees memory is not described, because no code can notice its moment.

use super::ir::{Block, Call, Function, Place, UNKNOWN_CALLEE};
use std::collections::{BTreeMap, BTreeSet, HashMap, HashSet};

/// The start of the name of the function that drops a value, such as `drop_in_place::<Vec<u8>>`.
const DROP_FUNCTION: &str = "core::ptr::drop_";

/// The starts of the types whose `Drop` only frees memory.
const CONTAINERS: [&str; 4] = ["alloc::", "core::array::", "hashbrown::", "std::io::error"];

/// The methods of `Rc` and `Arc` whose result depends on the number of owners.
const OWNER_COUNT_METHODS: [&str; 6] = [
    "strong_count",
    "weak_count",
    "try_unwrap",
    "into_inner",
    "get_mut",
    "upgrade",
];

/// The start of the types that end the borrow of a `RefCell` when they are dropped.
const BORROW_GUARD: &str = "core::cell::BorrowRef";

/// The starts of the callees that may borrow a `RefCell`. Formatting a value can run any code.
const MAY_BORROW: [&str; 3] = ["<core::cell::RefCell<", "<core::fmt::rt::", UNKNOWN_CALLEE];

/// The parts of the callees that `panic!` generates. They differ between editions, but the program
/// panics in each edition.
const PANIC_PARTS: [&str; 3] = ["::panicking::", "fmt::Arguments>", "fmt::rt::"];

/// Something that one build does, and the other build does not do at the same point.
pub struct Difference {
    pub line: usize,
    pub action: Action,
}

#[derive(Clone, PartialEq, Eq, PartialOrd, Ord)]
pub enum Action {
    /// The function with this name is called.
    Call(String),
    /// A value of this type is dropped.
    Drop(String),
}

#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Fact<'a> {
    step: Step<'a>,
    /// For a drop, a step that can come next and notice the drop. This is `None` for a call, and
    /// for a drop that the function can end with.
    next: Option<Step<'a>>,
}

/// What identifies a call or a drop in both builds.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Step<'a> {
    Call(&'a str, &'a Option<Place>),
    /// A drop has no place here, because editions give different places to the same drop.
    Drop {
        type_name: &'a str,
        is_variable: bool,
    },
}

impl<'a> Step<'a> {
    fn of(call: &'a Call) -> Step<'a> {
        match dropped_type(call) {
            Some(type_name) => Step::Drop {
                type_name,
                is_variable: call.takes_variable,
            },
            None => Step::Call(&call.callee, &call.place),
        }
    }

    fn action(self) -> Action {
        match self {
            Step::Call(callee, _) => Action::Call(callee.to_owned()),
            Step::Drop { type_name, .. } => Action::Drop(type_name.to_owned()),
        }
    }
}

/// Returns the differences that are in the source file `file`, with the calls first. A function
/// that only one build has is skipped, because the call of that function is already a difference.
pub fn differences(left: &[Function], right: &[Function], file: &str) -> Vec<Difference> {
    let (left, right) = (Program::new(left), Program::new(right));

    let mut found = BTreeSet::new();
    for (name, left_function) in &left.functions {
        let Some(right_function) = right.functions.get(name) else {
            continue;
        };
        let left_facts = left.facts(left_function, file);
        let right_facts = right.facts(right_function, file);

        for (facts, others) in [(&left_facts, &right_facts), (&right_facts, &left_facts)] {
            for (fact, place) in facts {
                if !others.contains_key(fact) {
                    found.insert((fact.step.action(), place.line));
                }
            }
        }
    }

    let as_difference = |(action, line)| Difference { line, action };
    found.into_iter().map(as_difference).collect()
}

struct Program<'a> {
    functions: HashMap<&'a str, &'a Function>,
    /// The functions that may borrow a `RefCell`.
    borrowers: HashSet<&'a str>,
    /// The functions that may end the borrow of a `RefCell`.
    releasers: HashSet<&'a str>,
    /// The functions that may run a `Drop` which any code could notice.
    loud_droppers: HashSet<&'a str>,
}

impl<'a> Program<'a> {
    fn new(functions: &'a [Function]) -> Program<'a> {
        let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
        for function in functions {
            for call in function.calls() {
                let known = callers.entry(&call.callee).or_default();
                known.push(&function.name);
            }
        }

        let counts_owners = callers.keys().any(|name| reads_owner_count(name));
        let is_loud = |name: &str| {
            let only_frees = starts_with_any(name, &CONTAINERS) && !(counts_owners && is_rc(name));
            !only_frees && !name.starts_with(BORROW_GUARD)
        };
        let is_guard = |name: &str| name.starts_with(BORROW_GUARD);

        Program {
            functions: functions.iter().map(|f| (f.name.as_str(), f)).collect(),
            borrowers: with_callers(&callers, |name| starts_with_any(name, &MAY_BORROW)),
            releasers: with_callers(&callers, |name| owner_of_drop(name).is_some_and(is_guard)),
            loud_droppers: with_callers(&callers, |name| owner_of_drop(name).is_some_and(is_loud)),
        }
    }

    /// Returns the facts about the code of `function` that is in `file`, each with its place.
    fn facts(&self, function: &'a Function, file: &str) -> BTreeMap<Fact<'a>, &'a Place> {
        let mut facts = BTreeMap::new();
        for block in blocks_without_panic(function) {
            for (position, call) in block.calls.iter().enumerate() {
                let Some(place) = &call.place else {
                    continue;
                };
                if place.file != file || is_part_of_panic(call) {
                    continue;
                }

                let step = Step::of(call);
                if dropped_type(call).is_none() {
                    facts.insert(Fact { step, next: None }, place);
                } else if self.is_noticeable(call) {
                    let notices = |later: &Call| self.can_notice(later, call);
                    for later in next_calls(function, block, position + 1, notices) {
                        let next = later.map(Step::of);
                        facts.insert(Fact { step, next }, place);
                    }
                }
            }
        }
        facts
    }

    fn is_noticeable(&self, drop: &Call) -> bool {
        let callee = drop.callee.as_str();
        self.loud_droppers.contains(callee) || self.releasers.contains(callee)
    }

    /// Returns whether `call` may do something else if it runs before `drop`, and not after it.
    fn can_notice(&self, call: &Call, drop: &Call) -> bool {
        if self.loud_droppers.contains(drop.callee.as_str()) {
            let is_silent_drop = dropped_type(call).is_some() && !self.is_noticeable(call);
            !is_silent_drop && !is_part_of_panic(call)
        } else {
            self.borrowers.contains(call.callee.as_str())
        }
    }
}

/// Returns the functions that `matches` accepts, and all functions that call them, directly or not.
fn with_callers<'a>(
    callers: &HashMap<&'a str, Vec<&'a str>>,
    matches: impl Fn(&str) -> bool,
) -> HashSet<&'a str> {
    let mut pending: Vec<&str> = callers.keys().copied().collect();
    pending.retain(|name| matches(name));

    let mut found = HashSet::new();
    while let Some(name) = pending.pop() {
        if found.insert(name) {
            pending.extend(callers.get(name).into_iter().flatten());
        }
    }
    found
}

/// Returns the blocks that can run if nothing panics.
fn blocks_without_panic(function: &Function) -> Vec<&Block> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![0];
    while let Some(position) = pending.pop() {
        if seen.insert(position)
            && let Some(block) = function.blocks.get(position)
        {
            found.push(block);
            pending.extend(&block.next);
        }
    }
    found
}

/// Follows every path from the call number `start` of `block`, and returns the first call on each
/// path that `is_wanted` accepts. `None` stands for a path that has no such call.
fn next_calls<'a>(
    function: &'a Function,
    block: &'a Block,
    start: usize,
    is_wanted: impl Fn(&Call) -> bool,
) -> Vec<Option<&'a Call>> {
    let mut found = Vec::new();
    let mut seen = HashSet::new();
    let mut pending = vec![(block, start)];
    while let Some((block, start)) = pending.pop() {
        let wanted = block.calls[start..].iter().find(|call| is_wanted(call));
        if wanted.is_some() || block.next.is_empty() {
            found.push(wanted);
            continue;
        }
        for &next in &block.next {
            if seen.insert(next) {
                pending.push((&function.blocks[next], 0));
            }
        }
    }
    found
}

/// Returns `Vec<u8>` for a call of `core::ptr::drop_in_place::<Vec<u8>>`.
fn dropped_type(call: &Call) -> Option<&str> {
    let (_, rest) = call.callee.strip_prefix(DROP_FUNCTION)?.split_once("::<")?;
    rest.strip_suffix('>')
}

/// Returns `Bag` for the function `<Bag as core::ops::drop::Drop>::drop`.
fn owner_of_drop(function: &str) -> Option<&str> {
    let owner = function.strip_suffix(" as core::ops::drop::Drop>::drop")?;
    Some(owner.trim_start_matches('<'))
}

fn is_part_of_panic(call: &Call) -> bool {
    PANIC_PARTS.iter().any(|part| call.callee.contains(part))
}

fn reads_owner_count(function: &str) -> bool {
    let Some((owner, method)) = function.rsplit_once(">::") else {
        return false;
    };
    is_rc(owner.trim_start_matches('<')) && OWNER_COUNT_METHODS.contains(&method)
}

fn is_rc(type_name: &str) -> bool {
    starts_with_any(type_name, &["alloc::rc::", "alloc::sync::"])
}

fn starts_with_any(text: &str, starts: &[&str]) -> bool {
    starts.iter().any(|start| text.starts_with(start))
}
