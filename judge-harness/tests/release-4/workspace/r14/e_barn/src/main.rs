fn solve(io: &mut Io) {
    let (a, b): (i64, i64) = io.read();
    io.line(a + b);
}

// ---- Input and output: the same in every solution, and nothing to edit ----

use contest_io::Io;

fn main() {
    let input = std::fs::File::open("barn.in").unwrap();
    let output = std::fs::File::create("barn.out").unwrap();
    solve(&mut Io::new(input, output));
}

#[allow(dead_code)]
mod contest_io {
    use std::convert::{TryFrom, TryInto};
    use std::io::{self, BufRead, BufReader, Read, Write};
    use std::{any::type_name, env, fmt, fs, process, str};

    const BUFFER_BYTES: usize = 64 * 1024;
    const BYTE_ORDER_MARK: &[u8] = b"\xEF\xBB\xBF";
    /// The number of digits in the largest `u64`.
    const U64_DIGITS: usize = 20;

    /// Buffered input and output. A token is a part of the input between whitespace.
    pub struct Io {
        reader: BufReader<Box<dyn Read>>,
        /// The total number of input bytes that `reader` has loaded into its buffer so far.
        fetched: usize,
        writer: Box<dyn Write>,
        /// The token or line that `next_piece` read last.
        piece: Vec<u8>,
        /// The output that is waiting for the next `flush`.
        unwritten: Vec<u8>,
        line_has_begun: bool,
    }

    impl Io {
        /// Reads a number, `char`, `String`, `Vec<u8>` or `Vec<char>`, or a tuple of these.
        #[inline]
        pub fn read<T: Readable>(&mut self) -> T {
            T::read_from(self).unwrap_or_else(|| refuse(type_name::<T>(), "the end of the input"))
        }

        /// Reads like `read`, but returns `None` at the end of the input.
        pub fn try_read<T: Readable>(&mut self) -> Option<T> {
            T::read_from(self)
        }

        /// Reads `n` values.
        pub fn list<T: Readable>(&mut self, n: usize) -> Vec<T> {
            (0..n).map(|_| self.read()).collect()
        }

        /// Reads a number that counts from 1, and returns an index that counts from 0.
        pub fn index(&mut self) -> usize {
            let index = self.read::<usize>().checked_sub(1);
            index.unwrap_or_else(|| refuse("an index from 1", "\"0\""))
        }

        /// Reads `n` numbers that count from 1, and subtracts 1 from each.
        pub fn indices(&mut self, n: usize) -> Vec<usize> {
            (0..n).map(|_| self.index()).collect()
        }

        /// Reads `m` pairs of vertices, and subtracts 1 from each vertex.
        pub fn edges(&mut self, m: usize) -> Vec<(usize, usize)> {
            (0..m).map(|_| (self.index(), self.index())).collect()
        }

        /// Reads the rest of this line. If that is blank, reads the next line that has text.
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
            for value in values {
                self.line(value);
            }
        }

        /// Writes values with spaces between them, and ends the line.
        pub fn row<T: Writable>(&mut self, values: impl IntoIterator<Item = T>) {
            for value in values {
                self.word(value);
            }
            self.end_line();
        }

        /// Adds a value to the line, with a space before it unless the line is empty.
        #[inline]
        pub fn word(&mut self, value: impl Writable) {
            if self.line_has_begun {
                self.write_separator(b' ');
            }
            self.line_has_begun = true;
            value.write_to(&mut self.unwritten);
        }

        pub fn end_line(&mut self) {
            self.write_separator(b'\n');
            self.line_has_begun = false;
        }

        pub fn new(reader: impl Read + 'static, writer: impl Write + 'static) -> Io {
            Io {
                reader: BufReader::with_capacity(BUFFER_BYTES, Box::new(reader)),
                fetched: 0,
                writer: Box::new(writer),
                piece: Vec::new(),
                unwritten: Vec::with_capacity(2 * BUFFER_BYTES),
                line_has_begun: false,
            }
        }

        /// Reads up to the next byte for which `is_end` is true, and returns the text before that
        /// byte. A text that is only whitespace is skipped.
        #[inline(never)]
        fn next_piece(&mut self, is_end: impl Fn(u8) -> bool) -> Option<&[u8]> {
            self.piece.clear();
            loop {
                let has_input = self.fill_buffer();
                let buffer = self.reader.buffer();
                let end = buffer.iter().position(|&byte| is_end(byte));
                let length = end.unwrap_or(buffer.len());
                self.piece.extend_from_slice(&buffer[..length]);
                self.reader.consume(length);

                while self.piece.starts_with(BYTE_ORDER_MARK) {
                    self.piece.drain(..BYTE_ORDER_MARK.len());
                }

                if has_input && end.is_none() {
                    // The token or line continues after the end of the buffer.
                    continue;
                }
                if !self.piece.iter().all(|&byte| is_blank(byte)) {
                    return Some(&self.piece);
                }
                if !has_input {
                    return None;
                }

                // The text was only whitespace. Skip it, and the byte that ended it.
                self.piece.clear();
                self.reader.consume(1);
            }
        }

        #[cold]
        fn read_parsed<T: str::FromStr>(&mut self) -> Option<T> {
            self.next_piece(is_blank).map(parse)
        }

