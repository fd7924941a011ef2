//! The floor: copies stdin to stdout through one buffer, as a solution must at least.

use std::io::{self, Read, Write};

fn main() {
    let mut buffer = [0; 1 << 16];
    loop {
        match io::stdin().read(&mut buffer).unwrap() {
            0 => return,
            count => io::stdout().write_all(&buffer[..count]).unwrap(),
        }
    }
}
