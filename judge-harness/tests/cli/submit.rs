//! Tests of `judge submit`, which prints a solution's source only if it passes all checks.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

/// Runs `submit p`, and returns its report. Asserts the exit code, and that stdout has the source
/// only if that code is 0. The report does not depend on which versions of Rust are installed.
#[track_caller]
pub fn submit(scratch: &Scratch, exit_code: i32) -> String {
    let mut command = scratch.command("submit p");
    #[cfg(unix)]
    command.env("PATH", scratch.tool("rustup", "exit 1"));

    let mut source = String::new();
    if exit_code == 0 {
        source = scratch.read("p/src/main.rs");
    }
    let assert = command.assert().code(exit_code).stdout(source);

    let mut screen = "$ judge submit p\n".to_owned();
    for line in String::from_utf8_lossy(&assert.get_output().stderr).lines() {
        screen += line.split("; the site has Rust").next().unwrap();
        screen += "\n";
    }
    screen + "\n"
}

/// Asserts that `submit` fails for this reason. A snapshot would not suit, because the compiler
/// writes the report, or because many sources give the same report.
#[track_caller]
fn is_stopped(scratch: &Scratch, reason: &str) {
    let screen = submit(scratch, 1);
    assert!(screen.contains(reason), "{screen}");
}

/// A short solution that passes the case of [`with_sum_case`].
#[cfg(unix)]
const THREE: &str = "fn main() { println!(\"3\"); }\n";

#[test]
fn stdout_is_the_source_byte_for_byte() {
    let source = format!("// é \x1b[1m\n{}", SUM.trim_end()).replace('\n', "\r\n");
    let scratch = with_sum_case("site = 'codeforces'\nurl = 'https://x.test/a'", &source);
    assert_screen!(submit(&scratch, 0));
    scratch
        .judge("submit --help")
        .stdout(contains("Uploads nothing"));
}

#[test]
fn it_stops_a_newer_edition() {
    let source = "fn main() { println!(\"{}\", u8::try_from(3).unwrap()); }";
    let scratch = with_sum_case("site = 'codeforces'", source);
    scratch.judge("submit p").success();
    is_stopped(
        scratch.settings("p", "site = 'newton-school'"),
        "newton-school builds Rust as edition 2015",
    );
}

#[test]
fn it_stops_what_is_only_fast_when_optimised() {
    let source = "fn main() { let mut x = 0u64; for i in 0..20_000_000_000u64 { x = i % 4; } println!(\"{}\", x); }";
    let scratch = with_sum_case("site = 'newton-school'\ntime-limit-ms = 300", source);
    scratch.judge("test").success();
    let screen = submit(&scratch, 1);
    assert!(screen.contains("TLE p.x"), "{screen}");
    assert_screen!(screen);
}

#[test]
fn it_stops_what_trips_over_carriage_returns() {
    let scratch = with_sum_case(
        "site = 'atcoder'",
        &SUM.replace("split_whitespace()", "split_terminator('\\n')"),
    );
    scratch.judge("submit p").success();
    scratch
        .settings("p", "site = 'codeforces'")
        .judge("test")
        .success();
    is_stopped(&scratch, "RE p.x");
}

#[test]
fn it_stops_other_files_and_crates() {
    let scratch = with_sum_case("", &format!("mod other;\n{SUM}"));
    is_stopped(
        scratch.write("p/src/other.rs", ""),
        "file not found for module `other`",
    );
    is_stopped(
        scratch.write("p/src/main.rs", format!("use itertools::Itertools;\n{SUM}")),
        "unresolved import `itertools`",
    );
}

#[test]
fn it_stops_an_oversized_file() {
    let padded = |size: usize| format!("{SUM}{}", "\n".repeat(size - SUM.len()));
    let scratch = with_sum_case("site = 'codeforces'", &padded(64_000));
    scratch.judge("submit p").success();
    scratch.write("p/src/main.rs", padded(64_001));
    assert_screen!(submit(&scratch, 1));
}

#[test]
fn it_stops_an_overflow_that_the_site_would_wrap() {
    let scratch = with_sum_case(
        "",
        "fn main() { println!(\"{}\", std::hint::black_box(255u8) + 4); }",
    );
    assert_screen!(submit(&scratch, 1), RUST_CRASH);
}

#[test]
fn it_stops_a_call_that_is_newer_than_the_site() {
    // `isqrt` was added in Rust 1.84, and the site newton-school has Rust 1.83.
    let source = "#![allow(clippy::all)]\nmacro_rules! root { () => { 9u64.isqrt() } }\nfn main() { print!(\"{}\", root!()); }";
    let scratch = with_sum_case("site = 'newton-school'", source);
    assert_screen!(submit(&scratch, 1));

    scratch
        .settings("p", "site = 'qoj'")
        .judge("submit p")
        .success();
    for (site, version, code) in [
        ("newton-school", "1.84.0", 0),
        ("other", "1.83", 1),
        ("other", "new", 2),
    ] {
        let manifest = format!(
            "[package]\nname = 'p'\nrust-version = '{version}'\nmetadata.judge.site = '{site}'"
        );
        scratch
            .write("p/Cargo.toml", manifest)
            .judge("submit p")
            .code(code);
    }
}

