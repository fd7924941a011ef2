// Jar of Candies (https://codeforces.com/gym/102697/problem/076).
// Idea: a day's theft is the count before it minus the count after it. The number of
// days is not given, so read to the end of the input.
// Complexity: O(days) time, O(1) memory.

use std::convert::TryFrom;
use std::io::{self, BufWriter, Read, Write};

fn solve(input: &mut Input, output: &mut impl Write) {
    let mut before = input.number().unwrap_or_else(|| fail("the input is empty"));
    while let Some(left) = input.number() {
        print(output, before - left, b'\n');
        before = left;
    }
}

fn main() {
    let mut output = BufWriter::with_capacity(BUFFER, io::stdout());
    solve(&mut Input(&mut [0; BUFFER], 0..0), &mut output);
    output.flush().unwrap_or_else(|_| fail("cannot write"));
}

fn fail(cause: &str) -> ! {
    let _ = writeln!(io::stderr(), "error: {}", cause);
    std::process::exit(1)
}

const BUFFER: usize = 1 << 16;
struct Input<'a>(&'a mut [u8; BUFFER], std::ops::Range<usize>); // a buffer and its unread part

impl Input<'_> {
    #[inline(always)]
    fn byte(&mut self) -> Option<u8> {
        if self.1.start >= self.1.end {
            match io::stdin().read(self.0) {
                Ok(0) => return None,
                count => self.1 = 0..count.unwrap_or_else(|_| fail("cannot read")),
            }
        }
        self.1.start += 1;
        Some(self.0[self.1.start - 1])
    }

    /// 64 bits and a sign, as an `i128` so that sums and differences cannot wrap.
    #[inline(always)]
    fn number(&mut self) -> Option<i128> {
        let (sign, mut value) = loop {
            match self.byte()? {
                digit @ b'0'..=b'9' => break (1, (digit - b'0') as u64),
                b' ' | b'\t'..=b'\r' => {}
                other => match (other, self.byte()) {
                    (b'-', Some(digit @ b'0'..=b'9')) => break (-1, (digit - b'0') as u64),
                    (0xEF, Some(0xBB)) => match self.byte() {
                        Some(0xBF) => {} // a UTF-8 BOM
                        _ => fail("the input holds a non-number"),
                    },
                    _ => fail("the input holds a non-number"),
                },
            }
        };
        loop {
            value = match self.byte().unwrap_or(b' ') {
                digit @ b'0'..=b'9' if value < 1 << 60 => value * 10 + (digit - b'0') as u64,
                digit @ b'0'..=b'9' => magnitude(value as i128 * 10 + (digit - b'0') as i128),
                b' ' | b'\t'..=b'\r' => return Some(sign * value as i128),
                _ => fail("the input holds a non-number"),
            };
        }
    }
}

#[inline(always)]
fn print(output: &mut impl Write, value: i128, separator: u8) {
    let (mut text, mut rest) = ([separator; 22], magnitude(value));
    let (mut cursor, mut start) = (21, 20);
    // Always five digits or more: a branch on each short number's length mispredicts.
    while cursor > 16 || rest > 0 {
        cursor -= 1;
        text[cursor] = b'0' + (rest % 10) as u8;
        rest /= 10;
        start -= (rest > 0) as usize;
    }
    text[start - 1] = b'-';
    let written = output.write_all(&text[start - (value < 0) as usize..]);
    written.unwrap_or_else(|_| fail("cannot write"));
}

fn magnitude(value: i128) -> u64 {
    u64::try_from(value.abs()).unwrap_or_else(|_| fail("overflow: a value needs over 64 bits"))
}
