//! The relay between two programs, and what it records.

use super::supervisor::{self, Reply};
use crate::{os, text};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeWriter, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// Of a long interaction, this many bytes of its start and of its end are kept.
const EACH_END: usize = 4 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Interactor,
}

type Lines = Vec<(Speaker, String)>;

#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Transcript {
    pub start: Lines,
    /// What follows a cut; empty if there was none.
    pub end: Lines,
}

#[derive(Default)]
pub struct Log {
    /// By `Speaker`.
    pub bytes: [u64; 2],
    pub solution_has_closed: bool,
    kept: Vec<(Speaker, u8)>,
    is_cut: bool,
    /// Gets each line once it is whole.
    watcher: Option<PipeWriter>,
    unfinished_lines: [Vec<u8>; 2],
}

pub struct Relay {
    log: Arc<Mutex<Log>>,
    /// Each relay holds a sender until it ends.
    relays: (mpsc::Sender<()>, mpsc::Receiver<()>),
}

impl Relay {
    pub fn new(watcher: Option<PipeWriter>) -> Relay {
        let log = Arc::new(Mutex::new(Log {
            watcher,
            ..Log::default()
        }));
        Relay {
            log,
            relays: mpsc::channel(),
        }
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Returns the pipe for `speaker` to write to. Its first `most` bytes go on to `listener`.
    pub fn relay(
        &self,
        speaker: Speaker,
        mut listener: PipeWriter,
        mut most: u64,
    ) -> io::Result<PipeWriter> {
        let (mut reader, writer) = os::pipe()?;
        let (log, running) = (Arc::clone(&self.log), self.relays.0.clone());
        thread::Builder::new().spawn(move || {
            let mut chunk = [0; 16 << 10];
            loop {
                let count = reader.read(&mut chunk).unwrap_or(0);
                log.lock()
                    .unwrap_or_else(PoisonError::into_inner)
                    .add(speaker, &chunk[..count]);
                if count == 0 {
                    break drop(running);
                }
                let passed = most.min(count as u64);
                most -= passed;
                // What a listener that has gone would have heard is still recorded.
                let _ = listener.write_all(&chunk[..passed as usize]);
            }
        })?;
        Ok(writer)
    }

    /// Call it once both programs are gone. Also tells how many bytes the solution wrote.
    pub fn finish(self) -> (Transcript, u64) {
        let Relay {
            log,
            relays: (sender, relays),
        } = self;
        drop(sender);
        // Bounded, in case a writer that we could not kill lives on.
        let _ = relays.recv_timeout(Duration::from_secs(2));
        let mut log = log.lock().unwrap_or_else(PoisonError::into_inner);
        log.watcher = None;
        let (start, end) = log
            .kept
            .split_at(if log.is_cut { EACH_END } else { log.kept.len() });
        (
            Transcript {
                start: lines(start),
                end: lines(end),
            },
            log.bytes[Speaker::Solution as usize],
        )
    }
}

impl Log {
    /// No bytes means that the speaker has closed its output.
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.bytes[speaker as usize] += bytes.len() as u64;
        self.solution_has_closed |= speaker == Speaker::Solution && bytes.is_empty();
        self.kept.extend(bytes.iter().map(|&byte| (speaker, byte)));
        if self.kept.len() > 4 * EACH_END {
            self.kept.drain(EACH_END..self.kept.len() - EACH_END);
            self.is_cut = true;
        }
        let Some(watcher) = &self.watcher else { return };
        let line = &mut self.unfinished_lines[speaker as usize];
        let report = |line: &mut Vec<u8>| {
            let _ = supervisor::send(watcher, &Reply::<()>::Line(speaker, text::from_bytes(line)));
            line.clear();
        };
        for piece in text::lines(bytes) {
            line.extend(piece);
            if line.ends_with(b"\n") {
                report(line);
            }
        }
        if bytes.is_empty() && !line.is_empty() {
            report(line);
        }
    }
}

fn lines(said: &[(Speaker, u8)]) -> Lines {
    let lines = said.chunk_by(|a, b| a.0 == b.0 && a.1 != b'\n');
    let text = |line: &[(Speaker, u8)]| {
        text::from_bytes(&Vec::from_iter(line.iter().map(|&(_, byte)| byte)))
    };
    lines.map(|line| (line[0].0, text(line))).collect()
}