#[test]
#[cfg(unix)] // The test replaces a real program with a shell script.
fn without_clippy_it_says_how_to_get_it() {
    let scratch = with_sum_case("site = 'newton-school'", SUM);
    scratch.tool("clippy-driver", "exit 1");
    assert_screen!(submit(&scratch, 0));
}

#[test]
#[cfg(unix)] // The test's solutions compile only on Unix.
fn it_stops_what_windows_lacks_where_the_site_is_on_windows() {
    let on_windows = "#[cfg(windows)] use std::os::windows::io::AsRawHandle;";
    let scratch = with_sum_case("", SUM);
    for (code, is_live) in [
        ("use std::os::unix::io::AsRawFd;", true),
        ("use std::{io::Write, os::fd::AsFd};", true),
        ("fn f(_: std::os::unix::io::RawFd) {}", true),
        (
            "#[cfg(unix)] use std::os::unix::io::AsRawFd; fn unix(fd: u8) {} // std::os::unix",
            false,
        ),
        (
            "#[cfg(not(target_os = \"windows\"))] use std::os::fd::AsFd;",
            false,
        ),
        ("#[cfg(not(ONLINE_JUDGE))] use std::os::fd::AsFd;", false),
    ] {
        scratch.write("p/src/main.rs", format!("{on_windows}\n{code}\n{SUM}"));
        let told = contains("p/src/main.rs:2 does not compile on Windows");
        scratch
            .settings("p", "site = 'codeforces'")
            .judge("submit p")
            .code(i32::from(is_live))
            .stderr(told.count(usize::from(is_live)));
    }

    scratch.write("p/src/main.rs", format!("use std::os::fd::AsFd;\n{SUM}"));
    assert_screen!(submit(&scratch, 1));
    scratch
        .settings("p", "site = 'atcoder'")
        .judge("submit p")
        .success();
}

#[test]
#[cfg(unix)] // The test's solutions compile only on Unix.
fn it_stops_what_compiles_only_thanks_to_a_unix_condition() {
    let imports = "#[cfg(unix)] use std::os::unix::io::FromRawFd; \
        #[cfg(windows)] use std::os::windows::io::{AsRawHandle, FromRawHandle};";
    let scratch = with_sum_case("site = 'codeforces'", SUM);

    for code in [
        "unsafe fn f() { std::fs::File::from_raw_fd(1); }",
        "#[cfg(unix)] fn fast() {} fn f() { fast() }",
        "#[cfg(not(windows))] fn fast() {} fn f() { fast() }",
        "#[cfg(target_family = \"unix\")] const N: u8 = 1; const M: u8 = N;",
        "#[cfg(any(target_os = \"linux\", target_os = \"macos\"))] struct A; struct B(A);",
        "#[cfg_attr(unix, derive(Clone))] struct A; fn f(a: A) -> A { A::clone(&a) }",
        "#[cfg(windows)] fn f() -> u8 { \"text\" }",
        "fn f() { if cfg!(unix) { let _: std::os::fd::RawFd; } }",
    ] {
        scratch.write("p/src/main.rs", format!("{imports}\n{code}\n{SUM}"));
        is_stopped(&scratch, "p/src/main.rs:2 does not compile on Windows");
    }

    let portable = r#"
        #[cfg(unix)]
        unsafe fn output() -> std::fs::File { std::fs::File::from_raw_fd(1) }
        #[cfg(target_os = "windows")]
        unsafe fn output() -> std::fs::File {
            std::fs::File::from_raw_handle(std::io::stdout().as_raw_handle())
        }
        fn f(unix: &[u8], fd: usize) -> &'static [u8; 4] {
            println!("{unix:?} {fd} {:?} {:?}", unix.windows(fd), unsafe { output() });
            b"unix"
        }"#;
    let solution = solving("io.line(3);");
    scratch
        .write("p/src/main.rs", format!("{imports}{portable}\n{solution}"))
        .judge("submit p")
        .success();
}

#[test]
#[cfg(unix)] // The test replaces a real program with a shell script.
fn a_compiler_of_unknown_version_may_be_newer_than_the_sites() {
    let source = "fn main() { print!(\"{}\", 9u64.isqrt()); }";
    let scratch = with_sum_case("site = 'newton-school'", source);
    scratch.tool(
        "odd",
        r#"[ "$1" = -vV ] && echo "rustc custom" || exec rustc "$@""#,
    );

    scratch
        .judge("submit p --rustc bin/odd")
        .code(1)
        .stderr(contains("needs Rust 1.84.0"));
}

#[test]
fn it_needs_cases_that_all_pass() {
    let scratch = Scratch::with("", SUM);
    let without_cases = submit(&scratch, 2);
    let without_answer = submit(scratch.write("cases/p.x.in", "1"), 1);
    assert_screen!(without_cases + &without_answer);
}

