//! Tests of `judge import`, which reads the JSON of the browser extension Competitive Companion.

use crate::prelude::*;
use serde_json::json;

#[track_caller]
fn import_screen(scratch: &Scratch, json: impl ToString, exit_code: i32) -> String {
    scratch.screen_with_stdin("import -", &json.to_string(), exit_code)
}

#[test]
fn a_page_becomes_a_crate_with_its_limits_and_samples() {
    let scratch = Scratch::empty();
    let page = page(
        "A. Echo",
        "https://codeforces.com/contest/1/problem/A",
        "1\r\n2",
    );
    scratch.write("a.json", format!("\u{feff}{page}"));
    assert_screen!(scratch.screen("import a.json", 0));
    let table = "site = \"codeforces\"\nurl = \"https://codeforces.com/contest/1/problem/A\"\ntime-limit-ms = 1500\nmemory-limit-kib = 65536\n";
    assert!(scratch.read("a_echo/Cargo.toml").ends_with(table));
    assert_eq!(scratch.read("cases/a_echo.sample1.in"), "1\n2\n");
    assert_eq!(scratch.verdicts(""), "0: a_echo.sample1 AC");
}

#[test]
fn importing_again_keeps_the_source_and_doubles_nothing() {
    let scratch = Scratch::empty();
    import(&scratch, page("A", "https://x.test/a", "1")).success();
    scratch
        .write("a/src/main.rs", "mine")
        .write("cases/a.sample1.in", "1");

    let pages = [
        page("A", "https://x.test/a", "1"),
        page("In another language", "http://x.test/a/", "1"),
        page("A", "https://x.test/a", "2"),
    ];
    assert_screen!(pages.map(|page| import_screen(&scratch, page, 0)).concat());
    assert_eq!(scratch.read("a/src/main.rs"), "mine");
    assert_eq!(scratch.list(""), ["Cargo.toml", "a", "cases"]);
    assert_eq!(
        scratch.list("cases"),
        [
            "a.sample1-2.in",
            "a.sample1-2.out",
            "a.sample1.in",
            "a.sample1.out"
        ]
    );
}

#[test]
fn every_title_gets_a_name_of_its_own() {
    let scratch = Scratch::empty();
    let contest = json!([
        page("A", "https://x.test/1", "1"),
        page("A", "https://x.test/2", "1"),
        page("3n + 1", "https://x.test/all", "2"),
        page("Сумма", "https://x.test/all", "3"),
        page("???", "", "4"),
        page("???", "", "5"),
        page("Loop", "https://x.test/3", "6"),
    ]);
    for _ in 0..2 {
        import(&scratch, &contest).success();
        assert_eq!(
            scratch.list(""),
            [
                "Cargo.toml",
                "a",
                "a_2",
                "cases",
                "loop_2",
                "p3n_1",
                "problem",
                "problem_2",
                "summa"
            ]
        );
    }
}

#[test]
fn every_kind_of_problem_arrives_and_a_bad_page_stops_no_other() {
    let scratch = Scratch::empty();
    let mut pages = ["A", "B", "C", "D", "E", "F", "G"]
        .map(|name| page(name, &format!("https://x.test/{name}"), "1"));
    pages[0]["tests"] = json!(7);
    pages[1]["input"] = json!({"type": "file", "fileName": "b.in"});
    pages[1]["output"] = json!({"type": "file", "fileName": "b.out"});
    pages[2]["output"] = json!({"type": "file", "fileName": "../../c\".out"});
    pages[3]["tests"] = json!([]);
    pages[4]["memoryLimit"] = json!(null);
    pages[5]["input"] = json!({"type": "regex", "pattern": "f.*txt"});
    pages[6]["input"] = json!({"type": "file", "fileName": "/etc/g.in"});

    let lines = pages.map(|page| page.to_string()).join("\n");
    assert_screen!(import_screen(&scratch, lines, 2));
    assert_eq!(
        scratch.list(""),
        ["Cargo.toml", "b", "c", "cases", "d", "e", "f", "g"]
    );
    assert!(
        scratch
            .read("c/Cargo.toml")
            .ends_with("output-file = \"output.txt\"\n")
    );
    assert!(
        scratch
            .read("g/Cargo.toml")
            .ends_with("input-file = \"g.in\"\n")
    );
    assert_eq!(
        scratch.verdicts("b c f g"),
        "0: b.sample1 AC, c.sample1 AC, f.sample1 AC, g.sample1 AC"
    );
}

