//! Tests of `judge` under bad conditions: killed processes, parallel commands, a damaged cache and
//! unusual paths.

use crate::prelude::*;

#[test]
fn runs_at_once_each_judge_the_source_they_read() {
    let waits = r#"fn main() {
        let root = std::path::PathBuf::from(std::io::read_to_string(std::io::stdin()).unwrap().trim_end());
        std::fs::write(root.join("started"), "").unwrap();
        while !root.join("go").exists() { std::thread::sleep(std::time::Duration::from_millis(10)); }
        print!("old");
    }"#;
    let scratch = Scratch::with("time-limit-ms = 600000", waits);
    let root = scratch.root.to_str().unwrap();
    scratch.case("p.1", root, "old").case("p.2", root, "old");
    let first = Background::start(scratch.judge_process("test -j 1"));
    wait_until("the first case runs", || scratch.has("started"));
    scratch.write("p/src/main.rs", printing("new"));
    std::thread::scope(|scope| {
        for _ in 0..3 {
            scope.spawn(|| assert_eq!(scratch.verdicts(""), "1: p.1 WA, p.2 WA"));
        }
    });
    scratch.write("go", "");
    first.until("2 passed, 0 failed");
}

#[test]
fn a_relative_target_folder_starts_from_the_current_one() {
    let scratch = passing_sum();
    scratch
        .command("test")
        .current_dir(scratch.root.join("p"))
        .env("CARGO_TARGET_DIR", "out")
        .assert()
        .success();
    assert!(scratch.has("p/out/judge/builds") && !scratch.has("target"));
}

#[test]
fn an_unwritable_target_folder_costs_only_the_cache() {
    // Make `target` unwritable by creating a regular file with that name. Removing the write
    // permission would not work when the tests run as root.
    let scratch = passing_sum();
    assert_eq!(scratch.write("target", "").verdicts(""), "0: p.x AC");
    scratch
        .command("test")
        .envs([("TMPDIR", "target"), ("TMP", "target")])
        .assert()
        .code(2)
        .stderr(contains("set CARGO_TARGET_DIR"));
}

#[test]
fn a_damaged_cache_is_rebuilt() {
    let scratch = passing_sum();
    let damages: &[fn(&std::path::Path)] = &[
        |path| fs::write(path, "").unwrap(),
        |path| fs::write(path, vec![7; path.metadata().unwrap().len() as usize]).unwrap(),
        #[cfg(unix)]
        |path| {
            fs::set_permissions(path, std::os::unix::fs::PermissionsExt::from_mode(0o644)).unwrap()
        },
    ];
    for damage in damages {
        scratch.judge("test").success();
        let files = walkdir::WalkDir::new(scratch.root.join("target"))
            .into_iter()
            .flatten();
        files
            .filter(|entry| entry.file_type().is_file())
            .for_each(|entry| damage(entry.path()));
    }
    scratch.judge("test").success();

    // Now damage only the object files in rustc's incremental data. rustc would link them without
    // checking their content.
    for entry in walkdir::WalkDir::new(scratch.root.join("target"))
        .into_iter()
        .flatten()
    {
        if entry
            .path()
            .extension()
            .is_some_and(|extension| extension == "o")
        {
            fs::write(entry.path(), "damaged").unwrap();
        }
    }
    scratch
        .write("p/src/main.rs", format!("{SUM}// edited\n"))
        .judge("test")
        .success();
}

#[test]
fn the_compilers_work_is_kept_for_a_few_problems_only() {
    let scratch = Scratch::empty();
    for number in 0..11 {
        scratch
            .problem(&format!("p{number}"), "", "fn main() {}")
            .case(&format!("p{number}.x"), "", "");
    }
    scratch.judge("test -j 1").success();
    assert_eq!(scratch.list("target/judge/incremental").len(), 8);
}

#[test]
fn a_programs_tree_dies_with_its_run_or_with_judge() {
    // This solution starts a child process, which keeps the file `held` locked until it dies.
    let source = r#"fn main() {
        let nap = || std::thread::sleep(std::time::Duration::from_secs(600));
        if let Some(root) = std::env::args().nth(1) {
            let held = std::fs::File::create(format!("{root}/held")).unwrap();
            held.lock().unwrap();
            std::fs::write(format!("{root}/ready"), "").unwrap();
            return nap();
        }
        let text = std::io::read_to_string(std::io::stdin()).unwrap();
        let (root, then) = text.split_once('\n').unwrap();
        std::process::Command::new(std::env::current_exe().unwrap()).arg(root).spawn().unwrap();
        while !std::path::Path::new(root).join("ready").exists() {}
        if then == "hang" { nap() }
    }"#;
    for then in ["end", "hang"] {
        let scratch = Scratch::with("time-limit-ms = 600000", source);
        scratch.case("p.x", format!("{}\n{then}", scratch.root.display()), "");
        let judge = Background::start(scratch.judge_process("test --watch"));
        wait_until("the child runs", || scratch.has("ready"));
        if then == "hang" {
            // Dropping this value kills the `judge` process.
            drop(judge);
        }
        let held = fs::File::open(scratch.root.join("held")).unwrap();
        wait_until("the child is gone", || held.try_lock().is_ok());
    }
}

#[test]
fn a_fatal_signal_or_exception_is_named() {
    let scratch = Scratch::with(
        "",
        "fn main() { unsafe { std::ptr::read_volatile(8 as *const u8); } }",
    );
    assert_eq!(scratch.case("p.x", "", "").verdicts(""), "1: p.x RE");

    let name = if cfg!(windows) {
        "an access violation.*"
    } else {
        "SIGSEGV.*"
    };
    assert_screen!(scratch.screen("test", 1), name => "[the system's name for it]");
}

// This test needs Unix, because it replaces the compiler with a shell script.
#[test]
#[cfg(unix)]
fn an_edit_is_built_by_the_same_command_so_that_rustc_can_reuse_its_work() {
    let scratch = passing_sum();
    scratch.tool(
        "logging",
        r#"[ "$1" = -vV ] || echo "$@" >> commands; exec rustc "$@""#,
    );
    for edit in ["// one\n", "// two\n"] {
        scratch.write("p/src/main.rs", scratch.read("p/src/main.rs") + edit);
        scratch
            .command("test")
            .env("RUSTC", "bin/logging")
            .assert()
            .success();
    }
    let commands = scratch.read("commands");
    let (first, second) = commands.trim_end().split_once('\n').unwrap();
    assert!(first.contains("-Cincremental"));
    assert_eq!(first, second);
}

#[test]
fn any_ordinary_path_can_hold_a_workspace() {
    let names = [
        "wide\u{3000}space",
        "no\u{a0}break",
        "C# $1 (a&b) 100%",
        "it's a=b, [c]",
        // Windows does not allow `:` or `\` in the name of a folder.
        #[cfg(not(windows))]
        "x: y\\z",
    ];
    for name in names {
        let scratch = passing_sum();
        scratch
            .write("p/judge/check.rs", format!("mod rule; {ANY_ORDER}"))
            .write("p/judge/rule.rs", "");
        let moved = scratch.root.with_file_name(name);
        fs::rename(&scratch.root, &moved).unwrap();
        scratch
            .command("test")
            .current_dir(&moved)
            .assert()
            .success();
        fs::write(moved.join("p/judge/rule.rs"), "broken").unwrap();
        scratch.command("test").current_dir(&moved).assert().code(2);
    }
}
