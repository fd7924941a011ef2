//! Tests that need features of Unix: signals, `ulimit`, symbolic links, and shell scripts that
//! replace the compiler.

use crate::prelude::*;
use assert_cmd::assert::Assert;
use nix::sys::signal::{SigHandler, Signal, kill, killpg, signal};
use nix::unistd::Pid;
use std::os::unix::process::CommandExt;

/// Starts `judge` in a process group of its own, and also returns the id of that group.
fn start(mut command: std::process::Command) -> (Background, Pid) {
    command.process_group(0);
    // If the tests run as a background job of a shell, SIGINT is ignored, and `judge` would inherit
    // that. Restore the default action, so that SIGINT kills `judge`.
    // SAFETY: `signal` may be called between fork and exec.
    unsafe { command.pre_exec(|| Ok(signal(Signal::SIGINT, SigHandler::SigDfl).map(drop)?)) };
    let judge = Background::start(command);
    let group = Pid::from_raw(judge.child.id() as i32);
    (judge, group)
}

/// Waits until a program has written process ids to the file `pids`. Returns the ids, and deletes
/// the file.
fn take_pids(scratch: &Scratch) -> Vec<Pid> {
    wait_until("the ids are written", || {
        scratch.has("pids") && scratch.read("pids").ends_with('\n')
    });
    let pids = scratch
        .read("pids")
        .split_whitespace()
        .map(|pid| Pid::from_raw(pid.parse().unwrap()))
        .collect();
    fs::remove_file(scratch.root.join("pids")).unwrap();
    pids
}

fn wait_for_end_of(pids: &[Pid]) {
    wait_until("the processes are gone", || {
        pids.iter().all(|&pid| kill(pid, None).is_err())
    });
}

/// Creates a workspace with one problem. Its solution starts child processes, and writes their ids
/// to the file `pids`. The solution then exits if `then` is "end", or hangs if `then` is "hang".
fn problem_that_leaves_children(settings: &str, then: &str) -> Scratch {
    let scratch = Scratch::with(settings, &fixture("leaves_children"));
    scratch.case(
        "p.x",
        format!("{}\n{then}", scratch.root.join("pids").display()),
        "42",
    );
    scratch
}

#[test]
fn no_child_outlives_its_case() {
    for (then, verdicts) in [("end", "0: p.x AC"), ("hang", "1: p.x TLE")] {
        let scratch = problem_that_leaves_children("time-limit-ms = 500", then);
        assert_eq!(scratch.verdicts(""), verdicts);
        wait_for_end_of(&take_pids(&scratch));
    }
}

#[test]
fn nothing_outlives_ctrl_c_or_a_kill() {
    let scratch = problem_that_leaves_children("time-limit-ms = 600000", "hang");
    for signal in [Signal::SIGINT, Signal::SIGKILL] {
        let (_judge, group) = start(scratch.judge_process("test"));
        let pids = take_pids(&scratch);
        killpg(group, signal).unwrap();
        wait_for_end_of(&pids);
    }
}

#[test]
fn a_kill_during_a_compile_poisons_nothing() {
    let scratch = passing_sum();
    // This script runs the real compiler, then overwrites the executable with garbage and hangs.
    // That simulates a build that is killed while it writes the executable.
    scratch.tool(
        "slow",
        r#"rustc "$@"; [ "$1" = -vV ] && exit
        for main in target/judge/runs/*/*/main; do echo half > "$main"; done
        echo $$ > pids; exec sleep 600"#,
    );
    let mut command = scratch.judge_process("test");
    command.env("RUSTC", "bin/slow");
    let (_judge, group) = start(command);
    let compiler = take_pids(&scratch);
    killpg(group, Signal::SIGKILL).unwrap();
    wait_for_end_of(&compiler);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");

    let [abandoned] = &scratch.list("target/judge/runs")[..] else {
        panic!("not one folder")
    };
    let folder = fs::File::open(scratch.root.join("target/judge/runs").join(abandoned)).unwrap();
    folder
        .set_modified(std::time::SystemTime::UNIX_EPOCH)
        .unwrap();
    scratch.judge("test").success();
    assert!(scratch.list("target/judge/runs").is_empty());
}

