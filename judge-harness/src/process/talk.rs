//! Two programs joined by pipes: a solution, and the partner that judges it.
//!
//! The supervisor holds both ends of each pipe. So no write fails, and neither program sees the
//! end of its input until the supervisor lets it. That is how it knows who ended first.

use super::program::{Look, Program};
use super::transcript::{Recorder, Speaker, Transcript};
use super::{Ending, Job, Run};
use crate::os::{self, Activity, Events, Link};
use serde::{Deserialize, Serialize};
use std::io::{self, PipeReader, PipeWriter};
use std::time::Duration;

/// Both blocked on their pipes for this long, neither will ever go on.
const DEADLOCK: Duration = Duration::from_millis(400);
/// A partner that waits this long has made all it can of what a failed solution said.
const SETTLED: Duration = Duration::from_millis(100);

#[derive(Clone, Serialize, Deserialize)]
pub struct Pair {
    pub solution: Job,
    pub partner: Job,
    /// The partner's exit code for a right solution.
    pub accepting_code: i32,
    pub recording: Recording,
}

#[derive(Clone, Serialize, Deserialize)]
pub enum Recording {
    /// Bare pipes, at twice the speed.
    None,
    /// The talk is given up after this many turns.
    UpTo(usize),
    /// Each line is printed as it is said, after its `Speaker`'s label.
    Printed([String; 2]),
}

#[derive(Serialize, Deserialize)]
pub struct Talk {
    pub solution: Run,
    pub partner: Run,
    pub end: End,
    pub transcript: Option<Transcript>,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub enum End {
    /// The partner ended without having seen the end of its input.
    PartnerFirst,
    SolutionFirst,
    Deadlock,
    GivenUp,
}

/// Our ends of the pipe from one program to the other.
struct Channel {
    writer: Option<PipeWriter>,
    reader: PipeReader,
}

impl Channel {
    fn open(speaker: Speaker, recording: &Recording, recorder: &Recorder) -> io::Result<Channel> {
        let (reader, writer) = os::pipe()?;
        let reader = match recording {
            Recording::None => reader,
            Recording::UpTo(_) => recorder.relay(speaker, reader, None)?,
            Recording::Printed(labels) => {
                recorder.relay(speaker, reader, Some(labels[speaker as usize].clone()))?
            }
        };
        Ok(Channel { writer: Some(writer), reader })
    }

    fn link(heard: &Channel, said: &Channel) -> io::Result<Link> {
        let writer = said.writer.as_ref().ok_or(io::ErrorKind::NotConnected)?;
        Ok(Link { reader: heard.reader.try_clone()?, writer: writer.try_clone()? })
    }
}

struct Referee<'a> {
    pair: &'a Pair,
    solution: Program,
    partner: Program,
    from_solution: Channel,
    from_partner: Channel,
    end: Option<End>,
    partner_look: Look,
    /// How long both have been on their pipes without a break.
    stalled: Duration,
    /// How long both have waited in all, where the system does not tell on what.
    unclear: Duration,
    settling: Duration,
}

