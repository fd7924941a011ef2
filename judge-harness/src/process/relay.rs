//! Copies the solution's output to the interactor and the interactor's output to the solution, and
//! records both.
//!
//! Each direction has a thread of its own, between two pipes:
//!
//! ```text
//! solution   --pipe--> thread --pipe--> interactor
//! interactor --pipe--> thread --pipe--> solution
//! ```
//!
//! A thread keeps reading even when the receiving program has ended. So no program ever fails
//! because it wrote to a closed pipe.

use super::messages::{self, Reply};
use super::transcript::{Speaker, Transcript, TranscriptBuilder};
use crate::{os, text};
use std::io::{self, PipeReader, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

const CHUNK_BYTES: usize = 16 << 10;

/// How long to wait for the two copying threads after the solution and the interactor have ended. A
/// child process that could not be killed may keep a pipe open. The thread that reads that pipe
/// would then never end.
const FINISH_TIMEOUT: Duration = Duration::from_secs(2);

pub struct Relay {
    log: Arc<Mutex<Log>>,
    /// Each copying thread owns a clone of this sender, and drops it when the thread ends. Nothing
    /// is ever sent. The channel is only used to wait for the threads.
    alive_sender: mpsc::Sender<()>,
    /// This receiver is disconnected when all copying threads have ended and dropped their senders.
    /// It is used in place of `JoinHandle::join`, which has no timeout.
    threads_ended: mpsc::Receiver<()>,
}

pub struct Recording {
    pub transcript: Transcript,
    pub solution_bytes: u64,
}

impl Relay {
    /// If `pipe_to_judge` is given, each line that either program writes is also sent through that
    /// pipe at once.
    pub fn new(pipe_to_judge: Option<PipeWriter>) -> Relay {
        let line_sender = pipe_to_judge.map(|replies| LineSender {
            replies,
            pending_lines: PerSpeaker::default(),
        });
        let log = Log {
            line_sender,
            ..Log::default()
        };
        let (alive_sender, threads_ended) = mpsc::channel();

        Relay {
            log: Arc::new(Mutex::new(log)),
            alive_sender,
            threads_ended,
        }
    }

    /// Starts a thread that copies the output of `speaker` to `destination`. Returns the pipe to
    /// use as that program's stdout. Bytes after the first `most_bytes` are recorded, but not
    /// copied.
    pub fn forward(
        &self,
        speaker: Speaker,
        destination: PipeWriter,
        most_bytes: u64,
    ) -> io::Result<PipeWriter> {
        let (source, speaker_output) = os::pipe()?;
        let forwarder = Forwarder {
            _alive_sender: self.alive_sender.clone(),
            speaker,
            source,
            destination,
            bytes_allowed: most_bytes,
            log: Arc::clone(&self.log),
        };

        thread::Builder::new().spawn(move || forwarder.run())?;
        Ok(speaker_output)
    }

    pub fn bytes_written(&self) -> PerSpeaker<u64> {
        lock(&self.log).bytes_written
    }

    pub fn solution_has_closed_output(&self) -> bool {
        lock(&self.log).solution_has_closed_output
    }

    /// Waits for the copying threads to read the last bytes, and returns what they recorded. Call
    /// it after the solution and the interactor have both ended.
    pub fn finish(self) -> Recording {
        drop(self.alive_sender);
        let _ = self.threads_ended.recv_timeout(FINISH_TIMEOUT);

        let mut log = lock(&self.log);
        // A thread that is still running must not send lines to `judge` after the final reply.
        log.line_sender = None;

        Recording {
            transcript: log.transcript.build(),
            solution_bytes: log.bytes_written.solution,
        }
    }
}

#[derive(Clone, Copy, Default, PartialEq)]
pub struct PerSpeaker<T> {
    pub solution: T,
    pub interactor: T,
}

impl<T> PerSpeaker<T> {
    fn get_mut(&mut self, speaker: Speaker) -> &mut T {
        match speaker {
            Speaker::Solution => &mut self.solution,
            Speaker::Interactor => &mut self.interactor,
        }
    }
}

struct Forwarder {
    _alive_sender: mpsc::Sender<()>,
    speaker: Speaker,
    source: PipeReader,
    destination: PipeWriter,
    bytes_allowed: u64,
    log: Arc<Mutex<Log>>,
}

impl Forwarder {
    fn run(mut self) {
        let mut chunk = [0; CHUNK_BYTES];
        loop {
            let count = self.source.read(&mut chunk).unwrap_or(0);
            if count == 0 {
                lock(&self.log).record_end_of_output(self.speaker);
                return;
            }

            let bytes = &chunk[..count];
            lock(&self.log).record(self.speaker, bytes);

            let allowed = self.bytes_allowed.min(count as u64);
            self.bytes_allowed -= allowed;
            // The write fails if the receiving program has ended. Ignore that, so that the output
            // of the sending program is still read and recorded.
            let _ = self.destination.write_all(&bytes[..allowed as usize]);
        }
    }
}

#[derive(Default)]
struct Log {
    bytes_written: PerSpeaker<u64>,
    solution_has_closed_output: bool,
    transcript: TranscriptBuilder,
    line_sender: Option<LineSender>,
}

impl Log {
    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        *self.bytes_written.get_mut(speaker) += bytes.len() as u64;
        self.transcript.add(speaker, bytes);

        if let Some(line_sender) = &mut self.line_sender {
            line_sender.add(speaker, bytes);
        }
    }

    fn record_end_of_output(&mut self, speaker: Speaker) {
        if speaker == Speaker::Solution {
            self.solution_has_closed_output = true;
        }

        // Send the program's last line even if it does not end with a newline.
        if let Some(line_sender) = &mut self.line_sender {
            line_sender.send_pending_line(speaker);
        }
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends each line that the solution or the interactor writes to `judge`, as soon as the line is
/// complete.
struct LineSender {
    replies: PipeWriter,
    /// For each program, the bytes of its current line, which has not been sent yet.
    pending_lines: PerSpeaker<Vec<u8>>,
}

impl LineSender {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        for piece in text::lines(bytes) {
            self.pending_lines.get_mut(speaker).extend(piece);
            if piece.ends_with(b"\n") {
                self.send_pending_line(speaker);
            }
        }
    }

    fn send_pending_line(&mut self, speaker: Speaker) {
        let line = self.pending_lines.get_mut(speaker);
        if line.is_empty() {
            return;
        }

        let reply: Reply<()> = Reply::Line(speaker, text::from_bytes(line));
        let _ = messages::send(&self.replies, &reply);
        line.clear();
    }
}
