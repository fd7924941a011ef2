//! Tests of the calls that a site refuses, even if no case reaches them.

use crate::prelude::*;
use crate::submit::submit;

/// Creates a problem whose solution has `items` in line 1, and runs `body` in line 2 only if it
/// gets an argument. `judge` gives it none.
fn rarely_running(site: &str, items: &str, body: &str) -> Scratch {
    let source = format!(
        "{items}\nfn main() {{ if std::env::args().len() > 1 {{ {body} }} println!(\"3\"); }}"
    );
    with_sum_case(&format!("site = '{site}'"), &source)
}

#[test]
fn submit_finds_a_thread_for_dmoj() {
    let mut screen = String::new();
    for body in [
        "spawn(|| ());",
        "Builder::new().spawn(|| ()).unwrap();",
        "scope(|threads| { threads.spawn(|| ()); });",
    ] {
        screen += &submit(&rarely_running("dmoj", "use std::thread::*;", body), 1);
    }
    assert_screen!(screen);

    let items = "fn unused() { std::thread::spawn(|| ()); } fn spawn() {}";
    let body = "spawn(); std::thread::yield_now(); if cfg!(debug_assertions) { unused() }";
    rarely_running("dmoj", items, body)
        .judge("submit p")
        .success();
    rarely_running("cses", items, "unused();")
        .judge("submit p")
        .success();
}

#[test]
fn submit_finds_dev_stdin_in_the_code_for_windows() {
    let body = r#"#[cfg(windows)] std::fs::File::open("/dev/stdin").unwrap();"#;
    assert_screen!(submit(&rarely_running("codeforces", "", body), 1));
}

#[test]
fn codeforces_has_no_c_functions_of_unix() {
    let items = "extern \"C\" { fn getchar_unlocked() -> i32; fn getchar() -> i32; }";

    let scratch = rarely_running("codeforces", items, "unsafe { getchar_unlocked(); }");
    let mut screen = scratch.screen("test", 1) + &submit(&scratch, 1);
    scratch
        .settings("p", "site = 'cses'")
        .judge("submit p")
        .success();

    let for_windows =
        "#[cfg(windows)] { use std::os::windows::io::*; std::io::stdin().as_raw_handle(); }";
    let body = format!("{for_windows} unsafe {{ getchar_unlocked(); }}");
    screen += &rarely_running("codeforces", items, &body).screen("test", 1);
    assert_screen!(screen);

    for body in [
        "unsafe { getchar(); }",
        "#[cfg(unix)] unsafe { getchar_unlocked(); }",
        "#[cfg(not(ONLINE_JUDGE))] unsafe { getchar_unlocked(); }",
        "fn mmap() {} mmap();",
    ] {
        rarely_running("codeforces", items, body)
            .judge("submit p")
            .success();
    }
}

#[test]
#[cfg(all(target_os = "linux", target_env = "gnu"))]
fn cpp_on_codeforces_has_no_c_functions_of_unix() {
    let scratch = Scratch::with("site = 'codeforces'", "");
    scratch.case("p.x", "", "");

    let declaration = "extern \"C\" int munmap(void *, size_t);";
    for (body, function) in [
        ("getchar_unlocked();", Some("getchar_unlocked")),
        ("munmap(0, 0);", Some("munmap")),
        ("getchar(); const char *volatile name = \"munmap\";", None),
        ("#ifndef _WIN32\nmunmap(0, 0);\n#endif", None),
        ("#ifndef ONLINE_JUDGE\nmunmap(0, 0);\n#endif", None),
    ] {
        let source = format!("#include <cstdio>\n{declaration}\nint main() {{\n{body}\n}}");
        let test = scratch.write("p/mine.cpp", source).judge("test p/mine.cpp");
        match function {
            Some(name) => test.code(1).stdout(contains(format!("calls `{name}`"))),
            None => test.success(),
        };
    }
}
