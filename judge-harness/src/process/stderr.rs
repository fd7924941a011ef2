//! Captures a program's stderr.

use crate::os::{self, Limits};
use crate::text;
use std::io::{self, PipeReader, PipeWriter};

/// When more than this many bytes of stderr are stored, the middle half is deleted.
const MOST_KEPT: usize = 128 << 10;

/// The value that replaces [`MOST_KEPT`] if the user asked for all of stderr. Some limit is still
/// needed, because a program may print in an endless loop.
const MOST_KEPT_OF_ALL: usize = 4 << 20;

/// How many bytes of the first panic's text are kept. This is enough for its location and message.
const PANIC_BYTES: usize = 1 << 10;

const CHUNK_BYTES: usize = 16 << 10;

/// The maximum number of reads from stderr after the program has ended. A child process of the
/// program may still be writing, so the pipe might never become empty.
const MOST_FINAL_READS: usize = 128;

/// Reads a program's stderr while the program runs, so that a full pipe never blocks the program.
/// If the text is long, only the start, the first panic and the end are kept. A panic can be in the
/// middle, because other threads keep running after it.
pub struct StderrCapture {
    reader: PipeReader,
    /// This writing end is kept open on purpose. A pipe with no writer always counts as readable,
    /// so waiting for data on it would become a busy loop.
    writer: PipeWriter,
    kept: Vec<u8>,
    cut_bytes: usize,
    most_kept: usize,
    /// How many bytes at the start of `kept` are never deleted.
    start_bytes: usize,
    start_has_panic: bool,
}

pub struct CapturedStderr {
    pub text: String,
    pub cut_bytes: usize,
}

impl StderrCapture {
    pub fn new(limits: &Limits) -> io::Result<StderrCapture> {
        let most_kept = if limits.keeps_all_stderr {
            MOST_KEPT_OF_ALL
        } else {
            MOST_KEPT
        };

        let (reader, writer) = os::pipe()?;
        Ok(StderrCapture {
            reader,
            writer,
            kept: Vec::new(),
            cut_bytes: 0,
            most_kept,
            start_bytes: most_kept / 4,
            start_has_panic: false,
        })
    }

    pub fn clone_writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    pub fn reader(&self) -> &PipeReader {
        &self.reader
    }

    /// Reads once from the pipe, without blocking. Returns the number of bytes read.
    pub fn read_chunk(&mut self) -> io::Result<usize> {
        let mut chunk = [0; CHUNK_BYTES];
        let count = os::read_ready(&self.reader, &mut chunk)?;
        self.kept.extend(&chunk[..count]);

        if self.kept.len() > self.most_kept {
            self.cut_middle();
        }
        Ok(count)
    }

    fn cut_middle(&mut self) {
        let length_before = self.kept.len();
        let end_bytes = self.most_kept / 4;

        // Move the first panic into the start of the text, which is never deleted. This is not
        // needed yet if the panic is in the last `end_bytes` bytes, which are kept too.
        if !self.start_has_panic
            && let Some(panic) = offset_of_panic(&self.kept)
            && panic < length_before - end_bytes
        {
            let moved_to = panic.min(self.start_bytes);
            self.kept.drain(moved_to..panic);
            self.start_bytes += PANIC_BYTES;
            self.start_has_panic = true;
        }

        let end = (self.kept.len() - end_bytes).max(self.start_bytes);
        self.kept.drain(self.start_bytes..end);
        self.cut_bytes += length_before - self.kept.len();
    }

    /// Reads the remaining bytes from the pipe. Call it after the program has ended.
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

/// Finds the first line such as `thread 'main' panicked at a/src/main.rs:7:5:`.
fn offset_of_panic(stderr: &[u8]) -> Option<usize> {
    let mut offset = 0;
    for line in text::lines(stderr) {
        if line.starts_with(b"thread '")
            && line.ends_with(b":\n")
            && text::from_bytes(line).contains(" panicked at ")
        {
            return Some(offset);
        }
        offset += line.len();
    }
    None
}
