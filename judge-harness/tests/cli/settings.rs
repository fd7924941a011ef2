//! Tests the settings in `[package.metadata.judge]`, and the list of workspace members.

use crate::prelude::*;

#[test]
fn the_comparison_is_the_sites_unless_it_is_set() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.1", "a 1 \n\n", "a 1\n")
        .case("p.2", "a\n1\n", "a 1\n");
    scratch
        .case("p.3", "A 1\n", "a 1\n")
        .case("p.4", "a 1.0001\n", "a 1\n");
    for (settings, expected) in [
        ("", ["AC", "AC", "WA", "WA"]),
        ("site = 'newton-school'", ["AC", "WA", "WA", "WA"]),
        ("site = 'kattis'", ["AC", "AC", "AC", "WA"]),
        (
            "site = 'kattis'\nignore-case = false",
            ["AC", "AC", "WA", "WA"],
        ),
        (
            "site = 'kattis'\ncompare = 'exact'",
            ["WA", "WA", "WA", "WA"],
        ),
        (
            "compare = 'lines'\nignore-case = true\nfloat-tolerance = 1e-3",
            ["AC", "WA", "AC", "AC"],
        ),
    ] {
        let (_, cases) = scratch.settings("p", settings).json("");
        assert_eq!(
            cases
                .iter()
                .map(|case| &case["verdict"])
                .collect::<Vec<_>>(),
            expected,
            "{settings}"
        );
    }
}

#[test]
fn a_wrong_setting_names_the_file_and_the_remedy() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .problem("q", "", ECHO)
        .case("p.x", "1", "1")
        .case("q.x", "1", "1");

    let mut screen = String::new();
    for settings in [
        "time_limit = 5",
        "site = 'codeforce'",
        "time-limit-ms = '2s'",
        "memory-limit-kib = 256",
        "compare = 'words'",
        "float-tolerance = 1.0",
        "float-tolerance = nan",
        "protocol = 'cms'",
        "input-file = '../x'",
        "output-file = 'nul'",
        "site = ",
    ] {
        scratch.settings("p", settings);
        screen += &scratch.screen("test p.x", 2);
        assert_eq!(scratch.verdicts(""), "2: q.x AC");
        scratch.judge("test q").success();
    }
    assert_screen!(screen);
}

#[test]
fn members_may_be_patterns_and_are_named_by_their_package() {
    let scratch = Scratch::empty();
    scratch.write(
        "Cargo.toml",
        "\u{feff}[workspace]\r\nmembers = ['all/*']\r\nexclude = ['all/old']\r\n",
    );
    scratch.write(
        "all/1a/Cargo.toml",
        "[package]\nname = 'a'\nmetadata.judge = {}\n",
    );
    scratch
        .write("all/1a/src/main.rs", ECHO)
        .write("all/old/Cargo.toml", "broken");
    scratch.write("all/tool/Cargo.toml", "[package]\nname = 'tool'\n");
    assert_eq!(scratch.case("a.x", "1", "1").verdicts(""), "0: a.x AC");
}

#[test]
fn outside_a_workspace_it_says_how_to_start_one() {
    let scratch = Scratch::empty();
    scratch.write("Cargo.toml", "");
    assert_screen!(scratch.screen("test", 2));
}
