use crate::prelude::*;

const DONE: &str = "watching for changes";

/// As editors save.
fn replace(scratch: &Scratch, path: &str, content: &str) {
    scratch.write(".saving", content);
    rename(scratch, ".saving", path);
}

/// Windows refuses while `watch` is reading there.
fn rename(scratch: &Scratch, from: &str, to: &str) {
    wait_until("it is renamed", || {
        fs::rename(scratch.root.join(from), scratch.root.join(to)).is_ok()
    });
}

#[test]
fn it_reruns_the_changed_problem_and_survives_broken_files() {
    let scratch = Scratch::with("", SUM);
    scratch.problem("other", "", ECHO).case("p.x", "1 2", "3").case("other.x", "1", "2");
    let watch = Background::start(scratch.judge_process("test --watch"));
    assert!(watch.until(DONE).contains("1 passed, 1 failed"));

    replace(&scratch, "p/src/main.rs", "fn main() {");
    let round = watch.until(DONE);
    assert!(round.contains("CE p") && !round.contains("other.x"), "{round}");
    assert!(round.contains("`other` has not changed, and still fails"), "{round}");
    replace(&scratch, "p/src/main.rs", SUM);
    assert!(watch.until(DONE).contains("1 passed, 0 failed"));

    for (path, half) in
        [("p/Cargo.toml", "[package]\nname = "), ("Cargo.toml", "[workspace]\nmembers = [")]
    {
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
    Scratch::with("", SUM).judge("test --watch q").code(2).stderr(contains("matches no problem"));
}

#[test]
fn every_round_reports_what_cannot_be_judged() {
    let scratch = Scratch::with("", SUM);
    scratch.problem("q", "", ECHO).case("p.x", "1", "1").case("q.x", "1", "1");
    fs::remove_file(scratch.root.join("p/src/main.rs")).unwrap();
    let watch = Background::start(scratch.judge_process("test --watch"));
    for _ in 0..2 {
        let round = watch.until(DONE);
        assert!(
            round.contains("cannot read p/src/main.rs") && round.contains("1 error"),
            "{round}"
        );
        replace(&scratch, "q/src/main.rs", SUM);
    }
}
