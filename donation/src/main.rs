// Source: "Donation", Newton School
// Idea: whoever offers less than the highest offer so far tops up to that amount. So everyone
// pays the highest offer so far, and it is enough to remember that one number.
// Complexity: O(n) time, O(1) memory.

fn solve(io: &mut Io) {
    let people: usize = io.read();

    // The numbers have 128 bits and the arithmetic is checked. An input far beyond the statement's
    // bounds then gets the right answer or an error, and never a wrong answer.
    let mut highest = i128::MIN;
    let mut total: i128 = 0;

    for _ in 0..people {
        let offer: i128 = io.read();
        highest = highest.max(offer);

        let top_up = highest.checked_sub(offer).expect("the top-up overflows");
        io.word(top_up);
        total = total.checked_add(highest).expect("the total overflows");
    }

    io.end_line();
    io.line(total);
}

// ---- Input and output: the same in every solution, and nothing to edit ----

use contest_io::Io;

fn main() {
    solve(&mut Io::new(std::io::stdin(), std::io::stdout()));
}

#[allow(dead_code)]
mod contest_io {
    use std::convert::{TryFrom, TryInto};
    use std::io::{Read, Write};
    use std::{any::type_name, fmt, process, str};

    const BUFFER_BYTES: usize = 64 * 1024;

    pub struct Io {
        reader: Box<dyn Read + Send>,
        writer: Box<dyn Write + Send>,
        /// The unread input is `input[position..end]`.
        input: Vec<u8>,
        position: usize,
        end: usize,
        /// The number of bytes that came before `input`.
        offset: usize,
        output: Vec<u8>,
        line_has_begun: bool,
        /// The text `000001002...999`, for writing three digits at once.
        triples: Vec<u8>,
    }

    impl Io {
        pub fn new(reader: impl Read + Send + 'static, writer: impl Write + Send + 'static) -> Io {
            let mut triples = Vec::new();
            for number in 0..1000 {
                let digit = |place: u32| b'0' + (number / place % 10) as u8;
                triples.extend_from_slice(&[digit(100), digit(10), digit(1)]);
            }
            Io {
                reader: Box::new(reader),
                writer: Box::new(writer),
                input: Vec::new(),
                position: 0,
                end: 0,
                offset: 0,
                output: Vec::with_capacity(2 * BUFFER_BYTES),
                line_has_begun: false,
                triples,
            }
        }

        pub fn read<T: Readable>(&mut self) -> T {
            T::read_from(self).unwrap_or_else(|| refuse(type_name::<T>(), None))
        }

        pub fn try_read<T: Readable>(&mut self) -> Option<T> {
            T::read_from(self)
        }

        pub fn list<T: Readable>(&mut self, n: usize) -> Vec<T> {
            (0..n).map(|_| self.read()).collect()
        }

        /// Reads a number, and subtracts 1.
        pub fn index(&mut self) -> usize {
            let index = self.read::<usize>().checked_sub(1);
            index.unwrap_or_else(|| refuse("an index from 1", Some(b"0")))
        }

        pub fn indices(&mut self, n: usize) -> Vec<usize> {
            (0..n).map(|_| self.index()).collect()
        }

        pub fn edges(&mut self, m: usize) -> Vec<(usize, usize)> {
            (0..m).map(|_| (self.index(), self.index())).collect()
        }

        /// Skips empty lines, and the blank rest of a line after a token.
        pub fn read_line(&mut self) -> String {
            let is_end = |byte: &u8| *byte == b'\n' || *byte == b'\r';
            let follows_token = self.position < self.end && !is_end(&self.input[self.position]);
            match self.read_until(is_end).map(parse::<String>) {
                Some(ref rest) if follows_token && rest.trim().is_empty() => self.read_line(),
                line => line.unwrap_or_else(|| refuse("a line", None)),
            }
        }

        pub fn line(&mut self, value: impl Writable) {
            self.word(value);
            self.end_line();
        }

        pub fn lines<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) {
            for value in values {
                self.line(value);
            }
        }