#[test]
fn a_kill_during_a_write_leaves_no_half_case() {
    let scratch = passing_sum();
    scratch
        .write("small", "7")
        .write("big", "7 ".repeat(100_000));
    // `ulimit -f` kills `judge add` after it has written the small input file, while it is writing
    // the big answer file.
    let script = r#"ulimit -c 0; ulimit -f 16; exec "$0" add p --input small --answer big"#;
    let status = scratch
        .process("sh")
        .args(["-c", script, env!("CARGO_BIN_EXE_judge")])
        .status()
        .unwrap();
    assert_eq!(status.code(), None);
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
    assert_eq!(scratch.list("cases").len(), 4);
    scratch.judge("accept").success();
    assert_eq!(scratch.list("cases"), ["p.x.in", "p.x.out", "p.x.snap"]);
}

#[test]
fn run_stops_at_the_output_limit_when_it_writes_to_a_file() {
    let scratch = Scratch::with("output-limit-kib = 100", &fixture("floods_stdout"));
    let file = fs::File::create(scratch.root.join("out")).unwrap();
    Assert::new(
        scratch
            .judge_process("run p")
            .stdout(file)
            .output()
            .unwrap(),
    )
    .code(1)
    .stderr(contains("OLE p"));
    assert!(scratch.read("out").len() <= (100 << 10) + 1);
}

#[test]
fn the_template_may_be_in_the_home_folder() {
    let scratch = Scratch::empty();
    scratch
        .write(
            "Cargo.toml",
            "[workspace.metadata.judge]\ntemplate = '~/mine.rs'",
        )
        .write("home/mine.rs", SUM);
    scratch
        .command("new p")
        .env("HOME", scratch.root.join("home"))
        .assert()
        .success();
    assert_eq!(scratch.read("p/src/main.rs"), SUM);
}

#[test]
fn the_cache_spares_compiles_and_does_not_grow_with_edits() {
    let scratch = passing_sum();
    scratch.tool(
        "counted",
        r#"[ "$1" = -vV ] || echo >> compiles; exec rustc "$@""#,
    );
    for (answer, code) in [("3", 0), ("3", 0), ("4", 1), ("3", 0)] {
        scratch.write("p/src/main.rs", printing(answer));
        scratch
            .command("test")
            .env("RUSTC", "bin/counted")
            .assert()
            .code(code);
    }
    assert_eq!(scratch.read("compiles").len(), 3);
    let files = walkdir::WalkDir::new(scratch.root.join("target/judge/builds"))
        .into_iter()
        .flatten();
    assert_eq!(files.filter(|entry| entry.file_type().is_file()).count(), 1);
}

#[test]
#[cfg(target_os = "linux")]
fn waiting_for_a_core_is_not_a_timeout() {
    // This solution needs 150 ms of CPU time. Twenty copies share one core, so each takes 3 s of
    // wall-clock time, which is far above the time limit.
    let source = r#"fn main() {
        let on_core = || std::fs::read_to_string("/proc/self/stat").unwrap().split(' ').skip(13).take(2)
            .map(|ticks| ticks.parse::<u64>().unwrap()).sum::<u64>();
        while on_core() < 15 {}
    }"#;
    let scratch = Scratch::with("time-limit-ms = 400", source);
    for number in 0..20 {
        scratch.case(&format!("p.{number}"), "", "");
    }
    // Restrict one thread to a single CPU core. The processes that this thread starts inherit the
    // restriction.
    let on_one_core = || {
        use nix::sched::{CpuSet, sched_getcpu, sched_setaffinity};
        let mut core = CpuSet::new();
        core.set(sched_getcpu().unwrap()).unwrap();
        sched_setaffinity(Pid::from_raw(0), &core).unwrap();
        scratch.judge("test -j 20").success();
    };
    std::thread::scope(|scope| scope.spawn(on_one_core).join().unwrap());
}

