//! Tests judging a solution file other than `src/main.rs`, which the user selects by its path.

use crate::prelude::*;

#[test]
fn every_command_takes_the_named_file_and_none_records_it() {
    let (scratch, wrong) = (Scratch::with("", SUM), printing("4\n"));
    scratch
        .case("p.x", "1 2", "3")
        .write("p/src/other.rs", &wrong)
        .write("p/judge/brute.rs", SUM);
    let mut screen = scratch.screen("test p/src/other.rs", 1);
    assert_eq!(scratch.verdicts("p p/src/other.rs"), "1: p.x AC, p.x WA");
    assert_eq!(scratch.verdicts("p/judge/brute.rs"), "0: p.x AC");
    Background::start(scratch.judge_process("watch p/src/other.rs")).until("WA p.x");
    scratch.judge("run p/src/other.rs").success().stdout("4\n");
    screen += &scratch.screen("submit p/src/other.rs", 1);
    scratch
        .judge("submit p/src/other.rs --force")
        .code(1)
        .stdout(wrong);
    screen += &scratch.screen("accept p/src/other.rs", 2);
    let add = "add p/src/other.rs y";
    screen += &scratch.screen_of(scratch.judge_process(add), add, "4", 1);
    assert_eq!(scratch.list("cases"), ["p.x.in", "p.x.out", "p.y.in"]);
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("9"); }"#,
    );
    screen += &scratch.screen("stress p/src/other.rs --seed 1 --rounds 1", 1);
    screen += &scratch
        .write("p/Main.java", "")
        .screen("test p/Main.java", 2);
    assert_screen!(screen);
}

#[test]
#[cfg_attr(windows, ignore = "needs a C++ compiler and Python")]
fn it_may_be_cpp_or_python() {
    let scratch = Scratch::with("", &printing("0"));
    let cpp = "extern \"C\" int puts(const char *);\nint main() { puts(\"3\"); }";
    scratch
        .case("p.x", "1 2", "3")
        .write("p/a.cpp", cpp)
        .write("p/a.py", "print(1 // 0)");
    assert_eq!(scratch.verdicts("p/a.cpp p/a.py"), "1: p.x AC, p.x RE");
    scratch.judge("submit p/a.cpp").success().stdout(cpp);
    scratch
        .write("p/a.h", cpp)
        .write("p/a.cpp", "#include \"a.h\"");
    assert_screen!(scratch.screen("submit p/a.cpp", 1));
}

#[test]
#[cfg(unix)] // Making a link takes a privilege on Windows.
fn a_linked_source_names_its_own_problem() {
    let scratch = Scratch::with("", SUM);
    scratch
        .problem("q", "", "")
        .case("p.x", "1", "1")
        .case("q.x", "1", "2");
    fs::remove_file(scratch.root.join("q/src/main.rs")).unwrap();
    std::os::unix::fs::symlink("../../p/src/main.rs", scratch.root.join("q/src/main.rs")).unwrap();
    assert_eq!(scratch.verdicts("q/src/main.rs"), "1: q.x WA");
    assert_screen!(scratch.screen("remove p --yes", 2));
    scratch.judge("remove q --yes").success();
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}

#[test]
#[cfg_attr(windows, ignore = "needs Python")]
fn a_python_solution_finds_no_file_beside_it() {
    let scratch = passing_sum();
    scratch
        .write("p/mine.py", "print(3)")
        .write("p/launcher.py", "");

    for (source, reason) in [
        ("import mine", "'mine'; the site gets only this file"),
        ("import launcher; print(3)", "No module named 'launcher'"),
        (
            "exec(open(__file__.replace('quick.py', 'mine.py')).read())",
            "FileNotFoundError",
        ),
    ] {
        scratch
            .write("p/quick.py", source)
            .command("submit p/quick.py")
            .env("PYTHONPATH", scratch.root.join("p"))
            .assert()
            .code(1)
            .stderr(contains(reason).and(contains("p/quick.py:1")));
    }

    // The online judge renames the submitted file. So a file called `random.py` must not hide
    // Python's `random` module here either.
    scratch
        .write(
            "p/random.py",
            "from random import randint\nprint(randint(3, 3))",
        )
        .judge("submit p/random.py")
        .success();
}

#[test]
#[cfg(unix)] // Shell scripts stand in for the tools.
fn an_edit_during_submit_changes_neither_what_is_judged_nor_what_is_printed() {
    let python = "print(3)";
    let cpp = "#include <cstdio>\nint main() { puts(\"3\"); }";

    for (file, source, variable, tool) in [
        ("p/a.py", python, "PYTHON", "python3"),
        ("p/a.cpp", cpp, "CXX", "c++"),
    ] {
        let scratch = passing_sum();
        scratch.write(file, source);
        // This wrapper of the compiler or interpreter overwrites the solution file. `judge` first
        // runs it in the workspace root, after it has read the solution.
        let script = format!("[ -f Cargo.toml ] && echo broken > {file}; exec {tool} \"$@\"");
        scratch.tool("editing", &script);

        scratch
            .command(&format!("submit {file}"))
            .env(variable, scratch.root.join("bin/editing"))
            .assert()
            .success()
            .stdout(source);
        assert_eq!(scratch.read(file), "broken\n");
    }
}

#[test]
#[cfg_attr(windows, ignore = "needs a C++ compiler")]
fn a_cpp_solution_may_include_only_the_compilers_headers() {
    let scratch = passing_sum();
    scratch.write("far/mine.h", "").write("p/debug.h", "#error");
    let absolute = format!("#include \"{}/far/mine.h\"", scratch.root.display());
    let refusal = "p/a.cpp includes another file";

    for (start, exit_code, message) in [
        ("#include \"../far/mine.h\"", 1, refusal),
        ("#include <mine.h>", 1, refusal),
        (&absolute, 1, refusal),
        (
            "#ifndef AGAIN\n#define AGAIN\n#define main first\n#include __FILE__\n#undef main\n#endif",
            0,
            "ready: paste",
        ),
        ("#include <missing.h>", 1, "missing.h"),
        ("int broken = ;", 1, "p/a.cpp:1:"),
        (
            "#if __has_include(\"debug.h\")\n#include \"debug.h\"\n#endif",
            0,
            "ready: paste",
        ),
    ] {
        let source = format!("{start}\n#include <cstdio>\nint main() {{ puts(\"3\"); }}");
        scratch
            .write("p/a.cpp", source)
            .command("submit p/a.cpp")
            .env("CPLUS_INCLUDE_PATH", scratch.root.join("far"))
            .assert()
            .code(exit_code)
            .stderr(contains(message));
    }
}
