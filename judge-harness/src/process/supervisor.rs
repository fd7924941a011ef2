//! Starts programs, watches them to their end and cleans up after them.

use super::monitored::Monitored;
use super::{InteractionJob, Job, Run, Speaker, interaction};
use crate::os::{Activity, Events, Link};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Write};

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    Run(Box<Job>),
    Interact(Box<InteractionJob>),
}

#[derive(Serialize, Deserialize)]
pub(super) enum Reply<T> {
    /// Of an interaction that is being watched. More follows.
    Line(Speaker, String),
    Done(Result<T, String>),
}

/// Answers each request, until the link closes.
pub fn serve(link: Link) -> io::Result<()> {
    let events = Events::new(&link)?;
    let (mut requests, replies) = (BufReader::new(link.reader), &link.writer);
    // Anything behind a request cancels it.
    while let Ok(request) = receive(&mut requests)
        && requests.buffer().is_empty()
    {
        match request {
            Request::Run(job) => reply(supervise(&job, &events), &events, replies)?,
            Request::Interact(job) => reply(
                interaction::supervise(&job, &events, replies),
                &events,
                replies,
            )?,
        }
    }
    Ok(())
}

fn reply(result: io::Result<impl Serialize>, events: &Events, link: impl Write) -> io::Result<()> {
    events.clean_up();
    send(
        link,
        &Reply::Done(result.map_err(|error| error.to_string())),
    )
}

fn supervise(job: &Job, events: &Events) -> io::Result<Run> {
    let mut program = Monitored::start(job, None)?;
    while !program.has_ended() {
        Monitored::wait(events, &[&program])?;
        if let Some(status) = program.poll(None)?
            && status.activity != Activity::Working
        {
            program.count_as_idle(status.since);
        }
    }
    program.finish()
}

pub(super) fn send(mut link: impl Write, message: &impl Serialize) -> io::Result<()> {
    link.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

pub(super) fn receive<T: DeserializeOwned>(link: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    link.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
