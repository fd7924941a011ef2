// Jar of Candies (https://codeforces.com/gym/102697/problem/076).
// Idea: a day's theft is the count before it minus the count after it. The number of
// days is not given, so read to the end of the input.
// Complexity: O(days) time, O(1) memory.

use std::convert::TryFrom;
use std::io::{self, Read, Write};

fn solve(input: &mut Input, output: &mut Vec<u8>) {
    let mut before = input.number().unwrap_or_else(|| fail("the input is empty"));
    while let Some(left) = input.number() {
        print(output, before - left, b'\n');
        before = left;
    }
}

fn main() {
    let mut output = Vec::with_capacity(BUFFER);
    solve(&mut Input(&mut [0; BUFFER], 0..0), &mut output);
    flush(&mut output);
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
        Some(self.0[(self.1.start - 1) % BUFFER]) // `%` spares a bounds check
    }

    /// 64 bits and a sign, as an `i128` so that sums and differences cannot wrap.
    #[inline(always)]
    fn number(&mut self) -> Option<i128> {
        let mut sign = 1;
        let mut value = loop {
            match (self.byte(), sign) {
                (Some(digit @ b'0'..=b'9'), _) => break (digit - b'0') as u64,
                (Some(b' '), 1) | (Some(b'\t'..=b'\r'), 1) => {}
                (Some(0xEF), 1) | (Some(0xBB), 1) | (Some(0xBF), 1) => {} // a UTF-8 BOM
                (Some(b'-'), 1) => sign = -1,
                (None, 1) => return None,
                _ => fail("the input holds a non-number"),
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
fn print(output: &mut Vec<u8>, value: i128, separator: u8) {
    if output.len() > BUFFER - 32 {
        flush(output);
    }
    if let 0..=9_999_999 = value {
        // A short number is put together in one register, and stored at once.
        let (mut text, mut length, mut rest) = (separator as u64, 1, value as u32);
        while length == 1 || rest > 0 {
            text = text << 8 | (b'0' as u32 + rest % 10) as u64;
            rest /= 10;
            length += 1;
        }
        output.extend_from_slice(&text.to_le_bytes());
        output.truncate(output.len() - 8 + length);
    } else {
        let (start, mut rest) = (output.len(), magnitude(value));
        output.push(separator);
        while rest > 0 {
            output.push(b'0' + (rest % 10) as u8);
            rest /= 10;
        }
        output.extend(Some(b'-').filter(|_| value < 0));
        output[start..].reverse();
    }
}

fn flush(output: &mut Vec<u8>) {
    let written = io::stdout().write_all(output);
    written.unwrap_or_else(|_| fail("cannot write"));
    output.clear();
}

fn magnitude(value: i128) -> u64 {
    u64::try_from(value.abs()).unwrap_or_else(|_| fail("overflow: a value needs over 64 bits"))
}
