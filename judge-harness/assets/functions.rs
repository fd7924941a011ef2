//! Support code for a helper that the user writes as one Rust function. This module provides the
//! type `Io`, and the code that `main` runs.
//!
//! The helper follows the conventions of testlib: it gets file paths as arguments, and reports its
//! verdict as an exit code. A panic is turned into one line on stderr and an exit code. If the
//! solution's output is malformed, the solution is rejected. If the input or the answer is
//! malformed, the helper reports its own failure.
//!
//! A helper may leave input unread. It ends with `Io::exit`, because dropping an `Io` would add a
//! line about that input to the helper's message.

include!("contest_io.rs");

mod strict;

use std::any::Any;
use std::cell::Cell;
use std::fs::File;
use std::io::{sink, stdin, stdout};
use std::ops::{Deref, DerefMut};
use std::panic::{self, Location};
use strict::{required, Readable};

/// The exit code which means that the solution's output is wrong, or that an input is invalid.
const REJECTED: i32 = 1;
/// The exit code which means that the helper program itself failed, so there is no verdict.
const FAILED: i32 = 3;

// The positions of the file paths on the command line, as in `check INPUT OUTPUT ANSWER`.
const INPUT_ARGUMENT: usize = 1;
const OUTPUT_ARGUMENT: usize = 2;
const ANSWER_ARGUMENT: usize = 3;

/// The rules for reading one stream, such as the input or the solution's output.
#[derive(Clone, Copy)]
struct ReadRules {
    /// The name of the stream in error messages, such as "the input".
    name: &'static str,
    /// The code with which the helper exits if a read from the stream fails.
    exit_code: i32,
    /// Whether numbers such as `+3`, `003` and `nan` are rejected, as in testlib.
    is_strict: bool,
}

const TRUSTED_INPUT: ReadRules = ReadRules {
    name: "the input",
    exit_code: FAILED,
    is_strict: false,
};
const INPUT_TO_VALIDATE: ReadRules = ReadRules {
    name: "the input",
    exit_code: REJECTED,
    is_strict: false,
};
const OUTPUT: ReadRules = ReadRules {
    name: "the output",
    exit_code: REJECTED,
    is_strict: true,
};
const ANSWER: ReadRules = ReadRules {
    name: "the answer",
    exit_code: FAILED,
    is_strict: false,
};
const REPLIES: ReadRules = ReadRules {
    name: "the solution's output",
    exit_code: REJECTED,
    is_strict: true,
};

pub fn solve(solve: impl Fn(&mut Io)) {
    on_panic_exit_with(FAILED);
    let mut io = Io::on_standard_streams(TRUSTED_INPUT);
    solve(&mut io);
    io.exit();
}

pub fn check(check: impl Fn(&mut Io, &mut Io, &mut Io)) {
    let mut input = Io::on_file_argument(INPUT_ARGUMENT, TRUSTED_INPUT);
    let mut output = Io::on_file_argument(OUTPUT_ARGUMENT, OUTPUT);
    let mut answer = Io::on_file_argument(ANSWER_ARGUMENT, ANSWER);

    on_panic_exit_with(REJECTED);
    check(&mut input, &mut output, &mut answer);
    output.reject_unread();
    output.exit();
}

pub fn interact(interact: impl Fn(&mut Io, &mut Io)) {
    let mut input = Io::on_file_argument(INPUT_ARGUMENT, TRUSTED_INPUT);
    let mut solution = Io::on_standard_streams(REPLIES);

    on_panic_exit_with(REJECTED);
    interact(&mut input, &mut solution);
    solution.exit();
}

pub fn validate(validate: impl Fn(&mut Io)) {
    let mut input = Io::on_standard_streams(INPUT_TO_VALIDATE);

    on_panic_exit_with(REJECTED);
    validate(&mut input);
    input.reject_unread();
}

/// A wrapper around the `Io` type that solutions use. If a read fails, this wrapper reports which
/// stream was malformed, and exits with the code for that stream.
pub struct Io {
    inner: contest_io::Io,
    rules: ReadRules,
}

#[derive(Clone, Copy)]
struct Reading {
    rules: ReadRules,
    /// The location in the user's code that called the read method.
    caller: &'static Location<'static>,
}

