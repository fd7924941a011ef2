//! Tests that an input is not judged if the problem's validator program rejects it.

use crate::prelude::*;
use crate::screen::BACKSLASH;

#[test]
fn an_invalid_input_is_no_verdict_and_is_never_stored() {
    let judge_by = |protocol| {
        let scratch = Scratch::with(&format!("protocol = '{protocol}'"), SUM);
        scratch
            .case("p.bad", "2 5", "7")
            .case("p.good", "1 5", "6")
            .released_helper("validate", protocol);
        assert_eq!(scratch.verdicts(""), "2: p.bad FAIL, p.good AC");

        let mut screen = scratch.screen("accept p.bad", 2);
        screen += &scratch.screen_of(scratch.judge_process("add p"), "add p", "0", 2);
        scratch.write("d/a.in", "0").write("d/b.in", "1 1");
        screen += &scratch.screen("add p --from d", 2);
        assert_eq!(
            scratch.list("cases"),
            ["p.b.in", "p.bad.in", "p.bad.out", "p.good.in", "p.good.out"]
        );
        screen
    };

    insta::allow_duplicates! {
        assert_screen!(judge_by("testlib"), BACKSLASH);
        assert_screen!(judge_by("kattis"), BACKSLASH);
    }
}

#[test]
fn stress_blames_the_generator() {
    let scratch = Scratch::with("", SUM);
    scratch.judge("helper p validate").success();
    scratch.write("p/judge/brute.rs", SUM).write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("0"); }"#,
    );
    assert_screen!(scratch.screen("stress p --seed 1", 2));
    assert!(scratch.list("cases").is_empty());
}
