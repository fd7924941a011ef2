//! The main loop of a supervisor.

use super::interaction;
use super::job::Job;
use super::messages::{self, Reply, Request};
use super::monitored::{self, Monitored};
use super::results::Run;
use crate::os::{Activity, Events, Link};
use serde::Serialize;
use std::io::{self, BufReader, PipeReader, PipeWriter};

/// Runs the requests that arrive through `link`, one at a time. Stops when `judge` closes the link
/// or sends a cancellation.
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

/// Returns `None` if `judge` has closed the pipe or has sent a cancellation.
fn next_request(requests: &mut BufReader<PipeReader>) -> Option<Request> {
    let request = messages::receive(requests).ok()?;

    // Any bytes after the request are a cancellation. The `BufReader` may already have read them.
    // `Events` watches only the pipe and would miss them, so check the buffer here.
    let is_cancelled = !requests.buffer().is_empty();
    if is_cancelled { None } else { Some(request) }
}

fn run_alone(job: &Job, events: &Events) -> io::Result<Run> {
    let mut program = Monitored::start(job, None)?;

    while !program.has_ended() {
        monitored::wait_for_any(&[&program], events)?;

        // There is no interactor that the program could be waiting for. So all the time in which
        // the program is not working counts against its idle limit.
        if let Some(observation) = program.poll(None)?
            && observation.activity != Activity::Working
        {
            program.count_as_idle(observation.interval);
        }
    }
    program.finish()
}

fn clean_up_and_reply(
    result: io::Result<impl Serialize>,
    events: &Events,
    replies: &PipeWriter,
) -> io::Result<()> {
    events.clean_up();

    let result = result.map_err(|error| error.to_string());
    messages::send(replies, &Reply::Done(result))
}
