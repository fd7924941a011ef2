//! What users stored with a release still works. `tests/release-1/` was written and judged by the
//! `judge` of commit 6cb2f34, and `tests/release-2/` by that of 3e42022. They are never edited.

use crate::prelude::*;
use std::collections::BTreeMap;

/// A copy of the release's workspace, once it is known to get the verdicts that it got then.
fn judged_alike(release: &str) -> (Scratch, BTreeMap<String, Vec<u8>>) {
    let stored = files_in(&repository().join(format!("judge-harness/tests/{release}/workspace")));
    let scratch = Scratch::empty();
    for (path, content) in &stored {
        scratch.write(path, content);
    }
    let verdicts = shipped(&format!("judge-harness/tests/{release}/verdicts.txt"));
    assert_eq!(scratch.verdicts(""), format!("1: {}", verdicts.trim_end().replace('\n', ", ")));
    (scratch, stored)
}

#[test]
fn a_workspace_of_release_1_is_judged_alike_and_left_unchanged() {
    let (scratch, stored) = judged_alike("release-1");
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch.judge("stress a_sum --seed 1 --rounds 3 --max").success();
    scratch.judge("submit a_sum").success();
    scratch.judge("accept --update a_sum bytes loose order plain.snapshot_only").code(1);
    assert!(files_in(&scratch.root) == stored);
}

#[test]
fn a_workspace_of_release_2_is_judged_alike_and_left_unchanged() {
    let (scratch, stored) = judged_alike("release-2");
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch.judge("submit c_roads").success();
    scratch.judge("accept --update r12 kattis_check barn.one").code(1);
    assert!(files_in(&scratch.root) == stored);

    // Its copy of the library is recognised, guarded and refreshed.
    let (path, dsu) = ("r12/c_roads/src/main.rs", "library/src/dsu.rs");
    let source = scratch.read(path);
    scratch.write(path, source.replace("a != b", "b != a")).judge("use c_roads dsu").code(2);
    scratch.write(path, source).write(dsu, scratch.read(dsu).replace("a != b", "a ^ b > 0"));
    scratch.judge("use c_roads dsu").success();
    assert_eq!(scratch.read(path).matches("a ^ b > 0").count(), 1);
    assert_eq!(scratch.verdicts("c_roads"), "0: c_roads.sample1 AC");
}
