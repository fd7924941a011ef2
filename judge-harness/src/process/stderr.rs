//! Captures a program's stderr.

use crate::{os, text};
use std::io::{self, PipeReader, PipeWriter};

/// How many bytes are always kept from the start of stderr, and also from its end.
const KEPT_AT_EACH_END: usize = 32 << 10;

/// The middle is cut out when more bytes than this are held. The slack makes cuts rare.
const MOST_KEPT: usize = 4 * KEPT_AT_EACH_END;

/// The most bytes that one read takes from the pipe.
const CHUNK_BYTES: usize = 16 << 10;

/// The most reads after the program has ended. A process that the program started may still be
/// writing, so the pipe might never become empty.
const MOST_FINAL_READS: usize = 128;

/// Keeps emptying the pipe of a program's stderr, so that no amount of text can block the program
/// or make it fail. The start of the text is kept, and so is the end, where a panic's message is.
pub struct StderrCapture {
    reader: PipeReader,
    /// A pipe without a writer is always readable, and would wake the supervisor all the time. This
    /// writer stays open, so the pipe is readable only when it holds data.
    writer: PipeWriter,
    kept: Vec<u8>,
    cut_bytes: usize,
}

/// What is left of a program's stderr after the run.
pub struct CapturedStderr {
    pub text: String,
    /// How many bytes are missing from the middle of `text`.
    pub cut_bytes: usize,
}

impl StderrCapture {
    pub fn new() -> io::Result<StderrCapture> {
        let (reader, writer) = os::pipe()?;
        Ok(StderrCapture {
            reader,
            writer,
            kept: Vec::new(),
            cut_bytes: 0,
        })
    }

    /// Opens the writing end of the pipe once more, to give it to the program.
    pub fn clone_writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    /// The reading end of the pipe, for a supervisor that waits for data.
    pub fn reader(&self) -> &PipeReader {
        &self.reader
    }

    /// Takes one chunk out of the pipe, without waiting. Returns the number of bytes read.
    pub fn read_chunk(&mut self) -> io::Result<usize> {
        let mut chunk = [0; CHUNK_BYTES];
        let count = os::read_ready(&self.reader, &mut chunk)?;
        self.kept.extend(&chunk[..count]);

        if self.kept.len() > MOST_KEPT {
            let middle = KEPT_AT_EACH_END..self.kept.len() - KEPT_AT_EACH_END;
            self.cut_bytes += middle.len();
            self.kept.drain(middle);
        }
        Ok(count)
    }

    /// Reads what is still in the pipe after the program has ended, and returns all that was kept.
    pub fn finish(mut self) -> io::Result<CapturedStderr> {
        for _ in 0..MOST_FINAL_READS {
            if self.read_chunk()? == 0 {
                break;
            }
        }

        Ok(CapturedStderr {
            text: text::from_bytes(&self.kept),
            cut_bytes: self.cut_bytes,
        })
    }
}
