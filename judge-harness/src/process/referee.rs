//! Watches a solution and its interactor while they run. Decides which program ended first, which
//! program is idle, and whether they are in a deadlock.
//!
//! # Who ended first
//!
//! When one program fails, the other program often fails too, and the verdict must report the
//! original cause. The order of the two exits depends on timing. So the [`Referee`] asks a
//! different question: did the interactor finish only because it reached the end of its input? To
//! find out, the referee keeps the interactor's stdin open, even after the solution has ended. It
//! closes that stdin only when the solution has exited normally, or when the interactor has clearly
//! read everything and is waiting for more.
//!
//! For example, a solution prints a wrong guess and then crashes. The interactor reads the guess,
//! rejects it and exits, while its input is still open. That is [`End::InteractorFirst`], whichever
//! program was quicker. Another solution crashes before it prints anything. The interactor waits,
//! and after 100 ms the referee closes its input. That is [`End::SolutionFirst`], so the verdict
//! reports the crash, and not the missing guess.
//!
//! # Who is idle
//!
//! Waiting for the other program is normal, and the idle limit ignores such waiting. That limit is
//! the time that a program may spend without working. A program is idle if it sleeps, or if it
//! still waits after the other program has ended. The interactor is not idle while it waits on its
//! stdin and only the referee keeps that stdin open.
//!
//! # Deadlock
//!
//! If both programs are blocked on their pipes and neither writes anything, they are waiting for
//! each other. The usual cause is a missing flush. Some operating systems do not report what a
//! program is waiting for. On those systems, the referee waits much longer before it reports a
//! deadlock.

use super::job::InteractionJob;
use super::monitored::{self, Monitored, Observation};
use super::relay::{PerSpeaker, Relay};
use super::results::End;
use crate::os::{Activity, Ending, Events};
use std::io::{self, PipeWriter};
use std::mem;
use std::time::Duration;

/// If the solution and the interactor are both blocked on their pipes for longer than this, they
/// are in a deadlock.
const DEADLOCK_TIME: Duration = Duration::from_millis(400);

/// After the solution has closed its stdout, an interactor that waits this long is assumed to have
/// read all of the solution's output.
const READ_EVERYTHING_TIME: Duration = Duration::from_millis(100);

pub struct Programs {
    pub solution: Monitored,
    pub interactor: Monitored,
    /// An extra writing end of the pipe that is the interactor's stdin. The interactor does not get
    /// end-of-file until this writer is dropped.
    pub interactor_input: Option<PipeWriter>,
}

pub struct Referee<'a> {
    job: &'a InteractionJob,
    relay: &'a Relay,
    programs: &'a mut Programs,
    end: Option<End>,
    interactor_observation: Observation,
    /// How many bytes each program had written at the previous check.
    bytes_written: PerSpeaker<u64>,
    /// How long both programs have been continuously blocked on their pipes.
    both_blocked_time: Duration,
    /// The total time in which both programs were waiting for an unknown reason. The operating
    /// system does not always report the reason.
    both_unclear_time: Duration,
    /// How long the interactor has been waiting for input after the solution ended or closed its
    /// stdout. It is reset to zero whenever the interactor does some work.
    wait_after_last_output: Duration,
}

enum SolutionState {
    /// The solution or the interactor is making progress, so no waiting time is counted.
    Progressing,
    /// The solution waits, but not for the interactor.
    Idle,
    BothOnPipes,
    /// Both programs are waiting. For at least one of them, the operating system does not report
    /// why.
    BothUnclear,
}

impl<'a> Referee<'a> {
    pub fn new(job: &'a InteractionJob, relay: &'a Relay, programs: &'a mut Programs) -> Self {
        Referee {
            job,
            relay,
            programs,
            end: None,
            interactor_observation: Observation::default(),
            bytes_written: PerSpeaker::default(),
            both_blocked_time: Duration::ZERO,
            both_unclear_time: Duration::ZERO,
            wait_after_last_output: Duration::ZERO,
        }
    }

    pub fn watch_to_the_end(mut self, events: &Events) -> io::Result<End> {
        while !self.programs.solution.has_ended() || !self.programs.interactor.has_ended() {
            let both = [&self.programs.solution, &self.programs.interactor];
            monitored::wait_for_any(&both, events)?;

            self.check_bytes_written();
            self.poll_interactor()?;
            self.poll_solution()?;
            // Check the interactor first. If both programs ended since the last iteration, the
            // interactor then counts as the first to end.
            self.handle_end_of_interactor();
            self.handle_end_of_solution();
        }
        Ok(self.end.unwrap_or(End::SolutionFirst))
    }

    fn check_bytes_written(&mut self) {
        let bytes_written = self.relay.bytes_written();
        if bytes_written != self.bytes_written {
            self.bytes_written = bytes_written;
            self.both_blocked_time = Duration::ZERO;
        }

        if bytes_written.solution > self.job.solution.limits.output_bytes {
            self.programs.solution.stop(Ending::OutputLimit);
        }
    }

