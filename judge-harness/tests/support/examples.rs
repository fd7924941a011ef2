//! Solutions, pages and small workspaces that several test files start from.

use super::{Scratch, shipped};
use assert_cmd::assert::Assert;
use serde_json::{Value, json};
use std::fs;
use std::time::{Duration, SystemTime};

/// A solution that prints its input.
pub const ECHO: &str = include_str!("../fixtures/echo.rs");
/// A solution that prints the sum of its input.
pub const SUM: &str = include_str!("../fixtures/sum.rs");
/// A solution of the interactive game in which a secret number is guessed.
pub const GUESS: &str = include_str!("../fixtures/guess.rs");
/// A checker that accepts any order of the answer's tokens.
pub const ANY_ORDER: &str = include_str!("../fixtures/any_order.rs");

/// A workspace with the problem `p`, whose one case, `p.x`, asks for the sum of 1 and 2.
pub fn with_sum_case(settings: &str, source: &str) -> Scratch {
    let scratch = Scratch::with(settings, source);
    scratch.case("p.x", "1\n2\n", "3\n");
    scratch
}

/// A workspace in which the problem `p` adds numbers, and passes its one case, `p.x`.
pub fn passing_sum() -> Scratch {
    with_sum_case("", SUM)
}

/// A workspace in which the problem `p` prints its input, and passes its one case, `p.1`.
pub fn passing_echo() -> Scratch {
    let scratch = Scratch::with("", ECHO);
    scratch.case("p.1", "1", "1");
    scratch
}

/// A solution that prints this text, whatever its input is.
pub fn printing(text: &str) -> String {
    format!("fn main() {{ print!(\"{{}}\", {text:?}); }}")
}

/// The built-in template with this body for `solve`. The body starts on line 2.
pub fn solving(body: &str) -> String {
    let template = shipped("judge-harness/assets/solution.rs");
    format!(
        "fn solve(io: &mut Io) {{\n{body}\n}}\n{}",
        &template[template.find("// ---- ").unwrap()..]
    )
}

/// One of the solutions in `fixtures/verdicts/`, each of which goes wrong in its own way.
pub fn fixture(name: &str) -> String {
    shipped(&format!("judge-harness/tests/fixtures/verdicts/{name}.rs"))
}

/// Competitive Companion's JSON for a problem. Its one sample has the same input and answer, so
/// the template passes it.
pub fn page(name: &str, url: &str, sample: &str) -> Value {
    json!({
        "name": name, "group": "Round 1", "url": url, "memoryLimit": 64, "timeLimit": 1500,
        "tests": [{"input": sample, "output": sample}],
        "input": {"type": "stdin"}, "output": {"type": "stdout"}, "batch": {"id": "x", "size": 1},
    })
}

/// Runs `judge import` with this JSON on stdin.
pub fn import(scratch: &Scratch, json: impl ToString) -> Assert {
    scratch
        .command("import -")
        .write_stdin(json.to_string())
        .assert()
}

/// A workspace with the passing problems `b_lamps` and `b_sums`, whose names start alike.
pub fn two_problems() -> Scratch {
    let scratch = Scratch::empty();
    scratch
        .problem("b_lamps", "", &printing("lamps"))
        .problem("b_sums", "", &printing("sums"));
    scratch
        .case("b_lamps.1", "", "lamps")
        .case("b_sums.1", "", "sums");
    scratch
}

/// A workspace with the rounds `r1` and `r2`, of which `r2` was edited last. Each problem prints
/// its own name, and has one case that expects that name.
pub fn two_rounds() -> Scratch {
    let scratch = Scratch::empty();
    for (age, path) in [
        (5, "donation"),
        (4, "r1/a"),
        (3, "r1/b_old"),
        (2, "r2/a_2"),
        (1, "r2/b_new"),
        (1, "r2/d_sums"),
    ] {
        let name = path.rsplit('/').next().unwrap();
        scratch.judge(&format!("new {path}")).success();
        scratch
            .write(&format!("{path}/src/main.rs"), printing(name))
            .case(&format!("{name}.1"), "", name);
        let source = fs::File::options()
            .write(true)
            .open(scratch.root.join(path).join("src/main.rs"));
        source
            .unwrap()
            .set_modified(SystemTime::now() - Duration::from_secs(60 * age))
            .unwrap();
    }
    scratch
}
