//! Tests that a solution gets the same verdict here as on the online judge that its problem is
//! from.

#[cfg(unix)]
mod calls;
#[cfg(all(target_os = "linux", target_env = "gnu"))]
mod running;

use crate::prelude::*;
use crate::screen::RUST_CRASH;
use crate::submit::submit;

#[test]
fn the_edition_is_the_manifests_if_the_site_offers_it() {
    // `gen` is a keyword since edition 2024.
    let scratch = Scratch::with("", "fn gen() {} fn main() { gen() }");
    scratch.case("p.x", "", "");
    for (site, edition, verdicts, warns) in [
        ("codeforces", "2021", "0: p.x AC", false),
        ("codeforces", "2024", "1: p.x CE", false),
        ("codeforces", "2018", "0: p.x AC", true),
        ("atcoder", "2021", "1: p.x CE", true),
        ("dmoj", "2024", "0: p.x AC", true),
    ] {
        let manifest =
            format!("[package]\nname = 'p'\nedition = '{edition}'\nmetadata.judge.site = '{site}'");
        assert_eq!(
            scratch.write("p/Cargo.toml", manifest).verdicts(""),
            verdicts,
            "{site} {edition}"
        );
        scratch
            .judge("test")
            .stderr(contains("does not offer").count(usize::from(warns)));
    }
    assert_screen!(scratch.screen("test", 0));
}

#[test]
fn the_output_limit_is_the_sites_unless_it_is_set() {
    let scratch = Scratch::with("", r#"fn main() { println!("1{}", " ".repeat(9 << 20)); }"#);
    scratch.case("p.x", "", "1");
    for (settings, verdicts) in [
        ("site = 'kattis'", "1: p.x OLE"),
        ("site = 'kattis'\noutput-limit-kib = 10000", "0: p.x AC"),
        ("site = 'dmoj'", "0: p.x AC"),
    ] {
        assert_eq!(scratch.settings("p", settings).verdicts(""), verdicts);
    }
}

#[test]
fn dmoj_counts_characters() {
    let scratch = Scratch::with("site = 'dmoj'", &format!("{SUM}// {}", "é".repeat(60_000)));
    scratch.case("p.x", "1", "1").judge("submit p").success();
    scratch.write("p/src/main.rs", format!("{SUM}// {}", "é".repeat(65_536)));
    assert_screen!(submit(&scratch, 1));
}

#[test]
fn dmoj_counts_a_line_end_as_two_characters() {
    let first_line = r#"fn main() { print!("3"); }"#;
    let most_line_ends = (65_536 - first_line.len()) / 2;

    for line_end in ["\n", "\r\n"] {
        let source = format!("{first_line}{}", line_end.repeat(most_line_ends));
        let scratch = with_sum_case("site = 'dmoj'", &source);
        scratch.judge("submit p").success();
        scratch
            .write("p/src/main.rs", source + line_end)
            .judge("submit p")
            .code(1)
            .stderr(contains("too large: 65538 characters"));
    }
}

#[test]
#[cfg(unix)] // The tests need no C++ compiler on Windows.
fn cpp_gets_the_sites_own_symbols() {
    let source = r#"
        extern "C" int puts(const char *);
        int main() {
        #ifdef ONLINE_JUDGE
            puts("ONLINE_JUDGE");
        #endif
        #ifdef ATCODER
            puts("ATCODER");
        #endif
        #ifdef atcoder
            puts("atcoder");
        #endif
        }"#;
    for (site, symbols) in [
        ("atcoder", "ONLINE_JUDGE ATCODER"),
        ("codeforces", "ONLINE_JUDGE"),
        ("dmoj", "ONLINE_JUDGE"),
        ("other", ""),
    ] {
        let scratch = Scratch::with(&format!("site = '{site}'"), "");
        scratch.write("p/mine.cpp", source).case("p.x", "", symbols);
        scratch.judge("test p/mine.cpp").success();
        scratch.judge("run p/mine.cpp").success().stdout("");
    }
}

#[test]
fn our_checks_cause_no_time_limit_and_still_find_an_overflow() {
    let slowed = |time_ms: u64, sum: &str| {
        format!(
            "fn main() {{
                let start = std::time::Instant::now();
                while cfg!(debug_assertions) && start.elapsed().as_millis() < {time_ms} {{}}
                println!(\"{{}}\", {sum});
            }}"
        )
    };
    // The loop measures wall-clock time, and gets less CPU time on a busy machine. It runs for five
    // times the limit, so that it still exceeds the limit on CPU time.
    let scratch = Scratch::with("time-limit-ms = 300", &slowed(1500, "1"));
    let mut screen = scratch.case("p.x", "", "1").screen("test", 0);

    let overflows = slowed(1500, "std::hint::black_box(255u8) + 2");
    screen += &scratch.write("p/src/main.rs", overflows).screen("test", 1);

    scratch
        .settings("p", "time-limit-ms = 100")
        .write("p/src/main.rs", slowed(u64::MAX, "1"));
    screen += &scratch.screen("test", 0);
    assert_screen!(screen, r"took \d+ ms" => "took [time]", RUST_CRASH.0 => RUST_CRASH.1);
}

