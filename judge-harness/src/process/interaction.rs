//! Runs a solution together with its interactor.
//!
//! The module `relay` copies the bytes between the two programs, and the module `referee` decides
//! when to stop them. This file connects those modules, and collects the result.

use super::job::InteractionJob;
use super::monitored::Monitored;
use super::referee::{Programs, Referee};
use super::relay::Relay;
use super::results::Interaction;
use super::transcript::Speaker;
use crate::os::{self, Ending, Events, Link};
use std::io::{self, PipeWriter};

/// Runs a solution and its interactor until both have ended. If `job.is_watched` is set, each line
/// that they write is also sent to `judge` through `replies`.
pub fn run(job: &InteractionJob, events: &Events, replies: &PipeWriter) -> io::Result<Interaction> {
    let pipe_to_judge = if job.is_watched {
        Some(replies.try_clone()?)
    } else {
        None
    };
    let relay = Relay::new(pipe_to_judge);

    let mut programs = start_programs(job, &relay)?;
    let end = Referee::new(job, &relay, &mut programs).watch_to_the_end(events)?;
    let mut solution = programs.solution.finish()?;
    let interactor = programs.interactor.finish()?;

    // Kill any remaining child processes first. If such a process kept a pipe open,
    // `relay.finish()` would wait for that pipe.
    events.clean_up();
    let recording = relay.finish();

    // Check the output limit once more. The solution may have exited before its last bytes were
    // counted.
    if recording.solution_bytes > job.solution.limits.output_bytes {
        solution.ending = Ending::OutputLimit;
    }

    Ok(Interaction {
        solution,
        interactor,
        end,
        transcript: recording.transcript,
    })
}

fn start_programs(job: &InteractionJob, relay: &Relay) -> io::Result<Programs> {
    let (solution_stdin, to_solution) = os::pipe()?;
    let (interactor_stdin, to_interactor) = os::pipe()?;
    // Keep a second writing end, so that the interactor does not get end-of-file as soon as the
    // solution ends. The `Referee` decides when to close this end.
    let interactor_input = to_interactor.try_clone()?;

    let output_limit = job.solution.limits.output_bytes;
    let solution_link = Link {
        reader: solution_stdin,
        writer: relay.forward(Speaker::Solution, to_interactor, output_limit)?,
    };
    let interactor_link = Link {
        reader: interactor_stdin,
        writer: relay.forward(Speaker::Interactor, to_solution, u64::MAX)?,
    };

    let interactor = Monitored::start(&job.interactor, Some(interactor_link))?;
    let solution = Monitored::start(&job.solution, Some(solution_link))?;
    Ok(Programs {
        solution,
        interactor,
        interactor_input: Some(interactor_input),
    })
}