        /// Reads an integer. The fast path handles a token that has only digits and is completely
        /// in the buffer. Any other token is read by the slower `read_parsed`.
        #[inline]
        fn read_integer<T: str::FromStr + TryFrom<u64>>(&mut self) -> Option<T> {
            let buffer = self.reader.buffer();
            let blanks = buffer.iter().take_while(|&&byte| is_blank(byte)).count();

            if let Some(window) = buffer.get(blanks..blanks + U64_DIGITS) {
                let mut value = 0;
                let mut digits = 0;
                // At most 19 digits are read here, so `value` cannot overflow a `u64`.
                while digits + 1 < U64_DIGITS && window[digits].is_ascii_digit() {
                    value = value * 10 + u64::from(window[digits] - b'0');
                    digits += 1;
                }

                let is_whole_token = is_blank(window[digits]);
                let integer = T::try_from(value).ok();
                if is_whole_token && integer.is_some() {
                    self.reader.consume(blanks + digits);
                    return integer;
                }
            }
            self.read_parsed()
        }

        /// Waits for more input if the buffer is empty. Returns false at the end of the input.
        fn fill_buffer(&mut self) -> bool {
            if self.reader.buffer().is_empty() {
                // In an interactive problem, no input arrives until our output is sent.
                self.flush();
                self.fetched += or_exit(self.reader.fill_buf(), "read").len();
            }
            !self.reader.buffer().is_empty()
        }

        #[inline]
        fn write_separator(&mut self, separator: u8) {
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

    /// Writes the output that is still in the buffer. `process::exit` would skip this, so leave
    /// `solve` with `return`.
    impl Drop for Io {
        fn drop(&mut self) {
            self.flush();

            // `judge test` sets this variable to find input that `solve` did not read. An online
            // judge never sets it.
            if let Some(report) = env::var_os("JUDGE_UNREAD_REPORT") {
                let unread = self.reader.buffer();
                if !unread.iter().all(|&byte| is_blank(byte)) {
                    let _ = fs::write(report, format!("{} {}", unread.len(), self.fetched));
                }
            }
        }
    }

    pub trait Readable: Sized {
        /// Returns `None` at the end of the input.
        fn read_from(io: &mut Io) -> Option<Self>;
    }

    pub trait Writable {
        fn write_to(&self, output: &mut Vec<u8>);
    }

    // Makes each listed type readable with the method `$read`, and writable with the function
    // `$write`.
    macro_rules! impl_values {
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
    impl_values!(read_integer, write_integer: i8 i16 i32 i64 i128 isize u8 u16 u32 u64 u128 usize);
    impl_values!(read_parsed, write_text: f64 char String);

    // Makes tuples readable and writable. The first field has type `A`, and each group lists the
    // types and positions of the other fields. So `(B.1 C.2)` means `(A, B, C)`.
    macro_rules! impl_tuples {
        ($(($($rest:ident.$position:tt)*))*) => {$(
            impl<A: Readable, $($rest: Readable),*> Readable for (A, $($rest),*) {
                fn read_from(io: &mut Io) -> Option<Self> {
                    // The input may end before a tuple, but not inside one.
                    let first = io.try_read()?;
                    Some((first, $(io.read::<$rest>()),*))
                }
            }
            impl<A: Writable, $($rest: Writable),*> Writable for (A, $($rest),*) {
                fn write_to(&self, output: &mut Vec<u8>) {
                    self.0.write_to(output);
                    $(
                        output.push(b' ');
                        self.$position.write_to(output);
                    )*
                }
            }
        )*};
    }
    impl_tuples!((B.1) (B.1 C.2) (B.1 C.2 D.3) (B.1 C.2 D.3 E.4) (B.1 C.2 D.3 E.4 F.5));

    impl Readable for Vec<u8> {
        fn read_from(io: &mut Io) -> Option<Self> {
            io.next_piece(is_blank).map(<[u8]>::to_vec)
        }
    }

    impl Readable for Vec<char> {
        fn read_from(io: &mut Io) -> Option<Self> {
            let token: String = io.try_read()?;
            Some(token.chars().collect())
        }
    }

    // Makes each listed text type writable, using the function after its `=>`.
    macro_rules! impl_texts {
        ($($type:ty => $write:ident,)*) => {$(
            impl Writable for $type {
                fn write_to(&self, output: &mut Vec<u8>) {
                    $write(self, output);
                }
            }
        )*};
    }
    impl_texts! {
        str => write_bytes,
        [u8] => write_bytes,
        Vec<u8> => write_bytes,
        [char] => write_chars,
        Vec<char> => write_chars,
        fmt::Arguments<'_> => write_text,
    }

    impl<T: Writable + ?Sized> Writable for &T {
        fn write_to(&self, output: &mut Vec<u8>) {
            (**self).write_to(output);
        }
    }

    /// Returns whether a byte is a space, a tab or some kind of line break.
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

    /// Writes an integer faster than `write!` does, if the integer fits a `u64`.
    #[inline]
    fn write_integer<T: Copy + fmt::Display + TryInto<u64>>(&value: &T, output: &mut Vec<u8>) {
        let mut rest: u64 = match value.try_into() {
            Ok(rest) => rest,
            Err(_) => return write_text(&value, output),
        };

        // The digits are made from right to left, and end up in `digits[start..U64_DIGITS]`.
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

        // Copying a fixed length is faster, so extra bytes are copied and then removed.
        output.extend_from_slice(&digits[start..start + U64_DIGITS]);
        output.truncate(output.len() - start);
    }

    /// Stops the program, because the input does not contain what `solve` tried to read.
    fn refuse(wanted: &str, found: &str) -> ! {
        if cfg!(debug_assertions) {
            // The backtrace of a panic shows which line of `solve` tried to read.
            panic!("expected {}, got {}", wanted, found);
        }
        eprintln!("error: expected {}, got {}", wanted, found);
        process::exit(1)
    }

    /// Returns the value, or stops the program if reading or writing failed.
    fn or_exit<T>(result: io::Result<T>, action: &str) -> T {
        result.unwrap_or_else(|error| {
            eprintln!("error: cannot {}: {}", action, error);
            process::exit(1)
        })
    }
}
