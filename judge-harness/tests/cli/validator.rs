//! Tests that an input is not judged if the problem's validator program rejects it.

use crate::prelude::*;

#[test]
fn an_invalid_input_is_no_verdict_and_is_never_stored() {
    for protocol in ["testlib", "kattis"] {
        let scratch = Scratch::with(&format!("protocol = '{protocol}'"), SUM);
        scratch
            .case("p.bad", "2 5", "7")
            .case("p.good", "1 5", "6")
            .released_helper("validate", protocol);
        assert_eq!(scratch.verdicts(""), "2: p.bad FAIL, p.good AC");
        scratch
            .judge("accept p.bad")
            .code(2)
            .stdout(contains("p/judge/validate.rs: a value is missing"));

        scratch
            .command("add p")
            .write_stdin("0")
            .assert()
            .code(2)
            .stderr(contains("nothing was added").and(contains("n is 0")));
        scratch
            .write("d/a.in", "0")
            .write("d/b.in", "1 1")
            .judge("add p --from d")
            .code(2)
            .stderr(contains("a.in was not added"));
        assert_eq!(
            scratch.list("cases"),
            ["p.b.in", "p.bad.in", "p.bad.out", "p.good.in", "p.good.out"]
        );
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
    scratch.judge("stress p").code(2).stderr(contains(
        "the generator p/judge/generate.rs made an invalid input",
    ));
    assert!(scratch.list("cases").is_empty());
}
