//! Captures a program's stderr.

use crate::{os, text};
use std::io::{self, PipeReader, PipeWriter};

/// How many bytes are always kept from the start of stderr, and also from its end.
const KEPT_AT_EACH_END: usize = 32 << 10;

/// When more than this many bytes of stderr are stored, the middle part is deleted. The value is
/// well above the amount that is kept, so the deletion happens rarely.
const MOST_KEPT: usize = 4 * KEPT_AT_EACH_END;

/// The size of the buffer for one read from the pipe.
const CHUNK_BYTES: usize = 16 << 10;

/// The maximum number of reads from stderr after the program has ended. A child process of the
/// program may still be writing, so the pipe might never become empty.
const MOST_FINAL_READS: usize = 128;

/// Reads a program's stderr while the program runs, so that a full pipe never blocks the program.
/// Only the start and the end of a long text are kept. The end matters because a panic message is
/// printed last.
pub struct StderrCapture {
    reader: PipeReader,
    /// This writing end is kept open on purpose. A pipe with no writer always counts as readable,
    /// so waiting for data on it would become a busy loop.
    writer: PipeWriter,
    /// The bytes that have been read so far, except those that were deleted from the middle.
    kept: Vec<u8>,
    /// How many bytes were deleted from the middle of `kept`.
    cut_bytes: usize,
}

/// The part of a program's stderr that was kept.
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

    /// Duplicates the writing end of the pipe, to be used as the program's stderr.
    pub fn clone_writer(&self) -> io::Result<PipeWriter> {
        self.writer.try_clone()
    }

    /// Returns the reading end of the pipe, so that the caller can wait until data arrives.
    pub fn reader(&self) -> &PipeReader {
        &self.reader
    }

    /// Reads once from the pipe, without blocking. Returns the number of bytes read.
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

    /// Reads the remaining bytes from the pipe, and returns the captured text. Call it after the
    /// program has ended.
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
