//! Tests the panics and exceptions after which a solution still exits with code 0.

use crate::prelude::*;
use crate::screen::RUST_CRASH;

/// A solution that prints the right answer. It then runs `in_thread` in a thread whose result it
/// ignores. The input is the number of lines that it prints to stderr before and after that.
fn ignoring(in_thread: &str) -> String {
    format!(
        r#"use std::hint::black_box;
fn main() {{
    let input = std::io::read_to_string(std::io::stdin()).unwrap();
    let mut counts = input.split_whitespace().map(|count| count.parse().unwrap());
    let mut chat = || eprint!("{{}}", "thread 'a' has not panicked at all\n".repeat(counts.next().unwrap()));
    println!("3");
    chat();
    let _ = std::thread::Builder::new().name("main".into()).spawn(|| {{ {in_thread} }}).unwrap().join();
    chat();
}}"#
    )
}

fn with_chatty_cases(source: &str) -> Scratch {
    let scratch = Scratch::with("", source);
    // With 936 lines, the panic lies across the place where a long stderr is cut.
    for counts in ["0 0", "0 9000", "936 9000", "9000 0", "9000 9000"] {
        scratch.case(&format!("p.{}", counts.replace(' ', "_")), counts, "3");
    }
    scratch
}

#[test]
fn a_panic_in_an_ignored_thread_fails_however_much_stderr_surrounds_it() {
    let scratch = with_chatty_cases(&ignoring("black_box(200u8) + 200"));

    let (code, cases) = scratch.json("");
    assert_eq!((code, cases.len()), (1, 5));
    for case in cases {
        let message = case["message"].as_str().unwrap();
        assert_eq!(case["verdict"], "RE", "{case}");
        assert!(
            message.starts_with("panicked at p/src/main.rs:8:"),
            "{case}"
        );
        assert!(message.ends_with("attempt to add with overflow"), "{case}");
    }

    scratch.write("p/src/main.rs", ignoring("assert!(black_box(false))"));
    assert_eq!(scratch.verdicts("p.0_0"), "1: p.0_0 RE");
}

#[test]
fn the_word_panicked_is_not_a_panic() {
    with_chatty_cases(&ignoring(r#"eprintln!("panicked at {}", black_box(1))"#))
        .judge("test")
        .success();
}

#[test]
fn a_panic_that_is_caught_on_purpose_passes_unless_it_is_an_overflow() {
    let catching = "let _ = std::panic::catch_unwind(|| black_box(None::<u8>).unwrap());";
    let scratch = with_chatty_cases(&ignoring(catching));
    assert_eq!(scratch.verdicts("p.0_0"), "0: p.0_0 AC");

    let overflowing = format!("{catching} black_box(200u8) * 2");
    scratch.write("p/src/main.rs", ignoring(&overflowing));
    assert_eq!(scratch.verdicts("p.0_0"), "1: p.0_0 RE");
}

#[test]
#[cfg(unix)] // It needs Python.
fn an_exception_in_a_python_thread_fails_unless_it_is_handled() {
    let scratch = passing_sum();
    for (ending, verdict) in [
        (
            "threading.Thread(target=lambda: 1 // 0).start()",
            "1: p.x RE",
        ),
        (
            "_thread.start_new_thread(lambda: 1 // 0, ())\ntime.sleep(60)",
            "1: p.x RE",
        ),
        ("threading.Thread(target=sys.exit).start()", "0: p.x AC"),
        (
            "try: 1 // 0\nexcept Exception: traceback.print_exc()",
            "0: p.x AC",
        ),
        ("class A:\n  def __del__(self): 1 // 0\nA()", "0: p.x AC"),
    ] {
        let start = "import _thread, sys, threading, time, traceback\nprint(3, flush=True)";
        scratch.write("p/other.py", format!("{start}\n{ending}\n"));
        assert_eq!(scratch.verdicts("p/other.py"), verdict, "{ending}");
    }
}

#[test]
fn an_overflow_names_the_wrapping_methods() {
    let scratch = passing_sum();
    let report = |value: &str| {
        let source = format!(
            "fn main() {{ let x = std::hint::black_box(i8::MIN); print!(\"{{}}\", {value}); }}"
        );
        scratch.write("p/src/main.rs", source).screen("test", 1)
    };

    // The division fails on the site too, so no wrapping method is named for it.
    assert_screen!(
        report("x * 31") + &report("-x") + &report("x / -1"),
        RUST_CRASH
    );
}
