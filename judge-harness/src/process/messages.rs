//! The messages between `judge` and a supervisor, the process or thread that runs programs for it.
//! Each message is one line of JSON.
//!
//! `judge` sends a [`Request`], and then reads replies until it gets [`Reply::Done`]. Only then may
//! it send the next request. If the supervisor receives any data before that, it cancels the run
//! and exits.

use super::job::{InteractionJob, Job};
use super::transcript::Speaker;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Write};

/// A message from `judge` to a supervisor, the process or thread that runs programs for it.
#[derive(Serialize, Deserialize)]
pub enum Request {
    /// Asks to run one program. The result is a `Run`.
    Run(Box<Job>),
    /// Asks to run a solution with its interactor. The result is an `Interaction`.
    Interact(Box<InteractionJob>),
}

/// A message from a supervisor to `judge`. `T` is the type of the request's result.
#[derive(Serialize, Deserialize)]
pub enum Reply<T> {
    /// The solution or the interactor has written this line. It is sent only if
    /// [`InteractionJob::is_watched`] is set. More replies follow.
    Line(Speaker, String),
    /// The last reply to a request. It contains the result, or the reason why the job could not
    /// run.
    Done(Result<T, String>),
}

pub fn send(mut pipe: impl Write, message: &impl Serialize) -> io::Result<()> {
    let mut line = serde_json::to_string(message)?;
    line.push('\n');
    pipe.write_all(line.as_bytes())
}

/// Tells a supervisor to kill its programs and exit. The message is an empty line. That is not a
/// valid request, so a supervisor that is waiting for a job exits too.
pub fn send_cancellation(mut pipe: impl Write) -> io::Result<()> {
    pipe.write_all(b"\n")
}

/// Waits for the next message. Fails if the pipe is closed or the line is not a valid message.
pub fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    pipe.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
