//! `judge` against oj, a shell loop, `rustc` and itself. All times here are on the wall clock.

use crate::inputs::{self, baseline, rustc};
use crate::measure::{Contender, Figures, Target, Times, is_installed, peak_mb, race, row, time};
use crate::oj;
use crate::support::{Scratch, shipped};
use std::cell::Cell;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

fn repository() -> &'static Path {
    Path::new(env!("CARGO_MANIFEST_DIR")).parent().unwrap()
}

fn with_donation() -> Scratch {
    let scratch = Scratch::empty();
    scratch.problem("donation", "", "");
    for file in ["Cargo.toml", "src/main.rs", "judge/brute.rs", "judge/generate.rs"] {
        scratch.write(&format!("donation/{file}"), shipped(&format!("donation/{file}")));
    }
    scratch
}

fn add_small_cases(scratch: &Scratch, problem: &str, count: usize) {
    for n in 1..=count {
        let work = inputs::donation(n);
        scratch.case(&format!("{problem}.{n}"), &work.input, &work.answer);
        scratch.write(
            &format!("cases/{problem}.{n}.snap"),
            format!("---\nsource: x\n---\n{}", work.answer),
        );
    }
}

fn judge(scratch: &Scratch, arguments: &str, expected: &str) -> Times {
    time(scratch, &mut scratch.judge_process(arguments), |report| report.contains(expected))
}

fn wall(turns: usize, ours: Contender, theirs: Contender) -> Figures {
    race(turns, |times| times.wall_ms, ours, theirs)
}

pub fn many_cases() {
    let scratch = with_donation();
    add_small_cases(&scratch, "donation", 200);
    rustc(&scratch, &shipped("donation/src/main.rs"), &["-O"], "solution");
    let (work, ours) = ("`judge test`, 200 cases", || judge(&scratch, "test", "200 passed"));
    if is_installed("oj") {
        // oj refuses a folder that holds snapshots.
        for name in scratch.list("cases").iter().filter(|name| !name.ends_with(".snap")) {
            scratch.write(&format!("test/{name}"), scratch.read(&format!("cases/{name}")));
        }
        let arguments = "test -j 2 -c ./solution --tle 2 --mle 128";
        let theirs = || {
            time(&scratch, &mut oj::command(&scratch, arguments), |log| {
                log.contains("test success: 200 cases")
            })
        };
        row(work, "`oj test -j 2` with limits", wall(7, &ours, &theirs), "ms", Target::AtMost(0.2));
    }
    let script = r#"for input in cases/*.in; do ./solution < "$input"; done"#;
    let shell = || {
        time(&scratch, scratch.process("sh").args(["-c", script]), |output| {
            output.lines().count() == 400
        })
    };
    row(work, "a shell loop", wall(21, &ours, &shell), "ms", Target::AtMost(1.5));
}

pub fn after_an_edit() {
    let scratch = with_donation();
    for entry in fs::read_dir(repository().join("cases")).unwrap() {
        let path = format!("cases/{}", entry.unwrap().file_name().display());
        if path.starts_with("cases/donation.") {
            scratch.write(&path, fs::read(repository().join(&path)).unwrap());
        }
    }
    let edits = Cell::new(0);
    let ours = || {
        edits.set(edits.get() + 1);
        scratch.write(
            "donation/src/main.rs",
            format!("{}// {}\n", shipped("donation/src/main.rs"), edits.get()),
        );
        judge(&scratch, "test donation", " 0 failed")
    };
    let alone = || {
        time(&scratch, scratch.process("rustc").args(["-O", "donation/src/main.rs"]), |_| {
            scratch.has("main")
        })
    };
    row(
        "`judge test donation` after an edit",
        "`rustc -O`",
        wall(21, &ours, &alone),
        "ms",
        Target::AtMost(1.5),
    );
}

