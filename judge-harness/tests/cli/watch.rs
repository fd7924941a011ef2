//! Tests of `judge watch`, which judges a problem again after each save.

use crate::prelude::*;
use crate::screen::RUSTC_ERROR;

const DONE: &str = "watching for changes";

/// Saves a file as many editors do, by renaming a temporary file over it.
fn replace(scratch: &Scratch, path: &str, content: &str) {
    scratch.write(".saving", content);
    rename(scratch, ".saving", path);
}

/// Renames a file, and retries until that works. Windows refuses to rename a file while `watch` is
/// reading it.
fn rename(scratch: &Scratch, from: &str, to: &str) {
    wait_until("it is renamed", || {
        fs::rename(scratch.root.join(from), scratch.root.join(to)).is_ok()
    });
}

#[test]
fn it_reruns_the_changed_problem_and_survives_broken_files() {
    let scratch = Scratch::with("", SUM);
    scratch
        .problem("other", "", ECHO)
        .case("p.x", "1 2", "3")
        .case("other.x", "1", "2");
    let watch = Background::start(scratch.judge_process("test --watch"));
    let mut screen = watch.until(DONE);
    assert!(screen.contains("1 passed, 1 failed"), "{screen}");

    let unfinished = r#"compile_error!("unfinished"); fn main() {}"#;
    for (source, verdict) in [(unfinished, "CE p"), (SUM, "AC   p.x")] {
        replace(&scratch, "p/src/main.rs", source);
        let report = watch.until(DONE);
        assert!(report.contains(verdict), "{report}");
        screen += &report;
    }
    assert_screen!(screen, RUSTC_ERROR);

    for (path, half) in [
        ("p/Cargo.toml", "[package]\nname = "),
        ("Cargo.toml", "[workspace]\nmembers = ["),
    ] {
        let whole = scratch.read(path);
        replace(&scratch, path, half);
        watch.until("is not valid TOML");
        replace(&scratch, path, &whole);
        watch.until("AC   p.x");
        watch.until(DONE);
    }

    rename(&scratch, "cases", "old");
    watch.until("has no cases");
    rename(&scratch, "old", "cases");
    watch.until("AC   p.x");
    replace(&scratch, "cases/p.x.out", "4");
    watch.until("WA p.x");
}

#[test]
fn a_filter_that_matches_nothing_ends_it() {
    assert_screen!(Scratch::with("", SUM).screen("test --watch q", 2));
}

#[test]
fn every_cycle_reports_what_cannot_be_judged() {
    let scratch = Scratch::with("", SUM);
    scratch
        .problem("q", "", ECHO)
        .case("p.x", "1", "1")
        .case("q.x", "1", "1");
    fs::remove_file(scratch.root.join("p/src/main.rs")).unwrap();
    let watch = Background::start(scratch.judge_process("test --watch"));
    let first = watch.until(DONE);
    replace(&scratch, "q/src/main.rs", SUM);
    assert_screen!(first + &watch.until(DONE), r"main\.rs: .*\(os error \d+\)" => "main.rs: [error of the system]");
}

#[test]
fn a_save_ends_the_cycle_and_goes_ahead_of_other_problems() {
    let scratch = Scratch::with("time-limit-ms = 3600000", "");
    let hangs = format!(
        "fn main() {{ std::fs::write({:?}, \"\").unwrap(); loop {{ std::thread::park() }} }}",
        scratch.root.join("started")
    );
    scratch.write("p/src/main.rs", &hangs).case("p.x", "1", "1");
    scratch
        .problem("q", "time-limit-ms = 3600000", &hangs)
        .case("q.x", "1", "1");
    let watch = Background::start(scratch.judge_process("watch"));
    wait_until("it hangs", || scratch.has("started"));
    replace(&scratch, "p/src/main.rs", SUM);
    assert!(watch.until(DONE).contains("AC   p.x"));
    replace(&scratch, "q/src/main.rs", SUM);
    assert!(watch.until(DONE).contains("AC   q.x"));
}

#[test]
#[cfg_attr(windows, ignore = "needs a C++ compiler")]
fn it_follows_a_header_outside_the_problem() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.x", "", "")
        .write("common/code.h", "#define CODE nonsense");
    scratch.write(
        "p/judge/check.cpp",
        "#include <cstdio>\n#include \"../../common/code.h\"\n\
         int main(int, char **paths) { return getc(fopen(paths[2], \"r\")) == EOF ? CODE : 1; }",
    );
    let watch = Background::start(scratch.judge_process("watch"));
    watch.until("FAIL p.x");
    for (code, verdict) in [("0", "AC   p.x"), ("1", "WA p.x")] {
        replace(&scratch, "common/code.h", &format!("#define CODE {code}"));
        watch.until(verdict);
    }
}

#[test]
#[cfg(target_os = "linux")] // The test needs a pseudo-terminal.
fn a_report_fits_a_terminal_and_other_problems_take_one_line() {
    let scratch = Scratch::empty();
    for name in ["idle", "right", "wrong"] {
        scratch.judge(&format!("new {name}")).success();
        scratch.case(
            &format!("{name}.1"),
            "7\n".repeat(40),
            "7\n".repeat(30) + &"8\n".repeat(10),
        );
    }
    scratch
        .write("right/src/main.rs", ECHO)
        .case("right.1", "", "")
        .write("wrong/src/main.rs", ECHO);
    let source = fs::File::options()
        .write(true)
        .open(scratch.root.join("wrong/src/main.rs"))
        .unwrap();
    source
        .set_modified(std::time::SystemTime::now() + PATIENCE)
        .unwrap();

    let screen = first_screen(&scratch);
    assert!(screen.lines().count() < 24, "{screen}");
    assert_screen!(screen.replace('\r', ""), r"\x1b\[[\d;]*[mH]" => "");
}

#[test]
#[cfg(target_os = "linux")] // The test needs a pseudo-terminal.
fn a_terminal_gets_long_lines_broken_between_words() {
    let sentence = "every word of this long sentence must stay whole on the screen, \
        although the sentence is wider than the terminal";
    let scratch = with_sum_case(
        "",
        &format!("compile_error!({sentence:?});\nfn main() {{}}"),
    );

    let screen = first_screen(&scratch);
    assert!(screen.lines().count() < 24, "{screen}");

    let (quoted, prose): (Vec<&str>, Vec<&str>) =
        screen.lines().partition(|line| line.contains(" | "));
    assert!(
        quoted.iter().any(|line| line.contains(sentence)),
        "{screen}"
    );
    assert!(
        prose.iter().all(|line| line.chars().count() <= 80),
        "{screen}"
    );

    let words: Vec<&str> = prose
        .iter()
        .flat_map(|line| line.split_whitespace())
        .collect();
    assert!(words.join(" ").contains(sentence), "{screen}");
}

/// Runs `judge watch` on a terminal of 80 columns and 24 rows, and returns its first screen.
#[cfg(target_os = "linux")]
fn first_screen(scratch: &Scratch) -> String {
    let size = terminal::TerminalSize {
        rows: 24,
        columns: 80,
    };
    let shown = terminal::watch_on_terminal(scratch, size, DONE);

    shown.rsplit_once("\x1b[2J").unwrap().1.to_owned()
}
