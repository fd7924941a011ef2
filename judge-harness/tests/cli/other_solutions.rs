//! A file other than `main.rs` can be named as the solution, and is then what is judged.

use crate::prelude::*;

#[test]
fn every_command_takes_the_named_file_and_none_records_it() {
    let (scratch, wrong) = (Scratch::with("", SUM), printing("4\n"));
    scratch
        .case("p.x", "1 2", "3")
        .write("p/src/other.rs", &wrong)
        .write("p/judge/brute.rs", SUM);
    let report =
        contains("WA p.x (p/src/other.rs)").and(contains("rerun: judge test p/src/other.rs"));
    scratch.judge("test p/src/other.rs").code(1).stdout(report);
    assert_eq!(scratch.verdicts("p p/src/other.rs"), "1: p.x AC, p.x WA");
    assert_eq!(scratch.verdicts("p/judge/brute.rs"), "0: p.x AC");
    Background::start(scratch.judge_process("watch p/src/other.rs")).until("WA p.x");
    scratch.judge("run p/src/other.rs").success().stdout("4\n");
    scratch
        .judge("submit p/src/other.rs")
        .code(1)
        .stderr(contains("submit p/src/other.rs --force"));
    scratch
        .judge("submit p/src/other.rs --force")
        .code(1)
        .stdout(wrong);
    scratch.judge("accept p/src/other.rs").code(2);
    scratch
        .command("add p/src/other.rs y")
        .write_stdin("4")
        .assert()
        .code(1)
        .stdout(contains("NEW"));
    assert_eq!(scratch.list("cases"), ["p.x.in", "p.x.out", "p.y.in"]);
    scratch.write(
        "p/judge/generate.rs",
        r#"fn generate(_: &mut Source) { println!("9"); }"#,
    );
    scratch
        .judge("stress p/src/other.rs --rounds 1")
        .code(1)
        .stdout(contains("expected `9`, got `4`"));
    scratch
        .write("p/Main.java", "")
        .judge("test p/Main.java")
        .code(2)
        .stderr(contains("cannot be judged"));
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
    scratch
        .judge("submit p/a.cpp")
        .code(1)
        .stderr(contains("includes another file"));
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
    scratch
        .judge("remove p --yes")
        .code(2)
        .stderr(contains("the link q/src/main.rs"));
    scratch.judge("remove q --yes").success();
    assert_eq!(scratch.verdicts(""), "0: p.x AC");
}
