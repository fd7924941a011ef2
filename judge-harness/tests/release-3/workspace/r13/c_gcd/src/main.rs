use library::math::gcd;

fn solve(io: &mut Io) {
    let (a, b): (u64, u64) = io.read();
    let mut best = 1;
    chmax!(best, gcd(a, b));
    io.line(best);
}

// ---- Input and output: the same in every solution, and nothing to edit ----

use contest_io::Io;

fn main() {
    solve(&mut Io::new(std::io::stdin(), std::io::stdout()));
}

#[allow(dead_code)]
mod contest_io {
    use std::convert::{TryFrom, TryInto};
    use std::io::{self, BufRead, BufReader, Read, Write};
    use std::{any::type_name, env, fmt, process, str};

    const BUFFER_BYTES: usize = 64 * 1024;
    const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
    const U64_DIGITS: usize = 20;

    pub struct Io {
        reader: BufReader<Box<dyn Read>>,
        writer: Box<dyn Write>,
        taken: Vec<u8>,
        unwritten: Vec<u8>,
        row_has_begun: bool,
    }

    impl Io {
        /// The next token as a number, `char`, `String`, `Vec<u8>` or `Vec<char>`, or a tuple.
        #[inline]
        pub fn read<T: Readable>(&mut self) -> T {
            T::read_from(self).unwrap_or_else(|| refuse(type_name::<T>(), "the end of the input"))
        }

        /// The same, or `None` at the end of the input.
        pub fn try_read<T: Readable>(&mut self) -> Option<T> {
            T::read_from(self)
        }

        /// The next `n` values.
        pub fn list<T: Readable>(&mut self, n: usize) -> Vec<T> {
            (0..n).map(|_| self.read()).collect()
        }

        /// A number that counts from 1, as an index from 0.
        pub fn index(&mut self) -> usize {
            let index = self.read::<usize>().checked_sub(1);
            index.unwrap_or_else(|| refuse("an index from 1", "\"0\""))
        }

        pub fn indices(&mut self, n: usize) -> Vec<usize> {
            (0..n).map(|_| self.index()).collect()
        }

        pub fn edges(&mut self, m: usize) -> Vec<(usize, usize)> {
            (0..m).map(|_| (self.index(), self.index())).collect()
        }

        /// The rest of this line, or if that is blank the next line that is not.
        pub fn read_line(&mut self) -> String {
            match self.next_piece(|byte| byte == b'\n') {
                Some(line) => parse::<String>(line).trim_end_matches('\r').to_owned(),
                None => refuse("a line", "the end of the input"),
            }
        }

        /// Writes a value, and ends the line.
        pub fn line(&mut self, value: impl Writable) {
            self.word(value);
            self.end_line();
        }

        /// Writes each value on a line of its own.
        pub fn lines<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) {
            values.into_iter().for_each(|value| self.line(value));
        }

