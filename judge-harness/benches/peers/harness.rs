//! `judge` against the least that its work could cost. All times here are on the wall clock.

use crate::inputs::{self, baseline, rustc};
use crate::measure::{Contender, Figures, Times, is_installed, race, row, time, timed};
use crate::support::{Scratch, repository, shipped};
use serde_json::{Value, json};
use std::cell::Cell;
use std::fs::File;
use std::process::Stdio;
use std::time::SystemTime;
use std::{io, thread};

fn with_donation(cases: usize) -> Scratch {
    let scratch = Scratch::empty();
    scratch.problem("donation", "", "");
    for file in [
        "Cargo.toml",
        "src/main.rs",
        "judge/brute.rs",
        "judge/generate.rs",
    ] {
        scratch.write(
            &format!("donation/{file}"),
            shipped(&format!("donation/{file}")),
        );
    }
    for n in 1..=cases {
        let work = inputs::donation(n);
        scratch.case(&format!("donation.{n}"), &work.input, &work.answer);
        scratch
            .write(&format!("test/{n}.in"), &work.input)
            .write(&format!("test/{n}.out"), &work.answer);
    }
    scratch.judge("accept").success();
    rustc(&scratch, &shipped("donation/src/main.rs"), "solution");
    scratch
}

fn judge(scratch: &Scratch, arguments: &str, expected: &str) -> Times {
    time(scratch, &mut scratch.judge_process(arguments), |report| {
        report.contains(expected)
    })
}

fn wall(turns: usize, ours: Contender, theirs: Contender) -> Figures {
    race(turns, |times| times.wall_ms, ours, theirs)
}

pub fn many_cases() {
    let scratch = with_donation(200);
    let (work, ours) = ("`judge test`, 200 cases", || {
        judge(&scratch, "test", "200 passed")
    });
    let script = r#"for input in cases/*.in; do ./solution < "$input"; done"#;
    let shell = || {
        time(
            &scratch,
            scratch.process("sh").args(["-c", script]),
            |output| output.lines().count() == 400,
        )
    };
    row(work, "a shell loop", wall(21, &ours, &shell), "ms");
    if is_installed("oj") {
        // With a fresh record of the latest versions, oj does not ask the network for them.
        let entry = json!({"time": SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs(), "version": "0.0.0"});
        let record = json!({"online-judge-tools": entry, "online-judge-api-client": entry});
        scratch.write("cache/online-judge-tools/pypi.json", record.to_string());
        let theirs = || {
            let mut oj = scratch.process("oj");
            oj.args("test -j 2 -c ./solution --tle 2 --mle 128".split(' '))
                .stderr(Stdio::null());
            time(
                &scratch,
                oj.env("XDG_CACHE_HOME", scratch.root.join("cache")),
                |log| log.contains("success: 200 cases"),
            )
        };
        row(work, "`oj test -j 2`", wall(7, &ours, &theirs), "ms");
    }
}

/// Each edit changes `solve` and adds a line to it, which moves all that follows.
pub fn after_an_edit() {
    let (scratch, edits) = (with_donation(8), Cell::new(0));
    let ours = || {
        edits.set(edits.get() + 1);
        let edit = format!(
            "{}assert!(total != -{});\n    io.line(total);",
            "\n".repeat(edits.get()),
            edits.get()
        );
        scratch.write(
            "donation/src/main.rs",
            shipped("donation/src/main.rs").replace("io.line(total);", &edit),
        );
        judge(&scratch, "test donation", "8 passed")
    };
    let alone = || {
        time(
            &scratch,
            scratch
                .process("rustc")
                .args(["-O", "donation/src/main.rs"]),
            |_| scratch.has("main"),
        )
    };
    row(
        "`judge test` after an edit, 8 cases",
        "`rustc -O`",
        wall(21, &ours, &alone),
        "ms",
    );

    scratch
        .write("pages.json", pages(500))
        .judge("import pages.json --into old")
        .success();
    row(
        "the same beside 500 problems",
        "`rustc -O`",
        wall(21, &ours, &alone),
        "ms",
    );
    let list = || judge(&scratch, "list", "problem_500");
    let metadata = || {
        let mut cargo = scratch.process("cargo");
        cargo.args(["metadata", "--quiet", "--no-deps", "--format-version=1"]);
        time(&scratch, &mut cargo, |text| text.contains("problem_500"))
    };
    row(
        "`judge list`, 500 problems",
        "`cargo metadata`",
        wall(11, &list, &metadata),
        "ms",
    );
}

