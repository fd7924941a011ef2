//! Starts programs, watches them to their end and cleans up after them.

use super::program::Program;
use super::talk::{self, Pair};
use super::{Job, Run};
use crate::os::{self, Activity, Events, Link};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Write};

#[derive(Serialize, Deserialize)]
pub(super) enum Request {
    One(Box<Job>),
    Talk(Box<Pair>),
}

/// Answers each job, until the link closes.
pub fn serve(mut link: Link) -> io::Result<()> {
    let events = Events::new(&link)?;
    let mut requests = BufReader::new(link.reader);
    while let Ok(request) = receive(&mut requests) {
        match request {
            Request::One(job) => reply(supervise(&job, &events), &events, &mut link.writer)?,
            Request::Talk(pair) => {
                reply(talk::supervise(&pair, &events), &events, &mut link.writer)?
            }
        }
    }
    Ok(())
}

fn reply(
    result: io::Result<impl Serialize>,
    events: &Events,
    link: &mut impl Write,
) -> io::Result<()> {
    events.clean_up();
    send(link, &result.map_err(os::Error::from))
}

fn supervise(job: &Job, events: &Events) -> io::Result<Run> {
    let mut program = Program::start(job, None)?;
    while !program.has_ended() {
        Program::wait(events, &[&program], &[])?;
        if let Some(look) = program.tend(None)?
            && look.activity != Activity::Working
        {
            program.count_as_idle(look.since);
        }
    }
    program.finish()
}

pub(super) fn send(link: &mut impl Write, message: &impl Serialize) -> io::Result<()> {
    link.write_all((serde_json::to_string(message)? + "\n").as_bytes())
}

pub(super) fn receive<T: DeserializeOwned>(link: &mut impl BufRead) -> io::Result<T> {
    let mut line = String::new();
    link.read_line(&mut line)?;
    Ok(serde_json::from_str(&line)?)
}