pub fn stress() {
    const ROUNDS: usize = 500;
    if !is_installed("oj") {
        return;
    }
    let scratch = with_donation();
    rustc(&scratch, &shipped("donation/src/main.rs"), &["-O"], "solution");
    rustc(&scratch, &shipped("donation/judge/brute.rs"), &["-O"], "brute");
    rustc(&scratch, &baseline("oj_generator.rs"), &["-O"], "generator");
    let ours =
        || judge(&scratch, &format!("stress donation --seed 1 --rounds {ROUNDS}"), "no failure");
    let hack = "generate-input --hack-actual ./solution --hack-expected ./brute ./generator 1";
    for (against, flags, target) in [
        ("`oj generate-input`", "", Target::AtLeast(2.0)),
        ("the same with `-j 2`", " -j 2", Target::None),
    ] {
        let rate = |times: Times| ROUNDS as f64 * 1e3 / times.wall_ms;
        let rates =
            race(5, rate, &ours, &|| oj::stress(&scratch, &format!("{hack}{flags}"), ROUNDS));
        row("`judge stress`", against, rates, "rounds/s", target);
    }
}

pub fn large_workspace() {
    let [large, small] = [300, 2].map(|problems| {
        let scratch = with_donation();
        add_small_cases(&scratch, "donation", 10);
        for name in (1..problems).map(|number| format!("problem_{number}")) {
            scratch.problem(&name, "", "fn main() {}");
            scratch.write(
                &format!("{name}/Cargo.toml"),
                shipped("donation/Cargo.toml").replace("\"donation\"", &format!("{name:?}")),
            );
            add_small_cases(&scratch, &name, 10);
        }
        scratch
    });
    let test = |scratch: &Scratch| judge(scratch, "test donation", "10 passed");
    row(
        "10 cases among 300 problems and 3000 cases",
        "among 2 problems",
        wall(41, &|| test(&large), &|| test(&small)),
        "ms",
        Target::AtMost(2.0),
    );
}

pub fn large_output() {
    const TOKENS: usize = 5_000_000;
    let scratch = Scratch::with("time-limit-ms = 20000", &baseline("copy.rs"));
    let [input, answer] =
        ["987654321\n", "123456789\n"].map(|last| "123456789 ".repeat(TOKENS - 1) + last);
    // A first run compiles, so that the peak is the harness's and not rustc's.
    scratch.case("p.x", input, answer).judge("test").code(1);
    let peak = peak_mb(&scratch, Stdio::null(), &[env!("CARGO_BIN_EXE_judge"), "test"]);
    let report = scratch.read("stdout");
    assert!(report.contains(&format!("line 1, token {TOKENS}")));
    row(
        "peak memory on one wrong token",
        "the output",
        Figures::of(peak, TOKENS as f64 / 1e5),
        "MB",
        Target::AtMost(3.0),
    );
    row(
        "its report",
        "a screen",
        Figures::of(report.lines().count() as f64, 24.0),
        "lines",
        Target::AtMost(1.0),
    );
}

/// Measures the last commit, once.
pub fn cold_start() {
    if !is_installed("git") {
        return;
    }
    let scratch = Scratch::empty();
    let clone = scratch.root.with_file_name("clone");
    assert!(
        scratch
            .process("git")
            .args(["clone", "--quiet"])
            .args([repository(), &clone])
            .status()
            .unwrap()
            .success()
    );
    let in_clone = |mut command: Command, arguments: &[&str]| {
        command.args(arguments).current_dir(&clone).env("CARGO_NET_OFFLINE", "true");
        time(&scratch, &mut command, |report| report.contains(" 0 failed"))
    };
    let through_cargo = |filters: &[&str]| {
        in_clone(scratch.process("cargo"), &[&["judge", "test"], filters].concat())
    };
    let first = Figures::of(through_cargo(&[]).wall_ms / 1e3, 60.0);
    row("first `cargo judge test` in a clone", "a minute", first, "s", Target::AtMost(1.0));

    let cargos_share = |work: &str| {
        let direct = || in_clone(scratch.judge_process("test"), &["donation"]);
        row(
            work,
            "`judge test donation`",
            wall(11, &|| through_cargo(&["donation"]), &direct),
            "ms",
            Target::None,
        );
    };
    cargos_share("a later `cargo judge test donation`");
    for number in 0..298 {
        scratch.command(&format!("new problem_{number}")).current_dir(&clone).assert().success();
    }
    cargos_share("the same with 298 more crates");
}