fn pages(count: usize) -> String {
    let page = |number: usize| {
        let tests = json!([{"input": "1", "output": "1"}, {"input": "2", "output": "2"}]);
        json!({"name": format!("Problem {number}"), "url": format!("https://x.test/{number}"),
            "timeLimit": 1000, "memoryLimit": 256, "tests": tests})
    };
    Value::from_iter((1..=count).map(page)).to_string()
}

pub fn stress() {
    const ROUNDS: usize = 2000;
    let scratch = with_donation(10);
    rustc(&scratch, &shipped("donation/judge/brute.rs"), "brute");
    let ours = || {
        judge(
            &scratch,
            &format!("stress donation -j 2 --seed 1 --rounds {ROUNDS}"),
            "no failure",
        )
    };
    let half_of_the_rounds = || {
        for program in ["solution", "brute"].repeat(ROUNDS / 2) {
            let mut command = std::process::Command::new(scratch.root.join(program));
            command
                .env_clear()
                .stdin(File::open(scratch.root.join("test/10.in")).unwrap());
            assert!(command.stdout(Stdio::null()).status().unwrap().success());
        }
    };
    let floor =
        || timed(|| thread::scope(|scope| drop([(); 2].map(|()| scope.spawn(half_of_the_rounds)))));
    row(
        "`judge stress`, 2000 rounds",
        "only starting both programs",
        wall(11, &ours, &floor),
        "ms",
    );
}

pub fn interaction() {
    let echo = shipped("judge-harness/assets/solution.rs");
    let scratch = Scratch::with("time-limit-ms = 60000", &echo);
    scratch
        .write("p/judge/interact.rs", baseline("asker.rs"))
        .write("cases/p.x.in", "");
    let programs = [
        rustc(&scratch, &echo, "solution"),
        rustc(&scratch, &baseline("asker.rs"), "asker"),
    ];
    let bare = || {
        let ((questions, to_solution), (replies, to_asker)) =
            (io::pipe().unwrap(), io::pipe().unwrap());
        let start = |program: &String, input: io::PipeReader, output: io::PipeWriter| {
            scratch
                .process(scratch.root.join(program))
                .stdin(input)
                .stdout(output)
                .spawn()
                .unwrap()
        };
        for mut child in [
            start(&programs[0], questions, to_asker),
            start(&programs[1], replies, to_solution),
        ] {
            assert!(child.wait().unwrap().success());
        }
    };
    row(
        "100,000 exchanges",
        "bare pipes",
        wall(11, &|| judge(&scratch, "test", "1 passed"), &|| timed(bare)),
        "ms",
    );
}

/// A time that grows in step with the number of problems gives a ratio of 1.
pub fn import() {
    let import = |count: usize| {
        let scratch = Scratch::empty();
        scratch.write("pages.json", pages(count));
        judge(
            &scratch,
            "import pages.json",
            &format!("created problem_{count}/"),
        )
    };
    let in_parts = || {
        let wall_ms = (0..10).map(|_| import(50).wall_ms).sum();
        Times {
            wall_ms,
            cpu_ms: 0.0,
        }
    };
    row(
        "importing 500 problems",
        "10 times 50",
        wall(5, &|| import(500), &in_parts),
        "ms",
    );
}

/// In a fresh clone of the last commit, with the crates already downloaded.
pub fn first_build() {
    let scratch = Scratch::empty();
    let clone = scratch.root.with_file_name("clone");
    let run = |program: &str, arguments: &[&str]| {
        time(
            &scratch,
            scratch
                .process(program)
                .args(arguments)
                .current_dir(&clone)
                .stderr(Stdio::null()),
            |_| true,
        )
        .wall_ms
            / 1e3
    };
    std::fs::create_dir(&clone).unwrap();
    run(
        "git",
        &["clone", "--quiet", repository().to_str().unwrap(), "."],
    );
    run("cargo", &["fetch", "--quiet"]);
    let [first, second] = [(); 2].map(|()| run("cargo", &["judge", "test"]));
    row(
        "the first `cargo judge test`",
        "the second",
        Figures::of(first, second),
        "s",
    );
}
