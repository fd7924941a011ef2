//! Starts programs, watches them to their end and cleans up after them.

use super::program::{Program, TICK_MS};
use super::{Job, Run};
use crate::os::{self, Activity, Events, Link};
use serde::Serialize;
use serde::de::DeserializeOwned;
use std::io::{self, BufRead, BufReader, Write};

/// Answers each job, until the link closes.
pub fn serve(mut link: Link) -> io::Result<()> {
    let events = Events::new(&link)?;
    let mut requests = BufReader::new(link.reader);
    while let Ok(job) = receive::<Job>(&mut requests) {
        let reply = supervise(&job, &events).map_err(os::Error::from);
        events.clean_up();
        send(&mut link.writer, &reply)?;
    }
    Ok(())
}

fn supervise(job: &Job, events: &Events) -> io::Result<Run> {
    let mut program = Program::start(job)?;
    while !program.has_ended() {
        events.wait(&[program.stderr_pipe()], TICK_MS)?;
        if let Some(look) = program.tend()?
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