#[test]
#[cfg(unix)] // The test replaces real programs with shell scripts.
fn it_uses_the_sites_compiler_if_it_can_and_says_so_if_not() {
    let scratch = with_sum_case("site = 'newton-school'", THREE);
    scratch.tool(
        "old",
        r#"[ "$1" = -vV ] && echo "rustc 1.83.0" || { echo "$@" >> used; exec rustc "$@"; }"#,
    );
    let path = scratch.tool(
        "rustup",
        r#"echo "$@" >> asked; [ "$1" = which ] && echo "$PWD/bin/old" || cat listed"#,
    );
    let submit = |arguments: &str, exit_code| {
        let mut command = scratch.judge_process(arguments);
        command.env("PATH", &path);
        scratch.screen_of(command, arguments, "", exit_code)
    };

    scratch.write("listed", "stable-x (default)\n1.83.01-x\n");
    let mut screen = submit("submit p", 0);
    assert_eq!(scratch.read("asked"), "toolchain list\n");

    let chosen = submit("submit p --rustc bin/old", 0);
    assert!(
        scratch.read("used").starts_with("--emit"),
        "the site gives no flags"
    );

    scratch.write("listed", "stable-x (default)\n1.83.0-x\n");
    let installed = submit("submit p", 0);
    for report in [chosen, installed] {
        assert!(report.contains("Rust 1.83.0, `rustc"), "{report}");
        screen += &report;
    }

    screen += &submit("submit p --rustc bin/gone", 2);
    assert_screen!(screen);
}

#[test]
#[cfg(unix)] // The test replaces real programs with shell scripts.
fn copy_fills_the_clipboard_or_says_why_not() {
    let scratch = with_sum_case("", THREE);
    for tool in ["wl-copy", "xclip", "xsel", "clip.exe"] {
        scratch.tool(tool, "exit 1");
    }
    let copy = |script: &str| {
        let mut command = scratch.judge_process("submit p --copy");
        command.env("PATH", scratch.tool("pbcopy", script));
        command.env_remove("DISPLAY").env_remove("WAYLAND_DISPLAY");
        scratch.screen_of(command, "submit p --copy", "", 0)
    };

    let screen = copy("exit 1") + &copy("cat > clipboard");
    assert_eq!(scratch.read("clipboard"), THREE);
    assert_screen!(screen);
}

#[test]
#[cfg(target_os = "linux")] // The test needs a pseudo-terminal.
fn clip_exe_gets_utf_16_and_a_terminal_is_the_last_resort() {
    use base64::prelude::{BASE64_STANDARD, Engine};
    let source = format!("// é\n{SUM}");
    let scratch = with_sum_case("", &source);
    for tool in ["pbcopy", "wl-copy", "xclip", "xsel"] {
        scratch.tool(tool, "exit 1");
    }
    scratch
        .command("submit p --copy")
        .env("PATH", scratch.tool("clip.exe", "cat > clipboard"))
        .assert()
        .success();
    let utf16: Vec<u8> = source.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert_eq!(fs::read(scratch.root.join("clipboard")).unwrap(), utf16);

    scratch.tool("clip.exe", "exit 1");
    let screen = scratch.on_terminal("submit p --copy", "");
    let sequence = format!("\x1b]52;c;{}\x07", BASE64_STANDARD.encode(source));
    assert!(screen.contains(&sequence));
}

#[test]
#[cfg(target_os = "linux")] // The test needs a pseudo-terminal.
fn a_terminal_shows_the_source_unless_a_clipboard_tool_took_it() {
    let source = format!("// the first line\n{SUM}// the last line");
    let scratch = with_sum_case("", &source);

    scratch.tool("pbcopy", "cat > clipboard");
    let screen = scratch.on_terminal("submit p --copy", "");
    assert_eq!(scratch.read("clipboard"), source);
    assert!(screen.contains("copied to the clipboard"), "{screen}");
    assert!(!screen.contains("the first line"), "{screen}");

    let screen = scratch.on_terminal("submit p", "");
    assert!(screen.contains("the first line"), "{screen}");
    assert!(screen.contains("the last line\r\nready"), "{screen}");

    for tool in ["pbcopy", "wl-copy", "xclip", "xsel", "clip.exe"] {
        scratch.tool(tool, "exit 1");
    }
    let screen = scratch.on_terminal("submit p --copy", "");
    assert!(screen.contains("OSC 52"), "{screen}");
    assert!(screen.contains("the first line"), "{screen}");
}

#[test]
fn force_prints_a_failing_source_and_exits_1() {
    let wrong = printing("4") + "\n";
    let scratch = with_sum_case("", &wrong);
    scratch.judge("submit p --force").code(1).stdout(wrong);
    let forced = scratch.screen("submit p --force", 1);

    scratch.write("p/src/main.rs", printing("3") + "\n");
    assert_screen!(forced + &scratch.screen("submit p --force", 0));
}

#[test]
fn it_warns_of_prints_that_reach_the_site() {
    let source = |guard: &str| format!("fn main() {{ {guard} dbg!(1); println!(\"3\"); }}");
    let scratch = with_sum_case("site = 'codeforces'", &source(""));
    let unguarded = submit(&scratch, 0);
    scratch.write("p/src/main.rs", source("#[cfg(not(ONLINE_JUDGE))]"));
    assert_screen!(unguarded + &submit(&scratch, 0));
}