thread_local! {
    /// The read that is in progress, if any. The panic hook uses it to distinguish a failed read
    /// from other panics.
    static READING: Cell<Option<Reading>> = const { Cell::new(None) };
}

impl Io {
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        self.tracked_read(Io::next_value)
    }

    #[track_caller]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        self.tracked_read(Io::try_next_value)
    }

    #[track_caller]
    pub fn list<T: Readable>(&mut self, n: usize) -> Vec<T> {
        self.tracked_read(|io| (0..n).map(|_| io.next_value()).collect())
    }

    #[track_caller]
    pub fn index(&mut self) -> usize {
        self.tracked_read(Io::next_index)
    }

    #[track_caller]
    pub fn indices(&mut self, n: usize) -> Vec<usize> {
        self.tracked_read(|io| (0..n).map(|_| io.next_index()).collect())
    }

    #[track_caller]
    pub fn edges(&mut self, m: usize) -> Vec<(usize, usize)> {
        self.tracked_read(|io| (0..m).map(|_| (io.next_index(), io.next_index())).collect())
    }

    #[track_caller]
    pub fn read_line(&mut self) -> String {
        self.tracked_read(|io| io.inner.read_line())
    }

    /// Sets `READING` during the call, so that the panic hook can name the stream and the user's
    /// line.
    #[track_caller]
    fn tracked_read<T>(&mut self, read: impl FnOnce(&mut Io) -> T) -> T {
        READING.set(Some(Reading {
            rules: self.rules,
            caller: Location::caller(),
        }));
        let value = read(self);
        READING.set(None);
        value
    }

    fn try_next_value<T: Readable>(&mut self) -> Option<T> {
        if self.rules.is_strict {
            T::read_strictly(&mut self.inner)
        } else {
            self.inner.try_read()
        }
    }

    fn next_value<T: Readable>(&mut self) -> T {
        required(self.try_next_value())
    }

    fn next_index(&mut self) -> usize {
        let number: usize = self.next_value();
        assert!(number > 0, "expected an index from 1, got \"0\"");
        number - 1
    }

    fn on_standard_streams(rules: ReadRules) -> Io {
        let inner = contest_io::Io::new(stdin(), stdout());
        Io { inner, rules }
    }

    /// Anything that is written to this `Io` is discarded.
    fn on_file_argument(position: usize, rules: ReadRules) -> Io {
        let path = std::env::args_os().nth(position).unwrap();
        let file = File::open(path).unwrap();
        let inner = contest_io::Io::new(file, sink());
        Io { inner, rules }
    }

    fn reject_unread(&mut self) {
        if let Some(token) = self.inner.try_read::<Vec<u8>>() {
            let name = self.rules.name;
            let token = String::from_utf8_lossy(&token);
            eprintln!("{name} has extra text at the end, starting with `{token:.40}`");
            std::process::exit(REJECTED);
        }
    }
}

/// Makes the output methods of `contest_io::Io`, such as `line`, available on this wrapper.
impl Deref for Io {
    type Target = contest_io::Io;

    fn deref(&self) -> &contest_io::Io {
        &self.inner
    }
}

impl DerefMut for Io {
    fn deref_mut(&mut self) -> &mut contest_io::Io {
        &mut self.inner
    }
}

/// Installs a panic hook that prints one line and exits with `exit_code`. If the panic happens
/// during a read, the hook uses the exit code in that stream's `ReadRules` instead.
fn on_panic_exit_with(exit_code: i32) {
    panic::set_hook(Box::new(move |panic| {
        let message = message_on_one_line(panic.payload());
        match READING.get() {
            Some(Reading { rules, caller }) => {
                let message = format!("in {}, {message}", rules.name);
                exit_with(rules.exit_code, &message, caller)
            }
            None => exit_with(exit_code, &message, panic.location().unwrap()),
        }
    }));
}

fn message_on_one_line(payload: &(dyn Any + Send)) -> String {
    let message = if let Some(formatted) = payload.downcast_ref::<String>() {
        formatted.as_str()
    } else if let Some(literal) = payload.downcast_ref::<&str>() {
        literal
    } else {
        "panicked"
    };

    let words: Vec<&str> = message.split_whitespace().collect();
    words.join(" ")
}

fn exit_with(exit_code: i32, message: &str, location: &Location) -> ! {
    eprintln!("{message} ({}:{})", location.file(), location.line());
    std::process::exit(exit_code)
}