    fn poll_interactor(&mut self) -> io::Result<()> {
        let partner = Some(&self.programs.solution);
        let Some(observation) = self.programs.interactor.poll(partner)? else {
            return Ok(());
        };
        self.interactor_observation = observation;

        match observation.activity {
            Activity::Working => self.wait_after_last_output = Duration::ZERO,
            Activity::Asleep => self.programs.interactor.count_as_idle(observation.interval),
            Activity::OnPipe | Activity::Unclear => {
                self.count_wait_of_interactor(observation.interval);
            }
        }
        Ok(())
    }

    /// Records that the interactor was blocked for `time`, possibly on reading from the solution.
    /// The time is ignored if the solution can still write, because such a wait is normal.
    fn count_wait_of_interactor(&mut self, time: Duration) {
        let solution_has_ended = self.programs.solution.has_ended();
        let solution_cannot_write = solution_has_ended || self.relay.solution_has_closed_output();
        let input_is_held_open = self.programs.interactor_input.is_some();

        if solution_cannot_write && input_is_held_open {
            // The interactor would have got end-of-file by now, but the referee holds the
            // interactor's stdin open. So this wait does not count as idle time.
            self.wait_after_last_output += time;
        } else if solution_has_ended {
            // The solution has ended and the interactor's stdin is closed, so the interactor has
            // nothing to wait for.
            self.programs.interactor.count_as_idle(time);
        }
    }

    fn poll_solution(&mut self) -> io::Result<()> {
        let partner = Some(&self.programs.interactor);
        let Some(observation) = self.programs.solution.poll(partner)? else {
            return Ok(());
        };

        // Only continuous blocking counts as a deadlock. So reset the timer here, and restore it
        // below only if both programs are still blocked on their pipes.
        let blocked_time_so_far = mem::take(&mut self.both_blocked_time);
        match self.solution_state(observation) {
            SolutionState::Progressing => {}
            SolutionState::Idle => self.programs.solution.count_as_idle(observation.interval),
            SolutionState::BothOnPipes => {
                self.both_blocked_time = blocked_time_so_far + observation.interval;
            }
            SolutionState::BothUnclear => self.both_unclear_time += observation.interval,
        }

        if self.is_deadlocked() {
            self.end_deadlock();
        }
        Ok(())
    }

    fn solution_state(&self, solution: Observation) -> SolutionState {
        if solution.activity == Activity::Working {
            return SolutionState::Progressing;
        }
        if solution.activity == Activity::Asleep || self.programs.interactor.has_ended() {
            return SolutionState::Idle;
        }

        // Waiting for a slow interactor is not the solution's fault.
        let interactor = self.interactor_observation;
        if matches!(interactor.activity, Activity::Working | Activity::Asleep) {
            return SolutionState::Progressing;
        }

        // Both programs are waiting right now. But if either has used CPU time since the previous
        // measurement, they are still making progress.
        if solution.has_used_cpu || interactor.has_used_cpu {
            return SolutionState::Progressing;
        }

        if solution.activity == Activity::OnPipe && interactor.activity == Activity::OnPipe {
            SolutionState::BothOnPipes
        } else {
            SolutionState::BothUnclear
        }
    }

    fn is_deadlocked(&self) -> bool {
        // If the reason for the wait is unknown, the interactor may just be sleeping. So report a
        // deadlock only after the longest time that the interactor is allowed to sleep.
        let longest_unclear_time = Duration::from_millis(self.job.interactor.limits.idle_ms);
        self.both_blocked_time > DEADLOCK_TIME || self.both_unclear_time > longest_unclear_time
    }

    /// If the interactor was waiting for the solution, it now reads end-of-file and exits. If it
    /// hangs for another reason, it is killed later for exceeding its idle limit.
    fn end_deadlock(&mut self) {
        self.end = Some(End::Deadlock);
        self.programs.solution.stop(Ending::IdleLimit);
        self.close_interactor_input();
    }

    /// Kills the solution if the interactor has ended without accepting the solution's output,
    /// because the verdict can no longer change.
    fn handle_end_of_interactor(&mut self) {
        let interactor = &self.programs.interactor;
        if !interactor.has_ended() {
            return;
        }

        self.end.get_or_insert(End::InteractorFirst);
        if !interactor.has_exited_with(self.job.accepting_code) {
            self.programs.solution.stop(Ending::IdleLimit);
        }
    }

    /// After a crash of the solution, the interactor's stdin stays open for a while. The interactor
    /// can then still reject a wrong answer that came before the crash, and count as the first to
    /// end.
    fn handle_end_of_solution(&mut self) {
        let solution_has_succeeded = self.programs.solution.has_exited_with(0);
        let interactor_has_read_everything = self.wait_after_last_output >= READ_EVERYTHING_TIME;

        if solution_has_succeeded || interactor_has_read_everything {
            self.end.get_or_insert(End::SolutionFirst);
            self.close_interactor_input();
        }
    }

    fn close_interactor_input(&mut self) {
        self.programs.interactor_input = None;
    }
}
