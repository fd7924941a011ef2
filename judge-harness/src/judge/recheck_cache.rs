//! Remembers the extra type checks that explain a compile error.

use crate::language::Diagnostic;
use std::collections::BTreeMap;
use std::sync::Mutex;

/// A source file's content, and the compiler flags with which it was checked.
type CodeAndFlags = (Vec<u8>, Vec<String>);

/// The compile errors that `evidence/recheck.rs` has found for one problem. Every case of a problem
/// reports the same compile error, and without this cache the compiler would run again for each
/// case.
#[derive(Default)]
pub(super) struct RecheckCache {
    pub known_errors: Mutex<BTreeMap<CodeAndFlags, Vec<Diagnostic>>>,
}