#[test]
fn stress_tries_the_sites_build() {
    let source =
        "fn main() { let mut n = 1; debug_assert!({ n += 1; true }); println!(\"{}\", n); }";
    let scratch = Scratch::with("", source);
    scratch.write("p/judge/brute.rs", printing("2"));
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("1"); }"#,
    );
    assert_screen!(scratch.screen("stress p --seed 1 --rounds 8", 1));
    scratch.judge("submit p").code(1);
}

#[test]
fn only_the_checked_build_sees_variables_and_the_cache_follows_them() {
    let scratch = Scratch::with(
        "",
        r#"fn main() { print!("{}", option_env!("LOCAL").unwrap_or("none")); }"#,
    );
    scratch.case("p.x", "", "a");
    for (value, code) in [("a", 0), ("b", 1), ("a", 0)] {
        scratch
            .command("test")
            .env("LOCAL", value)
            .assert()
            .code(code);
    }
    scratch
        .command("submit p")
        .env("LOCAL", "a")
        .assert()
        .code(1)
        .stderr(contains("got `none`"));
    scratch.judge("test").code(1);
}

#[test]
fn submit_warns_of_other_line_breaks() {
    let scratch = Scratch::with("", &printing("o o o\n"));
    let mut screen = submit(scratch.case("p.x", "", "o o o"), 0);
    screen += &submit(scratch.case("p.y", "", " o\no o\n"), 0);
    screen += &submit(scratch.settings("p", "compare = 'tokens'"), 0);
    assert_screen!(screen);
}

#[test]
fn luogu_names_itself_in_the_environment() {
    let source =
        r#"fn main() { print!("{}", std::env::var("ONLINE_JUDGE").unwrap_or_default()); }"#;
    let scratch = Scratch::with("site = 'luogu'", source);
    assert_screen!(submit(scratch.case("p.x", "", "luogu"), 0));
    assert_eq!(
        scratch.settings("p", "site = 'cses'").verdicts(""),
        "1: p.x WA"
    );
}

#[test]
fn cses_offers_2021_and_a_stored_problem_keeps_2018() {
    // `try_from` is in the prelude since edition 2021.
    let source = r#"fn main() { println!("{}", u8::try_from(3u64).unwrap()); }"#;
    let scratch = with_sum_case("site = 'cses'", source);
    assert_eq!(scratch.verdicts(""), "1: p.x CE");

    for (edition, verdicts) in [("2018", "1: p.x CE"), ("2021", "0: p.x AC")] {
        let manifest =
            format!("[package]\nname = 'p'\nedition = '{edition}'\nmetadata.judge.site = 'cses'");
        assert_eq!(
            scratch.write("p/Cargo.toml", manifest).verdicts(""),
            verdicts
        );
    }
    let passing = submit(&scratch, 0);

    let too_new = r#"fn main() { println!("{}", 9u64.isqrt()); }"#;
    assert_screen!(passing + &submit(scratch.write("p/src/main.rs", too_new), 1));

    scratch.judge("new q --site cses").success();
    assert!(scratch.read("q/Cargo.toml").contains("edition = \"2021\""));
}

#[test]
fn cses_has_no_new_syntax() {
    let source =
        "fn main() { let lists = [const { Vec::<u8>::new() }; 3]; print!(\"{}\", lists.len()); }";
    let scratch = with_sum_case("site = 'cses'", source);
    assert_screen!(submit(&scratch, 1));

    // The report advises this `rust-version`, so Cargo must accept it too.
    let manifest = "[package]\nname = 'p'\nrust-version = '1.79.0'\nmetadata.judge.site = 'cses'";
    scratch
        .write("p/Cargo.toml", manifest)
        .judge("submit p")
        .success();
    let check = scratch
        .process(env!("CARGO"))
        .arg("check")
        .output()
        .unwrap();
    assert!(check.status.success(), "{check:?}");
}

#[test]
fn yukicoders_version_is_not_assumed() {
    assert_screen!(submit(&with_sum_case("site = 'yukicoder'", SUM), 0));
}
