//! Tests how the files that a user puts into `cases/` are recognised.

mod line_end;

use crate::prelude::*;

#[test]
fn files_work_as_people_save_and_name_them() {
    let scratch = Scratch::with("compare = 'exact'", ECHO);
    let utf16: Vec<u8> = "\u{feff}1 2\r\n"
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    scratch
        .case("p.powershell", &utf16, "1 2\n")
        .case("p.answer", "1 2\n", &utf16);
    scratch
        .case("p.web", "\u{feff}1\u{a0}2\r", "1 2\n")
        .case("p.тест 一", "1", "1\n");
    scratch.case("p_1", "1", "1\n").case("P-2", "1", "1\n");
    scratch
        .write("cases/p.loud.IN", "1")
        .write("cases/p.loud.ANS", "1\n");
    for litter in [
        ".DS_Store",
        "._p.1.in",
        "p_1.in~",
        "#p_1.in#",
        ".p_1.in.swp",
        "Thumbs.db",
        // Windows stores the origin of a download under this name, as an alternate data stream.
        // When the download is copied to Linux, the stream becomes a separate file.
        "p_1.in:Zone.Identifier",
        "p_1.snap.new",
        "p_1.in.bak",
        "README.md",
        "__MACOSX/p.1.in",
    ] {
        scratch.write(&format!("cases/{litter}"), "litter");
    }
    let before = scratch.list("cases");
    assert_eq!(
        scratch.verdicts(""),
        "0: p.1 AC, p.2 AC, p.answer AC, p.loud AC, p.powershell AC, p.web AC, p.тест 一 AC"
    );
    assert_eq!(scratch.list("cases"), before);
}

#[test]
fn an_output_must_agree_with_everything_its_case_has() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.ans", "1", "1")
        .write("cases/p.ans.ans", "2");
    scratch
        .case("p.out", "1", "2")
        .write("cases/p.out.snap", "---\n---\n1\n");
    scratch
        .case("p.snap", "1", "1")
        .write("cases/p.snap.snap", "---\n---\n2\n");
    scratch.write("cases/p.alone.in", "1");
    assert_eq!(
        scratch.verdicts(""),
        "1: p.alone NEW, p.ans WA, p.out WA, p.snap WA"
    );
}

#[test]
fn a_file_that_would_be_skipped_fails_the_run() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .problem("p_q", "", ECHO)
        .case("p.ok", "1", "1")
        .case("p_q.ok", "1", "1");
    let mut screen = String::new();
    for file in [
        "nobody.x.in",
        "old/p.x.in",
        "p.lost.out",
        "p.lost.snap",
        "p_q_1.in",
        "p.ok.otu",
        "p.x.in.txt",
    ] {
        let path = format!("cases/{file}");
        screen += &scratch.write(&path, "1").screen("test", 2);
        fs::remove_file(scratch.root.join(path)).unwrap();
    }
    assert_eq!(scratch.verdicts(""), "0: p.ok AC, p_q.ok AC");
    assert_screen!(screen);
}

#[test]
fn under_a_filter_a_stray_fails_only_the_problem_it_may_be_meant_for() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .problem("donation", "", ECHO)
        .case("donation.ok", "1", "1")
        .case("p.ok", "1", "1");
    scratch
        .write("cases/donaton.x.in", "1")
        .write("cases/zzz.in", "1");
    assert_screen!(
        scratch.screen("test donation", 2)
            + &scratch.screen("test p", 0)
            + &scratch.screen("test cases/zzz.in", 2)
    );
}

#[test]
fn nothing_to_judge_is_no_pass() {
    let no_problems = Scratch::empty().screen("test", 2);
    let no_cases = Scratch::with("", ECHO).screen("test", 2);
    assert_screen!(no_problems + &no_cases);
}

#[test]
fn a_file_that_cannot_be_read_names_itself_and_spares_the_others() {
    let scratch = Scratch::with("", ECHO);
    scratch
        .case("p.huge", "", "")
        .case("p.latin", "1", b"caf\xe9")
        .case("p.ok", "1", "1");
    scratch
        .write("cases/p.snap.in", "")
        .write("cases/p.snap.snap", "");
    let huge = fs::File::options()
        .write(true)
        .open(scratch.root.join("cases/p.huge.in"))
        .unwrap();
    huge.set_len((256 << 20) + 1).unwrap();

    assert_eq!(
        scratch.verdicts(""),
        "2: p.huge FAIL, p.latin FAIL, p.ok AC, p.snap FAIL"
    );
    assert_screen!(scratch.screen("test", 2));
}

#[test]
#[cfg(unix)] // Making a link takes a privilege on Windows.
fn a_broken_link_names_itself() {
    let scratch = Scratch::with("", ECHO);
    std::os::unix::fs::symlink(
        "gone",
        scratch.case("p.ok", "1", "1").root.join("cases/p.link.in"),
    )
    .unwrap();
    assert_eq!(scratch.verdicts(""), "2: p.link FAIL, p.ok AC");
    assert_screen!(scratch.screen("test", 2));
}
