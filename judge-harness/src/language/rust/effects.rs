//! Finds out which drops of a program have an effect, and which calls can notice that effect.
//!
//! | the drop | who can notice its moment |
//! |---|---|
//! | only frees memory | nobody |
//! | ends `cell.borrow()` | code that changes a `RefCell` |
//! | ends `cell.borrow_mut()` | code that reads or changes a `RefCell` |
//! | does anything else, such as unlocking a `Mutex` | any code |

use super::ir::{Call, Function, UNKNOWN_CALLEE};
use std::collections::{HashMap, HashSet};

/// The starts of the types whose `Drop` only frees memory.
const CONTAINERS: [&str; 4] = ["alloc::", "core::array::", "hashbrown::", "std::io::error"];

/// The types whose `Drop` ends a borrow of a `RefCell`.
const SHARED_BORROW: &str = "core::cell::BorrowRef";
const MUTABLE_BORROW: &str = "core::cell::BorrowRefMut";

/// The methods of `Rc` and `Arc` whose result depends on the number of owners.
const OWNER_COUNT_METHODS: [&str; 6] = [
    "strong_count",
    "weak_count",
    "try_unwrap",
    "into_inner",
    "get_mut",
    "upgrade",
];

/// Each set has the names of the functions that may do something, directly or through other calls.
pub struct Effects<'a> {
    reads_cell: HashSet<&'a str>,
    changes_cell: HashSet<&'a str>,
    ends_shared_borrow: HashSet<&'a str>,
    ends_mutable_borrow: HashSet<&'a str>,
    runs_other_drop: HashSet<&'a str>,
}

impl<'a> Effects<'a> {
    pub fn of(functions: &'a [Function]) -> Effects<'a> {
        let mut callers: HashMap<&str, Vec<&str>> = HashMap::new();
        for function in functions {
            for call in function.calls() {
                let known = callers.entry(&call.callee).or_default();
                known.push(&function.name);
            }
        }

        let counts_owners = callers.keys().any(|name| reads_owner_count(name));
        let is_other = |owner: &str| {
            let is_container = CONTAINERS.iter().any(|start| owner.starts_with(start));
            let only_frees = is_container && !(counts_owners && is_rc(owner));
            !only_frees && owner != SHARED_BORROW && owner != MUTABLE_BORROW
        };
        let drops = |owner| with_callers(&callers, |name| owner_of_drop(name) == Some(owner));

        Effects {
            reads_cell: with_callers(&callers, may_read_cell),
            changes_cell: with_callers(&callers, may_change_cell),
            ends_shared_borrow: drops(SHARED_BORROW),
            ends_mutable_borrow: drops(MUTABLE_BORROW),
            runs_other_drop: with_callers(&callers, |name| {
                owner_of_drop(name).is_some_and(is_other)
            }),
        }
    }

    pub fn is_silent_drop(&self, call: &Call) -> bool {
        let callee = call.callee.as_str();
        let has_effect = self.runs_other_drop.contains(callee)
            || self.ends_shared_borrow.contains(callee)
            || self.ends_mutable_borrow.contains(callee);
        call.dropped_type().is_some() && !has_effect
    }

    /// Returns whether the order of `call` and `drop` can change what the program does.
    pub fn can_notice(&self, call: &Call, drop: &Call) -> bool {
        let (callee, dropper) = (call.callee.as_str(), drop.callee.as_str());
        if self.runs_other_drop.contains(dropper) {
            !self.is_silent_drop(call)
        } else if self.ends_mutable_borrow.contains(dropper) {
            self.reads_cell.contains(callee) || self.changes_cell.contains(callee)
        } else {
            self.changes_cell.contains(callee)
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

/// Formatting counts too, because it calls the value's `fmt` through a pointer.
fn may_read_cell(function: &str) -> bool {
    method_of_cell(function).is_some_and(|method| method != "new")
        || function.starts_with("<core::fmt::rt::")
}

fn may_change_cell(function: &str) -> bool {
    let changes = |method| !matches!(method, "new" | "borrow" | "try_borrow");
    method_of_cell(function).is_some_and(changes) || function == UNKNOWN_CALLEE
}

/// Returns `borrow` for the function `<core::cell::RefCell<u8>>::borrow`.
fn method_of_cell(function: &str) -> Option<&str> {
    let rest = function.strip_prefix("<core::cell::RefCell<")?;
    rest.rsplit("::").next()
}

/// Returns `Bag` for the function `<Bag as core::ops::drop::Drop>::drop`.
fn owner_of_drop(function: &str) -> Option<&str> {
    let owner = function.strip_suffix(" as core::ops::drop::Drop>::drop")?;
    Some(owner.trim_start_matches('<'))
}

fn reads_owner_count(function: &str) -> bool {
    let Some((owner, method)) = function.rsplit_once(">::") else {
        return false;
    };
    is_rc(owner.trim_start_matches('<')) && OWNER_COUNT_METHODS.contains(&method)
}

fn is_rc(type_name: &str) -> bool {
    type_name.starts_with("alloc::rc::") || type_name.starts_with("alloc::sync::")
}
