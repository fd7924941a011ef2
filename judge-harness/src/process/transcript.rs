//! What two programs said to each other, recorded by a relay between them.

use crate::text::{self, excerpt};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, Read, Write};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError, mpsc};
use std::thread;
use std::time::Duration;

/// Of a long talk, this many bytes of its start and of its end are kept.
const EACH_END: usize = 4 << 10;

#[derive(Debug, Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum Speaker {
    Solution,
    Partner,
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
    pub turns: usize,
    /// By `Speaker`.
    pub bytes: [u64; 2],
    kept: Vec<(Speaker, u8)>,
    is_cut: bool,
}

pub struct Recorder {
    log: Arc<Mutex<Log>>,
    /// Each relay holds a sender until it ends.
    relays: (mpsc::Sender<()>, mpsc::Receiver<()>),
}

impl Recorder {
    pub fn new() -> Recorder {
        Recorder { log: Arc::default(), relays: mpsc::channel() }
    }

    pub fn log(&self) -> MutexGuard<'_, Log> {
        self.log.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Passes on what comes from `heard`, and returns where it comes out. With a label, each line
    /// is also printed after it.
    pub fn relay(
        &self,
        speaker: Speaker,
        mut heard: PipeReader,
        label: Option<String>,
    ) -> io::Result<PipeReader> {
        let (passed_on, mut listener) = crate::os::pipe()?;
        let (log, running) = (Arc::clone(&self.log), self.relays.0.clone());
        thread::Builder::new().spawn(move || {
            let (mut chunk, mut unprinted) = ([0; 16 << 10], Vec::new());
            loop {
                let count = heard.read(&mut chunk).unwrap_or(0);
                log.lock().unwrap_or_else(PoisonError::into_inner).add(speaker, &chunk[..count]);
                if let Some(label) = &label {
                    unprinted.extend(&chunk[..count]);
                    print_lines(label, &mut unprinted, count == 0);
                }
                if count == 0 {
                    break drop(running);
                }
                // What a listener that has gone would have heard is still recorded.
                let _ = listener.write_all(&chunk[..count]);
            }
        })?;
        Ok(passed_on)
    }

    /// Call it once both programs and their pipes are gone.
    pub fn finish(self) -> Transcript {
        let Recorder { log, relays: (sender, relays) } = self;
        drop(sender);
        // Bounded, in case a writer that we could not kill lives on.
        let _ = relays.recv_timeout(Duration::from_secs(2));
        let log = log.lock().unwrap_or_else(PoisonError::into_inner);
        let (start, end) = log.kept.split_at(if log.is_cut { EACH_END } else { log.kept.len() });
        Transcript { start: lines(start), end: lines(end) }
    }
}

impl Log {
    fn add(&mut self, speaker: Speaker, bytes: &[u8]) {
        self.bytes[speaker as usize] += bytes.len() as u64;
        self.turns += usize::from(self.kept.last().is_some_and(|&(last, _)| last != speaker));
        self.kept.extend(bytes.iter().map(|&byte| (speaker, byte)));
        if self.kept.len() > 4 * EACH_END {
            self.kept.drain(EACH_END..self.kept.len() - EACH_END);
            self.is_cut = true;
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

fn print_lines(label: &str, unprinted: &mut Vec<u8>, is_last: bool) {
    let whole = unprinted.iter().rposition(|&byte| byte == b'\n').map_or(0, |at| at + 1);
    let ready: Vec<u8> = unprinted.drain(..if is_last { unprinted.len() } else { whole }).collect();
    for line in ready.split_inclusive(|&byte| byte == b'\n') {
        let _ = writeln!(io::stdout(), "{label}{}", excerpt::escape(line.trim_ascii_end()));
    }
}
