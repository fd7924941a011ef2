//! `Io` and the body of `main`, for a helper that is written as one function.
//!
//! The helper speaks testlib's protocol: it gets its files as arguments, and gives its verdict as
//! an exit code. A panic becomes one line on stderr and an exit code. The code depends on who is to
//! blame. A malformed output rejects the solution, but a malformed answer is the judge's failure.

include!("contest_io.rs");

mod strict;

use std::any::Any;
use std::cell::Cell;
use std::fs::File;
use std::io::{sink, stdin, stdout};
use std::ops::{Deref, DerefMut};
use std::panic::{self, Location};
use strict::{required, Readable};

/// The exit code for an output or an input that the helper rejects.
const REJECTED: i32 = 1;
/// The exit code for a helper that could not do its work.
const FAILED: i32 = 3;

// These are the positions of the files among the helper's arguments.
const INPUT_ARGUMENT: usize = 1;
const OUTPUT_ARGUMENT: usize = 2;
const ANSWER_ARGUMENT: usize = 3;

/// Says how strictly a text is read, and how to report a text that cannot be read.
#[derive(Clone, Copy)]
struct Blame {
    /// What the message calls the text.
    name: &'static str,
    exit_code: i32,
    /// Whether numbers must be written as testlib demands. That holds for what a solution prints.
    is_strict: bool,
}

/// The input of a brute force, a checker or an interactor, which is expected to be valid.
const TRUSTED_INPUT: Blame = Blame {
    name: "the input",
    exit_code: FAILED,
    is_strict: false,
};
const INPUT_TO_VALIDATE: Blame = Blame {
    name: "the input",
    exit_code: REJECTED,
    is_strict: false,
};
const OUTPUT: Blame = Blame {
    name: "the output",
    exit_code: REJECTED,
    is_strict: true,
};
const ANSWER: Blame = Blame {
    name: "the answer",
    exit_code: FAILED,
    is_strict: false,
};
/// The text that the solution sends to an interactor.
const REPLIES: Blame = Blame {
    name: "the solution's output",
    exit_code: REJECTED,
    is_strict: true,
};

/// Runs a brute force.
pub fn solve(solve: impl Fn(&mut Io)) {
    on_panic_exit_with(FAILED);
    solve(&mut Io::on_standard_streams(TRUSTED_INPUT));
}

/// Runs a checker.
pub fn check(check: impl Fn(&mut Io, &mut Io, &mut Io)) {
    let mut input = Io::on_file_argument(INPUT_ARGUMENT, TRUSTED_INPUT);
    let mut output = Io::on_file_argument(OUTPUT_ARGUMENT, OUTPUT);
    let mut answer = Io::on_file_argument(ANSWER_ARGUMENT, ANSWER);

    on_panic_exit_with(REJECTED);
    check(&mut input, &mut output, &mut answer);
    output.reject_unread();
}

/// Runs an interactor.
pub fn interact(interact: impl Fn(&mut Io, &mut Io)) {
    let mut input = Io::on_file_argument(INPUT_ARGUMENT, TRUSTED_INPUT);
    let mut solution = Io::on_standard_streams(REPLIES);

    on_panic_exit_with(REJECTED);
    interact(&mut input, &mut solution);
}

/// Runs a validator.
pub fn validate(validate: impl Fn(&mut Io)) {
    let mut input = Io::on_standard_streams(INPUT_TO_VALIDATE);

    on_panic_exit_with(REJECTED);
    validate(&mut input);
    input.reject_unread();
}

/// The template's `Io`, with reads that know who is to blame if they fail.
pub struct Io {
    inner: contest_io::Io,
    blame: Blame,
}

/// A read that has started and not yet finished.
#[derive(Clone, Copy)]
struct Reading {
    blame: Blame,
    /// The line of the helper that asked for the read.
    caller: &'static Location<'static>,
}

thread_local! {
    /// Tells the panic hook that the panic came from a read, and from which one.
    static READING: Cell<Option<Reading>> = const { Cell::new(None) };
}

impl Io {
    #[track_caller]
    pub fn read<T: Readable>(&mut self) -> T {
        self.read_with_blame(Io::next_value)
    }

    #[track_caller]
    pub fn try_read<T: Readable>(&mut self) -> Option<T> {
        self.read_with_blame(Io::try_next_value)
    }

    #[track_caller]
    pub fn list<T: Readable>(&mut self, n: usize) -> Vec<T> {
        self.read_with_blame(|io| (0..n).map(|_| io.next_value()).collect())
    }

    #[track_caller]
    pub fn index(&mut self) -> usize {
        self.read_with_blame(Io::next_index)
    }

    #[track_caller]
    pub fn indices(&mut self, n: usize) -> Vec<usize> {
        self.read_with_blame(|io| (0..n).map(|_| io.next_index()).collect())
    }

    #[track_caller]
    pub fn edges(&mut self, m: usize) -> Vec<(usize, usize)> {
        self.read_with_blame(|io| (0..m).map(|_| (io.next_index(), io.next_index())).collect())
    }

    #[track_caller]
    pub fn read_line(&mut self) -> String {
        self.read_with_blame(|io| io.inner.read_line())
    }

    /// Makes a read, and tells the panic hook about that read for as long as it lasts.
    #[track_caller]
    fn read_with_blame<T>(&mut self, read: impl FnOnce(&mut Io) -> T) -> T {
        READING.set(Some(Reading {
            blame: self.blame,
            caller: Location::caller(),
        }));
        let value = read(self);
        READING.set(None);
        value
    }

    fn try_next_value<T: Readable>(&mut self) -> Option<T> {
        if self.blame.is_strict {
            T::read_strictly(&mut self.inner)
        } else {
            self.inner.try_read()
        }
    }

    fn next_value<T: Readable>(&mut self) -> T {
        required(self.try_next_value())
    }

    /// Reads a number that counts from 1, and returns an index that counts from 0.
    fn next_index(&mut self) -> usize {
        let number: usize = self.next_value();
        assert!(number > 0, "expected an index from 1, got \"0\"");
        number - 1
    }

    fn on_standard_streams(blame: Blame) -> Io {
        let inner = contest_io::Io::new(stdin(), stdout());
        Io { inner, blame }
    }

    /// Reads the file that the argument at `position` names. Whatever is written is thrown away.
    fn on_file_argument(position: usize, blame: Blame) -> Io {
        let path = std::env::args_os().nth(position).unwrap();
        let file = File::open(path).unwrap();
        let inner = contest_io::Io::new(file, sink());
        Io { inner, blame }
    }

    /// Exits with a rejection if any token has not been read.
    fn reject_unread(mut self) {
        if let Some(token) = self.inner.try_read::<Vec<u8>>() {
            let name = self.blame.name;
            let token = String::from_utf8_lossy(&token);
            eprintln!("{name} goes on after its end, with `{token:.40}`");
            std::process::exit(REJECTED);
        }
    }
}

/// The calls that write go straight to the template's `Io`.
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

/// Makes a panic print one line and exit with `exit_code`. A panic inside a read uses the exit code
/// of the text that was being read.
fn on_panic_exit_with(exit_code: i32) {
    panic::set_hook(Box::new(move |panic| {
        let message = message_on_one_line(panic.payload());
        match READING.get() {
            Some(Reading { blame, caller }) => {
                let message = format!("in {}, {message}", blame.name);
                exit_with(blame.exit_code, &message, caller)
            }
            None => exit_with(exit_code, &message, panic.location().unwrap()),
        }
    }));
}

/// The message that a panic carries, with each run of whitespace turned into one space.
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