#[test]
fn a_title_or_url_stays_text() {
    let scratch = Scratch::empty();
    let text = "../../x\"'''\n[dependencies]\nfn main() {} */ \x1b[2J";
    import(&scratch, page(text, text, "1")).success();
    let name = "x_dependencies_fn_main_2j";
    let manifest: toml_edit::DocumentMut =
        scratch.read(&format!("{name}/Cargo.toml")).parse().unwrap();
    assert_eq!(manifest.len(), 1);
    assert_eq!(
        manifest["package"]["metadata"]["judge"]["url"].as_str(),
        Some(text)
    );
    let source = scratch.read(&format!("{name}/src/main.rs"));
    let (comment, rest) = source.split_once('\n').unwrap();
    assert!(comment.starts_with("// Source: ../../x") && !comment.contains(char::is_control));
    assert_eq!(
        rest,
        shipped("judge-harness/assets/solution.rs")
            .split_once('\n')
            .unwrap()
            .1
    );
    assert_eq!(scratch.list(".."), ["мои задачи"]);
}

#[test]
fn other_json_is_refused() {
    let scratch = Scratch::empty();
    let mut screen = String::new();
    for text in ["", "[]", "{", "7", r#"{"name": "package"}"#] {
        screen += &format!("# stdin is `{text}`\n");
        screen += &import_screen(&scratch, text, 2);
    }
    assert_screen!(screen);
    assert_eq!(scratch.list(""), ["Cargo.toml"]);
}

#[test]
fn versions_on_one_page_stay_apart_and_one_problem_stays_one() {
    let scratch = Scratch::empty();
    let contest = "https://codeforces.com/contest/9/problems";
    for (title, url) in [
        ("C1. Lamps", contest),
        ("C2. Lamps", contest),
        (
            "C1. Лампы",
            "https://codeforces.net/problemset/problem/9/C1?locale=ru",
        ),
        ("Sum (easy)", "https://x.test/all"),
        ("Sum (hard)", "https://x.test/all"),
        ("Sum (hard)", "https://x.test/all?lang=en"),
    ] {
        import(&scratch, page(title, url, "1")).success();
    }
    assert_eq!(
        scratch.list(""),
        [
            "Cargo.toml",
            "c1_lamps",
            "c2_lamps",
            "cases",
            "sum_easy",
            "sum_hard"
        ]
    );
}

#[test]
fn what_differs_the_second_time_is_reported_and_kept() {
    let scratch = Scratch::empty();
    let mut page = page("A", "https://my.newtonschool.co/a", "1");
    import(&scratch, &page).success();
    import(&scratch, &page).success().stderr("");
    (page["tests"][0]["output"], page["timeLimit"]) = (json!("2"), json!(700));
    assert_screen!(import_screen(&scratch, &page, 0));
    assert_eq!(scratch.read("cases/a.sample1.out"), "1\n");
    assert!(
        scratch
            .read("a/Cargo.toml")
            .ends_with("time-limit-ms = 1500\nmemory-limit-kib = 64000\n")
    );
}

#[test]
fn an_empty_answer_is_one_unless_all_are() {
    let scratch = Scratch::empty();
    let mut pages = [
        page("A", "https://x.test/a", "1"),
        page("B", "https://x.test/b", "1"),
    ];
    pages[0]["tests"] = json!([{"input": "1", "output": "1"}, {"input": "2", "output": ""}]);
    pages[1]["tests"] = json!([{"input": "1", "output": ""}]);
    import(&scratch, json!(pages)).success();
    assert_eq!(
        scratch.verdicts(""),
        "1: a.sample1 AC, a.sample2 WA, b.sample1 NEW"
    );
}

#[test]
fn running_again_finishes_what_a_kill_left() {
    let scratch = Scratch::empty();
    let unlisted = scratch.read("Cargo.toml");
    let pages = json!([
        page("A", "https://x.test/a", "1"),
        page("B", "", "2"),
        page("B", "", "3")
    ]);
    import(&scratch, &pages).success();
    scratch.judge("new c --into 2026/r1").success();
    let whole = || {
        (
            scratch.list(""),
            scratch.list("cases"),
            scratch.read("Cargo.toml"),
        )
    };
    let finished = whole();

    let leftover = ".judge-x.8f3a61c2-5d07-4be9.tmp";
    scratch
        .write("Cargo.toml", unlisted)
        .write(&format!("{leftover}/src/main.rs"), "")
        .write(&format!("cases/{leftover}"), "");
    fs::remove_file(scratch.root.join("cases/b_2.sample1.out")).unwrap();
    import(&scratch, &pages).success();
    scratch.judge("new c --into 2026/r1").success();
    assert_eq!(whole(), finished);
}

