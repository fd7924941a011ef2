//! `Io` and `main` for a helper that is one function. They speak testlib's protocol.

include!("contest_io.rs");

use contest_io::Readable;
use std::cell::Cell;
use std::fs::File;
use std::io::{sink, stdin, stdout};
use std::ops::{Deref, DerefMut};
use std::panic::{self, Location};

const REJECTED: i32 = 1;
const FAILED: i32 = 3;

/// What a text is called, and the exit code for a failure to read it.
type Blame = (&'static str, i32);

thread_local! {
    /// The read that is under way, and the helper's line that asked for it.
    static READING: Cell<Option<(Blame, &'static Location<'static>)>> = const { Cell::new(None) };
}

/// The template's `Io`, with reads that tell whose fault their failure is.
pub struct Io(contest_io::Io, Blame);

impl Deref for Io {
    type Target = contest_io::Io;

    fn deref(&self) -> &contest_io::Io {
        &self.0
    }
}

impl DerefMut for Io {
    fn deref_mut(&mut self) -> &mut contest_io::Io {
        &mut self.0
    }
}

macro_rules! reads {
    ($(fn $name:ident $(<$type:ident>)? ($($count:ident)?) -> $result:ty;)*) => {$(
        #[track_caller]
        pub fn $name $(<$type: Readable>)? (&mut self $(, $count: usize)?) -> $result {
            READING.set(Some((self.1, Location::caller())));
            let result = self.0.$name($($count)?);
            READING.set(None);
            result
        }
    )*};
}

impl Io {
    reads! {
        fn read<T>() -> T;
        fn try_read<T>() -> Option<T>;
        fn list<T>(n) -> Vec<T>;
        fn index() -> usize;
        fn indices(n) -> Vec<usize>;
        fn edges(m) -> Vec<(usize, usize)>;
        fn read_line() -> String;
    }

    fn standard(blame: Blame) -> Io {
        Io(contest_io::Io::new(stdin(), stdout()), blame)
    }

    fn argument(number: usize, blame: Blame) -> Io {
        let file = File::open(std::env::args_os().nth(number).unwrap()).unwrap();
        Io(contest_io::Io::new(file, sink()), blame)
    }

    fn reject_unread(mut self) {
        if let Some(token) = self.0.try_read::<Vec<u8>>() {
            let (name, token) = (self.1 .0, String::from_utf8_lossy(&token));
            eprintln!("{name} goes on after its end, with `{token:.40}`");
            std::process::exit(REJECTED);
        }
    }
}

/// A panic ends the helper with one line, and with `code` unless a read caused it.
fn on_panic_exit_with(code: i32) {
    panic::set_hook(Box::new(move |panic| {
        let payload = panic.payload();
        let message = payload.downcast_ref::<String>().map(String::as_str);
        let message = message.or(payload.downcast_ref::<&str>().copied());
        let words: Vec<&str> = message.unwrap_or("panicked").split_whitespace().collect();
        let (lead, code, at) = match READING.get() {
            Some(((name, code), at)) => (format!("in {name}, "), code, at),
            None => (String::new(), code, panic.location().unwrap()),
        };
        eprintln!("{lead}{} ({}:{})", words.join(" "), at.file(), at.line());
        std::process::exit(code);
    }));
}

pub fn solve(solve: impl Fn(&mut Io)) {
    on_panic_exit_with(FAILED);
    solve(&mut Io::standard(("the input", FAILED)));
}

pub fn check(check: impl Fn(&mut Io, &mut Io, &mut Io)) {
    let mut input = Io::argument(1, ("the input", FAILED));
    let mut output = Io::argument(2, ("the output", REJECTED));
    let mut answer = Io::argument(3, ("the answer", FAILED));
    on_panic_exit_with(REJECTED);
    check(&mut input, &mut output, &mut answer);
    output.reject_unread();
}

pub fn interact(interact: impl Fn(&mut Io, &mut Io)) {
    let mut input = Io::argument(1, ("the input", FAILED));
    on_panic_exit_with(REJECTED);
    interact(
        &mut input,
        &mut Io::standard(("the solution's output", REJECTED)),
    );
}

pub fn validate(validate: impl Fn(&mut Io)) {
    let mut input = Io::standard(("the input", REJECTED));
    on_panic_exit_with(REJECTED);
    validate(&mut input);
    input.reject_unread();
}
