//! The messages between `judge` and a supervisor. Each message is one line of JSON.
//!
//! `judge` sends a [`Request`], and then reads replies until it gets [`Reply::Done`]. Only then may
//! it send the next request. If the supervisor receives any data before that, it cancels the run
//! and exits.

use super::job::{InteractionJob, Job};
use super::transcript::Speaker;
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, Write};

#[derive(Serialize, Deserialize)]
pub enum Request {
    /// The result of this request is a `Run`.
    Run(Box<Job>),
    /// The result of this request is an `Interaction`.
    Interact(Box<InteractionJob>),
}

/// `T` is the type of the request's result.
#[derive(Serialize, Deserialize)]
pub enum Reply<T> {
    /// The solution or the interactor has written this line. It is sent only if
    /// [`InteractionJob::is_watched`] is set. More replies follow.
    Line(Speaker, String),
    /// This is the last reply to a request. Its error says why the job could not run.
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

pub fn receive<T: DeserializeOwned>(pipe: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    pipe.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