#[test]
fn a_member_list_that_cannot_be_written_loses_and_doubles_nothing() {
    let scratch = Scratch::empty();
    let manifest = scratch.root.join("Cargo.toml");
    let writable = fs::metadata(&manifest).unwrap().permissions();
    let mut read_only = writable.clone();
    read_only.set_readonly(true);
    for (permissions, code) in [(read_only, 2), (writable, 0)] {
        fs::set_permissions(&manifest, permissions).unwrap();
        import(&scratch, page("A", "https://x.test/a", "1")).code(code);
    }
    assert_eq!(scratch.verdicts(""), "0: a.sample1 AC");
}

#[test]
fn a_hacker_cup_problem_uses_stdin_and_stdout() {
    let scratch = Scratch::empty();
    let mut page = page("Rope", "https://x.test/rope", "1");
    page["input"] = json!({"type": "regex", "pattern": "rope_.*input[.]txt"});
    page["output"] = json!({"type": "file", "fileName": "rope_output.txt"});

    import(&scratch, &page).success().stderr("");
    scratch.write("rope/src/main.rs", ECHO);
    assert_eq!(scratch.verdicts(""), "0: rope.sample1 AC");

    let stored = scratch.read("rope/Cargo.toml") + "output-file = \"rope_output.txt\"\n";
    scratch.write("rope/Cargo.toml", &stored);
    assert_screen!(import_screen(&scratch, &page, 0));
    assert_eq!(scratch.read("rope/Cargo.toml"), stored);
}

#[test]
fn another_address_of_a_stored_problem_leads_to_that_problem() {
    let scratch = Scratch::empty();
    for (title, url) in [
        ("Lamps", "https://www.codechef.com/START9A/problems/LAMPS"),
        ("Lamps", "https://www.codechef.com/submit/LAMPS"),
        ("Sum", "https://old.yosupo.jp/problem/aplusb"),
        ("Sum", "https://judge.yosupo.jp/problem/aplusb"),
    ] {
        import(&scratch, page(title, url, "1")).success();
    }

    assert_eq!(scratch.list(""), ["Cargo.toml", "cases", "lamps", "sum"]);
    assert!(
        scratch
            .read("sum/Cargo.toml")
            .contains("site = \"library-checker\"")
    );
}

#[test]
fn a_dialogue_makes_the_problem_interactive_until_the_user_undoes_that() {
    let scratch = Scratch::empty();
    let mut page = page("P", "https://x.test/p", "");
    page["interactive"] = json!(false);
    page["tests"] = json!([
        {"input": "1\n", "output": "! 1\n"},
        {"input": "10\r\n<\r\n", "output": "?\u{a0}5\r\n! 2\r\n"},
    ]);

    let mut screen = import_screen(&scratch, &page, 0);
    screen += &import_screen(&scratch, &page, 0);
    assert_screen!(screen);
    assert!(scratch.has("p/samples.txt"));
    assert!(scratch.list("cases").is_empty());

    let manifest = scratch.read("p/Cargo.toml");
    scratch.write(
        "p/Cargo.toml",
        manifest.replace("interactive = true", "interactive = false"),
    );
    import(&scratch, &page).success().stderr("");
    scratch.write("p/src/main.rs", printing("! 1"));
    assert_eq!(scratch.verdicts(""), "1: p.sample1 AC, p.sample2 WA");
}

#[test]
fn a_dialogue_does_not_become_a_case_of_a_problem_that_new_created() {
    let scratch = Scratch::empty();
    scratch.judge("new p --url https://x.test/p").success();
    let mut page = page("P", "https://x.test/p", "10");
    page["tests"][0]["output"] = json!("? 5\n! 2\n");

    assert_screen!(import_screen(&scratch, &page, 0));
    assert!(scratch.list("cases").is_empty());
}

#[test]
fn an_ordinary_problem_may_print_the_marks_of_a_dialogue() {
    let scratch = Scratch::empty();
    let mut with_file = page("B", "https://x.test/b", "1");
    with_file["tests"][0]["output"] = json!("? 5\n! 2\n");
    with_file["input"] = json!({"type": "file", "fileName": "b.in"});
    let pages = json!([page("A", "https://x.test/a", "Who?\n?\n!\n"), with_file]);

    import(&scratch, pages).success().stderr("");
    assert_eq!(scratch.verdicts(""), "1: a.sample1 AC, b.sample1 WA");
}

#[test]
fn a_tiny_memory_limit_may_be_a_number_of_gigabytes() {
    let mut screen = String::new();
    for (sent, kib) in [(1, 1 << 20), (2, 2 << 20), (4, 4 << 10), (16, 16 << 10)] {
        let scratch = Scratch::empty();
        let mut page = page("A", "https://x.test/a", "1");
        page["memoryLimit"] = json!(sent);

        screen += &import_screen(&scratch, page, 0);
        let setting = format!("memory-limit-kib = {kib}\n");
        assert!(scratch.read("a/Cargo.toml").ends_with(&setting));
    }
    assert_screen!(screen);
}
