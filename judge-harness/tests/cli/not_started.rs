//! Problems that are not started share one build, and still behave as if each had its own.

use crate::prelude::*;
use serde_json::{Value, json};

/// Imports a problem for each name. Its only sample has the input 1 and the answer 2.
fn imported(template: Option<&str>, names: &[&str]) -> Scratch {
    let scratch = Scratch::empty();
    if let Some(template) = template {
        let manifest = scratch.read("Cargo.toml") + "metadata.judge.template = 'start.rs'\n";
        scratch.write("Cargo.toml", manifest);
        scratch.write("start.rs", template);
    }

    let pages = names.iter().map(|name| {
        json!({
            "name": name,
            "url": format!("https://example.org/{name}"),
            "timeLimit": 2000,
            "memoryLimit": 256,
            "tests": [{ "input": "1", "output": "2" }],
        })
    });
    scratch.write("round.json", Value::from_iter(pages).to_string());
    scratch.judge("import round.json").success();
    scratch
}

fn edit(scratch: &Scratch, path: &str, old: &str, new: &str) {
    let text = scratch.read(path);
    assert!(text.contains(old), "{path} has no {old}");
    scratch.write(path, text.replacen(old, new, 1));
}

#[test]
#[cfg(unix)]
fn the_template_is_compiled_once() {
    let scratch = imported(None, &["a", "b", "c", "d", "e"]);
    edit(&scratch, "b/src/main.rs", "// Idea:", "// Idea: sort");
    scratch.tool(
        "counted",
        r#"[ "$1" = -vV ] || echo >> compiles; exec rustc "$@""#,
    );

    for _ in 0..2 {
        let mut test = scratch.command("test");
        let report = test.env("RUSTC", "bin/counted").assert();
        report.stdout(contains("5 problems not started"));
    }
    assert_eq!(scratch.read("compiles").lines().count(), 1);
}

#[test]
fn a_problem_with_other_code_or_other_flags_gets_its_own_verdict() {
    let template =
        "// Source:\nfn main() {\n    print!(\"{}\", 1 + cfg!(ONLINE_JUDGE) as u8);\n}\n";
    let scratch = imported(Some(template), &["a", "b", "c"]);
    scratch.settings("a", "site = 'other'");
    scratch.settings("b", "site = 'codeforces'");
    scratch.settings("c", "site = 'other'");
    edit(&scratch, "c/src/main.rs", "1 +", "2 +");

    let expected = "1: a.sample1 WA, b.sample1 AC, c.sample1 AC";
    assert_eq!(scratch.verdicts(""), expected);
}

#[test]
#[cfg_attr(windows, ignore = "Wine's backtraces have no lines")]
fn a_panic_or_a_compile_error_shows_the_path_of_its_own_problem() {
    let overflow_in_std = "print!(\"{}\", [200u8, 100].iter().sum::<u8>())";
    for (body, verdict) in [("todo!()", "RE"), (overflow_in_std, "RE"), ("x", "CE")] {
        let template = format!("// Source:\n// Idea:\nfn main() {{\n    {body}\n}}\n");
        let scratch = imported(Some(&template), &["a", "b"]);

        let expected = format!("1: a.sample1 {verdict}, b.sample1 {verdict}");
        assert_eq!(scratch.verdicts(""), expected);
        for name in ["a", "b"] {
            let place = contains(format!("{name}/src/main.rs:4"));
            let report = scratch.judge(&format!("test -v {name}"));
            report.stdout(place.and(contains("template-").not()));
        }
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_panic_in_an_interaction_or_on_the_terminal_shows_the_own_path() {
    let scratch = imported(Some("// Source:\nfn main() { todo!() }\n"), &["a", "b"]);
    scratch.write("a/judge/interact.py", "input()\n");

    let shows = |name| contains(format!("{name}/src/main.rs:2")).and(contains("template-").not());
    scratch.judge("test -v a").stdout(shows("a"));
    scratch.judge("run b.sample1").stderr(shows("b"));
}