pub(super) fn supervise(pair: &Pair, events: &Events) -> io::Result<Talk> {
    let recorder = Recorder::new();
    let from_solution = Channel::open(Speaker::Solution, &pair.recording, &recorder)?;
    let from_partner = Channel::open(Speaker::Partner, &pair.recording, &recorder)?;
    let mut referee = Referee {
        pair,
        partner: Program::start(
            &pair.partner,
            Some(&Channel::link(&from_solution, &from_partner)?),
        )?,
        solution: Program::start(
            &pair.solution,
            Some(&Channel::link(&from_partner, &from_solution)?),
        )?,
        from_solution,
        from_partner,
        end: None,
        partner_look: Look::default(),
        stalled: Duration::ZERO,
        unclear: Duration::ZERO,
        settling: Duration::ZERO,
    };
    let mut relayed = [0; 2];
    while !(referee.solution.has_ended() && referee.partner.has_ended()) {
        referee.step(events)?;
        let log = recorder.log();
        if std::mem::replace(&mut relayed, log.bytes) != log.bytes {
            referee.stalled = Duration::ZERO;
        }
        if relayed[Speaker::Solution as usize] > pair.solution.limits.output_bytes {
            referee.solution.stop(Ending::OutputLimit);
        } else if matches!(pair.recording, Recording::UpTo(most) if log.turns > most) {
            referee.stop_both(End::GivenUp);
        }
    }
    let Referee { solution, partner, from_solution, from_partner, end, .. } = referee;
    let (solution, partner) = (solution.finish()?, partner.finish()?);
    drop((from_solution, from_partner));
    events.clean_up();
    let transcript = (!matches!(pair.recording, Recording::None)).then(|| recorder.finish());
    Ok(Talk { solution, partner, end: end.unwrap_or(End::SolutionFirst), transcript })
}

impl Referee<'_> {
    fn step(&mut self, events: &Events) -> io::Result<()> {
        // What is said to a program that has ended is thrown away, so that no writer blocks.
        let unheard = [(&self.from_solution, &self.partner), (&self.from_partner, &self.solution)];
        let unheard =
            unheard.iter().filter(|(said, listener)| said.writer.is_some() && listener.has_ended());
        let unheard: Vec<&PipeReader> = unheard.map(|(said, _)| &said.reader).collect();
        Program::wait(events, &[&self.solution, &self.partner], &unheard)?;
        for pipe in unheard {
            os::read_ready(pipe, &mut [0; 64 << 10])?;
        }

        if let Some(look) = self.partner.tend(Some(&self.solution))? {
            self.partner_look = look;
            self.watch_partner(look);
        }
        if let Some(look) = self.solution.tend(Some(&self.partner))? {
            self.watch_solution(look);
        }
        if self.partner.has_ended() {
            self.end.get_or_insert(End::PartnerFirst);
            self.from_partner.writer = None;
            // Nothing that the solution does from here on changes a rejection.
            if !self.partner.has_exited_with(self.pair.accepting_code) {
                self.solution.stop(Ending::IdleLimit);
            }
        }
        if self.solution.has_exited_with(0) || self.settling >= SETTLED {
            self.end.get_or_insert(End::SolutionFirst);
            self.from_solution.writer = None;
        }
        Ok(())
    }

    fn watch_partner(&mut self, look: Look) {
        let is_settling = self.solution.has_ended() && self.from_solution.writer.is_some();
        match look.activity {
            Activity::Working => self.settling = Duration::ZERO,
            Activity::OnPipe | Activity::Unclear if is_settling => self.settling += look.since,
            Activity::OnPipe | Activity::Unclear if !self.solution.has_ended() => {}
            _ => self.partner.count_as_idle(look.since),
        }
    }

    fn watch_solution(&mut self, look: Look) {
        let partner = self.partner_look;
        let stalled = std::mem::take(&mut self.stalled);
        match (look.activity, partner.activity) {
            (Activity::Working, _) => {}
            (Activity::Asleep, _) => self.solution.count_as_idle(look.since),
            _ if self.partner.has_ended() => self.solution.count_as_idle(look.since),
            // Waiting for a slow partner is not the solution's fault.
            (_, Activity::Working | Activity::Asleep) => {}
            _ if look.has_used_cpu || partner.has_used_cpu => {}
            (Activity::OnPipe, Activity::OnPipe) => self.stalled = stalled + look.since,
            _ => self.unclear += look.since,
        }
        if self.stalled > DEADLOCK
            || self.unclear > Duration::from_millis(self.pair.partner.limits.idle_ms)
        {
            self.stop_both(End::Deadlock);
        }
    }

    fn stop_both(&mut self, end: End) {
        self.end = Some(end);
        self.solution.stop(Ending::IdleLimit);
        self.partner.stop(Ending::IdleLimit);
    }
}
