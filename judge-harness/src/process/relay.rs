//! Carries the output of each program of an interaction to the other program, and records it.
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

/// The most bytes that one read takes from a pipe.
const CHUNK_BYTES: usize = 16 << 10;

/// How long to wait for the threads after both programs have ended. A process that could not be
/// killed may hold a pipe open, and then the thread that reads the pipe never ends.
const FINISH_TIMEOUT: Duration = Duration::from_secs(2);

/// The threads between the two programs of an interaction, and what the threads have recorded.
pub struct Relay {
    log: Arc<Mutex<Log>>,
    /// Each thread holds a clone of this sender until it ends. Nothing is ever sent.
    thread_token: mpsc::Sender<()>,
    /// This receiver disconnects when all senders are gone. Unlike `join`, it allows a timeout.
    threads_ended: mpsc::Receiver<()>,
}

/// What a relay has recorded in a whole interaction.
pub struct Recording {
    pub transcript: Transcript,
    /// How many bytes the solution wrote in all.
    pub solution_bytes: u64,
}

impl Relay {
    /// Creates a relay that has no threads yet. `watcher` is the pipe to `judge`, if `judge` wants
    /// each line as soon as it is written.
    pub fn new(watcher: Option<PipeWriter>) -> Relay {
        let log = Log {
            watcher: watcher.map(Watcher::new),
            ..Log::default()
        };
        let (thread_token, threads_ended) = mpsc::channel();

        Relay {
            log: Arc::new(Mutex::new(log)),
            thread_token,
            threads_ended,
        }
    }

    /// Starts the thread for one direction, and returns the pipe that `speaker` must write to. The
    /// first `most_bytes` go on to `destination`. Any further bytes are only recorded.
    pub fn forward(
        &self,
        speaker: Speaker,
        destination: PipeWriter,
        most_bytes: u64,
    ) -> io::Result<PipeWriter> {
        let (source, speaker_output) = os::pipe()?;
        let forwarder = Forwarder {
            _thread_token: self.thread_token.clone(),
            speaker,
            source,
            destination,
            bytes_allowed: most_bytes,
            log: Arc::clone(&self.log),
        };

        thread::Builder::new().spawn(move || forwarder.run())?;
        Ok(speaker_output)
    }

    /// How many bytes each program has written so far.
    pub fn bytes_written(&self) -> PerSpeaker<u64> {
        lock(&self.log).bytes_written
    }

    pub fn solution_has_closed_output(&self) -> bool {
        lock(&self.log).solution_has_closed_output
    }

    /// Waits for the threads to record the last bytes. Call it once both programs are gone.
    pub fn finish(self) -> Recording {
        drop(self.thread_token);
        let _ = self.threads_ended.recv_timeout(FINISH_TIMEOUT);

        let mut log = lock(&self.log);
        // A thread that is still running must not send lines to `judge` after the final reply.
        log.watcher = None;

        Recording {
            transcript: log.transcript.build(),
            solution_bytes: log.bytes_written.solution,
        }
    }
}

/// One value for each of the two programs.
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

/// The state of the thread that carries one program's output to the other program.
struct Forwarder {
    _thread_token: mpsc::Sender<()>,
    speaker: Speaker,
    source: PipeReader,
    destination: PipeWriter,
    /// How many more bytes may go on to the destination.
    bytes_allowed: u64,
    log: Arc<Mutex<Log>>,
}

impl Forwarder {
    /// Records and passes on what the speaker writes, until the speaker closes its output.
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
            self.pass_on(bytes);
        }
    }

    fn pass_on(&mut self, bytes: &[u8]) {
        let count = self.bytes_allowed.min(bytes.len() as u64);
        self.bytes_allowed -= count;

        // The write fails if the other program has ended. The speaker's output is still recorded.
        let _ = self.destination.write_all(&bytes[..count as usize]);
    }
}

/// What both threads have seen so far.
#[derive(Default)]
struct Log {
    bytes_written: PerSpeaker<u64>,
    solution_has_closed_output: bool,
    transcript: TranscriptBuilder,
    watcher: Option<Watcher>,
}

impl Log {
    fn record(&mut self, speaker: Speaker, bytes: &[u8]) {
        *self.bytes_written.get_mut(speaker) += bytes.len() as u64;
        self.transcript.add(speaker, bytes);

        if let Some(watcher) = &mut self.watcher {
            watcher.add(speaker, bytes);
        }
    }

    fn record_end_of_output(&mut self, speaker: Speaker) {
        if speaker == Speaker::Solution {
            self.solution_has_closed_output = true;
        }

        // The last line may lack its newline.
        if let Some(watcher) = &mut self.watcher {
            watcher.send_pending_line(speaker);
        }
    }
}

fn lock(log: &Mutex<Log>) -> MutexGuard<'_, Log> {
    log.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Sends each line of an interaction to `judge` as soon as the line is complete.
struct Watcher {
    replies: PipeWriter,
    /// What each program has written since its last line was sent.
    pending_lines: PerSpeaker<Vec<u8>>,
}

impl Watcher {
    fn new(replies: PipeWriter) -> Watcher {
        Watcher {
            replies,
            pending_lines: PerSpeaker::default(),
        }
    }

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
