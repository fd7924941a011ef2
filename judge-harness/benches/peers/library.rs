//! Measures what it costs to check that the copy of the library in a solution is up to date.
//!
//! Both sides of each race have the same solution with the same copy. Only our side has a library.

use crate::harness::{DONATION_SOURCE, edited_donation, workspace_with_donation};
use crate::measure::{Clock, Times, race, time_work};
use crate::support::Scratch;
use crate::table::print_row;
use std::cell::Cell;

const MODULES: usize = 300;
const METHODS_PER_MODULE: usize = 15;

/// The start of the comment before the copy in a solution.
const START_MARK: &str = "// ---- Library";

const TEST: &str = "test donation";

/// The number of functions that the edits can choose from. A race has fewer edits.
const FUNCTIONS: usize = 30;

/// Returns the solution after the edit with this number.
type Edit = fn(usize) -> String;

pub fn run() {
    let with_library = workspace_with_donation(8);
    write_library(&with_library);
    with_library.write(DONATION_SOURCE, solution(0, 0));
    with_library.judge("test").success();

    let source = with_library.read(DONATION_SOURCE);
    let copy = &source[source.find(START_MARK).unwrap()..];
    let without_library = workspace_with_donation(8);

    // `judge test` refreshes a copy only if the solution fails.
    for scratch in [&with_library, &without_library] {
        scratch.write("cases/donation.1.out", "wrong\n");
    }

    let new_names: Edit = |number| solution(number, number);
    let same_names: Edit = |number| solution(number, 0);
    let typo: Edit = |number| solution(number, 0).replace("(total)", "(totl)");
    for (work, edit, arguments, expected) in [
        (
            "a failing `judge test` after an edit",
            same_names,
            TEST,
            "1 WA",
        ),
        (
            "the same with a call of another library function",
            new_names,
            TEST,
            "1 WA",
        ),
        ("the same with a typo", typo, TEST, "CE"),
        (
            "`judge run` after an edit",
            same_names,
            "run donation.1",
            "MiB",
        ),
    ] {
        let edit_and_time = |scratch: &Scratch, edit_count: &Cell<usize>| {
            edit_count.set(edit_count.get() + 1);
            scratch.write(DONATION_SOURCE, edit(edit_count.get()) + copy);
            time_judge_without_write(scratch, arguments, expected)
        };
        let (our_edits, their_edits) = (Cell::new(0), Cell::new(0));
        let ours = || edit_and_time(&with_library, &our_edits);
        let theirs = || edit_and_time(&without_library, &their_edits);

        let work = format!("{work}, library of {MODULES} modules");
        let figures = race(21, Clock::Wall, &ours, &theirs);
        print_row(&work, "no library", figures, "ms");
    }
}

/// Writes a library in which each module has one type, and uses the module with half its number.
fn write_library(scratch: &Scratch) {
    let mut root = String::new();
    for module in 0..MODULES {
        root += &format!("pub mod part{module};\n");

        let parent = module / 2;
        let mut code = format!("pub struct Part{module}(pub i128);\n\nimpl Part{module} {{\n");
        for method in 0..METHODS_PER_MODULE {
            code += &format!(
                "    /// Adds the values of both parts, `count` times.
    pub fn add{module}_{method}(&self, count: usize) -> i128 {{
        let other = crate::part{parent}::Part{parent}({method});
        let mut sum = self.0;
        for _ in 0..count {{
            sum += other.0;
        }}
        sum
    }}\n\n"
            );
        }
        code += "}\n";

        if module == 2 {
            for number in 0..FUNCTIONS {
                code += &format!("pub fn zero{number}() -> i128 {{ 0 }}\n");
            }
        }
        scratch.write(&format!("library/src/part{module}.rs"), code);
    }

    scratch.write("library/src/lib.rs", root);
    let manifest = "[package]\nname = 'library'\nedition = '2024'\n";
    scratch.write("library/Cargo.toml", manifest);
}

/// Returns a version of Donation that prints its total through the library. It has no copy.
fn solution(edit_number: usize, function: usize) -> String {
    let total =
        format!("library::part2::Part2(total).add2_0(1) + library::part2::zero{function}()");
    edited_donation(edit_number + 1).replace("io.line(total)", &format!("io.line({total})"))
}

/// Times a command that may fail. Its output must contain `expected`, and it must leave the
/// solution as it is.
fn time_judge_without_write(scratch: &Scratch, arguments: &str, expected: &str) -> Times {
    let source = scratch.read(DONATION_SOURCE);

    let mut printed = Vec::new();
    let times = time_work(|| {
        let output = scratch.judge_process(arguments).output().unwrap();
        printed = [output.stdout, output.stderr].concat();
    });

    let printed = String::from_utf8_lossy(&printed);
    assert!(
        printed.contains(expected),
        "`{arguments}` printed {printed}"
    );
    assert_eq!(scratch.read(DONATION_SOURCE), source);
    times
}
