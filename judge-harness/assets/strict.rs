//! Parses the numbers in a solution's output by the rules of testlib, the library that most online
//! judges write their checkers with.
//!
//! Rust's `parse` accepts more forms than testlib does. testlib rejects the integers `+3`, `003`
//! and `-0`, and the real numbers `inf` and `nan`. It accepts `+3`, `003`, `.5` and `1e-9` as real
//! numbers.

use super::contest_io::{self, Io};
use std::any::type_name;
use std::str::FromStr;

/// Every type that implements `contest_io::Readable` must implement this trait too.
pub trait Readable: contest_io::Readable {
    /// Reads a value, and panics on a badly formatted number such as `003`. Returns `None` at the
    /// end of the text. The default implementation is for types that contain no numbers.
    fn read_strictly(io: &mut Io) -> Option<Self> {
        io.try_read()
    }
}

impl Readable for char {}
impl Readable for String {}
impl Readable for Vec<u8> {}
impl Readable for Vec<char> {}

impl Readable for f64 {
    fn read_strictly(io: &mut Io) -> Option<f64> {
        let token = io.try_read::<Vec<u8>>()?;
        let number: f64 = parse(&token);
        if !number.is_finite() {
            refuse("a finite number", &token);
        }
        Some(number)
    }
}

macro_rules! impl_integers {
    ($($type:ty)*) => {$(
        impl Readable for $type {
            fn read_strictly(io: &mut Io) -> Option<Self> {
                read_integer(io)
            }
        }
    )*};
}
impl_integers!(i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);

// Implements `Readable` for tuples. The first field always has the type `A`. For example, the
// argument `(B C)` gives the implementation for `(A, B, C)`.
macro_rules! impl_tuples {
    ($(($($rest:ident)*))*) => {$(
        impl<A: Readable, $($rest: Readable),*> Readable for (A, $($rest),*) {
            fn read_strictly(io: &mut Io) -> Option<Self> {
                // If the text ends before the first field, return `None`. If it ends before a later
                // field, the tuple is incomplete, and `required` panics.
                let first = A::read_strictly(io)?;
                Some((first, $(required($rest::read_strictly(io))),*))
            }
        }
    )*};
}
impl_tuples!((B) (B C) (B C D) (B C D E) (B C D E F));

pub fn required<T>(value: Option<T>) -> T {
    let wanted = type_name::<T>();
    value.unwrap_or_else(|| panic!("expected {wanted}, got the end of the input"))
}

fn read_integer<T: FromStr>(io: &mut Io) -> Option<T> {
    let token = io.try_read::<Vec<u8>>()?;
    let integer = parse(&token);

    match token[..] {
        [b'0'] | [b'1'..=b'9', ..] | [b'-', b'1'..=b'9', ..] => Some(integer),
        [b'+', ..] => refuse("an integer without `+`", &token),
        [b'-', b'0'] => refuse("0 without `-`", &token),
        _ => refuse("an integer without leading zeros", &token),
    }
}

fn parse<T: FromStr>(token: &[u8]) -> T {
    match String::from_utf8_lossy(token).parse() {
        Ok(value) => value,
        Err(_) => refuse(type_name::<T>(), token),
    }
}

fn refuse(wanted: &str, token: &[u8]) -> ! {
    let found = String::from_utf8_lossy(token);
    panic!("expected {wanted}, got {found:?}")
}
