//! What users stored with a release still works. `tests/release-1/` was written and judged by the
//! `judge` of commit 6cb2f34, and is never edited.

use crate::prelude::*;

#[test]
fn a_workspace_of_release_1_is_judged_alike_and_left_unchanged() {
    let stored = files_in(&repository().join("judge-harness/tests/release-1/workspace"));
    let scratch = Scratch::empty();
    for (path, content) in &stored {
        scratch.write(path, content);
    }
    let verdicts = shipped("judge-harness/tests/release-1/verdicts.txt");
    assert_eq!(scratch.verdicts(""), format!("1: {}", verdicts.trim_end().replace('\n', ", ")));
    scratch.judge("stress a_sum --seed 1 --rounds 50").success();
    scratch.judge("stress a_sum --seed 1 --rounds 3 --max").success();
    scratch.judge("submit a_sum").success();
    scratch.judge("accept --update a_sum bytes loose order plain.snapshot_only").code(1);
    assert!(files_in(&scratch.root) == stored);
}
