//! The main loop of a supervisor, which runs the jobs that `judge` sends and cleans up after them.

use super::interaction;
use super::job::Job;
use super::messages::{self, Reply, Request};
use super::monitored::{self, Monitored};
use super::results::Run;
use crate::os::{Activity, Events, Link};
use serde::Serialize;
use std::io::{self, BufReader, PipeReader, PipeWriter};

/// Carries out one request after another, until `judge` closes the link or cancels.
pub fn serve(link: Link) -> io::Result<()> {
    let events = Events::new(&link)?;
    let mut requests = BufReader::new(link.reader);
    let replies = &link.writer;

    while let Some(request) = next_request(&mut requests) {
        match request {
            Request::Run(job) => {
                let run = run_alone(&job, &events);
                clean_up_and_reply(run, &events, replies)?;
            }
            Request::Interact(job) => {
                let interaction = interaction::run(&job, &events, replies);
                clean_up_and_reply(interaction, &events, replies)?;
            }
        }
    }
    Ok(())
}

/// Waits for a request. Returns `None` if `judge` has closed the link or has cancelled.
fn next_request(requests: &mut BufReader<PipeReader>) -> Option<Request> {
    let request = messages::receive(requests).ok()?;

    // A cancellation may have been read together with the request. `Events` would never notice
    // it, because it is no longer in the pipe.
    let is_cancelled = !requests.buffer().is_empty();
    if is_cancelled { None } else { Some(request) }
}

/// Runs a program that is not part of an interaction.
fn run_alone(job: &Job, events: &Events) -> io::Result<Run> {
    let mut program = Monitored::start(job, None)?;

    while !program.has_ended() {
        monitored::wait_for_any(&[&program], events)?;

        // The program has no partner to wait for, so any wait counts against its idle limit.
        if let Some(observation) = program.poll(None)?
            && observation.activity != Activity::Working
        {
            program.count_as_idle(observation.interval);
        }
    }
    program.finish()
}

/// Kills what a job has left behind, and only then sends the job's result to `judge`.
fn clean_up_and_reply(
    result: io::Result<impl Serialize>,
    events: &Events,
    replies: &PipeWriter,
) -> io::Result<()> {
    events.clean_up();

    let result = result.map_err(|error| error.to_string());
    messages::send(replies, &Reply::Done(result))
}