#[test]
fn a_missing_compiler_or_linker_is_not_the_solutions_fault() {
    let scratch = passing_sum();
    let mut without_rustc = scratch.judge_process("test");
    without_rustc.env("PATH", "/nowhere");
    assert_screen!(scratch.screen_of(without_rustc, "test", "", 2));

    scratch.tool("unlinked", r#"exec rustc "$@" -Clinker=nowhere"#);
    scratch
        .command("test")
        .env("RUSTC", "bin/unlinked")
        .assert()
        .code(2)
        .stderr(contains("linker `nowhere` not found"));
}

#[test]
fn a_closed_stdout_keeps_the_exit_code() {
    let scratch = passing_sum();
    let closed = |arguments: &str| {
        let (socket, _) = std::os::unix::net::UnixStream::pair().unwrap();
        // Use a socket that is shut down, and not a closed pipe. A process that another test forks
        // could keep a copy of the pipe open, but a shutdown affects all copies of a socket.
        socket.shutdown(std::net::Shutdown::Write).unwrap();
        Assert::new(
            scratch
                .judge_process(arguments)
                .stdout(std::os::fd::OwnedFd::from(socket))
                .output()
                .unwrap(),
        )
    };
    closed("test").success().stderr("");
    closed("submit p")
        .code(2)
        .stderr(contains("cannot write all of p/src/main.rs to stdout"));
    scratch.case("p.y", "1", "2");
    closed("test --json").code(1).stderr("");
}

/// Runs `judge test` in a shell that has called `ulimit` with these arguments.
fn test_under_ulimit(scratch: &Scratch, ulimit: &str) -> Assert {
    let script = format!(r#"ulimit {ulimit}; exec "$0" test"#);
    Assert::new(
        scratch
            .process("bash")
            .args(["-c", &script, env!("CARGO_BIN_EXE_judge")])
            .output()
            .unwrap(),
    )
}

#[test]
fn a_lowered_limit_is_raised_or_named() {
    let large = r#"fn main() { println!("42{}", " ".repeat(9 << 20)); }"#;
    for (source, limit, named) in [
        (
            fixture("recurses_deeply"),
            "s 16384",
            "its stack, but your system allows only 16 MiB",
        ),
        (
            large.to_owned(),
            "f 8192",
            "to a file, but your system allows only 8 MiB",
        ),
    ] {
        let scratch = Scratch::with("", &source);
        scratch.case("p.x", "", "42");
        test_under_ulimit(&scratch, &format!("-S{limit}")).success();
        // Only a privileged user can raise a hard limit.
        let script = format!("ulimit -{limit}; ulimit -H{} unlimited", &limit[..1]);
        let can_raise = scratch
            .process("bash")
            .args(["-c", &script])
            .output()
            .unwrap()
            .status;
        let assert = test_under_ulimit(&scratch, &format!("-{limit}"));
        if can_raise.success() {
            assert.success().stdout(contains("AC   p.x"));
        } else {
            assert
                .code(2)
                .stdout(contains("FAIL p.x").and(contains(named)));
        }
    }
}

#[test]
#[cfg(target_os = "linux")]
#[ignore = "needs the right to mount; .ci/run runs it where there is one"]
fn a_full_disk_spoils_no_snapshot() {
    let careless = r#"use std::io::Write; fn main() { let _ = std::io::stdout().write_all(&vec![b'1'; 12 << 20]); }"#;
    let scratch = Scratch::with("", careless);
    scratch
        .write("cases/p.x.in", "")
        .write("cases/p.x.snap", "---\n---\n1\n")
        .write("target/.keep", "");
    let script = r#"mount -t tmpfs -o size=10m none target && exec "$0" accept --update"#;
    let arguments = [
        "--map-root-user",
        "--mount",
        "sh",
        "-c",
        script,
        env!("CARGO_BIN_EXE_judge"),
    ];
    Assert::new(scratch.process("unshare").args(arguments).output().unwrap())
        .code(2)
        .stdout(contains("cannot write temporary files in"));
    assert_eq!(scratch.read("cases/p.x.snap"), "---\n---\n1\n");
}

#[test]
fn watch_ends_when_nobody_reads_it() {
    let scratch = passing_sum();
    let script = r#""$0" test --watch | head -n 1"#;
    let mut shell = scratch.process("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_judge")]);
    assert_cmd::Command::from_std(shell)
        .timeout(PATIENCE)
        .assert()
        .success()
        .stdout(contains("AC   p.x"));
}

#[test]
fn watch_follows_a_linked_source() {
    let scratch = passing_sum();
    fs::remove_file(
        scratch
            .write("elsewhere/real.rs", SUM)
            .root
            .join("p/src/main.rs"),
    )
    .unwrap();
    std::os::unix::fs::symlink(
        "../../elsewhere/real.rs",
        scratch.root.join("p/src/main.rs"),
    )
    .unwrap();
    let watch = Background::start(scratch.judge_process("test --watch"));
    watch.until("AC   p.x");
    scratch.write("elsewhere/real.rs", printing("4"));
    watch.until("WA p.x");
}
