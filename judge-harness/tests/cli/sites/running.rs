//! Tests of the sites' rules on memory, threads and paths, which only Linux enforces in full.

use crate::prelude::*;
use crate::submit::submit;

/// Creates a problem whose solution runs `body`, and then prints the right answer.
fn running(site: &str, body: &str) -> Scratch {
    let source = format!(
        "#![allow(unused)] use std::hint::black_box; use std::thread;\nfn main() {{ {body} println!(\"3\"); }}"
    );
    with_sum_case(&format!("site = '{site}'"), &source)
}

/// Returns code that runs `body` in a thread with a stack of `mib` MiB.
fn in_thread(mib: u32, body: &str) -> String {
    let builder = format!("thread::Builder::new().stack_size({mib} << 20)");
    format!("{builder}.spawn(|| {{ {body} }}).unwrap().join().unwrap();")
}

const TOO_MUCH: &str = "black_box(vec![0u8; 270 << 20]);";
const NEARLY_ALL: &str = "black_box(vec![0u8; 250 << 20]);";

#[test]
fn untouched_memory_counts_on_three_sites() {
    let scratch = running("codeforces", TOO_MUCH);
    let screen = scratch.screen("test", 1) + &submit(&scratch, 1);

    for (site, verdicts) in [
        ("dmoj", "1: p.x MLE"),
        ("kattis", "1: p.x MLE"),
        ("cses", "0: p.x AC"),
    ] {
        scratch.settings("p", &format!("site = '{site}'"));
        assert_eq!(scratch.verdicts(""), verdicts, "{site}");
    }
    assert_screen!(screen + &submit(&scratch, 0));
}

#[test]
fn every_kind_of_allocation_counts_until_it_is_freed() {
    let table = "static mut TABLE: [u8; 1 << 29] = [0; 1 << 29]; black_box(&raw mut TABLE);";
    let pieces = "for _ in 0..300 { black_box(Vec::<u8>::with_capacity(1 << 20).leak()); }";
    let growth = "let mut list = vec![1u8]; list.reserve(270 << 20); black_box(list);";
    for body in [table, pieces, growth] {
        assert_eq!(running("dmoj", body).verdicts(""), "1: p.x MLE", "{body}");
    }

    let one_after_another = NEARLY_ALL.repeat(3);
    assert_eq!(
        running("dmoj", &one_after_another).verdicts(""),
        "0: p.x AC"
    );
}

#[test]
fn a_threads_unused_stack_counts_on_kattis_but_not_on_codeforces() {
    running("codeforces", &in_thread(512, NEARLY_ALL))
        .judge("submit p")
        .success()
        .stderr(contains("warning").not());

    for (site, body, verdicts) in [
        ("codeforces", in_thread(256, TOO_MUCH), "1: p.x MLE"),
        ("codeforces", in_thread(256, "") + TOO_MUCH, "1: p.x MLE"),
        ("codeforces", in_thread(256, "") + NEARLY_ALL, "0: p.x AC"),
        ("kattis", in_thread(256, ""), "1: p.x MLE"),
        ("kattis", in_thread(200, ""), "0: p.x AC"),
    ] {
        assert_eq!(running(site, &body).verdicts(""), verdicts, "{site} {body}");
    }
}

#[test]
fn run_limits_allocations_unless_it_has_no_limits() {
    let scratch = running("codeforces", TOO_MUCH);
    assert_screen!(scratch.screen("run p.x", 1));
    scratch.judge("run p.x --no-limits").success().stdout("3\n");
}

#[test]
fn dmoj_allows_no_thread() {
    let scratch = running("dmoj", "let _ = thread::Builder::new().spawn(|| ());");
    assert_screen!(
        scratch.screen("test", 1) + &scratch.screen("run p.x", 1) + &submit(&scratch, 1)
    );
}

#[test]
fn code_that_the_site_leaves_out_breaks_no_rule() {
    let body = format!(
        "#[cfg(debug_assertions)] {{ {} {TOO_MUCH} }}
        thread_local!(static NAME: &'static str = \"thread::spawn\");
        NAME.with(|name| black_box(name.len()));",
        in_thread(1, "")
    );
    running("dmoj", &body).judge("submit p").success();
}

#[test]
fn codeforces_has_no_dev_stdin() {
    let read = r#"std::fs::read("/dev/stdin")"#;

    let scratch = running(
        "codeforces",
        &format!(
            "if {read}.map(|text| text.windows(2).count()).is_err() {{ std::process::exit(3) }}"
        ),
    );
    assert_screen!(
        scratch.screen("test", 1) + &scratch.screen("run p.x", 1) + &submit(&scratch, 1)
    );
    scratch
        .settings("p", "site = 'atcoder'")
        .judge("test")
        .success();

    for body in [
        format!("{read}.unwrap_or_default();"),
        format!("#[cfg(unix)] {read}.unwrap();"),
        format!("if !cfg!(windows) {{ {read}.unwrap(); }}"),
        format!("#[cfg(not(ONLINE_JUDGE))] {read}.unwrap();"),
        format!("/* {read} */ black_box(\"/dev/stdin\");"),
    ] {
        let scratch = running("codeforces", &body);
        scratch.judge("run p.x").success();
        scratch.judge("submit p").success();
    }
}

/// Asserts the verdict of each source, which is written to `file` and must print nothing.
fn assert_verdicts(file: &str, sources: &[(&str, &str, &str)]) {
    for (site, source, verdict) in sources {
        let scratch = Scratch::with(&format!("site = '{site}'"), "");
        scratch.write(file, source).case("p.x", "", "");
        assert_eq!(
            scratch.json(file).1[0]["verdict"],
            *verdict,
            "{site}: {source}"
        );
    }
}

#[test]
fn the_rules_hold_for_cpp() {
    let table = "volatile char table[300 << 20]; int main() { return table[7]; }";
    let heap = "char *volatile table; int main() { table = new char[300 << 20]; }";
    let thread = "#include <thread>\nint main() { std::thread([] {}).join(); }";
    let device = "#include <cstdio>\nint main() { return !freopen(\"/dev/stdin\", \"r\", stdin); }";
    assert_verdicts(
        "p/mine.cpp",
        &[
            ("codeforces", table, "MLE"),
            ("kattis", heap, "MLE"),
            ("atcoder", heap, "AC"),
            ("dmoj", thread, "RE"),
            ("kattis", thread, "AC"),
            ("codeforces", device, "RE"),
            ("dmoj", device, "AC"),
        ],
    );
}

#[test]
fn the_rules_hold_for_python() {
    let thread = "import threading as t\nt.stack_size(256 << 20)\nt.Thread(target=int).start()";
    let careful = "try:\n    import resource\nexcept ImportError:\n    pass";
    assert_verdicts(
        "p/mine.py",
        &[
            ("codeforces", "bytes(300 << 20)", "MLE"),
            ("codeforces", "bytes(200 << 20)", "AC"),
            ("codeforces", thread, "AC"),
            ("dmoj", thread, "RE"),
            ("dmoj", "import threading, resource", "AC"),
            ("codeforces", "open('/dev/stdin')", "RE"),
            ("codeforces", "open(0)  # not '/dev/stdin'", "AC"),
            ("codeforces", "import resource", "RE"),
            ("codeforces", careful, "AC"),
        ],
    );
}