        /// Writes values with spaces between them, and ends the line.
        pub fn row<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) {
            values.into_iter().for_each(|value| self.word(value));
            self.end_line();
        }

        /// Adds a value to the line, after a space unless it is the first.
        #[inline]
        pub fn word(&mut self, value: impl Writable) {
            if self.row_has_begun {
                self.separate(b' ');
            }
            self.row_has_begun = true;
            value.write_to(&mut self.unwritten);
        }

        pub fn end_line(&mut self) {
            self.separate(b'\n');
            self.row_has_begun = false;
        }

        pub fn new(reader: impl Read + 'static, writer: impl Write + 'static) -> Io {
            Io {
                reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(reader)),
                writer: Box::new(writer),
                taken: Vec::new(),
                unwritten: Vec::with_capacity(2 * BUFFER_BYTES),
                row_has_begun: false,
            }
        }

        /// The next text that is not blank, up to a byte that ends it.
        #[inline(never)]
        fn next_piece(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&[u8]> {
            self.taken.clear();
            loop {
                let has_input = self.fill();
                let buffer = self.reader.buffer();
                let end = buffer.iter().position(|&byte| is_end(byte));
                let length = end.unwrap_or(buffer.len());
                self.taken.extend_from_slice(&buffer[..length]);
                self.reader.consume(length);
                while self.taken.starts_with(BYTE_ORDER_MARK) {
                    self.taken.drain(..BYTE_ORDER_MARK.len());
                }
                if has_input && end.is_none() {
                    continue;
                } else if !self.taken.iter().all(|&byte| is_blank(byte)) {
                    return Some(&self.taken);
                } else if !has_input {
                    return None;
                }
                self.taken.clear();
                self.reader.consume(1);
            }
        }

        #[cold]
        fn parsed<T: str::FromStr>(&mut self) -> Option<T> {
            self.next_piece(is_blank).map(parse)
        }

        /// Most tokens are a few digits that lie whole in the buffer, and need no `parse`.
        #[inline]
        fn integer<T: str::FromStr + TryFrom<u64>>(&mut self) -> Option<T> {
            let buffer = self.reader.buffer();
            let blanks = buffer.iter().take_while(|&&byte| is_blank(byte)).count();
            if let Some(window) = buffer.get(blanks..blanks + U64_DIGITS) {
                let (mut value, mut digits) = (0, 0);
                while digits + 1 < U64_DIGITS && window[digits].is_ascii_digit() {
                    value = value * 10 + u64::from(window[digits] - b'0');
                    digits += 1;
                }
                if let (true, Ok(value)) = (is_blank(window[digits]), T::try_from(value)) {
                    self.reader.consume(blanks + digits);
                    return Some(value);
                }
            }
            self.parsed()
        }

        /// Returns false at the end of the input.
        fn fill(&mut self) -> bool {
            if self.reader.buffer().is_empty() {
                // An interactive judge answers only once it has the question.
                self.flush();
            }
            !or_exit(self.reader.fill_buf(), "read").is_empty()
        }

        #[inline]
        fn separate(&mut self, separator: u8) {
            self.unwritten.push(separator);
            if self.unwritten.len() >= BUFFER_BYTES {
                self.flush();
            }
        }

        #[cold]
        fn flush(&mut self) {
            or_exit(self.writer.write_all(&self.unwritten), "write");
            or_exit(self.writer.flush(), "write");
            self.unwritten.clear();
        }
    }

    /// Leave `solve` with `return`, since `process::exit` would skip this.
    impl Drop for Io {
        fn drop(&mut self) {
            self.flush();
            // Only the local tests set this, and only when the input is a file.
            if env::var_os("JUDGE_COUNTS_UNREAD").is_some() {
                let unread = io::copy(&mut self.reader, &mut io::sink()).unwrap_or(0);
                eprintln!("unread bytes: {}", unread);
            }
        }
    }

    pub trait Readable: Sized {
        fn read_from(io: &mut Io) -> Option<Self>;
    }

    pub trait Writable {
        fn write_to(&self, output: &mut Vec<u8>);
    }

    macro_rules! values {
        ($read:ident, $write:ident: $($type:ty)*) => {$(
            impl Readable for $type {
                #[inline]
                fn read_from(io: &mut Io) -> Option<Self> {
                    io.$read()
                }
            }
            impl Writable for $type {
                #[inline]
                fn write_to(&self, output: &mut Vec<u8>) {
                    $write(self, output);
                }
            }
        )*};
    }
    values!(integer, write_integer: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    values!(parsed, write_text: f64 char String);

    macro_rules! tuples {
        ($(($($rest:ident.$at:tt)*))*) => {$(
            impl<A: Readable, $($rest: Readable),*> Readable for (A, $($rest),*) {
                fn read_from(io: &mut Io) -> Option<Self> {
                    Some((io.try_read()?, $(io.read::<$rest>()),*))
                }
            }
            impl<A: Writable, $($rest: Writable),*> Writable for (A, $($rest),*) {
                fn write_to(&self, output: &mut Vec<u8>) {
                    self.0.write_to(output);
                    $(output.push(b' '); self.$at.write_to(output);)*
                }
            }
        )*};
    }
    tuples!((B.1) (B.1 C.2) (B.1 C.2 D.3) (B.1 C.2 D.3 E.4) (B.1 C.2 D.3 E.4 F.5));

    impl Readable for Vec<u8> {
        fn read_from(io: &mut Io) -> Option<Self> {
            io.next_piece(is_blank).map(<[u8]>::to_vec)
        }
    }

    impl Readable for Vec<char> {
        fn read_from(io: &mut Io) -> Option<Self> {
            Some(io.try_read::<String>()?.chars().collect())
        }
    }

    macro_rules! texts {
        ($($type:ty => $write:ident,)*) => {$(
            impl Writable for $type {
                fn write_to(&self, output: &mut Vec<u8>) {
                    $write(self, output);
                }
            }
        )*};
    }
    texts! {
        str => write_bytes, [u8] => write_bytes, Vec<u8> => write_bytes,
        [char] => write_chars, Vec<char> => write_chars, fmt::Arguments<'_> => write_text,
    }

    impl<T: Writable + ?Sized> Writable for &T {
        fn write_to(&self, output: &mut Vec<u8>) {
            (**self).write_to(output);
        }
    }

    fn is_blank(byte: u8) -> bool {
        byte == b' ' || (b'\t'..=b'\r').contains(&byte)
    }

    fn parse<T: str::FromStr>(token: &[u8]) -> T {
        if let Ok(Ok(value)) = str::from_utf8(token).map(str::parse) {
            return value;
        }
        let found = format!("{:?}", String::from_utf8_lossy(token));
        refuse(type_name::<T>(), &found)
    }

    fn write_bytes(text: impl AsRef<[u8]>, output: &mut Vec<u8>) {
        output.extend_from_slice(text.as_ref());
    }

    fn write_chars(text: &[char], output: &mut Vec<u8>) {
        write_bytes(text.iter().collect::<String>(), output);
    }

    #[cold]
    fn write_text(value: &impl fmt::Display, output: &mut Vec<u8>) {
        or_exit(write!(output, "{}", value), "write");
    }

    #[inline]
    fn write_integer<T: Copy + fmt::Display + TryInto<u64>>(&value: &T, output: &mut Vec<u8>) {
        let mut rest: u64 = match value.try_into() {
            Ok(rest) => rest,
            Err(_) => return write_text(&value, output),
        };
        let mut digits = [0; 2 * U64_DIGITS];
        let mut start = U64_DIGITS;
        for digit in digits[..U64_DIGITS].iter_mut().rev() {
            *digit = b'0' + (rest % 10) as u8;
            rest /= 10;
            start -= 1;
            if rest == 0 {
                break;
            }
        }
        // A copy of a fixed length is faster, so spare bytes come along and are dropped.
        output.extend_from_slice(&digits[start..start + U64_DIGITS]);
        output.truncate(output.len() - start);
    }

    fn refuse(wanted: &str, found: &str) -> ! {
        if cfg!(debug_assertions) {
            // Its backtrace tells which line of `solve` asked.
            panic!("expected {}, got {}", wanted, found);
        }
        eprintln!("error: expected {}, got {}", wanted, found);
        process::exit(1)
    }

    fn or_exit<T>(result: io::Result<T>, action: &str) -> T {
        result.unwrap_or_else(|error| {
            eprintln!("error: cannot {}: {}", action, error);
            process::exit(1)
        })
    }
}

// ---- Library, copied by `judge use`: ----
#[allow(unused_imports)]
use self::library::*;
#[allow(warnings, static_mut_refs, clippy::all)]
#[cfg_attr(any(), rustfmt::skip)]
pub mod library {
#[macro_use]
pub mod macros {
#[macro_export]
macro_rules! chmax {
    ($best:expr, $value:expr) => {
        $best = $best.max($value)
    };
}
}
pub mod math {
pub fn gcd(a: u64, b: u64) -> u64 {
    if b == 0 { a } else { gcd(b, a % b) }
}
}
pub use crate::chmax;
}
// ---- End of the library, digest 0fcc9b8c ----