        pub fn row<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) {
            for value in values {
                self.word(value);
            }
            self.end_line();
        }

        pub fn word(&mut self, value: impl Writable) {
            if self.output.len() >= BUFFER_BYTES {
                self.flush();
            }
            if self.line_has_begun {
                self.output.push(b' ');
            }
            self.line_has_begun = true;
            value.write_to(self);
        }

        pub fn end_line(&mut self) {
            self.output.push(b'\n');
            self.line_has_begun = false;
        }

        /// Writes the waiting output, and ends the program.
        pub fn exit(&mut self) -> ! {
            self.flush();
            process::exit(0)
        }

        #[inline]
        fn read_until(&mut self, is_end: impl Fn(&u8) -> bool) -> Option<&[u8]> {
            while self.position == self.end || is_end(&self.input[self.position]) {
                if self.position < self.end {
                    self.position += 1;
                } else if !self.load_more() {
                    return None;
                }
            }

            let mut length = 0;
            loop {
                let rest = &self.input[self.position + length..self.end];
                let end = rest.iter().position(&is_end);
                length += end.unwrap_or(rest.len());
                if end.is_some() || !self.load_more() {
                    self.position += length;
                    return Some(&self.input[self.position - length..self.position]);
                }
            }
        }

        fn read_token(&mut self) -> Option<&[u8]> {
            self.read_until(u8::is_ascii_whitespace)
        }

        /// Reads a short integer faster than `parse` does.
        fn read_integer<T: str::FromStr + TryFrom<i128>>(&mut self) -> Option<T> {
            let rest = &self.input[self.position..self.end];
            let blanks = rest.iter().take_while(|b| b.is_ascii_whitespace()).count();
            if let Some(window) = rest.get(blanks..blanks + 20) {
                let (mut sign, mut value, mut length) = (1, 0, 0);
                for &byte in &window[..19] {
                    match byte {
                        b'0'..=b'9' => value = value * 10 + u64::from(byte - b'0'),
                        b'-' if length == 0 && window[1] > b'0' => sign = -1,
                        _ => break,
                    }
                    length += 1;
                }
                let integer = T::try_from(sign * i128::from(value)).ok();
                if integer.is_some() && window[length].is_ascii_whitespace() {
                    self.position += blanks + length;
                    return integer;
                }
            }
            self.read_token().map(parse)
        }

        /// Returns false at the end of the input.
        #[cold]
        fn load_more(&mut self) -> bool {
            // An interactive judge replies only after it gets our output.
            self.flush();
            self.input.drain(..self.position);
            self.offset += self.position;
            self.end -= self.position;
            self.input.resize(self.end + BUFFER_BYTES, 0);

            let result = self.reader.read(&mut self.input[self.end..]);
            let count = result.unwrap_or_else(|error| fail("read", error));
            let has_bom = self.offset + self.end == 0 && self.input.starts_with(b"\xEF\xBB\xBF");
            self.position = if has_bom { 3 } else { 0 };
            self.end += count;
            count > 0
        }

        #[cold]
        fn flush(&mut self) {
            let written = self.writer.write_all(&self.output).and(self.writer.flush());
            written.unwrap_or_else(|error| fail("write", error));
            self.output.clear();
        }

        fn write_integer<T: Copy + fmt::Display + TryInto<i64>>(&mut self, &value: &T) {
            match value.try_into() {
                Ok(small) if small >= 0 => self.write_digits(small as u64),
                Ok(small) => {
                    self.output.push(b'-');
                    self.write_digits(small.wrapping_neg() as u64);
                }
                Err(_) => write!(self.output, "{}", value).unwrap(),
            }
        }

        fn write_digits(&mut self, number: u64) {
            if number >= 1_000_000 {
                self.write_digits(number / 1_000_000);
            }
            if number >= 1000 {
                self.write_last_triple(number / 1000);
            }
            self.write_last_triple(number);
        }

        fn write_last_triple(&mut self, number: u64) {
            // Copying a fixed length is faster, so extra bytes are copied and then removed.
            let zeros = usize::from(number < 100) + usize::from(number < 10);
            let start = 3 * (number % 1000) as usize + zeros;
            let triple = &self.triples[start..start + 3];
            self.output.extend_from_slice(triple);
            self.output.truncate(self.output.len() - zeros);
        }
    }

    impl Drop for Io {
        fn drop(&mut self) {
            self.flush();
            if cfg!(debug_assertions) && !std::thread::panicking() {
                let unread = String::from_utf8_lossy(&self.input[self.position..self.end]);
                if let Some(line) = unread.trim().lines().next() {
                    let start = self.offset + self.position;
                    eprintln!("unread input after byte {}: {:.40}", start, line);
                }
            }
        }
    }

    pub trait Readable: Sized {
        fn read_from(io: &mut Io) -> Option<Self>;
    }

    pub trait Writable {
        fn write_to(&self, io: &mut Io);
    }

    macro_rules! readable {
        ($($type:ty),* => $read:expr) => {$(
            impl Readable for $type {
                fn read_from(io: &mut Io) -> Option<Self> {
                    let read: fn(&mut Io) -> Option<Self> = $read;
                    read(io)
                }
            }
        )*};
    }
    readable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => Io::read_integer);
    readable!(f64, char, String => |io| io.read_token().map(parse));
    readable!(Vec<u8> => |io| Some(io.read_token()?.to_vec()));
    readable!(Vec<char> => |io| Some(io.try_read::<String>()?.chars().collect()));

    macro_rules! writable {
        ($($type:ty),* => $write:expr) => {$(
            impl Writable for $type {
                fn write_to(&self, io: &mut Io) {
                    let write: fn(&mut Io, &Self) = $write;
                    write(io, self)
                }
            }
        )*};
    }
    writable!(i8, i16, i32, i64, i128, isize, u8, u16, u32, u64, u128, usize => Io::write_integer);
    writable!(str, String, [u8], Vec<u8> => |io, text| io.output.extend_from_slice(text.as_ref()));
    writable!(char => |io, letter| letter.encode_utf8(&mut [0; 4]).write_to(io));
    writable!([char], Vec<char> => |io, text| text.iter().for_each(|letter| letter.write_to(io)));
    writable!(f64 => |io, value| write!(io.output, "{}", value).unwrap());
    writable!(fmt::Arguments<'_> => |io, text| io.output.write_fmt(*text).unwrap());

    impl<T: Writable + ?Sized> Writable for &T {
        fn write_to(&self, io: &mut Io) {
            (**self).write_to(io);
        }
    }

    // `(B.1 C.2)` stands for the tuple `(A, B, C)`.
    macro_rules! tuples {
        ($(($($rest:ident.$field:tt)*))*) => {$(
            impl<A: Readable, $($rest: Readable),*> Readable for (A, $($rest),*) {
                fn read_from(io: &mut Io) -> Option<Self> {
                    Some((io.try_read()?, $(io.read::<$rest>()),*))
                }
            }
            impl<A: Writable, $($rest: Writable),*> Writable for (A, $($rest),*) {
                fn write_to(&self, io: &mut Io) {
                    self.0.write_to(io);
                    $(io.word(&self.$field);)*
                }
            }
        )*};
    }
    tuples!((B.1) (B.1 C.2) (B.1 C.2 D.3) (B.1 C.2 D.3 E.4) (B.1 C.2 D.3 E.4 F.5));

    #[inline]
    fn parse<T: str::FromStr>(token: &[u8]) -> T {
        match str::from_utf8(token).map(str::parse) {
            Ok(Ok(value)) => value,
            _ => refuse(type_name::<T>(), Some(token)),
        }
    }

    fn refuse(wanted: &str, found: Option<&[u8]>) -> ! {
        let found = match found {
            Some(token) => format!("{:?}", String::from_utf8_lossy(token)),
            None => "the end of the input".to_owned(),
        };
        if cfg!(debug_assertions) {
            // A backtrace shows which line tried to read.
            panic!("expected {}, got {}", wanted, found);
        }
        eprintln!("error: expected {}, got {}", wanted, found);
        process::exit(1)
    }

    fn fail(action: &str, error: std::io::Error) -> ! {
        eprintln!("error: cannot {}: {}", action, error);
        process::exit(1)
    }
}
