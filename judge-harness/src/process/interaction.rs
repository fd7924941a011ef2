//! A solution and its interactor, joined by a relay that records what they write.
//!
//! No write fails, and the interactor sees the end of its input only when the supervisor lets it.
//! That is how the supervisor knows who ended first.

use super::monitored::{Monitored, Status};
use super::transcript::{Relay, Speaker, Transcript};
use super::{Ending, Job, Run};
use crate::os::{self, Activity, Events, Link};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeWriter};
use std::mem;
use std::time::Duration;

/// Both blocked on their pipes for this long, neither will ever go on.
const DEADLOCK: Duration = Duration::from_millis(400);
/// An interactor that waits this long has read all that a failed solution wrote.
const SETTLED: Duration = Duration::from_millis(100);

#[derive(Clone, Serialize, Deserialize)]
pub struct InteractionJob {
    pub solution: Job,
    pub interactor: Job,
    /// The interactor's exit code for a right solution.
    pub accepting_code: i32,
    /// Each line is reported as it is written.
    pub is_watched: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Interaction {
    pub solution: Run,
    pub interactor: Run,
    pub end: End,
    pub transcript: Transcript,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum End {
    /// The interactor ended without having seen the end of its input.
    InteractorFirst,
    SolutionFirst,
    Deadlock,
}

struct Referee<'a> {
    job: &'a InteractionJob,
    relay: &'a Relay,
    solution: Monitored,
    interactor: Monitored,
    /// While we hold this, the interactor's input does not end.
    interactor_input: Option<PipeWriter>,
    end: Option<End>,
    interactor_status: Status,
    relayed_bytes: [u64; 2],
    /// How long both have been on their pipes without a break.
    stalled: Duration,
    /// How long both have waited in all, where the system does not tell on what.
    unclear: Duration,
    /// How long the interactor has waited for a solution that will write no more.
    settling: Duration,
}

/// `judge` gets the lines of a watched interaction.
pub(super) fn supervise(
    job: &InteractionJob,
    events: &Events,
    judge: &PipeWriter,
) -> io::Result<Interaction> {
    let relay = Relay::new(job.is_watched.then(|| judge.try_clone()).transpose()?);
    let ((solution_reads, to_solution), (interactor_reads, to_interactor)) =
        (os::pipe()?, os::pipe()?);
    let interactor_input = Some(to_interactor.try_clone()?);
    let output_bytes = job.solution.limits.output_bytes;
    let solution_writes = relay.relay(Speaker::Solution, to_interactor, output_bytes)?;
    let interactor_writes = relay.relay(Speaker::Interactor, to_solution, u64::MAX)?;
    let start = |job: &Job, reader, writer| Monitored::start(job, Some(Link { reader, writer }));
    let mut referee = Referee {
        job,
        relay: &relay,
        interactor: start(&job.interactor, interactor_reads, interactor_writes)?,
        solution: start(&job.solution, solution_reads, solution_writes)?,
        interactor_input,
        end: None,
        interactor_status: Status::default(),
        relayed_bytes: [0; 2],
        stalled: Duration::ZERO,
        unclear: Duration::ZERO,
        settling: Duration::ZERO,
    };
    while !(referee.solution.has_ended() && referee.interactor.has_ended()) {
        Monitored::wait(events, &[&referee.solution, &referee.interactor])?;
        referee.step()?;
    }
    let end = referee.end.unwrap_or(End::SolutionFirst);
    let (mut solution, interactor) = (referee.solution.finish()?, referee.interactor.finish()?);
    events.clean_up();
    let (transcript, written_bytes) = relay.finish();
    if written_bytes > output_bytes {
        solution.ending = Ending::OutputLimit;
    }
    Ok(Interaction {
        solution,
        interactor,
        end,
        transcript,
    })
}

impl Referee<'_> {
    fn step(&mut self) -> io::Result<()> {
        let bytes = self.relay.log().bytes;
        if mem::replace(&mut self.relayed_bytes, bytes) != bytes {
            self.stalled = Duration::ZERO;
        }
        if bytes[Speaker::Solution as usize] > self.job.solution.limits.output_bytes {
            self.solution.stop(Ending::OutputLimit);
        }
        if let Some(status) = self.interactor.poll(Some(&self.solution))? {
            self.interactor_status = status;
            self.watch_interactor(status);
        }
        if let Some(status) = self.solution.poll(Some(&self.interactor))? {
            self.watch_solution(status);
        }
        if self.interactor.has_ended() {
            self.end.get_or_insert(End::InteractorFirst);
            // Nothing that the solution does from here on changes a rejection.
            if !self.interactor.has_exited_with(self.job.accepting_code) {
                self.solution.stop(Ending::IdleLimit);
            }
        }
        if self.solution.has_exited_with(0) || self.settling >= SETTLED {
            self.end.get_or_insert(End::SolutionFirst);
            self.interactor_input = None;
        }
        Ok(())
    }

    fn watch_interactor(&mut self, status: Status) {
        let is_silent = self.solution.has_ended() || self.relay.log().solution_has_closed;
        match status.activity {
            Activity::Working => self.settling = Duration::ZERO,
            Activity::OnPipe | Activity::Unclear
                if is_silent && self.interactor_input.is_some() =>
            {
                self.settling += status.since
            }
            Activity::OnPipe | Activity::Unclear if !self.solution.has_ended() => {}
            _ => self.interactor.count_as_idle(status.since),
        }
    }

    fn watch_solution(&mut self, status: Status) {
        let other = self.interactor_status;
        let stalled = mem::take(&mut self.stalled);
        match (status.activity, other.activity) {
            (Activity::Working, _) => {}
            (Activity::Asleep, _) => self.solution.count_as_idle(status.since),
            _ if self.interactor.has_ended() => self.solution.count_as_idle(status.since),
            // Waiting for a slow interactor is not the solution's fault.
            (_, Activity::Working | Activity::Asleep) => {}
            _ if status.has_used_cpu || other.has_used_cpu => {}
            (Activity::OnPipe, Activity::OnPipe) => self.stalled = stalled + status.since,
            _ => self.unclear += status.since,
        }
        let patience = Duration::from_millis(self.job.interactor.limits.idle_ms);
        if self.stalled > DEADLOCK || self.unclear > patience {
            self.end = Some(End::Deadlock);
            self.solution.stop(Ending::IdleLimit);
            // An interactor that was waiting for the solution now ends. Any other hangs by itself.
            self.interactor_input = None;
        }
    }
}
